import { choose, downloadFrom, drop, part, problemOf, set, settled, summaryOf, useDemo } from './demo.js';
import { compareWithCode, GROUND, pngOf, runBeside, SPECK, speckledPhoto } from './pictures.js';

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
const browserOf = (card) => card.page().context().browser();
const codeOf = (card) => card.locator('pre').textContent();
const runInPage = async (card, files, answer) => runBeside(browserOf(card), files, await codeOf(card), answer);
const downloadAgainstCode = async (card, label, files, places) =>
  compareWithCode(browserOf(card), files, await codeOf(card), (await downloadFrom(card, label)).bytes, places);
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

const plainPng = (width, height) => pngOf(width, height, () => GROUND);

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

test('SVG and a single pixel open, and the shown call loads them as the page does', async () => {
  const page = await open('image');
  const card = part(page, 'Filters');
  for (const [name, content, size] of [
    ["it's #1.svg", SVG, '40 × 30'],
    ['dot.png', plainPng(1, 1), '1 × 1'],
  ]) {
    await choose(page, { [name]: content });
    expect(await summaryOf(part(page, 'Your data'))).toBe(`${name}: ${size} pixels.`);
    expect((await pixelsOf(card, 'After')).equals(await resultOf(card, { [name]: content }))).toBe(true);
    expect(await page.locator('[data-state=failed]').count()).toBe(0);
  }
  expect([...(await pixelsOf(card, 'After'))]).toEqual([0x10, 0x20, 0x30, 255]);
});

test('the size and place that the visitor gave the patch outlast a small picture, a reload and the next file', async () => {
  const page = await open('image');
  const card = part(page, 'Patches');
  await set(card, { 'Patch size': 200 });
  await card.getByRole('img', { name: 'The picture' }).click({ position: { x: 400, y: 250 } });
  const [row, column] = await centreOf(card);
  const asSet = `200 × 200 pixels around row ${row}, column ${column}.`;
  await choose(page, { 'small.svg': SVG });
  expect(await summaryOf(card)).toBe(
    `200 × 200 pixels around row 29, column 39. Row ${row}, column ${column} is too far outside.`,
  );
  await choose(page, { 'large.png': plainPng(900, 700) });
  expect(await summaryOf(card)).toBe(asSet);
  await choose(page, { 'dot.png': plainPng(1, 1) });
  await page.waitForURL((url) => url.hash === `#image?patch.size=200&patch.row=${row}&patch.column=${column}`);
  await page.reload();
  await settled(page);
  expect(await summaryOf(card)).toBe(asSet);
});

test('an untouched patch follows the picture and stays out of the address, until its size is set', async () => {
  const page = await open('image');
  const card = part(page, 'Patches');
  await choose(page, { 'dot.png': plainPng(1, 1) });
  expect(await summaryOf(card)).toMatch(/^8 × 8 pixels around row 0, column 0\./);
  await choose(page, { 'large.png': plainPng(900, 700) });
  expect(await summaryOf(card)).toBe('280 × 280 pixels around row 24, column 24.');
  expect(new URL(page.url()).hash).toBe('#image');
  await set(card, { 'Patch size': 8 });
  await set(card, { 'Patch size': 280 });
  await choose(page, { 'small.svg': SVG });
  expect(await summaryOf(card)).toBe('280 × 280 pixels around row 24, column 24.');
});

test('a key moves the patch from where it is shown, and leaves the other coordinate as it was set', async () => {
  const page = await open('image?patch.row=390&patch.column=590&patch.size=16');
  const card = part(page, 'Patches');
  await choose(page, { 'small.svg': SVG });
  await card.getByRole('group', { name: 'The picture' }).press('Shift+ArrowUp');
  expect(await centreOf(card)).toEqual([28, 39]);
  await page.getByRole('button', { name: 'Sample picture' }).click();
  expect(await centreOf(card)).toEqual([28, 590]);
});

describe('a photograph', () => {
  let files;
  beforeAll(() => {
    files = { 'photo.png': speckledPhoto() };
  });

  test('is filtered, cut and stitched at full size', async () => {
    const page = await open('image?filter.statistic=max&patch.row=2998&patch.column=3998&patch.size=8');
    await choose(page, files);
    expect(await summaryOf(part(page, 'Your data'))).toBe('photo.png: 4000 × 3000 pixels.');
    const [filters, tiles] = [part(page, 'Filters'), part(page, 'Tile and stitch')];
    expect(await codeOf(filters)).toContain("import { rolling } from 'ndwindow/parallel';");
    const diagonal = [0, 1, 2, 3].map((back) => [2999 - back, 3999 - back]);
    const whole = { size: [4000, 3000], differing: 0 };
    const brightest = [255, 160, 48, 255];
    expect(await downloadAgainstCode(filters, 'Download PNG', files, diagonal)).toEqual({
      ...whole,
      colours: [brightest, brightest, brightest, GROUND],
    });
    expect(await downloadAgainstCode(tiles, 'Download stitched', files)).toMatchObject(whole);

    const patch = await pixelsOf(part(page, 'Patches'), 'edge');
    expect([...patch.subarray(4 * (4 * 8 + 3), 4 * (4 * 8 + 6))]).toEqual([...GROUND, ...SPECK, ...GROUND]);

    await filters.getByRole('img', { name: 'Before' }).click({ position: { x: 8, y: 8 } });
    const specksIn = async (name) => (await pixelsOf(filters, name)).filter((byte, i) => i % 4 === 0 && byte === 255);
    expect(await specksIn('Detail from row 0, column 0')).toHaveLength(6);
    expect(await specksIn('The same detail')).toHaveLength(6 * 9);
  });

  test("is neither drawn nor copied whole on the page's thread", async () => {
    const page = await open('image');
    const postedBytes = await page.evaluateHandle(() => {
      const { postMessage } = Worker.prototype;
      const bytesIn = (value) =>
        value?.byteLength ?? (value instanceof Object ? Math.max(0, ...Object.values(value).map(bytesIn)) : 0);
      const posted = {};
      Worker.prototype.postMessage = function (job) {
        posted[job.name] = bytesIn(job);
        postMessage.call(this, job);
      };
      return posted;
    });
    await choose(page, files);
    expect(await postedBytes.jsonValue()).toEqual({ decodePicture: 0, filterImage: 0, tileAndStitch: 0 });
    const widths = await page.locator('canvas').evaluateAll((all) => all.map((canvas) => canvas.width));
    expect(Math.max(...widths)).toBe(1280);
  });

  test('shows its progress on a Worker for each core, and Cancel ends them all', async () => {
    const page = await open('image');
    const card = part(page, 'Filters');
    await choose(page, files);
    const cores = await page.evaluate(() => navigator.hardwareConcurrency);
    await set(card, { Footprint: 'disk' });
    await card.getByLabel('Filter size').fill('21');
    await card.locator('progress[value^="0."]').waitFor();
    // The first Worker is one of the page's own, and the library's run another script.
    const helpers = page.workers().filter((worker) => worker.url() !== page.workers()[0].url());
    expect(helpers).toHaveLength(cores);
    const ended = helpers.map((worker) => new Promise((resolve) => worker.once('close', resolve)));
    await card.getByRole('button', { name: 'Cancel' }).click();
    await Promise.all(ended);
    expect(await summaryOf(card)).toBe('Cancelled.');
    await set(card, { 'Filter size': 3 });
    expect(await summaryOf(card)).toMatch(/^12,000,000 pixels in .* on \d+ cores?\.$/);
  });
});

test('a JPEG that its camera marked as turned is opened upright, by the page and by the shown call', async () => {
  const page = await open('image');
  const url = await part(page, 'Patches')
    .getByRole('img', { name: 'The picture' })
    .evaluate((canvas) => canvas.toDataURL('image/jpeg'));
  const jpeg = bytesOf(url.split(',')[1]);
  const orientation6 = 'ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000';
  const exif = Buffer.from(orientation6.replaceAll(' ', ''), 'hex');
  const files = { 'turned.jpg': Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]) };
  await choose(page, files);
  expect(await downloadAgainstCode(part(page, 'Filters'), 'Download PNG', files)).toMatchObject({
    size: [400, 600],
    differing: 0,
  });
});

test.each([
  ['the page', 'vast.png', () => pngOf(10_001, 10_000), /10,001 × 10,000 pixels, and the limit is 100 megapixels/],
  ['a canvas', 'long.png', () => plainPng(70_000, 2), /70,000 × 2 pixels is too large for a canvas/],
  ['a canvas, in SVG,', 'long.svg', () => SVG.replace('40', '70000'), /70,000 × 30 pixels is too large for a canvas/],
])('a picture too large for %s is refused, and the next one opens', async (_, name, contentOf, message) => {
  const page = await open('image');
  await choose(page, { [name]: contentOf() });
  expect(await problemOf(part(page, 'Your data'))).toMatch(message);
  await choose(page, { 'art.svg': SVG });
  expect(await summaryOf(part(page, 'Filters'))).toMatch(/^1,200 pixels/);
});

test('a sheet of tiles too large for a canvas is refused, and the stitched picture still downloads', async () => {
  const page = await open('image?tiles.size=32');
  const card = part(page, 'Tile and stitch');
  await choose(page, { 'long.png': plainPng(32_000, 2) });
  await card.getByRole('button', { name: 'Download tiles' }).click();
  await card.getByText('A picture of 67,964 × 32 pixels is too large for a canvas').waitFor();
  expect((await downloadFrom(card, 'Download stitched')).bytes.readUInt32BE(16)).toBe(32_000);
});

describe('beside transparent pixels', () => {
  const CLEAR = [0, 0, 0, 0];
  const grey = (level, alpha = 255) => [level, level, level, alpha];
  const rowOf = (colours) => pngOf(colours.length, 1, (_, column) => colours[column]);

  test.each([
    ['mean', 'edge', [CLEAR, CLEAR, grey(255), grey(255)], [CLEAR, grey(255, 85), grey(255, 170), grey(255)]],
    // The middle is (255 × 51 + 0 × 204) / 255, at an alpha of 255 / 3.
    ['mean', 'wrap', [grey(255, 51), grey(0, 204), CLEAR], Array(3).fill(grey(51, 85))],
    // Eight of the nine cells are the opaque white outside.
    ['mean', 'constant', [CLEAR], [grey(255, 227)]],
    ['median', 'wrap', [CLEAR, grey(100), grey(200)], Array(3).fill(grey(150))],
    ['median', 'edge', [CLEAR, CLEAR, grey(200), grey(200)], [CLEAR, CLEAR, grey(200), grey(200)]],
    ['median', 'constant', [CLEAR], [grey(255)]],
    // A canvas holds the faint pixel as white.
    ['max', 'wrap', [CLEAR, grey(200, 1), grey(200)], Array(3).fill(grey(200))],
    ['min', 'edge', [CLEAR, grey(255, 51), grey(255), grey(255)], [CLEAR, CLEAR, grey(255, 51), grey(255)]],
  ])('the %s under %s takes no hidden colour, on the page or in its code', async (statistic, boundary, from, to) => {
    const page = await open(`image?filter.statistic=${statistic}&filter.boundary=${boundary}`);
    const [card, files] = [part(page, 'Filters'), { 'logo.png': rowOf(from) }];
    await choose(page, files);
    expect([...(await pixelsOf(card, 'After'))]).toEqual(to.flat());
    expect(await downloadAgainstCode(card, 'Download PNG', files)).toMatchObject({ differing: 0 });
  });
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
  ['that is too large', 100e6 + 1, /the limit is 100 MB/],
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
