// The Image view's Workers start Workers of their own, which each browser and each way of serving does differently.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { launchChromium, launchFirefox } from '../../support/browser.js';
import { repository, temporaryFolder } from '../../support/project.js';
import { openImageInFirefox, settled, useSite } from './demo.js';
import { compareWithCode, GROUND, pngOf, speckledPhoto } from './pictures.js';

const FILTERS = '[aria-label=Filters]';
const folder = temporaryFolder();
const builtHome = useSite();
let devServer, devHome, photo;

beforeAll(async () => {
  photo = speckledPhoto();
  devServer = spawn(process.execPath, ['node_modules/vite/bin/vite.js', 'web', '--host', '127.0.0.1'], {
    cwd: repository,
    env: { ...process.env, NODE_ENV: 'development' },
  });
  devHome = await new Promise((resolve, reject) => {
    devServer.once('exit', () => reject(new Error('The dev server did not start')));
    devServer.stdout.on('data', (text) => {
      const address = stripVTControlCharacters(`${text}`).match(/http:\S+/);
      if (address) resolve(address[0]);
    });
  });
});
afterAll(() => devServer?.kill());

const textOf = (page, selector) => page.$eval(selector, (node) => node.textContent);

async function choose(page, name, bytes) {
  const path = join(folder, name);
  writeFileSync(path, bytes);
  const picker = await page.$('input[type=file]');
  await (picker.uploadFile?.(path) ?? picker.setInputFiles(path));
  await page.waitForFunction(() => !document.querySelector('.drop-zone').innerText.includes('sample.png:'));
  await settled(page);
}

/** The bytes of the file that the Filters card offers, taken from its link, since the two drivers save differently. */
async function filteredFile(page) {
  const text = await page.$eval(
    `${FILTERS} .downloads button`,
    (button) =>
      new Promise((resolve) => {
        const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
        HTMLAnchorElement.prototype.click = () => undefined;
        URL.createObjectURL = (blob) => reader.readAsDataURL(blob);
        button.click();
      }),
  );
  return Buffer.from(text.split(',')[1], 'base64');
}

describe.each([
  ['Firefox, built', () => launchFirefox(folder), builtHome, openImageInFirefox],
  ['Firefox, from the dev server', () => launchFirefox(folder), () => devHome, openImageInFirefox],
  [
    'Chromium, from the dev server',
    launchChromium,
    () => devHome,
    (page, url) => page.goto(url).then(() => settled(page)),
  ],
])('%s', (_, launch, homeOf, open) => {
  const faults = [];
  let browser, page;
  beforeAll(async () => {
    browser = await launch();
  });
  beforeEach(async () => {
    page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => faults.push(error.message));
    await open(page, `${homeOf()}#image?filter.statistic=max`);
  });
  afterEach(async () => {
    await page.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  test('a photograph is filtered at full size, as the shown call does it', async () => {
    await choose(page, 'photo.png', photo);
    const [code, saved] = [await textOf(page, `${FILTERS} pre`), await filteredFile(page)];
    const places = [2997, 2996].map((row) => [row, 3998]);
    expect(await compareWithCode(browser, { 'photo.png': photo }, code, saved, places)).toEqual({
      size: [4000, 3000],
      differing: 0,
      colours: [[255, 160, 48, 255], GROUND],
    });
  });

  test('a picture too large for a canvas is refused', async () => {
    await choose(page, 'long.png', pngOf(70_000, 2));
    expect(await textOf(page, '.drop-zone .problem')).toMatch(/too large/);
  });
});
