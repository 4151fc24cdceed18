import { toNpy } from 'ndwindow';
import {
  answerEncoding,
  choose,
  downloadFrom,
  drop,
  part,
  problemOf,
  set,
  settled,
  summaryOf,
  useDemo,
} from './demo.js';
import { runInNode } from './copied-code.js';
import { axisLabels, downloadedColumns, downloadedLines, rangeOf, readoutOf, RESULT_ROWS, tickOnly } from './series.js';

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
const CSV = `date,price €,change\n${x.map(([a, b], i) => `2024-01-${String(DAYS[i]).padStart(2, '0')},${a || ''},${b}\n`).join('')}`;

const dayText = (day) => new Date(Date.UTC(2014, 0, day)).toISOString().slice(0, 10);

async function openWithBothColumns() {
  const page = await open('series');
  await choose(page, { 'prices.csv': CSV });
  await set(part(page, 'Rolling statistics'), { Columns: 'change' });
  return page;
}

test('by rows, by time and in buckets, the download holds what the copied code gives', async () => {
  const card = part(await openWithBothColumns(), 'Rolling statistics');
  const changes = [];
  for (const [statistics, settings] of [
    [['mean', 'EMA', 'quantile'], { Rows: 3, Quantile: 0.25, Position: 'Centred', 'Fewest values in a window': 3 }],
    [['EMA', 'sum'], { 'Fewest values in a window': 1, Window: 'by time', Span: 2, Unit: 'days' }],
    [['min', 'sum'], { Window: 'buckets', Span: 7 }],
  ]) {
    await tickOnly(card, ...statistics);
    await set(card, settings);
    const downloaded = await downloadedColumns(card, 2 * statistics.length);
    expect(downloaded).toEqual(await runInNode(card, { 'prices.csv': CSV }, RESULT_ROWS));
    changes.push(downloaded.map((row) => row.at(-1)));
  }
  expect(changes.slice(1)).toEqual([
    [-1, -3, -6, -8, -24, -32, -96, -192],
    [-7, -24, -224],
  ]);
});

const longRows = Array.from({ length: 3100 }, (_, i) => `${dayText(i + 1)};${i % 17},5`);
test.each([
  ['the sample', undefined],
  ['a file with the newest row first', 'Prices\nd,v\n2024-01-03,4\n2024-01-03,2\n2024-01-01,1\nTotal,7\n'],
  ['a European file', 'd;v\n15.01.2024;1.200,5\n14.01.2024;#NV\n13.01.2024;2\n'],
  ['a long European file', `d;v\n${longRows.join('\n')}`],
])("the copied code loads %s, and gives the page's numbers", async (_, content) => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  const files = content ? { 'a.csv': content } : {};
  if (content) await choose(page, files);
  await set(card, { Window: 'by time' });
  if (await page.getByRole('button', { name: 'Download the table as read' }).isVisible()) {
    const { name, bytes } = await downloadFrom(part(page, 'Your data'), 'Download the table as read');
    files[name] = bytes;
  }
  expect(await runInNode(card, files, RESULT_ROWS)).toEqual(await downloadedColumns(card, 1));
});

test("daily buckets go by the file's own clock, on both sides of its change", async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  const files = {
    'a.csv': 't,v\n2024-03-31 00:00:00+01:00,1\n2024-03-31 23:00:00+02:00,2\n2024-04-01 00:00:00+02:00,4\n',
  };
  await choose(page, files);
  await tickOnly(card, 'sum');
  await set(card, { Window: 'buckets', Span: 1, Unit: 'days' });
  expect(await downloadedLines(card)).toEqual(['"t from","v sum"', '2024-03-31,3', '2024-04-01,4']);
  expect(await runInNode(card, files, RESULT_ROWS)).toEqual([[3], [4]]);
});

test('with more rows than pixels, the readout has one real row, with its seconds and digits', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  const rows = Array.from({ length: 4000 }, (_, i) => [
    `${dayText(i + 1)} 09:30:15`,
    `${1234567 + ((i * 37) % 101)}.125`,
  ]);
  await choose(page, { 'a.csv': `t,v\n${rows.join('\n')}` });
  const over = card.locator('.u-over');
  const { width } = await over.boundingBox();
  for (const share of [0.1, 0.37, 0.52, 0.9]) {
    await over.hover({ position: { x: share * width, y: 50 } });
    const [time, value] = await readoutOf(card);
    const row = rows.findIndex(([each]) => each === time);
    expect(row / rows.length).toBeCloseTo(share, 2);
    expect(value).toBe(rows[row][1]);
  }
});

test('the y axis shows whole labels, with their signs', async () => {
  const labels = (await axisLabels(await open('series'), 'v\n-43210.25\n-43218.5\n-43209\n')).filter(
    ({ axis }) => axis === 'y',
  );
  expect(labels.map(({ text }) => text)).toContain('-43,218');
  expect(Math.min(...labels.map(({ left }) => left))).toBeGreaterThanOrEqual(0);
});

test("the x axis has the file's hours on the day that the viewer's clocks go forward", async () => {
  const page = await open('series', { timezoneId: 'America/New_York' });
  const labels = await axisLabels(page, 't,v\n2024-03-10 00:00,0\n2024-03-10 05:00,5\n');
  const hours = labels.map(({ text }) => text).filter((text) => text.includes(':'));
  expect(hours.slice(-6)).toEqual(['00:00', '01:00', '02:00', '03:00', '04:00', '05:00']);
});

test('the live feed steps and plays to its end, and its code gives its numbers', async () => {
  const card = part(await openWithBothColumns(), 'Live feed');
  await set(card, { Window: 3 });
  await card.getByRole('button', { name: 'Next row' }).click();
  const [time, ...numbers] = await readoutOf(card);
  expect([time, numbers[0], numbers[1]]).toEqual(['2024-01-08', '3', '5.5']);
  const [logged] = await runInNode(card, { 'prices.csv': CSV });
  expect(numbers.slice(1).map(Number)).toEqual(logged.map((value) => Number(value.toPrecision(15))));
  await card.getByRole('button', { name: 'Play' }).click();
  await card.getByText('After 8 of 8 rows.').waitFor();
  expect((await readoutOf(card)).slice(0, 3)).toEqual(['2024-01-15', '6', '5']);
});

test('settings and columns survive a reload', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await set(card, { Columns: 'indoor °C', Statistics: 'EMA', Rows: 7 });
  const code = await card.locator('pre').textContent();
  await page.waitForURL(/rolling.size=7/);
  await page.reload();
  await settled(page);
  expect(await card.locator('pre').textContent()).toBe(code);
});

test('the training windows download as the files that the shown call gives', async () => {
  const card = part(await openWithBothColumns(), 'Training windows');
  await set(card, { 'Input rows': 3 });
  expect(await summaryOf(card)).toBe('2 samples: x is [2, 3, 2] and y is [2, 1, 2].');
  const files = await runInNode(card, { 'prices.csv': CSV }, 'files');
  for (const name of ['x', 'y']) {
    expect(await downloadFrom(card, `Download ${name}.npy`)).toEqual({
      name: `prices-${name}.npy`,
      bytes: Buffer.from(files[name]),
    });
  }
  const names = [];
  card.page().on('download', (download) => names.push(download.suggestedFilename()));
  await card
    .getByRole('button', { name: 'Download' })
    .evaluateAll((buttons) => buttons.forEach((each) => each.click()));
  while (names.length < 2) await card.page().waitForEvent('download');
  expect(names.sort()).toEqual(['prices-x.npy', 'prices-y.npy']);
  await set(card, { 'Input rows': 30 });
  expect(await card.getByRole('button', { name: 'Download x.npy' }).isDisabled()).toBe(true);
  expect(await summaryOf(card)).toBe('No samples: each needs 31 rows with no value missing.');
});

test('a European export in Windows-1252, newest first, gives the same numbers as the clean file', async () => {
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
  await answerEncoding(page, 'Windows-1252');
  expect(await downloadedLines(card)).toEqual(clean.map((line) => line.replace(/2024-01-(\d+)/, '$1.01.2024')));
  expect(clean[0]).toBe('"date","price €","price € median"');
});

test('an ambiguous date gets a question, with nothing to download until the marked menu answers it', async () => {
  const page = await open('series');
  const [zone, card] = [part(page, 'Your data'), part(page, 'Rolling statistics')];
  await choose(page, { 'a.csv': 'day,n\n01/02/2024,1\n02/01/2024,2\n' });
  expect(await problemOf(zone)).toBe('Is “01/02/2024” in row 2 of “day” 1 February 2024 or 2 January 2024?');
  expect(await zone.locator('[aria-invalid=true]').getAttribute('aria-label')).toBe('Time format');
  expect(await card.getByRole('button', { name: 'Download CSV' }).isDisabled()).toBe(true);
  await set(zone, { 'Time format': 'Day, month, year' });
  expect(await zone.locator('.read-as').allTextContents()).toEqual(['2024-02-01', '2024-01-02']);
  expect((await downloadedLines(card)).slice(1)).toEqual(['02/01/2024,2,2', '01/02/2024,1,1.5']);
});

test('the header, the zone, the decimal mark and the rows can be corrected, until the file goes', async () => {
  const page = await open('series');
  const [zone, card] = [part(page, 'Your data'), part(page, 'Rolling statistics')];
  await choose(page, { 'a.csv': 'date,price\nday,euros\n2024-01-01,1.200\n2024-01-02,1.400\n2024-01-03,9.999\n' });
  await set(zone, {
    'Header row': 'Row 2',
    'Decimal mark': 'Comma: 1.234,5',
    'Time zone': 'Asia/Tokyo',
  });
  await zone.getByLabel('Use row 5').uncheck();
  await settled(page);
  expect(await downloadedLines(card)).toEqual([
    '"day","euros","euros median"',
    '2024-01-01,1200,1200',
    '2024-01-02,1400,1300',
  ]);
  expect((await rangeOf(card))[0]).toBe(Date.parse('2024-01-01T00:00+09:00'));
  await drop(page, 'huge.csv', 101e6);
  expect([await zone.locator('.notes').textContent(), await zone.locator('.reading').isVisible()]).toEqual(['', false]);
});

test('names that look like markup or formulas stay text', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await choose(page, { '<i>a.csv': '<i>title</i>\n=1+<i>2</i>,<i>words</i>\n-1,a\n-3,b\n' });
  expect(await page.locator('main i').count()).toBe(0);
  expect(await card.locator('.row-readout').textContent()).toContain('=1+<i>2</i> median');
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
  expect(await problemOf(card)).toBe('Choose a “Time column”, under “How the file was read”, or a window by rows.');
  await set(part(page, 'Your data'), { 'Time column': 'column 2' });
  expect(await page.locator('.notes').textContent()).toBe('Sorted by “column 2”.');
  expect(await runInNode(card, { 'a.npy': toNpy(x) }, RESULT_ROWS)).toEqual(await downloadedColumns(card, 1));
});

test('a million rows zoom by dragging and by keys, and keep the zoom when the statistic changes', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await page.getByRole('button', { name: 'A million rows' }).click();
  await settled(page);
  expect(await summaryOf(card)).toMatch(/^1,000,000 windows/);
  const [first, last] = await rangeOf(card);
  const shares = async () => (await rangeOf(card)).map((time) => Number(((time - first) / (last - first)).toFixed(2)));

  await card.locator('.u-over').scrollIntoViewIfNeeded();
  const { x, y, width } = await card.locator('.u-over').boundingBox();
  await page.mouse.move(x + 0.2 * width, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + 50, { steps: 4 });
  await page.mouse.up();
  expect(await shares()).toEqual([0.2, 0.6]);
  await card.locator('.chart').press('+');
  await page.keyboard.press('ArrowRight');
  await set(card, { Statistics: 'max' });
  expect(await shares()).toEqual([0.35, 0.55]);
  await card.getByRole('button', { name: 'Show all' }).click();
  expect(await shares()).toEqual([0, 1]);
});
