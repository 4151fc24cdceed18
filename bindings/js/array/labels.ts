// The `groups` option as it is given: a label for each row.
import { describe, wrongKind } from '../check/describe.js';
import { isList, isObject, MAX_INT32 } from '../check/values.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import { dtypeOfStorage, type TypedArray } from '../layout/dtype.js';
import { dense, listView, sameShape, type View } from '../layout/view.js';
import {
  dictionaries,
  forEachIndex,
  isArrow,
  nullsOf,
  storedColumn,
  STRING_TYPES,
  TYPE,
  valueTypeOf,
  type Column,
} from './arrow-column.js';
import { arrowView, numbersOf } from './arrow.js';
import { nthElement } from './elements.js';
import { realView } from './input.js';
import type { NDArray } from './ndarray.js';
import type { ArrowVector } from './types.js';

/** What names a group. `undefined` counts as `null`. */
export type Label = number | string | bigint | boolean | null;

/** A label for each row. */
export type Groups = readonly (Label | undefined)[] | TypedArray | NDArray | ArrowVector;

export interface Labels {
  /** A real number for each row, equal where the labels are. */
  readonly keys: View;
  /** 1 for each row whose label is null, whatever its key. */
  readonly nulls?: Uint8Array;
  at(row: number): Label;
}

/** A list of rows or places, to fill in full. */
export const rowList = (fn: string, length: number): Int32Array =>
  allocateUnset(fn, 'int32', [length]).base as Int32Array;

const LABEL_TYPES = ['string', 'number', 'bigint', 'boolean'];

/** A `Map` of this many short strings still fits a heap of 512 MB. */
const MOST_MAPPED_LABELS = 2 ** 22;

/** Numbers the labels that the core cannot compare, in order of first appearance. */
class Numbering {
  readonly #fn: string;
  readonly #numbers = new Map<unknown, number>();
  /** Engines hash only the low 64 bits of a bigint, so longer ones are found by their digits. */
  readonly #longNumbers = new Map<unknown, number>();

  constructor(fn: string) {
    this.#fn = fn;
  }

  numberOf(label: unknown, row: number): number {
    const isLong = typeof label === 'bigint' && BigInt.asIntN(64, label) !== label;
    const known = isLong ? this.#longNumbers : this.#numbers;
    const key = isLong ? label.toString(32) : label;
    let number = known.get(key);
    if (number !== undefined) return number;
    if (label !== null && !LABEL_TYPES.includes(typeof label))
      throw wrongKind(this.#fn, `groups[${row}]`, 'a number, string, boolean or null', label);
    number = this.#numbers.size + this.#longNumbers.size;
    if (number === MOST_MAPPED_LABELS)
      throw new RangeError(`${this.#fn}: groups is over the limit of 2^22 different labels; numbers may be 2^24`);
    known.set(key, number);
    return number;
  }
}

/** The labels as int32 or else as float64, if they are all numbers. */
function numberKeys(fn: string, list: readonly unknown[]): View | undefined {
  const integers = rowList(fn, list.length);
  let row = 0;
  for (let label; row < integers.length; row++)
    if (typeof (label = list[row]) !== 'number' || (integers[row] = label | 0) !== label) break;
  if (row === integers.length) return listView(integers);
  if (list.findIndex((label) => typeof label !== 'number') !== -1) return undefined;
  const reals = allocateUnset(fn, 'float64', [list.length]);
  (reals.base as Float64Array).set(list as number[]);
  return reals;
}

function mappedKeys(fn: string, list: readonly unknown[]): View {
  const numbering = new Numbering(fn);
  const keys = rowList(fn, list.length);
  // Labels mostly come in runs or in turn, so the one that last followed the previous label is tried before the Map.
  const rowAfter: (number | undefined)[] = [];
  for (let row = 0, number = 0; row < keys.length; keys[row++] = number) {
    const label = list[row];
    const guess = rowAfter[number];
    if (guess !== undefined && list[guess] === label) {
      if (keys[guess] === number) while (row + 1 < keys.length && list[row + 1] === label) keys[row++] = number;
      number = keys[guess];
    } else {
      rowAfter[number] = row;
      number = numbering.numberOf(label ?? null, row);
    }
  }
  return listView(keys);
}

/** The types whose labels are numbered by their text. */
const SPELLED_TYPES = [...STRING_TYPES, TYPE.decimal];

/** The keys of a vector of such a type. It holds one string for each label, and none for each row. */
function spelledKeys(fn: string, vector: Column): View {
  const numbering = new Numbering(fn);
  // Arrow gives a decimal as the typed array of its words.
  const numberOf = (label: unknown): number => numbering.numberOf(isList(label) ? Array.from(label).join() : label, 0);
  const keys = rowList(fn, vector.length);
  let start = 0;
  if (vector.type.typeId !== TYPE.dictionary) {
    for (const label of vector) keys[start++] = numberOf(label);
    return listView(keys);
  }
  // For each entry of a dictionary, one more than its number; or 0 until a row has it.
  const countsFor = dictionaries(({ length }) => allocate(fn, 'int32', [length]).base as Int32Array);
  for (const chunk of vector.data.filter(({ length }) => length > 0)) {
    const counts = countsFor(chunk);
    forEachIndex(fn, 'groups', chunk, (row, index) => {
      keys[start + row] = (counts[index] ||= numberOf(chunk.dictionary.get(index)) + 1) - 1;
    });
    const isNull = nullsOf(chunk);
    for (let row = 0; chunk.nullCount > 0 && row < chunk.length; row++)
      if (isNull(row)) keys[start + row] = numberOf(null);
    start += chunk.length;
  }
  return listView(keys);
}

/** Decimals and times are told apart by all their digits, and are then shown as the numbers that they are read as. */
function arrowLabels(fn: string, vector: Column): Labels {
  const { typeId } = valueTypeOf(vector.type);
  const stored = SPELLED_TYPES.includes(typeId) ? undefined : storedColumn(fn, 'groups', vector.type, vector.data);
  const isShownAsNumber = [TYPE.decimal, TYPE.date, TYPE.time, TYPE.timestamp, TYPE.duration].includes(typeId);
  let numbers: View | undefined;
  const at = (row: number): Label => {
    if (!isShownAsNumber) return vector.get(row) as Label;
    numbers ??= stored ? numbersOf(fn, 'groups', vector.type, stored, true) : arrowView(fn, 'groups', vector, true);
    const number = nthElement(numbers, row) as number;
    return Number.isNaN(number) ? null : number;
  };
  return { keys: stored?.values ?? spelledKeys(fn, vector), nulls: stored?.nulls, at };
}

export function readLabels(fn: string, groups: unknown, rows: number): Labels {
  const checkCount = (shape: readonly number[]): void => {
    if (!sameShape(shape, [rows])) {
      const got = shape.length === 1 ? shape[0] : `shape ${describe(shape)}`;
      throw new RangeError(`${fn}: groups must have an entry for each of the ${rows} rows, got ${got}`);
    }
    if (rows > MAX_INT32) throw new RangeError(`${fn}: groups is over the limit of 2^31 - 1 rows`);
  };
  if (!isObject(groups)) throw wrongKind(fn, 'groups', 'a list with a label for each row', groups);
  if (isArrow(groups) || isList(groups)) checkCount([groups.length]);
  if (isArrow(groups)) return arrowLabels(fn, groups);
  if (Array.isArray(groups))
    return { keys: numberKeys(fn, groups) ?? mappedKeys(fn, groups), at: (row) => (groups[row] ?? null) as Label };
  const dtype = dtypeOfStorage(groups);
  const keys =
    dtype === undefined ? realView(fn, 'groups', groups) : dense(groups as unknown as TypedArray, dtype, [rows]);
  checkCount(keys.shape);
  return { keys, at: (row) => nthElement(keys, row) as Label };
}
