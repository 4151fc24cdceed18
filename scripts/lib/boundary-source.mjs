// TypeScript source for the entries that bindings/embind/describe.cpp prints, and for the parts of the binary.

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const upper = (name) => name.replace(/([a-z])([A-Z])/g, '$1_$2').toUpperCase();
const namesOf = (enumName) => `${upper(enumName)}_NAMES`;
const ofKind = (entries, kind) => entries.filter((entry) => entry.kind === kind);

function enumSource({ name, rows }) {
  const names = Object.keys(rows).sort((a, b) => rows[a].code - rows[b].code);
  if (names.some((key, code) => rows[key].code !== code)) throw new Error(`the values of ${name} must count from 0`);
  const traits = JSON.stringify(rows, (key, value) => (key === 'code' ? undefined : value));
  const hasTraits = Object.keys(rows[names[0]]).length > 1;
  return `export const ${namesOf(name)} = ${JSON.stringify(names)} as const;
export type ${name} = (typeof ${namesOf(name)})[number];
${hasTraits ? `export const ${upper(name)}_TRAITS = ${traits} as const;\n` : ''}`;
}

/** Constants, and for each enum its names in the order of their values, and its table of traits. */
export function schemaSource(entries) {
  const constants = ofKind(entries, 'constant').map(({ name, value }) => `export const ${upper(name)} = ${value};\n`);
  return [...constants, ...ofKind(entries, 'enum').map(enumSource)].join('');
}

function typeName(type) {
  if (type.kind === 'list') return `readonly ${typeName(type.of)}[]`;
  if (type.kind === 'optional') return `${typeName(type.of)} | undefined`;
  if (type.kind === 'enum') return `schema.${type.name}`;
  if (type.name === 'Array') return 'ArrayOperand';
  return type.name ?? { scalar: 'Scalar', text: 'TextReader' }[type.kind] ?? type.kind;
}

/** The statements that append `value` to the call's arguments. A storage is that of the array `owner`. */
function put(type, value, owner) {
  switch (type.kind) {
    case 'number':
      return `call.put(${value});`;
    case 'boolean':
      return `call.put(${value} ? 1 : 0);`;
    case 'enum':
      return `call.put(schema.${namesOf(type.name)}.indexOf(${value}));`;
    case 'storage':
      return `call.putStorage(${owner});`;
    case 'text':
      return `call.putOperand(${value});`;
    case 'scalar':
      return put(type.of, `scalarParts(${value})`);
    case 'optional':
      return `call.put(${value} === undefined ? 0 : 1); if (${value} !== undefined) { ${put(type.of, value)} }`;
    case 'list':
      return `call.put(${value}.length); for (let i = 0; i < ${value}.length; i++) { ${put(type.of, `${value}[i]`)} }`;
    case 'struct':
      return `put${type.name}(call, ${value});`;
  }
  throw new Error(`a ${type.kind} cannot be an argument`);
}

/** An expression for a result. `source(field)` spells where each of its numbers comes from, in order. */
function take(type, source, field) {
  if (type.kind === 'struct') {
    return `{ ${Object.entries(type.fields).map(([name, inner]) => `${name}: ${take(inner, source, name)}`)} }`;
  }
  const value = source(field, type);
  if (type.kind === 'enum') return `schema.${namesOf(type.name)}[${value}]`;
  return type.kind === 'boolean' ? `Boolean(${value})` : value;
}

/** The statements that give the result of the expression `run`. */
function give(result, run) {
  if (result.kind === 'struct' && !result.isCold) {
    let count = 0;
    return `${run}; const { results } = call; return ${take(result, () => `results[${count++}]`)};`;
  }
  const fromEmbind = (field, { kind }) => `result${field ? `.${field}` : ''}${kind === 'enum' ? '.value' : ''}`;
  return result.kind === 'void' ? `${run};` : `const result = ${run}; return ${take(result, fromEmbind)};`;
}

function functionSource({ kind, name, names, types, result }, parts) {
  const part = `parts.${parts.find(({ kernels }) => kernels.includes(name)).name}`;
  const parameters = types.map((type, i) => ({ type, name: camel(names.split(', ')[i]) }));
  const list = ['fn: string', ...parameters.map(({ name, type }) => `${name}: ${typeName(type)}`)];
  const start = (more) => `export function ${camel(name)}(${[...list, ...more].join(', ')}): ${typeName(result)} {`;
  if (kind === 'scalar') {
    const values = parameters.map(({ name, type }) => (type.kind === 'enum' ? `core.${type.name}[${name}]` : name));
    return `${start([])}\n  const core = coreFor(fn, ${part});\n  ${give(result, `core.${camel(name)}(${values})`)}\n}\n`;
  }
  const puts = parameters.map(({ name, type }) => `  ${put(type, name)}\n`).join('');
  const run = `call.run(${part}, '${camel(name)}', messages)`;
  return `${start(['messages?: Messages'])}\n  const call = begin(fn);\n${puts}  ${give(result, run)}\n}\n`;
}

/** The structs in these types, at any depth, by name. */
function structsIn(types, found = new Map()) {
  for (const type of types) {
    if (type.kind === 'struct') structsIn(Object.values(type.fields), found.set(type.name, type));
    else if (type.of !== undefined) structsIn([type.of], found);
  }
  return found;
}

function interfaceSource({ name, fields }) {
  const member = ([field, type]) => `  readonly ${field}${type.kind === 'optional' ? '?' : ''}: ${typeName(type)};\n`;
  return name === 'Array' ? '' : `export interface ${name} {\n${Object.entries(fields).map(member).join('')}}\n`;
}

function putterSource(struct) {
  const puts = Object.entries(struct.fields).map(([field, type]) => `  ${put(type, `value.${field}`, 'value')}\n`);
  return `function put${struct.name}(call: OutgoingCall, value: ${typeName(struct)}): void {\n${puts.join('')}}\n`;
}

/** An interface for each struct, and a function for each of the core's. `fn` is the public function, for errors. */
export function kernelsSource(entries, parts) {
  const functions = [...ofKind(entries, 'kernel'), ...ofKind(entries, 'scalar')];
  const passed = structsIn(functions.flatMap(({ types }) => types));
  const all = structsIn(
    functions.map(({ result }) => result),
    new Map(passed),
  );
  return `import type { Scalar } from '../layout/scalar.js';
import * as schema from '../schema.generated.js';
import { begin, coreFor, scalarParts, type ArrayOperand, type OutgoingCall } from './call.js';
import type { TextReader } from './host.js';
import type { Messages } from './messages.js';
import * as parts from './parts.generated.js';
${[...Array.from(all.values(), interfaceSource), ...Array.from(passed.values(), putterSource), ...functions.map((entry) => functionSource(entry, parts))].join('\n')}`;
}

export const symbolsSource = (symbols) => `export const SYMBOLS: number[][] = ${JSON.stringify(symbols)};\n`;

/**
 * A constant for each of `parts`, which a bundler drops unless a kernel that it keeps names it. The like streams of all
 * parts come first, side by side, where they gzip 6% smaller than they do part by part. Each is in a list, since a
 * minifier would move a bare string back to where it is used.
 */
export function partsSource(parts, packed) {
  const nameOf = (i, stream) => `${parts[i].name}Stream${stream}`;
  const texts = packed[0].streams.flatMap((_, stream) =>
    packed.map(({ streams }, i) => `const ${nameOf(i, stream)} = ${JSON.stringify([streams[stream]])};\n`),
  );
  const constants = parts.map(({ name, needs }, i) => {
    const others = [...needs].filter((other) => other !== name);
    const { length, streams } = packed[i];
    const binary = `{ length: ${length}, streams: [${streams.map((_, stream) => `...${nameOf(i, stream)}`)}] }`;
    return `export const ${name}: Part = definePart([${others}], ${binary});\n`;
  });
  return `import { definePart, type Part } from './part.js';\n${texts.join('')}${constants.join('')}`;
}
