import { runInNode } from './copied-code.js';
import { part, set, summaryOf, textsIn, useDemo } from './demo.js';

const open = useDemo();
const numbersIn = async (...where) => (await textsIn(...where)).map((row) => row.map(Number));

test('the windows follow the controls, and the shown call gives them', async () => {
  const card = part(await open('windows'), 'Windows');
  const shown = () => numbersIn(card, '.window', '.cell');
  await set(card, { 'Array length': 4, Size: 3, Step: 1, Pad: 'end' });
  expect(await shown()).toEqual([
    [0, 1, 2],
    [1, 2, 3],
    [2, 3, 0],
    [3, 0, 1],
  ]);
  for (const settings of [
    { Boundary: 'constant', Pad: 'start' },
    { Boundary: 'reflect', Dilation: 3, Pad: 'center' },
    { Boundary: 'symmetric', 'Array length': 1 },
    { Boundary: 'edge', 'Array length': 24, Step: 5, Pad: 'same' },
    { Pad: 'cover' },
    { Pad: 'none' },
  ]) {
    await set(card, settings);
    expect(await runInNode(card)).toEqual([[await shown()]]);
  }
  await set(card, { 'Array length': 2 });
  expect(await summaryOf(card)).toMatch(/^No windows/);
});

test('the pointer or the keyboard lights the source cells of a window, with the wrapped ones marked', async () => {
  const page = await open('windows');
  const card = part(page, 'Windows');
  await card.locator('.window').first().hover();
  expect(await numbersIn(card, '.source', '.lit')).toEqual([[0, 1, 2, 8, 9]]);
  expect(await numbersIn(card, '.source', '.borrowed')).toEqual([[8, 9]]);
  expect((await numbersIn(card, '.window', '.marked'))[0]).toEqual([8, 9]);
  await page.mouse.move(0, 0);
  expect(await card.locator('.lit').count()).toBe(0);

  await card.getByLabel('wrap', { exact: true }).press('Tab');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  expect(await numbersIn(card, '.source', '.lit')).toEqual([[2, 3, 4, 5, 6]]);
});

test('the batches mark the targets that wrap, and the shown call gives them', async () => {
  const card = part(await open('windows'), 'Batches');
  for (const [Wrap, marked] of [
    ['row', [0, 9]],
    ['stream', [0]],
    ['none', []],
  ]) {
    await set(card, { Wrap });
    expect((await numbersIn(card, '.batch', '.marked')).flat()).toEqual(marked);
    expect((await runInNode(card)).flat(2)).toEqual(await numbersIn(card, '.batch .cells', '.cell'));
  }
});

test.each([
  ['the first settings', ''],
  ['the widest settings', '?windows.length=24&windows.size=8&windows.dilation=3&batches.length=36&batches.seqLength=6'],
])('on a phone, with %s, every cell is legible and in sight without scrolling a box', async (_, query) => {
  const page = await open(`windows${query}`, { viewport: { width: 320, height: 640 } });
  const found = await page.locator('.view:not([hidden])').evaluate((view) => {
    const cells = [...view.querySelectorAll('.cell')];
    const isClipped = (cell) => {
      cell.scrollIntoView({ block: 'center' });
      const { x, y, width, height } = cell.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) !== cell || cell.scrollWidth > width;
    };
    return {
      clipped: cells.filter(isClipped).length,
      scrolled: [...view.querySelectorAll('*')].filter((each) => each.scrollTop + each.scrollLeft > 0).length,
      small: cells.filter((cell) => parseFloat(getComputedStyle(cell).fontSize) < 12).length,
      wrappedTargets: view.querySelectorAll('.batch .marked').length,
    };
  });
  expect(found).toEqual({ clipped: 0, scrolled: 0, small: 0, wrappedTargets: 2 });
});

test('on a phone the controls stay under the finger while the picture grows', async () => {
  const card = part(await open('windows', { viewport: { width: 360, height: 640 } }), 'Windows');
  const place = () => card.getByLabel('Step').evaluate((input) => input.getBoundingClientRect().top + scrollY);
  const before = await place();
  await set(card, { 'Array length': 24, Step: 1 });
  expect(await place()).toBe(before);
});
