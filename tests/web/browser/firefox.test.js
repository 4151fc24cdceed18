// Drops, the Worker and downloads in Firefox.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { launchFirefox } from '../../support/browser.js';
import { temporaryFolder } from '../../support/project.js';
import { openImageInFirefox, useSite } from './demo.js';

const PATIENCE_MS = 90_000;
/** The value of `browser.download.folderList` that means the folder in `browser.download.dir`. */
const CHOSEN_FOLDER = 2;

const homeOf = useSite();
const folder = temporaryFolder();
const faults = [];
let browser, page;

beforeAll(async () => {
  browser = await launchFirefox(folder, {
    'browser.download.folderList': CHOSEN_FOLDER,
    'browser.download.dir': folder,
    'browser.download.alwaysOpenPanel': false,
  });
});
beforeEach(async () => {
  page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(error.message));
  await page.goto(homeOf());
});
afterEach(async () => {
  await page.close();
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

/** Drops a file on the page, and waits until the view in sight has named it and finished its work. */
async function drop(name, content) {
  await page.evaluate(
    (name, content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    name,
    content,
  );
  await page.waitForFunction(
    (name) =>
      document.querySelector('.view:not([hidden]) .drop-zone .summary')?.textContent.includes(name) &&
      !document.querySelector('[data-state=working]'),
    {},
    name,
  );
}

/** Presses a button, and gives the bytes of the file `name` once it is on disk. */
async function download(label, name) {
  await page.locator(`button::-p-text(${label})`).click();
  const file = join(folder, name);
  const deadline = Date.now() + PATIENCE_MS;
  // Firefox holds the name with an empty file until the whole is written.
  while (!(existsSync(file) && statSync(file).size > 0) && Date.now() < deadline) await pause(50);
  return readFileSync(file);
}

const textsOf = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));

test('a dropped SVG is filtered in the Worker, and the result downloads', async () => {
  await openImageInFirefox(page, `${homeOf()}#image`);
  await page.click('nav [href="#windows"]');
  await drop(
    'art.svg',
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><path d="M0 0h40v30H0z" fill="#102030"/></svg>',
  );
  const png = await download('Download PNG', 'art-median.png');
  const saved = await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(picture, 0, 0);
      return [picture.width, picture.height, ...pen.getImageData(0, 0, 1, 1).data];
    },
    [...png],
  );
  expect(saved).toEqual([40, 30, 0x10, 0x20, 0x30, 255]);
});

test('a dropped table is read in the Worker, and its rows download', async () => {
  await drop('prices.csv', 'date,price\n2024-01-01,1\n2024-01-02,3\n2024-01-03,8\n');
  const csv = await download('Download CSV', 'prices-median.csv');
  expect(csv.toString().trim().split('\r\n').slice(1)).toEqual([
    '2024-01-01,1,1',
    '2024-01-02,3,2',
    '2024-01-03,8,5.5',
  ]);
});

test('dropped text is cut in the Worker', async () => {
  await drop('story.txt', 'One two. Three!');
  expect(await textsOf('.token')).toEqual(['One', 'two.', 'Three!']);
  expect(await textsOf('mark')).toEqual(['One two. Three!']);
});

test('a link to another view keeps the settings, and so does a reload', async () => {
  await page.locator('input[value=stream]').click();
  await page.locator('nav [href="#text"]').click();
  await page.waitForFunction(() => location.hash === '#text?batches.wrap=stream' && document.title.startsWith('Text'));
  await page.reload();
  await page.locator('nav [href="#windows"]').click();
  await page.waitForSelector('input[value=stream]');
  expect(await page.$eval('input[value=stream]', (input) => input.checked)).toBe(true);
});
