// The card for token files. These tests make requests and cause failed ones, which `useDemo` forbids.
import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { array, toNpy } from 'ndwindow';
import { launchChromium } from '../../support/browser.js';
import { temporaryFolder } from '../../support/project.js';
import { serveRanges } from '../../support/range-server.js';
import { runInNode } from './copied-code.js';
import { choose, drop, part, press, problemOf, set, settled, summaryOf, textsIn, useSite } from './demo.js';

const CORS = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': 'Content-Range, ETag' };
const homeOf = useSite();
const folder = temporaryFolder();
const faults = [];
let browser, page, zone, card, server;

beforeAll(async () => {
  browser = await launchChromium();
});
afterEach(async () => {
  await page.close();
  await server?.close();
  server = undefined;
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

async function open(view = 'windows') {
  await page?.close();
  page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    if (!request.url().startsWith(homeOf()) && !request.url().startsWith('http://127.0.0.1:'))
      faults.push(request.url());
  });
  await page.goto(`${homeOf()}#${view}`);
  await settled(page);
  [zone, card] = [part(page, 'Your data'), part(page, 'Batches from a token file')];
}

async function openUrl(url) {
  await zone.getByLabel('Or give a URL').fill(url);
  await press(zone, 'Open URL');
}

const numbers = async (cells) => (await textsIn(card, '.token-row', cells)).map((row) => row.map(Number));
const shown = async () => [await numbers('.x'), await numbers('.y')];
const marked = async () => (await numbers('.marked')).flat();
const uint16s = (length) => Buffer.from(Uint16Array.from({ length }, (_, i) => 100 + i).buffer);
const npy = (values, dtype) => toNpy(array(values, { dtype }));

test('the sample shows at once, steps, marks the targets that wrap, and the shown call gives each batch', async () => {
  await open();
  await set(card, { 'Batch size': 2, 'Sequence length': 2 });
  expect(await summaryOf(card)).toBe('250 batches. Batch 0 has shape [2, 2].');
  await press(card, 'Next');
  expect((await shown()).flat(2)).toEqual([2, 3, 502, 503, 3, 4, 503, 504]);
  expect(await card.locator('.start').allTextContents()).toEqual(['from token 2', 'from token 502']);
  expect(await marked()).toEqual([]);
  await press(card, 'Last');
  for (const [Wrap, wrapped] of [
    ['row', [0, 500]],
    ['stream', [0]],
    ['none', []],
  ]) {
    await set(card, { Wrap });
    expect(await marked()).toEqual(wrapped);
    expect(await runInNode(card)).toEqual([await shown()]);
  }
  expect(await summaryOf(card)).toBe(
    '249 batches. Batch 248 has shape [2, 2]. There is no batch 249, so this is the last.',
  );
  await press(card, 'Previous');
  expect(await card.getByLabel('Batch', { exact: true }).inputValue()).toBe('247');
  await set(card, { Batch: -1 });
  expect(await problemOf(card)).toMatch(/^Batch must be a whole number from 0/);
});

test('shuffled batches follow the seed, hold each sample once, and open again from the address', async () => {
  await open();
  await set(card, { Order: 'shuffled', 'Batch size': 8, 'Sequence length': 50, Seed: 7 });
  const starts = [];
  for (const Batch of [0, 1, 2]) {
    await set(card, { Batch });
    const [x, y] = await shown();
    expect(y).toEqual(x.map((row) => row.map((id) => id + 1)));
    starts.push(...x.map(([first]) => first));
  }
  expect(starts.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 19 }, (_, i) => 50 * i));
  const last = await shown();
  expect(await runInNode(card)).toEqual([last]);
  await page.waitForURL(/file.batch=2/);
  await open(page.url().split('#')[1]);
  expect(await shown()).toEqual(last);
  await set(card, { Seed: 8 });
  expect(await shown()).not.toEqual(last);
});

test('a raw file is read as the type that is set and says so, and a .npy file as its header says', async () => {
  await open('windows?file.batchSize=1&file.seqLength=2');
  const files = { "it's.bin": Buffer.from(Uint16Array.of(1, 0, 2, 0, 3, 1).buffer) };
  await choose(page, files);
  expect(await summaryOf(zone)).toBe("it's.bin: 6 tokens, read as raw little-endian uint16.");
  expect(await zone.getByText('A raw file does not say').isVisible()).toBe(true);
  await set(zone, { 'A raw file holds': 'uint32', 'Header bytes to skip': 4 });
  expect(await shown()).toEqual([[[2, 65_539]], [[65_539, 2]]]);
  expect(await runInNode(card, files)).toEqual([await shown()]);

  const renamed = { 'ids.bin': npy([2n ** 60n + 1n, -100n], 'int64') };
  await choose(page, renamed);
  expect(await summaryOf(zone)).toBe('ids.bin: 2 tokens of int64, as its .npy header says.');
  expect(await zone.getByText('A raw file does not say').isVisible()).toBe(false);
  expect(await textsIn(card, '.token-row', '.x')).toEqual([['1152921504606846977', '-100']]);
  expect(await runInNode(card, renamed, 'x.toArray()')).toEqual([[2n ** 60n + 1n, -100n]]);
});

test('a file with too few tokens has no batches, in either order', async () => {
  await open();
  for (const length of [0, 5]) {
    const files = { 'few.bin': uint16s(length) };
    await choose(page, files);
    for (const Order of ['shuffled', 'in order']) {
      await set(card, { Order });
      expect([await summaryOf(card), await problemOf(card)]).toEqual([expect.stringMatching(/^No batches/), '']);
      expect(await runInNode(card, files)).toEqual([[0]]);
    }
  }
});

test('a file that holds no tokens is refused with the cause, and leaves no batch to copy', async () => {
  await open();
  for (const [name, content, problem] of [
    ['odd.bin', Buffer.alloc(7), /7 bytes.* no multiple of uint16's 2/],
    ['float.npy', npy([1, 2], 'float32'), /holds float32 values, and tokens are integers/],
    ['rows.npy', npy([[1, 2, 3]], 'int32'), /shape \[1, 3\], and tokens lie along one axis/],
    ['cut.npy', npy([1, 2, 3], 'int32').slice(0, -1), /truncated/],
    ['text.npy', 'some words', /not a \.npy file/],
  ]) {
    await choose(page, { [name]: content });
    expect(await problemOf(zone)).toMatch(problem);
    expect(await card.getByRole('button', { name: 'Copy' }).isDisabled()).toBe(true);
  }
  await choose(page, { 'odd.bin': Buffer.alloc(7) });
  await set(zone, { 'A raw file holds': 'uint8' });
  expect(await summaryOf(zone)).toMatch(/^odd.bin: 7 tokens/);
});

test('a .bin file dropped on another view opens here, in sight', async () => {
  await open('text');
  await drop(page, 'train.bin', 64);
  await zone.getByText('train.bin: 32 tokens').waitFor();
  await settled(page);
  expect(await zone.evaluate((node) => node.getBoundingClientRect().bottom < innerHeight)).toBe(true);
});

test('the last batch of a file of 6 GB wraps round to its start', async () => {
  const path = join(folder, 'large.bin');
  const descriptor = openSync(path, 'w');
  ftruncateSync(descriptor, 6e9);
  writeSync(descriptor, Uint16Array.of(11), 0, 2, 0);
  writeSync(descriptor, Uint16Array.of(21, 22, 23), 0, 6, 6e9 - 6);
  closeSync(descriptor);
  await open('windows?file.batchSize=1&file.seqLength=3');
  await zone.locator('input[type=file]').setInputFiles(path);
  await settled(page);
  await press(card, 'Last');
  expect(await summaryOf(card)).toBe('1,000,000,000 batches. Batch 999,999,999 has shape [1, 3].');
  expect(await shown()).toEqual([[[21, 22, 23]], [[22, 23, 11]]]);
});

test('of a URL of 8 GB only the batch in sight is fetched, with no cookie or referrer', async () => {
  const idAt = (token) => token % 50_000;
  const subarray = (start, stop) =>
    Buffer.from(Uint16Array.from({ length: (stop - start) / 2 }, (_, i) => idAt(start / 2 + i)).buffer);
  server = await serveRanges({ length: 8e9, subarray }, CORS);
  const bytesFetched = () =>
    server.requests.splice(0).reduce((sum, { headers }) => {
      expect([headers.cookie, headers.referer]).toEqual([undefined, undefined]);
      const [first, last] = headers.range.match(/\d+/g);
      return sum + (last - first + 1);
    }, 0);
  await open('windows?file.batchSize=2&file.seqLength=4');
  await page.context().addCookies([{ name: 'secret', value: '1', url: server.url }]);
  await openUrl(server.url);
  expect(await summaryOf(zone)).toBe(`${server.url}: 4,000,000,000 tokens, read as raw little-endian uint16.`);
  expect(bytesFetched()).toBeLessThan(13_000);
  await set(card, { Batch: 400_000_001 });
  expect(await numbers('.x')).toEqual(Array(2).fill([4, 5, 6, 7]));
  // Two rows of four tokens, each with one more for y.
  expect(bytesFetched()).toBe(20);
  await set(card, { Order: 'shuffled' });
  expect(bytesFetched()).toBe(20);
  const starts = (await card.locator('.start').allTextContents()).map((text) => Number(text.replace(/\D/g, '')));
  expect((await numbers('.x')).map(([first]) => first)).toEqual(starts.map(idAt));
  expect(await runInNode(card)).toEqual([await shown()]);
});

test('a URL in a link is not fetched until it is asked for', async () => {
  server = await serveRanges(uint16s(48), CORS);
  await open();
  await openUrl(server.url);
  await page.waitForURL(/file.url=/);
  server.requests.length = 0;
  await open(page.url().split('#')[1]);
  await set(zone, { 'A raw file holds': 'int16' });
  await press(card, 'Next');
  expect(await zone.getByText('This URL came with the link').isVisible()).toBe(true);
  expect([server.requests.length, await summaryOf(zone)]).toEqual([0, expect.stringMatching(/^The sample/)]);
  await press(zone, 'Open URL');
  expect((await numbers('.x'))[0][0]).toBe(108);
  await press(zone, 'Sample tokens');
  await page.waitForURL((url) => !url.hash.includes('file.url'));
});

test("a signed URL opens, and stays out of the page's address", async () => {
  server = await serveRanges(uint16s(48), CORS);
  await open();
  await openUrl(`${server.url}?signature=secret`);
  await press(card, 'Next');
  await page.waitForURL(/file.batch=1/);
  expect([await summaryOf(zone), page.url().includes('secret')]).toEqual([expect.stringContaining('48 tokens'), false]);
});

test('a URL that cannot be read names the cause', async () => {
  server = await serveRanges(uint16s(48), CORS);
  await open();
  for (const [change, problem] of [
    [{ status: 404 }, /the server answered 404/],
    [{ status: 200, headers: CORS }, /answers a Range request with the whole file/],
    [{ headers: {} }, /answers, but does not let this page read the answer \(CORS\)/],
  ]) {
    server.intercept = (_request, _response, reply) => Object.assign(reply, change);
    await openUrl(server.url);
    expect(await problemOf(zone)).toMatch(problem);
  }
  server.intercept = (request) => Boolean(request.socket.destroy());
  await openUrl(server.url);
  expect(await problemOf(zone)).toMatch(/cannot be reached/);
  await openUrl('train.bin');
  expect(await problemOf(zone)).toMatch(/^Give a whole URL/);
  expect(page.url()).not.toContain('file.url');

  server.intercept = () => false;
  await openUrl(server.url);
  server.body = uint16s(96);
  await press(card, 'Next');
  expect(await problemOf(card)).toMatch(/has changed since it was opened/);
});
