import { runInPage } from './copied-code.js';
import { choose, downloadFrom, drop, part, problemOf, set, settled, summaryOf, useDemo } from './demo.js';

const open = useDemo();
const BOUNDARIES = ['constant', 'edge', 'reflect', 'symmetric', 'wrap'];
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><path d="M0 0h40v30H0z" fill="#102030"/><circle r="20" fill="red"/></svg>';

/** Source code that gives the bytes `data` as base64, which leaves a page far quicker than a list does. */
const asText = (data) => `btoa(Array.from(${data}, (byte) => String.fromCharCode(byte)).join(''))`;
const bytesOf = (text) => Buffer.from(text, 'base64');

const pixelsOf = async (card, name) =>
  bytesOf(
    await card.getByRole('img', { name }).evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
    }),
  );
const resultOf = async (card, files) => bytesOf(await runInPage(card, files, asText('result.data')));
const sourceOf = (page) => pixelsOf(part(page, 'Patches'), 'The picture');
const isOpaque = (pixels) => pixels.every((byte, i) => i % 4 < 3 || byte === 255);
const sampleFiles = async (page) => ({
  'sample.png': (await downloadFrom(part(page, 'Your data'), 'Download sample.png')).bytes,
});
const centreOf = async (card) =>
  (await summaryOf(card))
    .match(/row (-?\d+), column (-?\d+)/)
    .slice(1)
    .map(Number);

async function pngOf(page, width, height) {
  const url = await page.evaluate(
    ([width, height]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const pen = canvas.getContext('2d');
      pen.fillStyle = '#102030';
      pen.fillRect(0, 0, width, height);
      pen.fillStyle = 'orange';
      for (let x = 1; x < width; x += 7) pen.fillRect(x, x % height, 3, 3);
      return canvas.toDataURL();
    },
    [width, height],
  );
  return Buffer.from(url.split(',')[1], 'base64');
}

test('a click beyond the border cuts the five patches that the shown call gives, and keys move them', async () => {
  const page = await open('image');
  const [card, files] = [part(page, 'Patches'), await sampleFiles(page)];
  await set(card, { 'Patch size': 64 });
  const { x, y, width, height } = await card.getByRole('img', { name: 'The picture' }).boundingBox();
  await page.mouse.click(x + width + 6, y + height / 2);
  const [row, column] = await centreOf(card);
  expect(Math.abs(row - 200)).toBeLessThan(3);
  expect(column).toBeGreaterThan(600);

  const cuts = await runInPage(card, files, `cuts.map((cut) => ${asText('cut.data')})`);
  for (const [i, name] of BOUNDARIES.entries()) {
    expect([name, (await pixelsOf(card, name)).equals(bytesOf(cuts[i]))]).toEqual([name, true]);
  }
  await page.keyboard.press('Shift+ArrowUp');
  await page.keyboard.press('ArrowLeft');
  expect(await centreOf(card)).toEqual([row - 1, column - 12]);
  await page.waitForURL(new RegExp(`patch.column=${column - 12}`));
  await page.reload();
  await settled(page);
  expect(await centreOf(card)).toEqual([row - 1, column - 12]);
});

test('each filter shows what its call gives', async () => {
  const page = await open('image');
  const [card, image, files] = [part(page, 'Filters'), await sourceOf(page), await sampleFiles(page)];
  let before = image;
  for (const [settings, cells] of [
    [{}, '9 of 9'],
    [{ Filter: 'max', 'Filter size': 7, Footprint: 'disk' }, '29 of 49'],
    [{ Footprint: 'cross' }, '13 of 49'],
    [{ Filter: 'mean', Boundary: 'constant' }, '13 of 49'],
  ]) {
    await set(card, settings);
    const shown = await pixelsOf(card, 'After');
    expect([shown.equals(await resultOf(card, files)), shown.equals(before)]).toEqual([true, false]);
    expect(await card.locator('.footprint').textContent()).toBe(`${cells} cells count`);
    before = shown;
  }
});

test('stitching shows what its call gives, and unchanged tiles give back the picture', async () => {
  const page = await open('image');
  const [card, image] = [part(page, 'Tile and stitch'), await sourceOf(page)];
  const shown = await pixelsOf(card, 'Stitched');
  expect([shown.equals(await resultOf(card, await sampleFiles(page))), shown.equals(image)]).toEqual([true, false]);
  await set(card, { Unevenness: 0, 'Tile size': 512 });
  expect((await pixelsOf(card, 'Stitched')).equals(image)).toBe(true);
});

test('a constant edge is opaque', async () => {
  const page = await open('image?filter.boundary=constant');
  const card = part(page, 'Filters');
  expect(isOpaque(await pixelsOf(part(page, 'Patches'), 'constant'))).toBe(true);
  for (const Filter of ['median', 'mean', 'min']) {
    await set(card, { Filter });
    expect([Filter, isOpaque(await pixelsOf(card, 'After'))]).toEqual([Filter, true]);
  }
});

test('SVG and pictures of any size open, and the shown call loads them as the page does', async () => {
  const page = await open('image');
  const card = part(page, 'Filters');
  for (const [name, content, size] of [
    ["it's #1.svg", SVG, '40 × 30'],
    ['wide.png', await pngOf(page, 4096, 20), 'scaled down to 2048 × 10'],
    ['dot.png', await pngOf(page, 1, 1), '1 × 1'],
  ]) {
    await choose(page, { [name]: content });
    expect(await summaryOf(part(page, 'Your data'))).toBe(`${name}: ${size} pixels.`);
    expect((await pixelsOf(card, 'After')).equals(await resultOf(card, { [name]: content }))).toBe(true);
    expect(await page.locator('[data-state=failed]').count()).toBe(0);
  }
  expect([...(await pixelsOf(card, 'After'))]).toEqual([0x10, 0x20, 0x30, 255]);
});

test('the patch stays inside a newly dropped picture', async () => {
  const page = await open('image?patch.row=200&patch.column=700&patch.size=400');
  await choose(page, { 'small.svg': SVG });
  expect(await summaryOf(part(page, 'Patches'))).toBe('24 × 24 pixels around row 15, column 39.');
});

test('every result downloads as a PNG of the pixels on screen', async () => {
  const page = await open('image');
  await choose(page, { 'art.svg': SVG });
  const results = [
    ...BOUNDARIES.map((boundary) => ['Patches', boundary, boundary, boundary]),
    ['Filters', 'After', 'PNG', 'median'],
    ['Tile and stitch', 'Tiles', 'tiles', 'tiles'],
    ['Tile and stitch', 'Stitched', 'stitched', 'stitched'],
  ];
  const saved = [];
  for (const [card, picture, label, suffix] of results) {
    const { name, bytes } = await downloadFrom(part(page, card), `Download ${label}`);
    expect([name, bytes.toString('latin1', 1, 4)]).toEqual([`art-${suffix}.png`, 'PNG']);
    saved.push({ name, bytes, shown: await pixelsOf(part(page, card), picture) });
  }
  for (const { name, bytes, shown } of saved) {
    await choose(page, { [name]: bytes });
    expect([name, (await sourceOf(page)).equals(shown)]).toEqual([name, true]);
  }
});

test.each([
  ['that is no picture', 'not a picture', /cannot read “notes.png” as a picture/],
  ['that is too large', 30e6 + 1, /the limit is 30 MB/],
])('the refusal of a file %s comes into sight from the foot of the page', async (_, content, message) => {
  const page = await open('image');
  const zone = part(page, 'Your data');
  await page.locator('footer').scrollIntoViewIfNeeded();
  await drop(page, 'notes.png', content);
  await settled(page);
  expect(await problemOf(zone)).toMatch(message);
  const { y, height } = await zone.getByText(message).boundingBox();
  expect([y >= 0, y + height <= page.viewportSize().height]).toEqual([true, true]);
});
