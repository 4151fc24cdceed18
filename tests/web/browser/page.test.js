import { choose, drop, part, problemOf, set, settled, summaryOf, useDemo } from './demo.js';

const open = useDemo();
const VIEWS = ['windows', 'image', 'series', 'text', 'speed'];
const backgroundOf = (page) => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);

test('on a phone every view opens by keyboard, has a title, shows its calls, fits the width and names its controls', async () => {
  const page = await open('no-such-view', { viewport: { width: 320, height: 640 } });
  const titles = [];
  for (const view of VIEWS) {
    await page.locator(`nav [href="#${view}"]`).press('Enter');
    await page.locator(`nav [href="#${view}"][aria-current]`).waitFor();
    await settled(page);
    const found = await page.locator('.view:not([hidden])').evaluate((view) => ({
      tooWide: [document.documentElement, ...view.querySelectorAll('.card')].filter(
        (each) => each.scrollWidth > each.clientWidth,
      ).length,
      failed: view.querySelectorAll('[data-state=failed], code:empty').length,
      unnamed: [...view.querySelectorAll('input:not([hidden]), select, textarea')].filter(
        (each) => each.labels.length === 0,
      ).length,
    }));
    expect({ view, ...found }).toEqual({ view, tooWide: 0, failed: 0, unnamed: 0 });
    titles.push(await page.title());
  }
  expect(titles).toEqual(
    ['Windows and batches', 'Image', 'Series', 'Text', 'Speed'].map((name) => `${name} · ndwindow`),
  );
});

test('the theme follows the system until the button is pressed, and is then kept and shared', async () => {
  const page = await open('windows', { colorScheme: 'dark' });
  expect(await backgroundOf(page)).toBe('rgb(14, 15, 26)');
  await page.getByRole('button', { name: 'Dark theme', pressed: true }).press('Enter');
  expect(await backgroundOf(page)).toBe('rgb(245, 245, 250)');
  await page.waitForURL(/theme=light/);
  const [home, shared] = page.url().split('#');
  await page.goto(home);
  expect(await backgroundOf(page)).toBe('rgb(245, 245, 250)');
  expect(await backgroundOf(await open(shared, { colorScheme: 'dark' }))).toBe('rgb(245, 245, 250)');
});

test('Copy puts the call on the clipboard', async () => {
  const page = await open('windows', { permissions: ['clipboard-read', 'clipboard-write'] });
  const card = part(page, 'Windows');
  await card.getByRole('button', { name: 'Copy' }).click();
  await card.getByRole('button', { name: 'Copied' }).waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await card.locator('pre').textContent());
});

test.each([
  ['image', 100],
  ['series', 100],
  ['text', 10],
])('the %s view states its limit of %d MB, and refuses a byte more at once', async (view, limit) => {
  const page = await open(view);
  const zone = part(page, 'Your data');
  expect(await zone.textContent()).toContain(`Up to ${limit} MB`);
  await drop(page, 'large', limit * 1e6 + 1);
  expect(await problemOf(zone)).toBe(`“large” is ${limit}.1 MB, and the limit is ${limit} MB.`);
});

const codesOf = (page) => page.locator('.view:not([hidden]) pre').allTextContents();

test.each([
  ['windows', { Windows: { Size: 2, Pad: 'end' }, Batches: { Wrap: 'none' } }, 'wrap=none'],
  [
    'image',
    { Patches: { 'Patch size': 64 }, Filters: { Footprint: 'cross' }, 'Tile and stitch': { Unevenness: 0.35 } },
    '0.35',
  ],
  [
    'text',
    { 'Your data': { 'A document is a': 'file' }, Chunks: { Characters: 20 }, 'Token windows': { Size: 9 } },
    'size=9',
  ],
  ['series', { 'Training windows': { 'Input rows': 77 } }, '=77'],
  ['speed', { Speed: { Values: '100,000', 'Window size': '1000' } }, 'size=1000'],
])('the settings of the %s view survive a reload, and open elsewhere from the address', async (view, cards, last) => {
  const page = await open(view === 'speed' ? 'speed?speed.length=100000' : view);
  const atFirst = await codesOf(page);
  for (const [name, settings] of Object.entries(cards)) await set(part(page, name), settings);
  const codes = await codesOf(page);
  expect(codes).not.toEqual(atFirst);
  await page.waitForURL((url) => url.hash.includes(last));
  await page.reload();
  await settled(page);
  expect(await codesOf(page)).toEqual(codes);
  expect(await codesOf(await open(page.url().split('#')[1]))).toEqual(codes);
});

test('settings outlast other views and Back, and a pasted address replaces them', async () => {
  const page = await open('windows?windows.size=2');
  const size = part(page, 'Windows').getByLabel('Size');
  await page.locator('nav [href="#text"]').click();
  await set(part(page, 'Chunks'), { Characters: 20 });
  await page.goBack();
  await page.waitForURL(/#windows\?windows.size=2&chunks.size=20$/);
  expect(await size.inputValue()).toBe('2');
  await page.goto(page.url().replace(/\?.*/, '?windows.step=5'));
  await part(page, 'Windows').getByText('2 windows').waitFor();
  expect(await size.inputValue()).toBe('5');
});

test('nonsense in the address gives the default, or the nearest value that a control has', async () => {
  const page = await open('windows?windows.size=NaN&windows.length=1e9&windows.pad=<i>&windows.step=&theme=x&%=%');
  expect(await codesOf(page)).toContainEqual(
    expect.stringContaining("arange(24);\nconst w = windows(x, 5, { step: 2, pad: 'center', boundary: 'wrap' });"),
  );
  expect(await page.locator('html').getAttribute('data-theme')).toBe('light');
});

test('a file dropped on any view goes to the view that takes it', async () => {
  const page = await open('windows');
  for (const [name, content, view, summary] of [
    ['a.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>', 'Image', 'a.svg: 30 × 20 pixels.'],
    ['b.txt', 'some words', 'Text', 'Read b.txt.'],
    ['c.csv', 'n\n1\n2\n', 'Series', 'c.csv: 2 rows'],
    ['d.md', 'more words', 'Text', 'Read d.md.'],
  ]) {
    await drop(page, name, content);
    await part(page, 'Your data').getByText(summary).waitFor();
    expect(await page.title()).toBe(`${view} · ndwindow`);
  }
});

test.each([
  [
    'on the next visit',
    async (page) => {
      await page.locator('nav [href="#windows"]').click();
      await page.locator('nav [href="#text"]').click();
    },
  ],
  ['at the press of a button', (page) => page.getByRole('button', { name: 'Try again' }).click()],
])('a view that failed to load tries again %s', async (_, retry) => {
  const page = await open('windows');
  await page.context().setOffline(true);
  await page.locator('nav [href="#text"]').click();
  await page.getByText('This view did not load.').waitFor();
  await page.context().setOffline(false);
  await retry(page);
  await settled(page);
  expect(await summaryOf(part(page, 'Token windows'))).toMatch(/^15 windows/);
  expect(await page.locator('.unloaded').count()).toBe(0);
});

test('work whose Worker failed to load is tried again', async () => {
  const page = await open('text');
  const card = part(page, 'Your data');
  await page.route('**/worker-*.js', (route) => route.abort('internetdisconnected'));
  await choose(page, { 'a.txt': 'some words' });
  expect(await problemOf(card)).toBe('The background worker stopped: its script did not load.');
  await page.unrouteAll();
  await card.getByRole('button', { name: 'Try again' }).click();
  await settled(page);
  expect(await summaryOf(card)).toBe('Read a.txt.');
});
