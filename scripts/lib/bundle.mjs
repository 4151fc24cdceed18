// Turns the TypeScript and the compiled core into dist/esm and dist/cjs, each with its types.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rolldown } from 'rolldown';
import { root, runBin } from './run.mjs';

/** The text that `decodeBinary` in bindings/js/core/binary.ts reads. */
function encodeBinary(bytes) {
  const spell = (byte) => {
    const value = (byte + 16) % 256;
    return String.fromCharCode(...(value < 86 ? [] : [121 + Math.floor(value / 86)]), 35 + (value % 86));
  };
  return Array.from(bytes, spell).join('');
}

export async function bundle(wasmFolder) {
  const dist = join(root, 'dist');
  const types = join(root, 'build', 'types');
  rmSync(types, { recursive: true, force: true });
  runBin('tsc', ['-p', 'bindings/js', '--outDir', types]);

  const binary = join(wasmFolder, 'ndwindow-binary.mjs');
  const text = encodeBinary(readFileSync(join(wasmFolder, 'ndwindow-core.wasm')));
  writeFileSync(binary, `export default ${JSON.stringify(text)};\n`);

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
    await build.write({ dir, format, chunkFileNames: 'shared-[hash].js', comments: false });
    cpSync(types, dir, { recursive: true });
    writeFileSync(join(dir, 'package.json'), `${JSON.stringify({ type, sideEffects: false })}\n`);
  }
  await build.close();
}
