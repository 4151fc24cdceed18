// Checks of single arguments. Each gives the value back with its type, or throws.
import { MAX_RANK } from '../schema.generated.js';
import { alternatives, kindOf, wrongKind, wrongValue } from './describe.js';

export const MAX_INT32 = 2 ** 31 - 1;
const MAX = Number.MAX_SAFE_INTEGER;

export type Check<T> = (fn: string, name: string, value: unknown) => T;

/** `allowed` says in words which numbers pass `test`. */
export function numberThat(
  fn: string,
  name: string,
  value: unknown,
  allowed: string,
  test: (value: number) => boolean,
): number {
  if (typeof value !== 'number') throw wrongKind(fn, name, allowed, value);
  if (!test(value)) throw wrongValue(fn, name, allowed, value);
  return value;
}

export function integer(fn: string, name: string, value: unknown, least = -MAX, most = MAX): number {
  // Adding 0 turns -0 into 0.
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return (value as number) + 0;
  let allowed = `an integer from ${least} to ${most}`;
  if (most === MAX && least <= 1 && (least >= 0 || least === -MAX)) {
    allowed = least === 1 ? 'a positive integer' : least === 0 ? 'a non-negative integer' : 'an integer';
    if (typeof value === 'number' && Math.abs(value) > MAX) allowed += ' below 2^53 in size';
  }
  throw (typeof value === 'number' ? wrongValue : wrongKind)(fn, name, allowed, value);
}

export const positive: Check<number> = (fn, name, value) => integer(fn, name, value, 1);
export const nonNegative: Check<number> = (fn, name, value) => integer(fn, name, value, 0);
export const finite: Check<number> = (fn, name, value) =>
  numberThat(fn, name, value, 'a finite number', Number.isFinite);

/** A boolean that is false when absent. */
export function flag(fn: string, name: string, value: unknown): boolean {
  if (value !== undefined && typeof value !== 'boolean') throw wrongKind(fn, name, 'true or false', value);
  return value === true;
}

export function oneOf<T extends string>(
  fn: string,
  name: string,
  value: unknown,
  names: readonly T[],
  fallback?: T,
): T {
  if (value === undefined && fallback !== undefined) return fallback;
  if (names.includes(value as T)) return value as T;
  throw (typeof value === 'string' ? wrongValue : wrongKind)(fn, name, alternatives(names), value);
}

export function isObject(value: unknown): value is Record<string | symbol, unknown> {
  return typeof value === 'object' && value !== null;
}

/** A Date of any realm as its milliseconds; anything else as it is. */
export const dateAsNumber = (value: unknown): unknown =>
  isObject(value) && kindOf(value) === 'Date' ? Number(value) : value;

/** A plain or typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return isObject(value) && typeof value[Symbol.iterator] === 'function';
}

/** A typed array that has lost its buffer would pass for an empty one. */
export function checkAttached(fn: string, name: string, value: unknown): void {
  if (!ArrayBuffer.isView(value) || !isList(value) || value.byteLength !== 0) return;
  try {
    (value as unknown as Uint8Array).at(0);
  } catch {
    throw new TypeError(`${fn}: the buffer of ${name} has been detached or shrunk`);
  }
}

/** A list with at most one entry per axis. */
export function listOf<T>(fn: string, name: string, value: unknown, check: Check<T>): T[] {
  if (!isList(value)) throw wrongKind(fn, name, 'a list', value);
  if (value.length > MAX_RANK) throw wrongValue(fn, name, `a list of at most ${MAX_RANK}, the highest rank`, value);
  checkAttached(fn, name, value);
  const items: T[] = [];
  for (let i = 0; i < value.length; i++) items.push(check(fn, `${name}[${i}]`, value[i]));
  return items;
}

/** One number for all of `count` axes, or a list with one each. */
export function perAxis(fn: string, name: string, value: unknown, count: number, check: Check<number>): number[] {
  if (!isList(value)) {
    const all = check(fn, name, value);
    const items = [all];
    while (items.length < count) items.push(all);
    return items;
  }
  if (value.length !== count) throw wrongValue(fn, name, `a number or a list of ${count}, one for each axis`, value);
  return listOf(fn, name, value, check);
}

/** A list of lengths, or one length. */
export function shapeOf(fn: string, name: string, value: unknown, check: Check<number> = nonNegative): number[] {
  return typeof value === 'number' ? [check(fn, name, value)] : listOf(fn, name, value, check);
}

/** A position among `length`, counted from the end when negative. */
export function indexIn(fn: string, name: string, value: unknown, length: number): number {
  if (length === 0 && typeof value === 'number')
    throw new RangeError(`${fn}: ${name} is ${value}, but the length is 0`);
  const index = integer(fn, name, value, -length, length - 1);
  return index < 0 ? index + length : index;
}

export function axisOf(fn: string, name: string, value: unknown, rank: number): number {
  if (rank === 0) throw new RangeError(`${fn}: the array has rank 0, and needs at least one axis`);
  return indexIn(fn, name, value, rank);
}

/** One axis or several distinct ones. */
export function axesOf(fn: string, name: string, value: unknown, rank: number): number[] {
  if (!isList(value)) return [axisOf(fn, name, value, rank)];
  const axes = listOf(fn, name, value, (_, entry, axis) => axisOf(fn, entry, axis, rank));
  if (new Set(axes).size < axes.length) throw wrongValue(fn, name, 'distinct axes', value);
  return axes;
}

/** The windowed axes: the `axis` option, or else `count` axes from `first`. */
export function windowedAxes(fn: string, axis: unknown, count: number, rank: number, first = 0): number[] {
  const axes = axis === undefined ? [] : axesOf(fn, 'axis', axis, rank);
  if (axis === undefined) {
    if (first + count > rank) {
      throw new RangeError(`${fn}: the size needs an array of rank ${first + count} or more, got rank ${rank}`);
    }
    while (axes.length < count) axes.push(first + axes.length);
  }
  if (axes.length === 0) throw new RangeError(`${fn}: size and axis must name at least one axis, got []`);
  return axes;
}

/** The given seed, or a drawn one. */
export function seedOf(fn: string, value: unknown): number {
  return value === undefined ? Math.floor(Math.random() * MAX) : integer(fn, 'seed', value);
}
