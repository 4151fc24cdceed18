// Writes the TypeScript side of the boundary from the schema in bindings/embind/schema. None of it is committed.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kernelsSource, partsSource, schemaSource, symbolsSource } from './boundary-source.mjs';
import { packBinaries, PACKING } from './pack-binary.mjs';
import { output, root, stop } from './run.mjs';
import { splitCore } from './split.mjs';

const HEADING = '// Generated from bindings/embind/schema by scripts/lib/generate.mjs.\n';

/** All headers of the core and of its bindings, without their comments. */
function headerText() {
  const below = (folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(root, folder, name));
  const headers = ['src', 'bindings/embind'].flatMap(below).filter((name) => name.endsWith('.hpp'));
  return headers.map((name) => readFileSync(name, 'utf8').replace(/\/\/.*/g, '')).join('\n');
}

/**
 * Why a function's parameters in the schema are not those that `headers` declare, if they are not. The compiler
 * cannot see names, so without this two parameters of one type could be swapped unnoticed.
 */
export function parameterFault({ name, names }, headers) {
  const declarations = headers.matchAll(new RegExp(`^\\w[\\w:<> ]* ${name}\\(([^()]*)\\)`, 'gm'));
  const namesIn = (list) => list.split(',').flatMap((one) => (/\bContext&/.test(one) ? [] : (one.match(/\w+$/) ?? [])));
  const declared = Array.from(declarations, ([, list]) => namesIn(list).join(', '));
  if (declared.includes(names)) return undefined;
  return `the schema lists ${name}(${names}), but its header declares ${declared.map((list) => `(${list})`).join(' and ') || 'no such function'}`;
}

/** The most that a value of this type holds: doubles in the buffer, or with `arraysOnly` arrays. */
function mostIn(type, maxRank, arraysOnly) {
  const own = arraysOnly ? 0 : 1;
  if (type.kind === 'list') return own + maxRank * mostIn(type.of, maxRank, arraysOnly);
  if (type.of !== undefined) return own + mostIn(type.of, maxRank, arraysOnly);
  if (type.kind !== 'struct') return type.kind === 'storage' ? 1 : own;
  return Object.values(type.fields).reduce((sum, field) => sum + mostIn(field, maxRank, arraysOnly), 0);
}

function checkFunctions(entries) {
  const constant = (name) => entries.find((entry) => entry.kind === 'constant' && entry.name === name).value;
  const headers = headerText();
  for (const entry of entries.filter(({ types }) => types !== undefined)) {
    const fault = parameterFault(entry, headers);
    if (fault !== undefined) stop(fault);
    const most = (arraysOnly) => mostIn({ kind: 'struct', fields: entry.types }, constant('maxRank'), arraysOnly);
    if (most(false) > constant('bufferLength') || most(true) > constant('maxArrays')) {
      stop(`the arguments of ${entry.name} may not fit; raise the limits in bindings/embind/instance.hpp`);
    }
  }
}

/** `wasmFolder` holds what CMake has built. */
export function generateBoundary(wasmFolder) {
  const lines = output(process.execPath, [join(wasmFolder, 'ndwindow-describe.cjs')]).trim();
  if (lines === '') stop('ndwindow-describe printed no schema');
  const entries = lines.split('\n').map((line) => JSON.parse(line));
  checkFunctions(entries);
  // The factory is declared in core/ndwindow-core.d.ts, with the settings that bindings/embind/loader.js takes.
  const embind = readFileSync(join(wasmFolder, 'ndwindow-core.d.ts'), 'utf8').replace(/^export default .*/m, '');
  const write = (name, source) => writeFileSync(join(root, 'bindings', 'js', name), HEADING + source);
  const parts = splitCore(wasmFolder);
  const { symbols, packed } = packBinaries(parts.map(({ binary }) => binary));
  const packing = Object.entries(PACKING).map(([name, value]) => ({ kind: 'constant', name, value }));
  write('schema.generated.ts', schemaSource([...entries, ...packing]));
  write('core/symbols.generated.ts', symbolsSource(symbols));
  write('core/parts.generated.ts', partsSource(parts, packed));
  write('core/embind.generated.ts', embind);
  write('core/kernels.generated.ts', kernelsSource(entries, parts));
}
