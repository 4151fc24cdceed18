// What the saved states of `liveWindow` and `liveEwm` share. docs/live.md describes the format. Users keep these states,
// so a change needs a new version, and every earlier one must still be restored.
import { describe, kindOf, wrongKind, wrongValue } from '../check/describe.js';
import { isObject } from '../check/values.js';

/** A number, or the name of one that JSON would lose. */
export type SavedNumber = number | 'NaN' | 'Infinity' | '-Infinity' | '-0';

/** The start of every saved state. It says which objects can take the rest. */
export interface SavedHeader<Kind extends string> {
  /** The version of the format. */
  version: number;
  /** The function that made the object. */
  kind: Kind;
  /** Its options, with their defaults filled in and durations in milliseconds. */
  options: Record<string, number | string>;
}

type Fields = Record<string, unknown>;

export const VERSION = 1;

export const saveNumber = (value: number): SavedNumber =>
  Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : (String(value) as SavedNumber);

export function restoreNumber(fn: string, name: string, saved: unknown): number {
  const value = typeof saved === 'string' ? Number(saved) : saved;
  if (typeof value === 'number' && saveNumber(value) === saved) return value;
  throw wrongKind(fn, name, "a finite number, 'NaN', 'Infinity', '-Infinity' or '-0'", saved);
}

function plainObject(fn: string, name: string, value: unknown): Fields {
  if (isObject(value) && kindOf(value) === 'Object') return value;
  throw wrongKind(fn, name, 'an object as save() gives it', value);
}

/** An object with no field but these. One that it lacks is refused when it is read. */
export function readFields(fn: string, name: string, value: unknown, keys: readonly string[]): Fields {
  const fields = plainObject(fn, name, value);
  const extra = Object.keys(fields).find((key) => !keys.includes(key));
  if (extra !== undefined) throw new TypeError(`${fn}: ${name} has an unknown field, ${describe(extra)}`);
  return fields;
}

/** A saved state that starts with this header. `keys` are its other fields. */
export function readSaved(fn: string, saved: unknown, header: SavedHeader<string>, keys: readonly string[]): Fields {
  const expect = (name: string, found: unknown, own: unknown): void => {
    if (found !== own) throw wrongValue(fn, `saved.${name}`, `${describe(own)} here`, found);
  };
  const { version, kind, options } = plainObject(fn, 'saved', saved);
  expect('version', version, header.version);
  expect('kind', kind, header.kind);
  const found = plainObject(fn, 'saved.options', options);
  for (const key in header.options) expect(`options.${key}`, found[key], header.options[key]);
  readFields(fn, 'saved.options', found, Object.keys(header.options));
  return readFields(fn, 'saved', saved, [...Object.keys(header), ...keys]);
}

/** Refuses a field that `save` cannot have written, given the rest of the state. */
export function checkPossible(fn: string, name: string, value: number, isPossible: boolean): void {
  if (!isPossible) throw new RangeError(`${fn}: the state is damaged: ${name} cannot be ${value}`);
}
