// Settings stay as the visitor set them, whatever files come and go.
import { choose, holdJobs, part, set, settled, summaryOf, useDemo } from './demo.js';

const open = useDemo();
const tableOf = (header, ...times) => `${header}\n${times.map((time, i) => `${time},${i},${i}`).join('\n')}`;
const DAILY = tableOf('d,a,b', '2024-01-01', '2024-01-02', '2024-01-03');
const HOURLY = tableOf('d,b,a', '2024-01-01 01:00', '2024-01-01 02:00', '2024-01-01 03:00');
const valuesOf = (card, ...labels) =>
  Promise.all(labels.map((label) => card.getByLabel(label, { exact: true }).inputValue()));
const chosenIn = (card, name) => card.getByRole('group', { name, exact: true }).locator(':checked').inputValue();

test('"7 days" stays, though only the 7 was typed', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await choose(page, { 'a.csv': DAILY });
  await set(card, { Window: 'by time', Span: 7 });
  await choose(page, { 'b.csv': HOURLY });
  expect(await valuesOf(card, 'Span', 'Unit')).toEqual(['7', 'days']);
});

test('the window, its size and the column outlast a file that suggests them, and one that lacks them', async () => {
  const page = await open('series');
  const card = part(page, 'Rolling statistics');
  await choose(page, { 'a.csv': DAILY });
  await set(card, { Rows: 2, Columns: 'b', Window: 'buckets' });
  await card.getByRole('group', { name: 'Columns' }).getByLabel('a').uncheck();
  await choose(page, { 'b.csv': HOURLY });
  await choose(page, { 'c.csv': `v\n${'1\n'.repeat(1000)}` });
  await choose(page, { 'a.csv': DAILY });
  expect([await chosenIn(card, 'Columns'), await chosenIn(card, 'Window')]).toEqual(['b', 'buckets']);
  await page.getByRole('button', { name: 'Sample week' }).click();
  await settled(page);
  expect(await valuesOf(card, 'Rows')).toEqual(['2']);
});

test('"a document is a file" stays, also where it was chosen while it was the suggestion', async () => {
  const page = await open('text');
  const zone = part(page, 'Your data');
  await choose(page, { 'a.txt': 'one', 'b.txt': 'two' });
  await zone.getByLabel('file', { exact: true }).click();
  await choose(page, { 'c.txt': 'three' });
  expect(await chosenIn(zone, 'A document is a')).toBe('file');
});

test('Back from another link brings the earlier settings, and Forward the later ones', async () => {
  const page = await open('windows');
  const card = part(page, 'Windows');
  const goTo = async (move, size) => {
    await move;
    await page.waitForURL(new RegExp(`windows.size=${size}$`));
    expect(await valuesOf(card, 'Size')).toEqual([`${size}`]);
  };
  await goTo(set(card, { Size: 2 }), 2);
  await goTo(page.goto(page.url().replace('size=2', 'size=7')), 7);
  await goTo(set(card, { Size: 8 }), 8);
  await goTo(page.goBack(), 2);
  await goTo(page.goForward(), 8);
  await goTo(
    page.reload().then(() => settled(page)),
    8,
  );
  await goTo(page.goBack(), 2);
});

test('work that was cancelled can be run again, be it a result or a file', async () => {
  const page = await open('series');
  const [zone, card] = [part(page, 'Your data'), part(page, 'Rolling statistics')];
  for (const [place, start, summary] of [
    [card, () => card.getByLabel('max').check(), /^10,080 windows/],
    [
      zone,
      () =>
        zone.locator('[type=file]').setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(DAILY) }),
      /^a.csv: 3 rows/,
    ],
  ]) {
    const release = await holdJobs(page);
    await start();
    await place.getByRole('button', { name: 'Cancel' }).click();
    await release();
    await place.getByRole('button', { name: 'Run again' }).click();
    await settled(page);
    expect(await summaryOf(place)).toMatch(summary);
  }
});
