// What is in the package, and what is not.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { Linter } from 'eslint';
import globals from 'globals';
import { run } from '../support/project.js';
import { TOUR } from './expected.js';
import { packedProject, tool } from './install.js';

const project = packedProject();
const { folder } = project;

/** One script made of this module and all that it imports. An import from Node fails, unless it is `external`. */
async function bundled(contents, options) {
  const stdin = { contents, resolveDir: folder };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, logLevel: 'silent', ...options });
  return outputFiles[0].text;
}

const exportsOf = (...entries) => entries.map((entry) => `export * from '${entry}';`).join('');

test('it holds only the built files, the README, the changelog and the licence', () => {
  const others = project.files.filter((file) => !/^dist\/.*(\.js|\.d\.ts|package\.json)$/.test(file));
  expect(others.sort()).toEqual(['CHANGELOG.md', 'LICENSE', 'README.md', 'package.json']);
});

test('it brings no other package', () => {
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['ndwindow']);
});

test('publint has no complaint or suggestion', async () => {
  expect(await run(folder, tool('publint'), ['run', project.tarball, '--strict'])).toContain('All good!');
});

test('@arethetypeswrong/cli finds no problem', async () => {
  expect(await run(folder, tool('attw'), [project.tarball, '--no-definitely-typed'])).toContain('No problems found');
});

describe('with the core, gzipped', () => {
  const gzippedSize = (bytes) => gzipSync(bytes, { level: 9 }).length;
  const sizeOfBundle = async (...entries) =>
    gzippedSize(await bundled(exportsOf(...entries), { format: 'esm', minify: true, external: ['node:*'] }));

  test('all of ndwindow is at most 220 KB as one minified bundle', async () => {
    expect(await sizeOfBundle('ndwindow')).toBeLessThanOrEqual(220_000);
  });

  test('the files of all entry points, as a page without a bundler loads them, are at most 235 KB', () => {
    const modules = project.files.filter((file) => /^dist\/esm\/.*\.js$/.test(file));
    const sizes = modules.map((file) => gzippedSize(readFileSync(join(folder, 'node_modules', 'ndwindow', file))));
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(235_000);
  });
});

describe('the browser entry points', () => {
  test('import nothing from Node, and use no global that a browser lacks', async () => {
    const script = await bundled(exportsOf('ndwindow', 'ndwindow/utils', 'ndwindow/parallel'), { format: 'esm' });
    const config = { languageOptions: { globals: globals.browser }, rules: { 'no-undef': 'error' } };
    expect(new Linter().verify(script, config).map(({ message }) => message)).toEqual([]);
  });

  test('work in a realm that has nothing but the language and WebAssembly', async () => {
    const script = await bundled(`
      import * as nd from 'ndwindow';
      import * as utils from 'ndwindow/utils';
      import { tour } from './tour.mjs';
      globalThis.result = JSON.stringify(tour(nd, utils));`);
    const realm = {};
    runInNewContext(script, realm);
    expect(JSON.parse(realm.result)).toEqual(TOUR);
  });
});
