import { choose, part, runShownCode, set, settled, summaryOf, textsIn, useDemo } from './demo.js';

const open = useDemo();
const windowsOf = (card) => textsIn(card, '.token-window', '.token');

test('the shown call gives the windows of the sample', async () => {
  const card = part(await open('text'), 'Token windows');
  for (const settings of [{}, { Pad: 'none', Step: 1 }, { Pad: 'start', Size: 2, Step: 2 }]) {
    await set(card, settings);
    expect(await runShownCode(card)).toEqual([[await windowsOf(card)]]);
  }
});

test('typed text stays text, and windows stop at the end of each document', async () => {
  const page = await open('text');
  const card = part(page, 'Token windows');
  await page.getByLabel('Type or paste').fill(`<i>a</i> it's \\ __proto__\n\n👩‍💻é`);
  await set(card, { Size: 3, Step: 2 });
  const expected = [['<i>a</i>', "it's", '\\'], ['\\', '__proto__'], ['👩‍💻é']];
  expect(await windowsOf(card)).toEqual(expected);
  expect(await runShownCode(card)).toEqual([[expected]]);
  expect(await page.locator('main i').count()).toBe(0);
  await set(card, { Tokens: 'characters' });
  expect((await windowsOf(card)).at(-1)).toEqual(['👩‍💻', 'é']);
  await page.getByLabel('Type or paste').fill('');
  await settled(page);
  expect(await summaryOf(card)).toBe('0 windows from 0 tokens in 0 documents.');
});

test('files in any usual encoding are one document each', async () => {
  const page = await open('text');
  await choose(page, {
    'a.txt': '\ufeffcafé’s\r\n\r\nopen\r\n',
    'b.txt': Buffer.from('\ufeffcafé’s open', 'utf16le'),
    'c.txt': Buffer.from('café\x92s open', 'latin1'),
  });
  expect(await windowsOf(part(page, 'Token windows'))).toEqual(Array(3).fill(['café’s', 'open']));
});

test('a long document shows its first and last windows', async () => {
  const page = await open('text');
  const card = part(page, 'Token windows');
  const text = Array.from({ length: 100_000 }, (_, i) => `w${i}`).join(' ');
  await choose(page, { 'long.txt': text });
  const all = await runShownCode(card, { docs: [text] }, 'logged[0][0]');
  expect(await summaryOf(card)).toBe('33,333 windows from 100,000 tokens in 1 document.');
  expect(await windowsOf(card)).toEqual([...all.slice(0, 12), ...all.slice(-4)]);
});
