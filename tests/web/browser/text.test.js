import { runInNode } from './copied-code.js';
import { answerEncoding, choose, part, press, problemOf, set, settled, summaryOf, textsIn, useDemo } from './demo.js';

const open = useDemo();
const windowsOf = (card) => textsIn(card, '.token-window', '.token');
const titlesOf = (card) => card.locator('h3').evaluateAll((all) => all.map((each) => each.firstChild.textContent));

test('the shown call gives the windows of the sample', async () => {
  const card = part(await open('text'), 'Token windows');
  for (const settings of [{}, { Pad: 'none', Step: 1 }, { Pad: 'start', Size: 2, Step: 2 }]) {
    await set(card, settings);
    expect(await runInNode(card)).toEqual([[await windowsOf(card)]]);
  }
  await set(card, { Tokens: 'bytes', Pad: 'none', Step: 16 });
  expect(await runInNode(card, {}, 'logged[0][0]')).toEqual((await windowsOf(card)).map((row) => row.map(Number)));
});

test('typed text stays text, and windows stop at the end of each document', async () => {
  const page = await open('text');
  const card = part(page, 'Token windows');
  await page.getByLabel('Type or paste').fill(`<i>a</i> it's \\ __proto__\n\n👩‍💻é`);
  await set(card, { Size: 3, Step: 2 });
  const expected = [['<i>a</i>', "it's", '\\'], ['\\', '__proto__'], ['👩‍💻é']];
  expect(await windowsOf(card)).toEqual(expected);
  expect(await runInNode(card)).toEqual([[expected]]);
  expect(await page.locator('main i').count()).toBe(0);
  await set(card, { Tokens: 'characters' });
  expect((await windowsOf(card)).at(-1)).toEqual(['👩‍💻', 'é']);
  await page.getByLabel('Type or paste').fill('');
  await settled(page);
  expect(await summaryOf(card)).toBe('0 windows from 0 tokens in 0 documents.');
});

test('files in any usual encoding are one document each, under their names', async () => {
  const page = await open('text');
  await choose(page, {
    'a.txt': '\ufeffcafé’s\r\n\r\nopen\r\n',
    'b.txt': Buffer.from('\ufeffcafé’s open', 'utf16le'),
    '<i>c.txt': Buffer.from('café\x92s open', 'latin1'),
  });
  await answerEncoding(page, 'Windows-1252');
  expect(await windowsOf(part(page, 'Token windows'))).toEqual(Array(3).fill(['café’s', 'open']));
  expect(await titlesOf(part(page, 'Token windows'))).toEqual(['a.txt', 'b.txt', '<i>c.txt']);
  await set(part(page, 'Your data'), { 'A document is a': 'paragraph' });
  expect((await titlesOf(part(page, 'Chunks'))).slice(0, 3)).toEqual([
    'a.txt, paragraph 1',
    'a.txt, paragraph 2',
    'b.txt, paragraph 1',
  ]);
});

test('a long document shows its first and last windows', async () => {
  const page = await open('text');
  const card = part(page, 'Token windows');
  const text = Array.from({ length: 100_000 }, (_, i) => `w${i}`).join(' ');
  await choose(page, { 'long.txt': text });
  const all = await runInNode(card, { 'long.txt': text }, 'logged[0][0]');
  expect(await summaryOf(card)).toBe('33,333 windows from 100,000 tokens in 1 document.');
  expect(await windowsOf(card)).toEqual([...all.slice(0, 12), ...all.slice(-4)]);
});

test('the shown call reads files and long typed text as the page does', async () => {
  const page = await open('text');
  const [zone, card] = [part(page, 'Your data'), part(page, 'Token windows')];
  const long = 'w'.repeat(40);
  const files = {
    "it's.txt": `\ufeffcafe\u0301  \r\n \r\nb\r\r\nc\rd\n${`${long} `.repeat(16)}`,
    'wide.txt': Buffer.from('\ufeffnaïve\n\nend', 'utf16le'),
    'old.txt': Buffer.from('The café\x92s open, and it\x92s \x93very\x94 good', 'latin1'),
  };
  await choose(page, files);
  await answerEncoding(page, 'Windows-1252');
  for (const unit of ['file', 'paragraph', 'line']) {
    await set(zone, { 'A document is a': unit });
    expect(await runInNode(card, files)).toEqual([[await windowsOf(card)]]);
  }
  await zone.getByRole('button', { name: 'Sample text' }).click();
  await page.getByLabel('Type or paste').fill(`import 'x'\n\n${`${long} `.repeat(16)}`);
  await settled(page);
  expect(await runInNode(card)).toEqual([[await windowsOf(card)]]);
});

/** The text that is highlighted as each chunk. */
const chunksOf = (card) =>
  card.locator('mark').evaluateAll((marks) => {
    const texts = [];
    for (const { dataset, textContent } of marks) {
      for (const chunk of dataset.chunks.split(' ')) texts[chunk] = (texts[chunk] ?? '') + textContent;
    }
    return texts;
  });

test('the chunks of the shown call are highlighted in their source, overlaps too', async () => {
  const page = await open('text');
  const card = part(page, 'Chunks');
  for (const settings of [{}, { 'Keep whole each': 'word', Characters: 30, 'Overlap, %': 50 }, { 'Overlap, %': 0 }]) {
    await set(card, settings);
    const [docs, chunks] = await runInNode(card, {}, '[docs, chunks]');
    expect(await chunksOf(card)).toEqual(chunks.map(({ text }) => text));
    expect(await card.locator('.chunked').allTextContents()).toEqual(docs);
  }
  await page.getByLabel('Type or paste').fill('<i>a</i> bb cc dd');
  await set(card, { Characters: 10, 'Overlap, %': 20 });
  expect(await chunksOf(card)).toEqual(['<i>a</i>', 'bb cc dd']);
});

test('padded and packed batches show what their calls give, and count their padding', async () => {
  const page = await open('text');
  const card = part(page, 'Padded and packed batches');
  await page.getByLabel('Type or paste').fill('a b c d e f\n\na\n\nb c c');
  for (const [settings, summary] of [
    [{ Length: 5 }, '2 batches, with padding in 2 of 11 cells. The length cuts off 1 token.'],
    [{ Layout: 'packed in order', Length: 4 }, '3 sequences, with padding in 2 of 12 cells.'],
    [{ Layout: 'packed by best fit', Length: 6 }, '2 sequences, with padding in 2 of 12 cells.'],
  ]) {
    await set(card, settings);
    expect(await summaryOf(card)).toBe(summary);
    const shown = (await textsIn(card, '.cells', '.cell')).map((row) => row.map(Number));
    expect((await runInNode(card)).flat(2)).toEqual(shown);
  }
  await page.getByLabel('Type or paste').fill('');
  await settled(page);
  expect(await summaryOf(card)).toBe('0 sequences, with padding in 0 of 0 cells.');
  await set(card, { Layout: 'padded' });
  expect(await page.locator('[data-state=failed]').count()).toBe(0);
});

test('a file that is not text is refused by name, and the message goes when text is typed', async () => {
  const page = await open('text');
  const [zone, card] = [part(page, 'Your data'), part(page, 'Token windows')];
  await choose(page, { 'program.txt': Buffer.from([127, 69, 76, 70, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3]) });
  expect([await problemOf(zone), await summaryOf(card)]).toEqual([expect.stringMatching(/^“program.txt”: /), '']);
  await page.getByLabel('Type or paste').fill('a');
  await settled(page);
  expect([await problemOf(zone), await summaryOf(card)]).toEqual(['', '1 window from 1 token in 1 document.']);
});

/** `[number, text, headings]` for each chunk on the page. */
async function pageOf(card) {
  const texts = await chunksOf(card);
  const paths = (await textsIn(card, '.heading-path', '.label, bdi')).map(([label, ...headings]) => {
    const [first, last = first] = label.match(/\d+/g).map(Number);
    return { first, last, headings };
  });
  const headingsOf = (i) => paths.find(({ first, last }) => first <= i && i <= last)?.headings ?? [];
  return [...texts.entries()].filter(([, text]) => text).map(([i, text]) => [i, text, headingsOf(i)]);
}

const manual = (title, parts) =>
  `Preface.\n\n# ${title}\n\n${Array.from({ length: parts }, (_, i) => `## Part ${i}\n\nThe part ${i} opens here. It goes on for a while. It says a little more. It ends.\n\n### <i>Notes</i>\n\n\`\`\`\n# no heading\n\nrun ${i}\n\`\`\``).join('\n\n')}`;

test('every chunk of every file is reached by paging, under the headings that the shown call gives', async () => {
  const page = await open('text?text.unit=paragraph');
  const card = part(page, 'Chunks');
  const files = { 'a.md': manual('Alpha', 30), 'empty.md': '', 'b.txt': 'One.\n\nTwo.', 'c.md': manual('Gamma', 20) };
  await choose(page, files);
  await set(part(page, 'Your data'), { 'A document is a': 'paragraph' });
  const chunks = await runInNode(card, files, 'chunks');
  const seen = await pageOf(card);
  expect(await summaryOf(card)).toMatch(/ from 4 documents\. Chunks 0 to 59 are shown\.$/);
  while (await card.getByRole('button', { name: 'Next' }).isEnabled()) {
    await press(card, 'Next');
    seen.push(...(await pageOf(card)));
  }
  expect(seen.length).toBeGreaterThan(120);
  expect(seen).toEqual(chunks.map(({ text, headings }, i) => [i, text, headings]));
  expect(seen.at(-1)[2]).toEqual(['Gamma', 'Part 19', '<i>Notes</i>']);

  expect(await card.locator('option').allTextContents()).toEqual(['a.md', 'b.txt', 'c.md']);
  await set(card, { 'Go to file': 'b.txt' });
  expect(await titlesOf(card)).toEqual(['b.txt, paragraph 1', 'b.txt, paragraph 2', 'c.md']);
  await set(card, { 'From chunk': 99_999 });
  expect(await pageOf(card)).toEqual(seen.slice(-1));
  await press(card, 'Previous');
  expect(await pageOf(card)).toEqual(seen.slice(-61, -1));
  await choose(page, { 'd.md': manual('Delta', 40) });
  expect((await pageOf(card))[0][0]).toBe(0);
});

test('one Markdown file keeps its headings though a document is a paragraph, and so does typed Markdown', async () => {
  const page = await open('text');
  const card = part(page, 'Chunks');
  await set(card, { 'Keep whole each': 'section', Characters: 30, 'Overlap, %': 0 });
  await choose(page, { 'a.md': '# Cats\n\nThey purr.\n\n## Food\n\nThey eat fish.' });
  expect(await pageOf(card)).toEqual([
    [0, '# Cats\n\nThey purr.', ['Cats']],
    [1, '## Food\n\nThey eat fish.', ['Cats', 'Food']],
  ]);
  await page.getByLabel('Type or paste').fill('# Dogs\n\nThey bark all day.\n\nThey sleep all night.');
  await settled(page);
  expect((await pageOf(card)).at(-1)).toEqual([1, 'They sleep all night.', ['Dogs']]);
  await set(card, { 'Keep whole each': 'word' });
  expect(await card.textContent()).toContain('Cutting by word reads no Markdown');
});

test('Japanese, Chinese and Thai have words in all three cards, and in their shown calls', async () => {
  const page = await open('text');
  const [windows, chunks, batches] = ['Token windows', 'Chunks', 'Padded and packed batches'].map((name) =>
    part(page, name),
  );
  await page.getByLabel('Type or paste').fill('私は学生です。\n\n我们喜欢音乐\n\nฉันชอบแมว well-known');
  await set(windows, { Size: 5, Step: 5 });
  const words = [
    ['私', 'は', '学生', 'です', '。'],
    ['我们', '喜欢', '音乐'],
    ['ฉัน', 'ชอบ', 'แมว', 'well-known'],
  ];
  expect(await windowsOf(windows)).toEqual(words);
  expect(await runInNode(windows)).toEqual([[words]]);

  await set(batches, { Layout: 'packed in order', Length: 12 });
  const ids = [Array.from({ length: 12 }, (_, id) => id)];
  expect(await textsIn(batches, '.cells', '.cell')).toEqual([ids[0].map(String)]);
  expect(await runInNode(batches)).toEqual([[ids]]);

  await page.getByLabel('Type or paste').fill('私は東京の大学の学生です');
  await set(chunks, { 'Keep whole each': 'word', Characters: 10, 'Overlap, %': 0 });
  expect(await chunksOf(chunks)).toEqual(['私は東京の大学の学生', 'です']);
  expect(await runInNode(chunks, {}, 'chunks.map(({ text }) => text)')).toEqual(await chunksOf(chunks));
});
