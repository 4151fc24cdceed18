// Cuts the core's binary into a base and parts, with Binaryen.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assignToParts, BASE, declaredParts } from './parts.mjs';
import { eraseData, readSymbols, withData } from './wasm-binary.mjs';
import { output, run } from './run.mjs';
import { emscripten } from './toolchain.mjs';

const FEATURES = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext', 'mutable-globals', 'reference-types'];
/** Smaller data stays in the base: it may share its bytes, as strings with one ending do. */
const LEAST_MOVED_BYTES = 256;
const TIDYING = [
  '--memory-packing',
  '--zero-filled-memory',
  '--reorder-functions',
  '--optimize-level=3',
  '--optimize-stack-ir',
];

/** From a binary in the text format: `{table, exported, calls}`, all in the names that Binaryen gives its functions. */
function callGraphOf(text) {
  const namesIn = (source, pattern) => Array.from(source.matchAll(pattern), ([, name]) => name);
  const [declarations, ...bodies] = text.split(/^ \(func \$/m);
  const [, slots] = /^ \(elem \S+ \(i32\.const 1\)(.*)/m.exec(declarations);
  return {
    table: [undefined, ...namesIn(slots, /\$(\d+)/g)],
    exported: namesIn(declarations, /^ \((?:export .*\(func|start) \$(\d+)/gm),
    calls: new Map(bodies.map((body) => [/^\d+/.exec(body)[0], namesIn(body, /\(call \$(\d+)/g)])),
  };
}

/** The parts of the core that CMake has built in `wasmFolder`, as `declaredParts` gives them, each with its `binary`. */
export function splitCore(wasmFolder) {
  const { bin, env } = emscripten();
  const binaryen = join(output(join(bin, 'em-config'), ['BINARYEN_ROOT'], { env }).trim(), 'bin');
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  const tool = (name, ...args) => run(join(binaryen, name), [...args, ...features]);
  const folder = join(wasmFolder, 'parts');
  const [whole, text, manifest] = ['../ndwindow-core.wasm', 'whole.wat', 'manifest'].map((name) => join(folder, name));
  mkdirSync(folder, { recursive: true });

  tool('wasm-dis', whole, '-o', text);
  const parts = declaredParts();
  const symbols = readSymbols(readFileSync(join(wasmFolder, 'ndwindow-linked.bin')));
  const { functions, data } = assignToParts(parts, symbols, callGraphOf(readFileSync(text, 'utf8')));

  // A part that is cut off after those that it needs calls them through the table, with no stub in the base between.
  const others = parts.map(({ name }) => name).filter((name) => name !== BASE);
  writeFileSync(manifest, others.map((name) => [name, ...functions.get(name)].join('\n')).join('\n\n'));
  const pathOf = (name) => join(folder, `${name}.wasm`);
  tool('wasm-split', whole, '--multi-split', '--manifest', manifest, '--out-prefix', `${folder}/`, '-o', pathOf(BASE));

  const tablesOf = (name) => data.get(name).filter(({ bytes }) => bytes.length >= LEAST_MOVED_BYTES);
  return parts.map((part) => {
    const path = pathOf(part.name);
    const binary = readFileSync(path);
    if (part.name === BASE) eraseData(binary, others.flatMap(tablesOf));
    writeFileSync(path, part.name === BASE ? binary : withData(binary, tablesOf(part.name)));
    tool('wasm-opt', path, ...TIDYING, '-o', path);
    return { ...part, binary: readFileSync(path) };
  });
}
