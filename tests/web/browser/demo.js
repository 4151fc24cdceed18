// The built demo in Chromium, served from a sub-folder, and the things that a visitor does with it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as ndwindow from 'ndwindow';
import { launchChromium, serve } from '../../support/browser.js';
import { repository, run, temporaryFolder } from '../../support/project.js';

/** What Chromium logs of a request while a test has taken the page offline. */
const OFFLINE = 'ERR_INTERNET_DISCONNECTED';
const SUB_PATH = 'some/where/';

/** Waits until the view in sight is built, and no job is running. */
export const settled = (page) =>
  page.waitForFunction(
    () => document.querySelector('.view:not([hidden]) .card') && !document.querySelector('[data-state=working]'),
  );

const FIREFOX_START = { tries: 5, ms: 20_000 };

/**
 * Opens `url`, the Image view, until its Workers have all started. While a WebDriver session is open, Firefox now and
 * then blocks for ever in a `new Worker` that another Worker calls; it does not without one. Later jobs reuse them.
 */
export async function openImageInFirefox(page, url) {
  const patience = page.getDefaultTimeout();
  page.setDefaultTimeout(FIREFOX_START.ms);
  for (let tries = 1; ; tries++) {
    try {
      await page.goto(url);
      await settled(page);
      return page.setDefaultTimeout(patience);
    } catch (error) {
      if (error.name !== 'TimeoutError' || tries === FIREFOX_START.tries) throw error;
      await page.goto('about:blank');
    }
  }
}

/** Builds the demo and serves it for a test file. Gives a function that gives its address. */
export function useSite() {
  const folder = temporaryFolder();
  let server;
  beforeAll(async () => {
    const build = ['build', 'web', '--outDir', join(folder, SUB_PATH), '--logLevel', 'error'];
    const env = { ...process.env, NODE_ENV: 'production' };
    await run(repository, process.execPath, ['node_modules/vite/bin/vite.js', ...build], { env });
    server = await serve(folder);
  });
  afterAll(() => server?.close());
  return () => server.url + SUB_PATH;
}

/**
 * Sets up a test file, and gives `open(view, pageOptions)`, where `view` is what follows the `#` of the address.
 * A test fails if its page logs an error or asks for anything outside the demo's own folder.
 */
export function useDemo() {
  const homeOf = useSite();
  let browser, page, faults;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await page.close();
    expect(faults.splice(0).filter((fault) => !fault.includes(OFFLINE))).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (view, options = {}) => {
    const home = homeOf();
    faults ??= [];
    await page?.close();
    page = await browser.newPage({ viewport: { width: 1240, height: 900 }, ...options });
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    const isOwn = (url) => url.startsWith(home) || url.startsWith('blob:');
    page.on('request', (request) => isOwn(request.url()) || faults.push(request.url()));
    await page.goto(`${home}#${view}`);
    await settled(page);
    return page;
  };
}

export const part = (page, name) => page.getByRole('region', { name, exact: true });
export const summaryOf = (card) => card.locator('.summary').first().textContent();
export const problemOf = (card) => card.locator('.problem').first().textContent();

/** Sets controls by their labels. A number goes into a slider or a box, and a string picks a button or an option. */
export async function set(card, settings) {
  for (const [name, value] of Object.entries(settings)) {
    const control = card.getByLabel(name, { exact: true });
    if (typeof value === 'number') await control.fill(String(value));
    else if ((await control.count()) > 0) await control.selectOption({ label: value });
    else await card.getByRole('group', { name, exact: true }).getByLabel(value, { exact: true }).check();
  }
  await settled(card.page());
}

export async function press(place, name) {
  await place.getByRole('button', { name, exact: true }).click();
  await settled(place.page());
}

/** Picks files, given as contents by name. */
export async function choose(page, files) {
  const list = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(content),
  }));
  await page.locator('.view:not([hidden]) input[type=file]').setInputFiles(list);
  await settled(page);
}

/** Answers the question about a file's encoding with the choice that has `text` in its name or its line. */
export async function answerEncoding(page, text) {
  await page.locator('.encoding-choices:visible').getByRole('button', { name: text }).click();
  await settled(page);
}

/** Drops a file on the page. `content` is its text, or its size in bytes. */
export async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([typeof content === 'number' ? new Uint8Array(content) : content], name));
      return transfer;
    },
    [name, content],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

/** Keeps all jobs from starting, so that work stays under way. Gives a function that lets them go. */
export async function holdJobs(page) {
  const release = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (job) {
      held.push([this, job]);
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      for (const [worker, job] of held) worker.postMessage(job);
    };
  });
  return () => release.evaluate((letGo) => letGo());
}

export async function downloadFrom(card, label) {
  const [download] = await Promise.all([
    card.page().waitForEvent('download'),
    card.getByRole('button', { name: label }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Runs the code that a card shows, with `given` as variables. Gives the value of `answer`, or else what it logged. */
export async function runShownCode(card, given = {}, answer = 'logged') {
  const source = (await card.locator('pre').textContent()).replace(
    /^import (\{.*\}) from 'ndwindow';/,
    'const $1 = ndwindow;',
  );
  const logged = [];
  const variables = { ...given, ndwindow, logged, console: { log: (...values) => logged.push(values) } };
  return new Function(...Object.keys(variables), `'use strict'; ${source}\nreturn ${answer};`)(
    ...Object.values(variables),
  );
}

/** For each element that `outer` matches, the texts of the elements in it that `inner` matches. */
export const textsIn = (card, outer, inner) =>
  card
    .locator(outer)
    .evaluateAll(
      (all, inner) => all.map((each) => [...each.querySelectorAll(inner)].map((cell) => cell.textContent)),
      inner,
    );
