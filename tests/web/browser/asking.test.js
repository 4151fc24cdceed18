// The questions that the page asks about a file, and what it does with the answers.
import { answerEncoding, choose, part, problemOf, set, settled, summaryOf, useDemo } from './demo.js';
import { downloadedLines } from './series.js';

const open = useDemo();
const bytesOf = (...parts) => Buffer.concat(parts.map((each, i) => Buffer.from(each, i % 2 ? 'hex' : 'utf8')));
const JAPANESE = bytesOf('d,', '8f49926c', '\n2024/1/2,901', '897e', '\n2024/1/3,903', '897e');
const RUSSIAN = bytesOf('d;', 'd6e5ede020f0f3e1', '\n02.01.2024;1,5');
const canDownload = (page) => page.getByRole('button', { name: 'Download CSV' }).isEnabled();

test('a table that is not UTF-8 waits for its encoding, which then serves the next file, and the next visit', async () => {
  const page = await open('series');
  const [zone, card] = [part(page, 'Your data'), part(page, 'Rolling statistics')];
  await choose(page, { 'a.csv': JAPANESE });
  expect(await problemOf(zone)).toBe('“a.csv” is not UTF-8. Which of these lines reads right?');
  expect(await canDownload(page)).toBe(false);
  await answerEncoding(page, 'd,終値');
  const expected = ['"d","終値","終値 median"', '2024/1/2,901,901', '2024/1/3,903,902'];
  expect(await downloadedLines(card)).toEqual(expected);

  await choose(page, { 'b.csv': 'd,größe\n2024-01-02,1\n' });
  expect([await zone.getByLabel('Encoding').inputValue(), (await downloadedLines(card))[0]]).toEqual([
    'utf-8',
    '"d","größe","größe median"',
  ]);
  await page.reload();
  await settled(page);
  await choose(page, { 'c.csv': JAPANESE });
  expect(await downloadedLines(card)).toEqual(expected);
  expect(await zone.locator('.encodings p').textContent()).toMatch(/your last answer.*“d,終値”/);
  await zone.getByLabel('Encoding').selectOption('gbk');
  await settled(page);
  expect((await downloadedLines(card))[0]).not.toContain('終値');
});

test('texts in several encodings each get theirs', async () => {
  const page = await open('text');
  const zone = part(page, 'Your data');
  await choose(page, { 'a.txt': JAPANESE, 'b.txt': 'größe', 'c.txt': RUSSIAN });
  await answerEncoding(page, 'd,終値');
  expect(await problemOf(zone)).toMatch(/^“c.txt” is not UTF-8/);
  await answerEncoding(page, 'd;Цена руб');
  expect(await summaryOf(zone)).toBe('Read 3 files.');
  expect(await part(page, 'Chunks').textContent()).toMatch(/終値.*größe.*Цена/s);
});

test('dates that are not understood wait for a language or a pattern', async () => {
  const page = await open('series');
  const [zone, card] = [part(page, 'Your data'), part(page, 'Rolling statistics')];
  await choose(page, { 'a.csv': 'd;v\n02.дек.24;3\n29.ноя.24;1\n' });
  expect([await canDownload(page), await zone.locator('[aria-invalid=true]').getAttribute('aria-label')]).toEqual([
    false,
    'Language',
  ]);
  await set(zone, { Language: 'Russian' });
  expect((await downloadedLines(card)).slice(1)).toEqual(['29.ноя.24,1,1', '02.дек.24,3,2']);

  await choose(page, { 'b.csv': 'd;v\nQ1 2024;3\nQ4 2023;1\n' });
  expect(await canDownload(page)).toBe(false);
  await zone.getByLabel('Date pattern').pressSequentially("'Q'q yyyy");
  await settled(page);
  expect(await zone.locator('.read-as').allTextContents()).toEqual(['2024-01-01', '2023-10-01']);
});

test('another separator forgets the columns that were chosen', async () => {
  const page = await open('series');
  const zone = part(page, 'Your data');
  await choose(page, { 'a.csv': 'Id;Name;Datum;Geliefert;Preis\n1;x, y;01.02.2024;04.02.2024;1,5\n' });
  await set(zone, { 'Time column': 'Geliefert' });
  await set(zone, { Separator: 'Comma' });
  expect([await problemOf(zone), await zone.getByLabel('Time column').inputValue()]).toEqual(['', '']);
  await set(zone, { Separator: 'Semicolon' });
  expect(await summaryOf(zone)).toBe('a.csv: 1 row, 3 columns.');
});
