// Calendars, groups and bars in the Series view.
import { fromNpy } from 'ndwindow';
import { runInNode } from './copied-code.js';
import { choose, downloadFrom, part, problemOf, set, summaryOf, useDemo } from './demo.js';
import { axisLabels, downloadedColumns, downloadedLines, readoutOf, RESULT_ROWS, tickOnly } from './series.js';

const open = useDemo();

async function openWith(content) {
  const page = await open('series');
  const files = { 'a.csv': content };
  await choose(page, files);
  return { page, files, zone: part(page, 'Your data'), card: part(page, 'Rolling statistics') };
}
const rowsOf = async (card) => (await downloadedLines(card)).slice(1);

const PRICES = `Date,Ticker,Open,High,Low,Close,Volume
2024-03-04,AAA,13,14,8,9,90
2024-03-01,AAA,11,15,11,14,70
2024-02-29,AAA,10,12,9,11,50
2024-03-04,=B,84,90,82,88,2
2024-02-29,=B,80,84,79,83,7
`;

test("weekly and monthly bars take each part from its column, for each ticker, and the code gives the page's", async () => {
  const { card, files } = await openWith(PRICES);
  await tickOnly(card, 'OHLC');
  await set(card, { Window: 'buckets', Span: 1, Unit: 'weeks' });
  expect(await downloadedLines(card)).toEqual([
    '"Date from","Ticker","open","high","low","close"',
    '2024-02-26,AAA,10,15,9,14',
    '2024-03-04,AAA,13,14,8,9',
    `2024-02-26,"'=B",80,84,79,83`,
    `2024-03-04,"'=B",84,90,82,88`,
  ]);
  await set(card, { Unit: 'months', Columns: 'Volume', Statistics: 'sum' });
  await card.getByRole('group', { name: 'Columns' }).getByLabel('Open').uncheck();
  const bars = await downloadedColumns(card, 5);
  expect(bars.slice(0, 2)).toEqual([
    [50, 10, 12, 9, 11],
    [160, 11, 15, 8, 9],
  ]);
  expect(await runInNode(card, files, RESULT_ROWS)).toEqual(bars);
  await set(card, { 'Series shown': '=B' });
  expect(await readoutOf(card)).toEqual(['2024-03-01', '2', '84', '90', '82', '88']);
  await set(card, { Span: 1.5 });
  expect(await problemOf(card)).toBe('A span in months must be a whole number.');
});

test('no window, live feed or training sample joins two tickers, unless the grouping is taken off', async () => {
  const { page, zone, card, files } = await openWith(PRICES);
  await tickOnly(card, 'mean', 'EMA');
  await set(card, { Rows: 3 });
  const expected = [
    [10, 10],
    [10.5, 10.5],
    [34 / 3, 11.75],
    [80, 80],
    [82, 82],
  ];
  expect(await downloadedColumns(card, 2)).toEqual(expected);
  expect(await runInNode(card, files, RESULT_ROWS)).toEqual(expected);

  await set(card, { 'Series shown': '=B' });
  expect(await runInNode(part(page, 'Live feed'), files)).toEqual([[80, 80, 80, 80]]);
  const training = part(page, 'Training windows');
  const targets = fromNpy((await downloadFrom(training, 'Download y.npy')).bytes);
  expect([...targets.data]).toEqual([11, 13, 84]);
  expect(await runInNode(training, files, '[...batch.y.data]')).toEqual([11, 13, 84]);

  await set(zone, { 'Group by': 'None' });
  expect((await downloadedColumns(card, 2))[1][0]).toBe(45);
});

test('the parts of a bar are found in any language', async () => {
  const { card } = await openWith('日付,n,始値,高値,安値,終値\n2024/2/28,1,10,12,9,11\n2024/2/29,2,11,15,11,14\n');
  await tickOnly(card, 'OHLC');
  await set(card, { Window: 'buckets', Span: 1, Unit: 'months' });
  expect(await rowsOf(card)).toEqual(['2024-02-01,10,15,9,14']);
});

test('daily buckets have no rows for a weekend', async () => {
  const { card } = await openWith('d,v\n2024-03-01,1\n2024-03-04,2\n');
  await set(card, { Window: 'buckets', Span: 1, Unit: 'days' });
  expect(await rowsOf(card)).toEqual(['2024-03-01,1', '2024-03-04,2']);
});

const AUTUMN = ['01:30+02:00', '02:00+02:00', '02:30+02:00', '02:00+01:00', '02:30+01:00', '03:00+01:00'];
test.each([
  ['a zone', AUTUMN.map((time) => time.slice(0, 5)), { 'Time zone': 'Europe/Berlin' }],
  ['offsets', AUTUMN, {}],
])('with %s, an hour that comes twice is two buckets of one day', async (_, times, reading) => {
  const { zone, card, files } = await openWith(
    `t,v\n${times.map((time, i) => `2024-10-27 ${time},${2 ** i}\n`).join('')}`,
  );
  await set(zone, reading);
  await tickOnly(card, 'sum');
  await set(card, { Window: 'buckets', Span: 1, Unit: 'hours' });
  expect(await rowsOf(card)).toEqual([
    '2024-10-27 01:00:00+02:00,1',
    '2024-10-27 02:00:00+02:00,6',
    '2024-10-27 02:00:00+01:00,24',
    '2024-10-27 03:00:00+01:00,32',
  ]);
  expect(await runInNode(card, files, RESULT_ROWS)).toEqual([[1], [6], [24], [32]]);
  await set(card, { Unit: 'days' });
  expect(await rowsOf(card)).toEqual(['2024-10-27,63']);
});

test("months are those of the chosen zone, and hours those of India's clock", async () => {
  const { zone, card } = await openWith(
    't,v\n2024-03-01 08:20+05:30,1\n2024-03-01 08:40+05:30,2\n2024-03-01 11:00+05:30,4\n',
  );
  await tickOnly(card, 'sum');
  await set(card, { Window: 'buckets', Span: 1, Unit: 'hours' });
  expect(await rowsOf(card)).toEqual(['2024-03-01 08:00:00+05:30,3', '2024-03-01 11:00:00+05:30,4']);
  await set(zone, { 'Time zone': 'America/New_York' });
  await set(card, { Unit: 'months' });
  expect(await rowsOf(card)).toEqual(['2024-02-01,3', '2024-03-01,4']);
});

test("the EMA starts as a spreadsheet's does, or as the user says", async () => {
  const { card, files } = await openWith('v\n10\n20\n30\n');
  await tickOnly(card, 'EMA');
  await set(card, { Rows: 3 });
  const ema = async () => (await downloadedColumns(card, 1)).flat();
  expect(await ema()).toEqual([10, 15, 22.5]);
  await set(card, { 'The EMA starts': 'At the mean of the first rows' });
  expect(await ema()).toEqual([NaN, NaN, 20]);
  await set(card, { 'The EMA starts': 'With all rows weighed, as in pandas' });
  expect((await ema())[1]).toBeCloseTo(50 / 3, 12);
  expect((await runInNode(card, files, RESULT_ROWS)).flat()).toEqual(await ema());
});

test("a deviation has an axis of its own, and leaves the price's alone", async () => {
  const page = await open('series?rolling.statistics=std');
  const labels = await axisLabels(page, 'v\n1500\n1504\n1502\n1510\n');
  const on = (side) => labels.filter(({ axis }) => axis === side).map(({ text }) => Number(text.replace(',', '')));
  expect(Math.min(...on('y'))).toBeGreaterThan(1490);
  expect(Math.max(...on('right'))).toBeLessThan(10);
  expect(on('right')).toContain(3);
});

test('a chart with no values says why', async () => {
  const { card } = await openWith('d,v,w\n2024-03-01,1,inf\n2024-03-04,2,inf\n');
  const why = () => card.locator('.emptiness').textContent();
  expect(await why()).toBe('');
  await set(card, { Rows: 9, 'Fewest values in a window': 5 });
  expect(await why()).toBe('“v median” has no values: no window holds the 5 finite values that it needs.');
  await tickOnly(card, 'std');
  await set(card, { 'Fewest values in a window': 1, Window: 'buckets', Span: 1, Unit: 'days' });
  expect(await why()).toBe('“v std” has no values: no bucket holds the 2 finite values that it needs.');
  await set(card, { Columns: 'w' });
  expect(await why()).toMatch(/^“v std” has no values: no bucket/);
  await tickOnly(card, 'max');
  expect(await why()).toBe('“w max” has no values: “w” holds no finite number.');
  expect(await summaryOf(card)).toMatch(/^2 buckets/);
});
