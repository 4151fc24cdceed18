// Pictures for the tests of the Image view. Pages may be Playwright's or Puppeteer's.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { serve } from '../../support/browser.js';
import { repository } from '../../support/project.js';

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A PNG file, made without a canvas. `colourAt(row, column)` gives RGBA; without it all is transparent. */
export function pngOf(width, height, colourAt) {
  const rowBytes = 1 + 4 * width;
  const rows = Buffer.alloc(height * rowBytes);
  for (let row = 0; colourAt && row < height; row++) {
    for (let column = 0; column < width; column++) rows.set(colourAt(row, column), row * rowBytes + 1 + 4 * column);
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const chunks = [chunk('IHDR', header), chunk('IDAT', deflateSync(rows)), chunk('IEND', Buffer.alloc(0))];
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
}

const PAGE = `<!doctype html><script type="importmap">
{ "imports": { "ndwindow": "./esm/index.js", "ndwindow/parallel": "./esm/parallel.js" } }
</script>`;

/** Runs `code` as a module, in a page of its own beside `files`. Gives the value of the expression `answer` after it. */
export async function runBeside(browser, files, code, answer) {
  const folder = mkdtempSync(join(tmpdir(), 'ndwindow-pasted-'));
  symlinkSync(join(repository, 'dist/esm'), join(folder, 'esm'), 'junction');
  const scripts = { 'pasted.mjs': `${code}\nexport const answerOfTest = ${answer};`, 'index.html': PAGE };
  for (const [name, content] of Object.entries({ ...files, ...scripts })) writeFileSync(join(folder, name), content);
  const server = await serve(folder);
  const page = await browser.newPage();
  try {
    await page.goto(server.url);
    return await page.evaluate("import('./pasted.mjs').then((pasted) => pasted.answerOfTest)");
  } finally {
    await page.close();
    await server.close();
    rmSync(folder, { recursive: true });
  }
}

/** Runs in a page. `picture` is ImageData or a file's name. Both go through a canvas, which rounds translucent colours. */
async function bytesOnCanvas(picture) {
  const { createImageBitmap, ImageData, OffscreenCanvas } = globalThis;
  const source = picture instanceof ImageData ? picture : await createImageBitmap(await (await fetch(picture)).blob());
  const pen = new OffscreenCanvas(source.width, source.height).getContext('2d');
  if (source === picture) pen.putImageData(source, 0, 0);
  else pen.drawImage(source, 0, 0);
  return pen.getImageData(0, 0, source.width, source.height);
}

/**
 * Runs a card's `code` beside `files`, and compares its `result` with the PNG file `saved`.
 * Gives that file's size, how many bytes differ, and its RGBA at each `[row, column]` of `places`.
 */
export const compareWithCode = (browser, files, code, saved, places = []) =>
  runBeside(
    browser,
    { ...files, 'saved.png': saved },
    `${code}\n${bytesOnCanvas}\nconst [saved, given] = [await bytesOnCanvas('saved.png'), await bytesOnCanvas(result)];
    const [savedBytes, givenBytes] = [saved.data, given.data];`,
    `{
      size: [saved.width, saved.height],
      differing: savedBytes.reduce((count, byte, at) => count + (byte !== givenBytes[at]), 0),
      colours: ${JSON.stringify(places)}.map(([row, column]) => [...savedBytes.subarray(4 * (row * saved.width + column)).subarray(0, 4)]),
    }`,
  );

export const [GROUND, SPECK] = [
  [16, 32, 48, 255],
  [255, 160, 0, 255],
];

/** 12 megapixels, with lone specks that any scaling would smear. One is the last pixel but one on the diagonal. */
export const speckledPhoto = () =>
  pngOf(4000, 3000, (row, column) => (row % 100 === 98 && column % 100 === 98 ? SPECK : GROUND));
