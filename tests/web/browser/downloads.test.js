// What all cards' downloads have in common, tried on the Image view.
import { choose, downloadFrom, holdJobs, part, problemOf, set, settled, summaryOf, useDemo } from './demo.js';

const open = useDemo();
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>';

const usableIn = (place) => place.getByRole('button', { name: /^(Download|Copy)/, disabled: false }).allTextContents();

test('nothing can be saved or copied while work runs, or after Cancel', async () => {
  const page = await open('image');
  const card = part(page, 'Filters');
  expect(await usableIn(card)).toEqual(['Download PNG', 'Copy']);
  const release = await holdJobs(page);
  await card.getByLabel('max').check();
  expect(await usableIn(card)).toEqual([]);
  await card.getByRole('button', { name: 'Cancel' }).click();
  await release();
  expect([await summaryOf(card), await usableIn(card)]).toEqual(['Cancelled.', []]);
  await set(card, { Filter: 'min' });
  expect((await downloadFrom(card, 'Download PNG')).name).toBe('sample-min.png');
});

test('nothing can be saved after an error, whose message goes with its file', async () => {
  const page = await open('image');
  const card = part(page, 'Filters');
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function ({ name, input }) {
      Worker.prototype.postMessage = postMessage;
      this.postMessage({ name, input: { ...input, size: -1 } });
    };
  });
  await set(card, { Filter: 'max' });
  expect([await problemOf(card), await usableIn(card)]).toEqual([expect.stringMatching(/^rolling: size/), []]);
  await choose(page, { 'notes.png': 'not a picture' });
  expect(await problemOf(card)).toBe('');
});

test('nothing can be saved after a refused file, and no message of the file before stays', async () => {
  const page = await open('image');
  const card = part(page, 'Filters');
  const messages = () => page.locator(':is(.summary, .problem):not(:empty):visible').allTextContents();
  await downloadFrom(card, 'Download PNG');
  expect(await messages()).toContain('Saved sample-median.png.');
  await choose(page, { 'notes.png': 'not a picture' });
  await set(card, { Filter: 'max' });
  expect(await usableIn(page)).toEqual([]);
  expect(await messages()).toEqual([expect.stringMatching(/cannot read “notes.png”/)]);
  expect(await card.locator(':is(canvas, code):visible').count()).toBe(0);
  await choose(page, { 'art.svg': SVG });
  expect((await messages()).join()).not.toMatch(/sample|notes/);
  expect((await downloadFrom(card, 'Download PNG')).name).toBe('art-max.png');
});

test('neither a second download nor a moved control ends a download that is under way', async () => {
  const page = await open('image');
  const card = part(page, 'Tile and stitch');
  const names = [];
  const bothSaved = page.waitForEvent('download', (download) => names.push(download.suggestedFilename()) === 2);
  const release = await holdJobs(page);
  await card.getByRole('button', { name: 'Download tiles' }).click();
  await card.getByRole('button', { name: 'Download stitched' }).click();
  await card.getByLabel('uniform').check();
  await card.getByRole('progressbar').nth(2).waitFor();
  await release();
  await bothSaved;
  await settled(page);
  expect(names.sort()).toEqual(['sample-stitched.png', 'sample-tiles.png']);
});
