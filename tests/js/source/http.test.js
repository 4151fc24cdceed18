// `openSource` against a real server. The same from a page on another origin is in tests/package/sources.test.js.
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { arange, batches, openSource, toNpy } from 'ndwindow';
import { serveRanges } from '../../support/range-server.js';
import { expectRejection } from '../support/errors.js';
import { collect } from '../support/sources.js';

const COUNT = 50_000;
const BODY = toNpy(arange(COUNT));
let server;
beforeEach(async () => (server = await serveRanges(BODY, { ETag: '"one"' })));
afterEach(() => server.close());

const lastRowsOf = async (source) => (await source.read(COUNT - 2)).toArray();
const LAST_ROWS = [COUNT - 2, COUNT - 1];
/** Changes the next `count` replies. */
const spoil = (count, change) => (server.intercept = (...args) => count-- > 0 && change(...args));
/** As a page sees another origin that exposes no headers. */
function hideHeaders(_, __, { headers }) {
  delete headers['Content-Range'];
  delete headers.ETag;
}

test('opening takes one request, and a read another, neither compressed nor cached', async () => {
  const source = await openSource(new URL(server.url));
  expect([source.dtype, source.shape, await lastRowsOf(source)]).toEqual(['int32', [COUNT], LAST_ROWS]);
  expect(server.requests.map(({ headers }) => headers.range)).toEqual(['bytes=0-4095', 'bytes=200120-200127']);
  expect(server.requests[1].headers).toMatchObject({ 'accept-encoding': 'identity', 'cache-control': 'no-cache' });
});

test('an epoch of batches from a list of URLs is that of the array', async () => {
  const options = { batchSize: 4, seqLength: 100 };
  const twice = Array.from({ length: 2 * COUNT }, (_, i) => i % COUNT);
  const got = await collect(batches(await openSource([server.url, server.url]), options), ({ y }) => y.toArray());
  expect(got).toEqual(batches(twice, options).map(({ y }) => y.toArray()));
  expect(server.requests.length).toBeLessThan(10);
});

test('fetch can add a header', async () => {
  const withToken = (url, init) => fetch(url, { ...init, headers: { ...init.headers, Authorization: 'Bearer t' } });
  server.intercept = ({ headers }, _, reply) => void (headers.authorization || (reply.status = 401));
  expect(await lastRowsOf(await openSource(server.url, { fetch: withToken }))).toEqual(LAST_ROWS);
  await expectRejection(openSource(server.url), RangeError, 'the server answered 401 Unauthorized');
});

test.each([
  ['416', () => {}],
  ['416 and hides its headers', hideHeaders],
  ['200', (_, __, reply) => void (reply.status = 200)],
])('an empty file opens, where the server answers %s', async (_, intercept) => {
  Object.assign(server, { body: new Uint8Array(0), intercept });
  expect((await openSource(server.url, { dtype: 'uint8' })).shape).toEqual([0]);
});

test('a short file is not taken for empty where the server refuses a range that reaches past its end', async () => {
  server.body = Uint8Array.of(1, 2, 3);
  spoil(1, (_, __, reply) => void Object.assign(reply, { status: 416, headers: { 'Content-Range': 'bytes */3' } }));
  expect((await (await openSource(server.url, { dtype: 'uint8' })).read()).toArray()).toEqual([1, 2, 3]);
});

test('a server that ignores Range is refused, and its endless body is dropped', async () => {
  let closed;
  server.intercept = (_, response) => {
    closed = once(response, 'close');
    response.writeHead(200).write(BODY);
    return true;
  };
  await expectRejection(openSource(server.url), RangeError, 'answers a Range request with the whole file');
  await closed;
  expect(server.requests).toHaveLength(1);
});

describe.each([
  ['429', (_, __, reply) => void (reply.status = 429)],
  ['503', (_, __, reply) => void (reply.status = 503)],
  ['a dropped connection', (_, response) => Boolean(response.destroy())],
  [
    'a reply that breaks off',
    (_, response, { status, headers, body }) => {
      response.writeHead(status, { ...headers, 'Content-Length': body.length });
      response.write(body.subarray(0, 3), () => response.destroy());
      return true;
    },
  ],
])('%s', (_, fail) => {
  test('is tried three more times, and no more', async () => {
    const source = await openSource(server.url);
    spoil(3, fail);
    expect(await lastRowsOf(source)).toEqual(LAST_ROWS);
    spoil(4, fail);
    await expect(lastRowsOf(source)).rejects.toMatchObject({ name: 'RangeError', cause: expect.anything() });
    expect(server.requests).toHaveLength(1 + 4 + 4);
  });
});

test('Retry-After is waited for, and an abort ends the wait', async () => {
  const source = await openSource(server.url);
  spoil(1, (_, __, reply) => void Object.assign(reply, { status: 429, headers: { 'Retry-After': 20 } }));
  await expect(source.read(0, 1, { signal: AbortSignal.timeout(700) })).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(server.requests.length).toBeLessThanOrEqual(2);
});

test.each([
  ['404', (reply) => (reply.status = 404), 'the server answered 404 Not Found'],
  ['a whole reply that is short', (reply) => (reply.body = reply.body.subarray(1)), '7 bytes came in place of 8'],
  ['a reply that is long', (reply) => (reply.body = BODY), 'asked for bytes 200120-200127'],
  ['another range', (reply) => (reply.headers['Content-Range'] = `bytes 0-7/${BODY.length}`), 'sends bytes 0-7'],
  ['the whole file', (reply) => Object.assign(reply, { status: 200, body: BODY }), 'with the whole file'],
  ['a compressed range', (reply) => (reply.headers['Content-Encoding'] = 'gzip'), "Content-Encoding 'gzip'"],
])('%s is an error at the first try', async (_, change, text) => {
  const source = await openSource(server.url);
  spoil(1, (_, __, reply) => void change(reply));
  await expectRejection(lastRowsOf(source), RangeError, text);
  expect(server.requests).toHaveLength(2);
  expect(await lastRowsOf(source)).toEqual(LAST_ROWS);
});

test.each([
  ['its ETag', { headers: { ETag: '"two"' } }, 'its ETag was "one", and is now "two"'],
  ['its size', { body: Buffer.concat([BODY, Buffer.of(0)]) }, 'its size was 200128, and is now 200129'],
  ['its end', { body: BODY.subarray(0, 1000) }, 'it now ends before byte 200120'],
])('a file that changes %s is an error', async (_, change, text) => {
  const source = await openSource(server.url);
  Object.assign(server, change);
  await expectRejection(lastRowsOf(source), RangeError, `it has changed since it was opened: ${text}`);
});

test('a tag that is only weakened is no change; without tags, Last-Modified tells one', async () => {
  const tagged = await openSource(server.url);
  server.headers = { ETag: 'W/"one"' };
  expect(await lastRowsOf(tagged)).toEqual(LAST_ROWS);
  server.headers = { 'Last-Modified': new Date(0).toUTCString() };
  const dated = await openSource(server.url);
  server.headers = { 'Last-Modified': new Date(1e3).toUTCString() };
  await expectRejection(lastRowsOf(dated), RangeError, 'its Last-Modified was');
});

describe('where Content-Range is hidden', () => {
  const onHead = (change) =>
    (server.intercept = (request, response, reply) => {
      hideHeaders(request, response, reply);
      if (request.method === 'HEAD') change(reply, request);
    });

  test('HEAD gives the size, also from a server that compresses what it may', async () => {
    onHead((reply, { headers }) => /gzip/.test(headers['accept-encoding']) && (reply.body = gzipSync(BODY)));
    expect(await lastRowsOf(await openSource(server.url))).toEqual(LAST_ROWS);
  });

  test.each([
    ['that fails', (reply) => (reply.status = 405), 'HEAD failed: the server answered 405'],
    ['with too small a length', (reply) => (reply.body = gzipSync(BODY)), 'no true Content-Length'],
    ['with too large a length', (reply) => (reply.body = Buffer.alloc(1e6)), 'no true Content-Length'],
  ])('a HEAD %s is an error', async (_, change, text) => {
    onHead(change);
    await expectRejection(openSource(server.url, { dtype: 'uint8', offset: 1 }), RangeError, text);
  });
});

test('errors keep the secrets of a URL', async () => {
  spoil(1, (_, __, reply) => void (reply.status = 403));
  await expectRejection(
    openSource(`${server.url}?signature=secret`),
    RangeError,
    /data\.bin': the server answered 403 Forbidden$/,
  );
  await expectRejection(openSource(server.url.replace('//', '//me:secret@')), RangeError, /^(?!.*secret).*password/);
});
