import { kindOf, wrongKind } from './describe.js';
import { isObject } from './values.js';

/** Other libraries' words, each with our option that does the job and what to write. */
const HINTS: Record<string, readonly [option: string, advice?: string]> = {
  stride: ['step'],
  strides: ['step'],
  hop: ['step'],
  hopLength: ['step'],
  frameStep: ['step'],
  mode: ['boundary'],
  padding_mode: ['boundary'],
  cval: ['fill'],
  constant_values: ['fill'],
  padding: ['pad'],
  center: ['pad', "pad: 'center'"],
  pad_end: ['pad', "pad: 'end'"],
  min_count: ['minPeriods'],
  min_samples: ['minPeriods'],
  axes: ['axis'],
  dim: ['axis'],
  interpolation: ['method'],
  drop_remainder: ['dropLast'],
  random_state: ['seed'],
};

function hintFor(key: string, allowed: readonly string[]): string {
  const [option, advice] = Object.hasOwn(HINTS, key) ? HINTS[key] : [];
  if (option !== undefined && allowed.includes(option)) return `write ${advice ?? option}`;
  const plain = (name: string): string => name.replaceAll('_', '').toLowerCase().replace(/s$/, '');
  const alike = allowed.find((name) => plain(name) === plain(key));
  return alike === undefined ? `the options are ${allowed.join(', ')}` : `write ${alike}`;
}

/** Options that are known by name, and whose values are still unchecked. */
export type Options<Key extends string> = Readonly<Partial<Record<Key, unknown>>>;

const NONE = {};

export function readOptions<Key extends string>(
  fn: string,
  value: unknown,
  allowed: readonly Key[],
  name = 'options',
): Options<Key> {
  if (value === undefined) return NONE as Options<Key>;
  if (!isObject(value) || kindOf(value) !== 'Object') throw wrongKind(fn, name, 'a plain object', value);
  for (const key in value) {
    if (allowed.includes(key as Key) || value[key] === undefined) continue;
    throw new TypeError(
      `${fn}: unknown option '${key}'${name === 'options' ? '' : ` in ${name}`}; ${hintFor(key, allowed)}`,
    );
  }
  return value as Options<Key>;
}

/** `readOptions` for a call that reads its options after an `await`, by when the user may have changed their object. */
export function copyOptions<Key extends string>(fn: string, value: unknown, allowed: readonly Key[]): Options<Key> {
  const given = readOptions(fn, value, allowed);
  return Object.fromEntries(allowed.map((key) => [key, given[key]])) as Options<Key>;
}

/** A default that, unlike `??`, leaves null to be refused. */
export function orElse(value: unknown, fallback: unknown): unknown {
  return value === undefined ? fallback : value;
}
