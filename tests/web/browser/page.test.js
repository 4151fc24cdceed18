import { drop, part, problemOf, settled, useDemo } from './demo.js';

const open = useDemo();
const VIEWS = ['windows', 'image', 'series', 'text', 'speed'];
const backgroundOf = (page) => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);

test('on a phone every view opens by keyboard, shows its calls, fits the width and names its controls', async () => {
  const page = await open('no-such-view', { viewport: { width: 320, height: 640 } });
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
  }
});

test('the theme follows the system, and the button turns it round', async () => {
  const page = await open('series', { colorScheme: 'dark' });
  expect(await backgroundOf(page)).toBe('rgb(14, 15, 26)');
  await page.getByRole('button', { name: 'Dark theme', pressed: true }).press('Enter');
  expect(await backgroundOf(page)).toBe('rgb(245, 245, 250)');
});

test('Copy puts the call on the clipboard', async () => {
  const page = await open('windows', { permissions: ['clipboard-read', 'clipboard-write'] });
  const card = part(page, 'Windows');
  await card.getByRole('button', { name: 'Copy' }).click();
  await card.getByRole('button', { name: 'Copied' }).waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await card.locator('pre').textContent());
});

test.each([
  ['image', 30],
  ['series', 100],
  ['text', 10],
])('the %s view states its limit of %d MB, and refuses a byte more at once', async (view, limit) => {
  const page = await open(view);
  const zone = part(page, 'Your data');
  expect(await zone.textContent()).toContain(`Up to ${limit} MB`);
  await drop(page, 'large', limit * 1e6 + 1);
  expect(await problemOf(zone)).toBe(`“large” is ${limit}.1 MB, and the limit is ${limit} MB.`);
});
