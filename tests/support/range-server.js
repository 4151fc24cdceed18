// An HTTP server on the loopback interface that serves one file by ranges, and that tests can make misbehave.
import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * Gives `{url, body, headers, requests, intercept, close}`. `body` and the extra `headers` may be replaced at any time.
 * `intercept(request, response, reply)` sees each reply, `{status, headers, body}`, and may change it; if it gives true,
 * it has dealt with the response itself.
 */
export async function serveRanges(body, headers = {}) {
  const served = { body, headers, requests: [], intercept: () => false };
  const server = createServer((request, response) => {
    served.requests.push(request);
    const reply = replyTo(request, served);
    if (served.intercept(request, response, reply) === true) return;
    response.writeHead(reply.status, { 'Content-Length': reply.body.length, ...reply.headers }).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  served.url = `http://127.0.0.1:${server.address().port}/data.bin`;
  served.close = async () => {
    server.close();
    server.closeAllConnections();
    await once(server, 'close');
  };
  return served;
}

/** As RFC 9110 asks: Range counts for GET alone, may reach past the end, and must start before it. */
export function replyTo({ method, headers: { range } }, { body, headers }) {
  const [, first, last] = (method === 'GET' && /^bytes=(\d+)-(\d*)$/.exec(range)) || [];
  if (first === undefined) return { status: 200, headers: { ...headers }, body };
  const [start, stop] = [Number(first), last === '' ? body.length : Math.min(Number(last) + 1, body.length)];
  const isOutside = start >= body.length;
  return {
    status: isOutside ? 416 : 206,
    headers: { ...headers, 'Content-Range': `bytes ${isOutside ? '*' : `${start}-${stop - 1}`}/${body.length}` },
    body: body.subarray(start, stop),
  };
}
