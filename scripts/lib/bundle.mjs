// Turns the TypeScript and the compiled core into dist/esm and dist/cjs, each with its types.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rolldown } from 'rolldown';
import { packBinary } from './pack-binary.mjs';
import { root, runBin } from './run.mjs';

/** Pages without a bundler load these files as they are. Classes keep their names, which consoles show. */
const MINIFY = { mangle: { keepNames: { class: true, function: false } } };

/**
 * `slide` and `chunks` get a file of their own, and index.js only passes names on, so that a user's bundler can leave
 * out the core. The first group that matches a module takes it, with all that it imports.
 */
const codeSplitting = {
  groups: [
    { name: 'items', test: /bindings[\\/]js[\\/]items[\\/]/ },
    { name: 'library', test: /bindings[\\/]js[\\/](?!file|helpers)\w+[\\/]/ },
  ],
};

export async function bundle(wasmFolder) {
  const dist = join(root, 'dist');
  const types = join(root, 'build', 'types');
  rmSync(types, { recursive: true, force: true });
  runBin('tsc', ['-p', 'bindings/js', '--outDir', types]);

  const binary = join(wasmFolder, 'ndwindow-binary.mjs');
  const packed = packBinary(readFileSync(join(wasmFolder, 'ndwindow-core.wasm')));
  writeFileSync(binary, `export default ${JSON.stringify(packed)};\n`);

  const build = await rolldown({
    cwd: root,
    input: ['index', 'utils', 'node'].map((entry) => `bindings/js/${entry}.ts`),
    platform: 'neutral',
    external: [/^node:/],
    resolve: { alias: { 'ndwindow-core': join(wasmFolder, 'ndwindow-core.cjs'), 'ndwindow-binary': binary } },
    transform: { target: 'es2022' },
    experimental: { attachDebugInfo: 'none' },
  });
  rmSync(dist, { recursive: true, force: true });
  for (const [format, type] of Object.entries({ esm: 'module', cjs: 'commonjs' })) {
    const dir = join(dist, format);
    // The declarations carry the doc comments.
    await build.write({
      dir,
      format,
      chunkFileNames: 'shared-[hash].js',
      comments: false,
      minify: MINIFY,
      codeSplitting,
    });
    cpSync(types, dir, { recursive: true });
    writeFileSync(join(dir, 'package.json'), `${JSON.stringify({ type, sideEffects: false })}\n`);
  }
  await build.close();
}
