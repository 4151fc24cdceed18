// Opens a page in a real browser, and gives what the page posts back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIREFOX_PREFERENCES, firefoxPath, launchChromium, serve } from '../support/browser.js';

export const STRICT_POLICY = { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'" };
const PATIENCE_MS = 100_000;

// Each of these opens `url`, calls `fail` with any error that it sees, and gives a function that closes the browser.
const BROWSERS = {
  async Chromium(url, fail) {
    const browser = await launchChromium();
    const page = await browser.newPage();
    page.on('pageerror', fail).goto(url).catch(fail);
    return () => browser.close();
  },

  async Firefox(url, fail, folder) {
    const profile = mkdtempSync(join(folder, 'firefox-'));
    const lines = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    writeFileSync(join(profile, 'user.js'), lines.join(''));
    const firefox = spawn(firefoxPath(), ['--headless', '--no-remote', '--profile', profile, url], {
      env: { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' },
      stdio: 'ignore',
    });
    const ended = once(firefox, 'exit').then(([code]) => fail(new Error(`Firefox ended with code ${code}`)), fail);
    return async () => {
      firefox.kill();
      await ended;
    };
  },
};

/** Serves `folder` with `headers`, and gives the JSON that the page at `path` posts when the named browser opens it. */
export async function visit(browser, folder, path, headers = STRICT_POLICY) {
  let succeed, fail, close;
  const posted = new Promise((resolve, reject) => ([succeed, fail] = [resolve, reject]));
  // A failure may come before this is awaited.
  posted.catch(() => {});
  const server = await serve(folder, headers, succeed);
  const timer = setTimeout(() => fail(new Error(`${browser} posted nothing from /${path}`)), PATIENCE_MS);
  try {
    close = await BROWSERS[browser](server.url + path, fail, folder);
    return JSON.parse(await posted);
  } finally {
    clearTimeout(timer);
    await close?.();
    await server.close();
  }
}

/** Visits a page that holds nothing but the module script at `path`. */
export function visitScript(browser, folder, path, headers) {
  writeFileSync(join(folder, 'page.html'), `<!doctype html><script type="module" src="/${path}"></script>`);
  return visit(browser, folder, 'page.html', headers);
}
