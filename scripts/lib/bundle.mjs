// Turns the TypeScript and the compiled core into dist/esm and dist/cjs, each with its types.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rolldown } from 'rolldown';
import { pureDefinitions } from './pure-definitions.mjs';
import { root, runBin } from './run.mjs';

/** Pages without a bundler load these files as they are. Classes keep their names, which consoles show. */
const MINIFY = { mangle: { keepNames: { class: true, function: false } } };

/** The entry points only pass names on from one file, of which a user's bundler keeps what those names reach. */
const codeSplitting = { groups: [{ name: 'library', test: /bindings[\\/]js[\\/](?!file|utils|parallel)\w+[\\/]/ }] };

const ENTRIES = ['index', 'utils', 'node', 'parallel-node', 'worker-node'];

/** A web Worker is found through `import.meta.url`, which CommonJS can only imitate in Node. */
const FORMATS = [
  { format: 'esm', type: 'module', platform: 'neutral', entries: [...ENTRIES, 'parallel', 'worker'] },
  { format: 'cjs', type: 'commonjs', platform: 'node', entries: ENTRIES },
];

/** Emscripten's script as a module that does nothing until it is called, so that a bundler may leave it out. */
const asPureModule = (script) =>
  `export default function createCore(settings) {\nconst exports = undefined, define = undefined;\n${script}\nreturn Module(settings);\n}\n`;

export async function bundle(wasmFolder) {
  const dist = join(root, 'dist');
  const types = join(root, 'build', 'types');
  rmSync(types, { recursive: true, force: true });
  runBin('tsc', ['-p', 'bindings/js', '--outDir', types]);

  const loader = join(wasmFolder, 'ndwindow-core.mjs');
  writeFileSync(loader, asPureModule(readFileSync(join(wasmFolder, 'ndwindow-core.cjs'), 'utf8')));

  rmSync(dist, { recursive: true, force: true });
  for (const { format, type, platform, entries } of FORMATS) {
    const dir = join(dist, format);
    const build = await rolldown({
      cwd: root,
      input: entries.map((entry) => `bindings/js/${entry}.ts`),
      plugins: [pureDefinitions],
      platform,
      external: [/^node:/],
      resolve: { alias: { 'ndwindow-core': loader } },
      transform: { target: 'es2022' },
      experimental: { attachDebugInfo: 'none' },
    });
    // The declarations carry the doc comments.
    await build.write({
      dir,
      format,
      chunkFileNames: 'shared-[hash].js',
      comments: false,
      minify: MINIFY,
      codeSplitting,
    });
    await build.close();
    cpSync(types, dir, { recursive: true });
    writeFileSync(join(dir, 'package.json'), `${JSON.stringify({ type, sideEffects: ['./worker*.js'] })}\n`);
  }
}
