// What the tests of the Series view read from it.
import { choose, downloadFrom, settled } from './demo.js';

export const downloadedLines = async (card) =>
  (await downloadFrom(card, 'Download CSV')).bytes.toString().trim().split('\r\n');
export const rangeOf = async (card) => (await card.locator('.chart').getAttribute('data-range')).split(' ').map(Number);

export const readoutOf = (card) => card.locator('.row-readout dd').allTextContents();
/** The last `count` columns of the download, as numbers. */
export const downloadedColumns = async (card, count) =>
  (await downloadedLines(card)).slice(1).map((line) => line.split(',').slice(-count).map(parseFloat));
export const RESULT_ROWS =
  'Object.values(result)[0].toArray().map((_, i) => Object.values(result).flatMap((each) => each.toArray()[i]))';

export async function tickOnly(card, ...statistics) {
  for (const tick of await card.getByRole('group', { name: 'Statistics' }).getByRole('checkbox').all())
    await tick.setChecked(statistics.includes(await tick.getAttribute('value')));
  await settled(card.page());
}

/** The texts that the chart draws for a file, with how far from the left edge of the canvas each starts. */
export async function axisLabels(page, content) {
  await page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    globalThis.drawn = [];
    prototype.fillText = function (text, x, y) {
      if (this.textAlign === 'right')
        globalThis.drawn.push({ axis: 'y', text, left: x - this.measureText(text).width });
      else globalThis.drawn.push({ axis: this.textAlign === 'left' ? 'right' : 'x', text });
      fillText.call(this, text, x, y);
    };
  });
  await choose(page, { 'a.csv': content });
  return page.evaluate(() => globalThis.drawn);
}
