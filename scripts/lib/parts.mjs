// Decides which functions and data of the linked core go into which part.
//
// Each header of bindings/embind/schema is a part, and needs those that it includes. Whatever a part's kernels can reach
// goes into that part, or if others reach it too, into one that they all need. All need the base. So no kernel can call
// into a part that is not loaded.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.mjs';

export const BASE = 'base';
/** The headers that make up the base, which also holds the memory, the table and Embind. */
const IN_BASE = ['array', 'declare', 'runtime', 'schema', 'window'];
/** An instance notes those that it has in the bits of one integer. */
const MOST_PARTS = 31;
/** What Emscripten's JavaScript calls. The constructors register every kernel with Embind, and call none. */
const RUNTIME_ENTRIES = ['__wasm_call_ctors', '__getTypeName', 'malloc', 'free'];

/** `roots`, and all that `next` leads to from them. */
function reach(roots, next) {
  const found = new Set(roots);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** Each part as `{name, kernels, needs}`, after those that it needs. `needs` has the part itself and the base too. */
export function declaredParts() {
  const folder = join(root, 'bindings', 'embind', 'schema');
  const parts = new Map([[BASE, { kernels: [], includes: [] }]]);
  const partOf = (header) => (IN_BASE.includes(header) ? BASE : header);
  for (const file of readdirSync(folder).sort()) {
    const text = readFileSync(join(folder, file), 'utf8');
    const all = (pattern) => Array.from(text.matchAll(pattern), ([, name]) => name);
    const name = partOf(file.replace('.hpp', ''));
    if (name !== BASE) parts.set(name, { kernels: [], includes: all(/^#include "schema\/(\w+)/gm).map(partOf) });
    parts.get(name).kernels.push(...all(/^NDWINDOW_(?:KERNEL|SCALAR)\((\w+)/gm));
  }
  if (parts.size > MOST_PARTS) throw new Error(`the core has ${parts.size} parts, of at most ${MOST_PARTS}`);
  const needsOf = (name) => reach([BASE, name], (part) => parts.get(part).includes);
  return Array.from(parts, ([name, { kernels }]) => ({ name, kernels, needs: needsOf(name) })).sort(
    (a, b) => a.needs.size - b.needs.size,
  );
}

/**
 * Divides items among `parts`. `reachedBy(part)` is the set of those that its kernels reach, and each goes to the last
 * part that all its users need. Gives a list for each part's name.
 */
export function divide(parts, reachedBy) {
  const reached = new Map(parts.map((part) => [part, reachedBy(part)]));
  const lists = new Map(parts.map(({ name }) => [name, []]));
  for (const item of new Set([...reached.values()].flatMap((items) => [...items]))) {
    const users = parts.filter((part) => reached.get(part).has(item));
    lists.get(parts.findLast(({ name }) => users.every(({ needs }) => needs.has(name))).name).push(item);
  }
  return lists;
}

/** The function of module.cpp through which Embind calls a kernel, found by its mangled name. */
function entryOf(symbols, kernel) {
  const pattern = new RegExp(
    `^_ZN8ndwindow6schema12_GLOBAL__N_111call_(kernel|scalar)I\\w+?L_ZNS\\d?_${kernel.length}${kernel}E`,
  );
  const found = symbols.filter(({ name }) => pattern.test(name));
  if (found.length !== 1) throw new Error(`the linked core has ${found.length} entries for the kernel ${kernel}`);
  return found[0];
}

/**
 * `{functions, data}`: for each part's name, its functions in the optimised binary and its data symbols.
 *
 * Only the linker's `symbols` show whose address is taken where, and only the `optimised` binary shows the calls that are
 * left after functions have been inlined and merged. The two agree on the slots of the table, which join them.
 */
export function assignToParts(parts, symbols, optimised) {
  const slotOf = new Map(symbols.flatMap(({ slots }) => [...slots]));
  if (Math.max(...slotOf.values()) !== optimised.table.length - 1)
    throw new Error('the two links have different tables');
  const entries = new Map(parts.flatMap(({ kernels }) => kernels.map((name) => [name, entryOf(symbols, name)])));
  const isEntry = Set.prototype.has.bind(new Set(entries.values()));
  const ownEntries = (part) => part.kernels.map((name) => entries.get(name));

  const symbolsOf = (part) => {
    const runtime = part.name === BASE ? symbols.filter(({ name }) => RUNTIME_ENTRIES.includes(name)) : [];
    return [...reach([...ownEntries(part), ...runtime], ({ refers }) => refers.filter((target) => !isEntry(target)))];
  };
  const functionsOf = (part) => {
    const addressed = symbolsOf(part).flatMap(({ slots }) => [...slots.keys()].filter((target) => !isEntry(target)));
    const inTable = [...ownEntries(part), ...addressed].map((symbol) => optimised.table[slotOf.get(symbol)]);
    return reach([...inTable, ...(part.name === BASE ? optimised.exported : [])], (name) => optimised.calls.get(name));
  };
  return {
    functions: divide(parts, functionsOf),
    data: divide(parts, (part) => new Set(symbolsOf(part).filter(({ bytes }) => bytes !== undefined))),
  };
}
