// Each bundler with no configuration file, and its output in Chromium.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, runNode } from '../support/project.js';
import { TOUR, TOUR_WITH_FILE } from './expected.js';
import { packedProject, tool } from './install.js';
import { visit, visitScript } from './visit.js';
import { BUNDLER_ENV as env, visitVite } from './vite.js';

const { folder } = packedProject();

test('Vite builds a page that works', async () => {
  await run(folder, tool('vite'), ['build'], { env });
  expect(await visit('Chromium', join(folder, 'dist'), '')).toEqual(TOUR);
});

test("Vite's development server serves a page that works", async () => {
  expect(await visitVite(folder)).toEqual(TOUR);
});

describe('webpack builds a script that works', () => {
  beforeAll(() => run(folder, tool('webpack'), [], { env }));

  test('as a module', async () => {
    expect(await visitScript('Chromium', folder, 'dist/main.js')).toEqual(TOUR);
  });

  test('as a classic script, on a page that is not UTF-8', async () => {
    const page = '<!doctype html><meta charset="windows-1252"><script defer src="dist/main.js"></script>';
    writeFileSync(join(folder, 'classic.html'), page);
    // With no charset from the server, the script is read in the page's.
    expect(await visit('Chromium', folder, 'classic.html', { 'Content-Type': '' })).toEqual(TOUR);
  });
});

test('esbuild builds a script that works', async () => {
  await run(folder, tool('esbuild'), ['src/index.js', '--bundle', '--outfile=bundle.js']);
  expect(await visitScript('Chromium', folder, 'bundle.js')).toEqual(TOUR);
});

test('esbuild builds one file for Node that works', async () => {
  await run(folder, tool('esbuild'), ['runtimes/import.mjs', '--bundle', '--platform=node', '--outfile=server.cjs']);
  expect(await runNode(folder, 'server.cjs')).toEqual(TOUR_WITH_FILE);
});
