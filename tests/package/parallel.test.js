// `ndwindow/parallel` finds its Workers in every host. Pages are served under the strict Content Security Policy.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { which } from '../../scripts/lib/run.mjs';
import { newestNode } from '../../scripts/lib/toolchain.mjs';
import { run, runNode } from '../support/project.js';
import { packedProject, tool } from './install.js';
import { visit, visitScript } from './visit.js';
import { BUNDLER_ENV as env, visitVite } from './vite.js';

const { folder } = packedProject();
const cores = join(folder, 'cores');
const TOUR = { maxima: [99, 152, 99], sum: 2500, hasPieces: true, aborted: 'enough', refused: true };

// These end only because no Worker keeps them alive.
describe.each([
  ['this Node', process.execPath, []],
  ['the newest Node LTS, where conda can fetch it,', newestNode(), []],
  ['Bun, where it is on PATH,', which('bun'), ['run', '--no-install']],
  ['Deno, where it is on PATH,', which('deno'), ['run', '--cached-only', '--allow-read', '--allow-sys']],
])('%s', (_, program, flags) => {
  (program ? test : test.skip).each(['import.mjs', 'require.cjs'])('runs %s, and ends', async (script) => {
    const quiet = { ...env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
    expect(JSON.parse(await run(cores, program, [...flags, script], { env: quiet }))).toEqual(TOUR);
  });
});

test("Node's flags for a program on the command line do not reach the Workers", async () => {
  expect(await runNode(cores, '--input-type=module', '--eval', "import './import.mjs'")).toEqual(TOUR);
});

describe('in browsers', () => {
  beforeAll(async () => {
    await run(cores, tool('vite'), ['build', '--outDir', 'vite'], { env });
    await run(cores, tool('webpack'), ['--output-path', '../webpack'], { env });
    await run(cores, tool('esbuild'), ['created.mjs', 'thread.mjs', '--bundle', '--minify', '--outdir=../built']);
  });

  describe.each(['Chromium', 'Firefox'])('%s', (browser) => {
    test.each([
      ['with no bundler', 'cores/unbundled.mjs'],
      ['from esbuild, through create', 'built/created.js'],
    ])('runs it %s', async (_, script) => {
      expect(await visitScript(browser, folder, script)).toEqual(TOUR);
    });

    test('runs it from Vite, with no settings', async () => {
      expect(await visit(browser, join(cores, 'vite'), '')).toEqual(TOUR);
    });

    test('runs it from webpack, with no settings', async () => {
      expect(await visit(browser, folder, 'cores/webpack.html')).toEqual(TOUR);
    });

    test('rejects the call of a Worker that does not load, or dies, and the next call works', async () => {
      const lost = expect.stringMatching(/^Error: rolling.sum: a Worker died or did not start/);
      expect(await visitScript(browser, folder, 'cores/dying.mjs')).toEqual([lost, lost, [1, 3, 6]]);
    });
  });

  test("Vite's development server serves it", async () => {
    expect(await visitVite(cores)).toEqual(TOUR);
  });

  test.each(['cores/vite/assets', 'webpack', 'built'])('in %s, only the Worker holds the statistics', (path) => {
    const sizes = readdirSync(join(folder, path)).map(
      (name) => gzipSync(readFileSync(join(folder, path, name))).length,
    );
    expect(sizes.filter((bytes) => bytes > 75_000)).toHaveLength(1);
    expect(sizes.reduce((sum, bytes) => sum + bytes)).toBeLessThan(190_000);
  });
});
