import { choose, downloadFrom, part, problemOf, runShownCode, set, summaryOf, useDemo } from './demo.js';

const open = useDemo();

class ImageData {
  constructor(width, height) {
    Object.assign(this, { width, height, data: new Uint8ClampedArray(4 * width * height) });
  }
}

async function pixelsOf(card, name) {
  const { base64, ...size } = await card.getByRole('img', { name }).evaluate(async (canvas) => {
    const { width, height, data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return { width, height, base64: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join('')) };
  });
  return { ...size, data: Buffer.from(base64, 'base64') };
}

const sourceOf = (page) => pixelsOf(part(page, 'Patches'), 'The picture');
const sameBytes = (a, b) => Buffer.from(a.data).equals(Buffer.from(b.data));

async function pngOf(page, width, height) {
  const url = await page.evaluate(
    ([width, height]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const pen = canvas.getContext('2d');
      pen.fillStyle = '#102030';
      pen.fillRect(0, 0, width, height);
      return canvas.toDataURL();
    },
    [width, height],
  );
  return Buffer.from(url.split(',')[1], 'base64');
}

test('a click beyond the border cuts the five patches that the shown call gives, and keys move them', async () => {
  const page = await open('image');
  const card = part(page, 'Patches');
  await set(card, { 'Patch size': 64 });
  const { x, y, width, height } = await card.getByRole('img', { name: 'The picture' }).boundingBox();
  await page.mouse.click(x + width + 6, y + height / 2);
  const centre = async () =>
    (await summaryOf(card))
      .match(/row (\d+), column (\d+)/)
      .slice(1)
      .map(Number);
  const [row, column] = await centre();
  expect(Math.abs(row - 200)).toBeLessThan(3);
  expect(column).toBeGreaterThan(600);

  const cuts = await runShownCode(card, { image: await sourceOf(page) }, 'cuts');
  for (const [i, name] of ['constant', 'edge', 'reflect', 'symmetric', 'wrap'].entries()) {
    expect([name, sameBytes(await pixelsOf(card, name), cuts[i])]).toEqual([name, true]);
  }
  await page.keyboard.press('Shift+ArrowUp');
  await page.keyboard.press('ArrowLeft');
  expect(await centre()).toEqual([row - 1, column - 12]);
});

test('each filter shows what its call gives', async () => {
  const page = await open('image');
  const [card, image] = [part(page, 'Filters'), await sourceOf(page)];
  for (const settings of [{}, { Filter: 'max', 'Filter size': 7 }, { Filter: 'mean', Boundary: 'wrap' }]) {
    await set(card, settings);
    const shown = await pixelsOf(card, 'After');
    expect(sameBytes(shown, await runShownCode(card, { image, ImageData }, 'result'))).toBe(true);
    expect(sameBytes(shown, image)).toBe(false);
  }
  expect((await downloadFrom(card, 'Download PNG')).bytes.toString('latin1', 1, 4)).toBe('PNG');
});

test('stitching shows what its call gives, and unchanged tiles give back the picture', async () => {
  const page = await open('image');
  const [card, image] = [part(page, 'Tile and stitch'), await sourceOf(page)];
  const shown = await pixelsOf(card, 'Stitched');
  expect(sameBytes(shown, await runShownCode(card, { image, ImageData }, 'result'))).toBe(true);
  expect(sameBytes(shown, image)).toBe(false);
  await set(card, { Unevenness: 0, 'Tile size': 512 });
  expect(sameBytes(await pixelsOf(card, 'Stitched'), image)).toBe(true);
});

test('a picture of any size replaces the sample, and another file is refused', async () => {
  const page = await open('image');
  const zone = part(page, 'Your data');
  await choose(page, { 'wide.png': await pngOf(page, 4096, 20) });
  expect(await summaryOf(zone)).toBe('wide.png: scaled down to 2048 × 10 pixels.');
  await choose(page, { 'dot.png': await pngOf(page, 1, 1) });
  expect([...(await pixelsOf(part(page, 'Filters'), 'After')).data]).toEqual([0x10, 0x20, 0x30, 255]);
  expect(await page.locator('[data-state=failed]').count()).toBe(0);
  await choose(page, { 'notes.png': 'not a picture' });
  expect(await problemOf(zone)).toMatch(/cannot read that file as a picture/);
});
