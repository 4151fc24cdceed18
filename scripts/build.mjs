// Sets up whatever is missing and builds the package into dist/. Does nothing when that is up to date.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildWasm } from './lib/cmake.mjs';
import { generateBoundary } from './lib/generate.mjs';
import { root, run, say } from './lib/run.mjs';
import { requireBuildTools } from './lib/toolchain.mjs';

function fingerprint() {
  const below = (folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));
  const hash = createHash('sha256');
  for (const name of ['CMakeLists.txt', 'package.json', ...['src', 'bindings', 'scripts'].flatMap(below)].sort()) {
    if (!name.includes('.generated.') && statSync(join(root, name)).isFile())
      hash.update(name).update(readFileSync(join(root, name)));
  }
  return hash.digest('hex');
}

const stamp = join(root, 'build', 'fingerprint');
const current = fingerprint();
const isStale = !existsSync(join(root, 'dist')) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== current;
if (isStale) requireBuildTools();

const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
if (!Object.keys(devDependencies).every((name) => existsSync(join(root, 'node_modules', name)))) {
  say('installing the dev dependencies');
  // Scripts are off because `prepare` is this file.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

if (isStale) {
  const wasmFolder = buildWasm();
  generateBoundary(wasmFolder);
  const { bundle } = await import('./lib/bundle.mjs');
  await bundle(wasmFolder);
  writeFileSync(stamp, current);
  say('built dist/');
}
