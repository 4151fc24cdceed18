// Real browsers, and a static server on the loopback interface for them to visit.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve, sep } from 'node:path';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { which } from '../../scripts/lib/run.mjs';

// These keep the browser from contacting any host by itself. Playwright supplies an empty profile.
const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

// With no name resolving, Firefox cannot call its maker's services. The pages are served by address.
export const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'browser.shell.checkDefaultBrowser': false,
};

const CONTENT_TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

/** Starts headless Chromium, from CHROMIUM_PATH or PATH, and gives Playwright's `Browser`. The caller closes it. */
export async function launchChromium() {
  const executablePath = process.env.CHROMIUM_PATH || which('chromium', 'chromium-browser', 'google-chrome');
  if (!executablePath) throw new Error('Chromium is not on PATH: install it, or set CHROMIUM_PATH to the program');
  return chromium.launch({ executablePath, headless: true, args: CHROMIUM_FLAGS });
}

/** Firefox's program, from FIREFOX_PATH or PATH. */
export function firefoxPath() {
  const program = process.env.FIREFOX_PATH || which('firefox-esr', 'firefox');
  if (!program) throw new Error('Firefox is not on PATH: install it, or set FIREFOX_PATH to the program');
  return program;
}

/**
 * Starts headless Firefox with `home` as its home folder, and gives Puppeteer's `Browser`, since Playwright needs a Firefox
 * of its own making. The caller closes it.
 */
export const launchFirefox = (home, preferences) =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: firefoxPath(),
    env: { ...process.env, HOME: home },
    timeout: 90_000,
    extraPrefsFirefox: { ...FIREFOX_PREFERENCES, ...preferences },
  });

/** The file that a request's path names, which must lie below `root`. */
function fileFor(root, requestPath) {
  const path = decodeURIComponent(new URL(requestPath, 'http://localhost').pathname);
  const file = join(root, path.endsWith('/') ? `${path}index.html` : path);
  if (!file.startsWith(root + sep)) throw new RangeError(`${path} is outside the folder`);
  return file;
}

/**
 * Serves the files of `folder` on a free port, each with the extra response `headers`.
 * Gives `{url, close}`; `url` ends in a slash. `onPost` is called with the text that a page posts to any path.
 */
export async function serve(folder, headers = {}, onPost = () => {}) {
  const root = resolve(folder);
  const server = createServer(async (request, response) => {
    try {
      if (request.method === 'POST') {
        onPost(Buffer.concat(await request.toArray()).toString());
        response.writeHead(204).end();
        return;
      }
      const file = fileFor(root, request.url);
      const body = await readFile(file);
      const type = CONTENT_TYPES[extname(file)] ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
