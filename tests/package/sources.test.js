// Sources and tiles in real browsers: a file of 5 GB from a file input, and a server on another origin.
import { closeSync, ftruncateSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { arange, samples, toNpy } from 'ndwindow';
import { openFile } from 'ndwindow/node';
import { launchChromium, launchFirefox, serve } from '../support/browser.js';
import { serveRanges } from '../support/range-server.js';
import { packedProject } from './install.js';
import { STRICT_POLICY } from './visit.js';

const { folder } = packedProject();
const path = join(folder, 'train.bin');

const TOKENS = 5 * 2 ** 29;
const OPTIONS = { inputLength: 256, targetLength: 256, shift: 1, batchSize: 8, shuffle: true, seed: 1 };
const BATCHES = 100;
const tokenAt = (position) => 1 + (position % 65_521);
/** Steps take 2 ms and the library pauses after 20, so about ten run in a row; a job that never paused would run 400. */
const MOST_STEPS = 60;
const BODY = toNpy(arange(50_000));

let starts, site;
beforeAll(async () => {
  // The file is sparse: zeros, but for the tokens that the jobs will read, which tell their own position.
  const descriptor = openSync(path, 'w');
  ftruncateSync(descriptor, 2 * TOKENS);
  const file = openFile(path, { dtype: 'uint16' });
  starts = samples(file, OPTIONS)
    .slice(0, BATCHES)
    .map((batch) => [...batch.starts])
    .flat();
  file.close();
  for (const position of [...starts.flatMap((start) => [start, start + 256]), TOKENS - 1, (3 * TOKENS) / 4])
    writeSync(descriptor, Uint16Array.of(tokenAt(position)), 0, 2, 2 * position);
  closeSync(descriptor);
  const page = '<!doctype html><input type="file"><script type="module" src="/pages/sources.mjs"></script>';
  writeFileSync(join(folder, 'sources.html'), page);
  writeFileSync(join(folder, 'whole.npy'), BODY);
  site = await serve(folder, STRICT_POLICY);
});
afterAll(() => site?.close());

describe.each([
  ['Chromium', launchChromium, (page) => page.setInputFiles('input', path)],
  ['Firefox', () => launchFirefox(folder), async (page) => (await page.$('input')).uploadFile(path)],
])('in %s', (_, launch, pickFile) => {
  let browser, page, server;
  beforeAll(async () => {
    browser = await launch();
    page = await browser.newPage();
    await page.goto(`${site.url}sources.html`);
  });
  afterAll(() => browser?.close());
  beforeEach(async () => (server = await serveRanges(BODY, { 'Access-Control-Allow-Origin': '*', ETag: '"one"' })));
  afterEach(() => server.close());

  /** Gives what a job of the page gives, or its error as text. */
  const run = (...call) => page.evaluate(([name, ...args]) => globalThis.jobs[name](...args).catch(String), call);

  test('a picked file of 5 GB gives shuffled batches from beyond byte 2^32, while timers go on', async () => {
    await pickFile(page);
    const { mostSteps, ...result } = await run('train', OPTIONS, BATCHES);
    expect(starts.filter((start) => 2 * start > 2 ** 32).length).toBeGreaterThan(100);
    expect(result).toEqual({
      shape: [TOKENS],
      seen: starts.map((start) => [start, tokenAt(start), tokenAt(start + 256)]),
      ends: [tokenAt(TOKENS - 1), tokenAt((3 * TOKENS) / 4)],
    });
    expect(mostSteps).toBeLessThan(MOST_STEPS);
  });

  test('timers go on during mapTiles', async () => {
    const { isSame, mostSteps } = await run('tiles');
    expect(isSame).toBe(true);
    expect(mostSteps).toBeLessThan(MOST_STEPS);
  });

  test('another origin that exposes no headers, and compresses what it may, is read without a preflight', async () => {
    server.intercept = ({ headers }, _, reply) => {
      if (!/gzip/.test(headers['accept-encoding'])) return;
      reply.headers['Content-Encoding'] = 'gzip';
      reply.body = gzipSync(reply.body);
    };
    expect([await run('open', server.url), await run('readEnd')]).toEqual([[50_000], [49_998, 49_999]]);
    expect(server.requests.map(({ method }) => method)).toEqual(['GET', 'HEAD', 'GET', 'GET']);
  });

  test('a change is noticed where that origin exposes its ETag, whatever it says of caching', async () => {
    Object.assign(server.headers, {
      'Access-Control-Expose-Headers': 'Content-Range, ETag',
      'Cache-Control': 'max-age=999',
    });
    expect([await run('open', server.url), await run('readEnd')]).toEqual([[50_000], [49_998, 49_999]]);
    server.headers.ETag = '"two"';
    expect(await run('readEnd')).toMatch(/^RangeError: read: .* has changed since it was opened/);
  });

  test('a file that is always sent compressed is refused, though the page cannot see its encoding', async () => {
    Object.assign(server, { body: gzipSync(BODY), headers: { ...server.headers, 'Content-Encoding': 'gzip' } });
    expect(await run('open', server.url)).toMatch(/^RangeError: openSource: cannot open/);
  });

  test('a reply that breaks off is tried again', async () => {
    await run('open', server.url);
    server.intercept = (_, response, { status, headers, body }) => {
      server.intercept = () => false;
      response.writeHead(status, { ...headers, 'Content-Length': body.length });
      response.write(body.subarray(0, 3), () => response.destroy());
      return true;
    };
    expect(await run('readEnd')).toEqual([49_998, 49_999]);
  });

  test("a relative URL counts from the page, and the page's own server is refused for ignoring Range", async () => {
    expect(await run('open', 'whole.npy')).toContain(
      `'${site.url}whole.npy': the server answers a Range request with the whole`,
    );
  });
});
