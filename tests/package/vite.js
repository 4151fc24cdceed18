// Vite's development server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { launchChromium } from '../support/browser.js';
import { tool } from './install.js';

/** Jest sets NODE_ENV, which the bundlers would obey. */
export const BUNDLER_ENV = { ...process.env, NODE_ENV: undefined, NO_COLOR: '1' };

/** The address that a starting Vite prints. */
async function addressOf(vite) {
  let printed = '';
  for await (const text of vite.stdout.iterator({ destroyOnReturn: false })) {
    const [address] = (printed += text).match(/http:\/\/127\.0\.0\.1:\d+\//) ?? [];
    if (address) return address;
  }
  throw new Error(`Vite ended after printing: ${printed}`);
}

/** Serves `folder`, and gives the JSON that its page shows in Chromium. */
export async function visitVite(folder) {
  const browser = await launchChromium();
  const vite = spawn(tool('vite'), ['--host', '127.0.0.1'], { cwd: folder, env: BUNDLER_ENV });
  const ended = once(vite, 'exit');
  try {
    const page = await browser.newPage();
    await page.goto(await addressOf(vite));
    return JSON.parse(await page.getByText('{').textContent());
  } finally {
    vite.kill();
    await Promise.all([ended, browser.close()]);
  }
}
