import { toNpy } from 'ndwindow';
import { choose, downloadFrom, drop, part, problemOf, runShownCode, set, settled, summaryOf, useDemo } from './demo.js';

const open = useDemo();
const DAYS = [1, 2, 3, 7, 8, 13, 14, 15];
const x = [
  [1, -1],
  [2.5, -2],
  [NaN, -4],
  [8, -8],
  [3, -16],
  [5, -32],
  [4, -64],
  [6, -128],
];
const times = DAYS.map((day) => Date.UTC(2024, 0, day));
const CSV = `date,price €,change\n${x.map(([a, b], i) => `2024-01-${DAYS[i]},${a || ''},${b}\n`).join('')}`;

const downloadedLines = async (card) =>
  (await downloadFrom(card, 'Download CSV')).bytes.toString().trim().split('\r\n');
const rangeOf = async (card) => (await card.locator('.chart').getAttribute('data-range')).split(' ').map(Number);

async function openWithBothColumns() {
  const page = await open('series');
  await choose(page, { 'prices.csv': CSV });
  await set(part(page, 'Rolling statistics'), { Columns: 'change' });
  return page;
}

test('by rows and by time, the download holds what the shown call gives', async () => {
  const card = part(await openWithBothColumns(), 'Rolling statistics');
  const downloaded = async () =>
    (await downloadedLines(card)).slice(1).map((line) => line.split(',').slice(3).map(parseFloat));
  for (const settings of [
    { Rows: 3 },
    { Statistic: 'quantile', Quantile: 0.25, Position: 'Centred', 'Fewest values in a window': 3 },
    { Statistic: 'sum', 'Fewest values in a window': 1, Window: 'by time', Span: 2, Unit: 'days' },
  ]) {
    await set(card, settings);
    expect(await downloaded()).toEqual(await runShownCode(card, { x, times }, 'result.toArray()'));
  }
  expect((await downloaded()).map((row) => row[1])).toEqual([-1, -3, -6, -8, -24, -32, -96, -192]);
});

test('the training windows download as the files that the shown call gives', async () => {
  const card = part(await openWithBothColumns(), 'Training windows');
  await set(card, { 'Input rows': 3 });
  expect(await summaryOf(card)).toBe('2 samples: x is [2, 3, 2] and y is [2, 1, 2].');
  const files = await runShownCode(card, { x }, 'files');
  for (const name of ['x', 'y']) {
    expect(await downloadFrom(card, `Download ${name}.npy`)).toEqual({
      name: `prices-${name}.npy`,
      bytes: Buffer.from(files[name]),
    });
  }
  await set(card, { 'Input rows': 30 });
  expect(await summaryOf(card)).toBe('No samples: each needs 31 rows with no value missing.');
});

test('a European export in Windows-1252, newest first, gives the same download as the clean file', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await drop(page, 'clean.csv', CSV);
  await settled(page);
  const clean = await downloadedLines(card);
  const [header, ...rows] = CSV.replaceAll(',', ';')
    .replace('.', ',')
    .replace(/2024-01-(\d+)/g, '$1.01.2024')
    .trim()
    .split('\n');
  const text = ['Preise', '', header.replace('€', '\x80'), ...rows.reverse(), ';;'].join('\r\n');
  await choose(page, { 'export.csv': Buffer.from(text, 'latin1') });
  expect(await downloadedLines(card)).toEqual(clean);
  expect(clean[0]).toBe('"date","price €","price € median"');
});

test('an ambiguous date stops with a message, and the menu that it names settles it', async () => {
  const page = await open('series');
  const zone = part(page, 'Your data');
  await choose(page, { 'a.csv': 'day,n\n01/02/2024,1\n01/03/2024,2\n' });
  expect(await problemOf(zone)).toMatch(/“01\/02\/2024” in row 2.*“Date order”/);
  await set(zone, { 'Date order': 'Day first: 31/01' });
  expect((await downloadedLines(part(page, 'Rolling statistics'))).slice(1)).toEqual([
    '2024-02-01,1,1',
    '2024-03-01,2,1.5',
  ]);
});

test('names that look like markup or formulas stay text', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await choose(page, { '<i>a.csv': '<i>title</i>\n=1+<i>2</i>,<i>words</i>\n-1,a\n-3,b\n' });
  expect(await page.locator('main i').count()).toBe(0);
  expect(await card.locator('.u-legend').textContent()).toContain('=1+<i>2</i> median');
  expect(await downloadedLines(card)).toEqual([`"'=1+<i>2</i>","'=1+<i>2</i> median"`, '-1,-1', '-3,-2']);
});

test('an .npy file opens, and settings that cannot work say why', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await choose(page, { 'a.npy': toNpy(x) });
  expect(await summaryOf(part(page, 'Your data'))).toBe('a.npy: 8 rows, 2 columns.');
  await set(card, { Rows: 0 });
  expect(await problemOf(card)).toMatch(/^Rows must be a whole number from 1/);
  await set(card, { Window: 'by time' });
  expect(await problemOf(card)).toBe('Choose a time column to roll by time.');
  await set(card, { 'Time column': 'column 2' });
  expect(await summaryOf(card)).toMatch(/^8 windows.*Sorted by “column 2”/);
});

test('a million rows zoom by dragging and by keys, and keep the zoom when the statistic changes', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await page.getByRole('button', { name: 'A million rows' }).click();
  await settled(page);
  expect(await summaryOf(card)).toMatch(/^1,000,000 windows/);
  const [first, last] = await rangeOf(card);
  const shares = async () => (await rangeOf(card)).map((time) => Number(((time - first) / (last - first)).toFixed(2)));

  const { x, y, width } = await card.locator('.u-over').boundingBox();
  await page.mouse.move(x + 0.2 * width, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + 50, { steps: 4 });
  await page.mouse.up();
  expect(await shares()).toEqual([0.2, 0.6]);
  await card.locator('.chart').press('+');
  await page.keyboard.press('ArrowRight');
  await set(card, { Statistic: 'max' });
  expect(await shares()).toEqual([0.35, 0.55]);
  await card.getByRole('button', { name: 'Show all' }).click();
  expect(await shares()).toEqual([0, 1]);
});
