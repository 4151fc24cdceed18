// Joining the rows of an iterable. Each is copied as it comes, because the next may be the same buffer refilled.
import { describe } from '../check/describe.js';
import { isList, MAX_INT32 } from '../check/values.js';
import { allocate, GrowingList } from '../layout/allocate.js';
import {
  dtypeOfStorage,
  isBig,
  isComplex,
  isInteger,
  setEntries,
  TRAITS,
  type DType,
  type TypedArray,
} from '../layout/dtype.js';
import { dense, entriesOf, product, sameShape, withOverflow, type View } from '../layout/view.js';
import { checkExactInFloat64, type Conversion } from './conversion.js';
import { checkRows, toView } from './input.js';
import { iterableOf } from './items.js';
import { appendInto, denseAs } from './move.js';
import { MAX_PLAIN_ENTRIES } from './nested.js';
import type { RaggedRows } from './ragged-rows.js';

export const isInt32 = (value: unknown): value is number => typeof value === 'number' && (value | 0) === value;

// These two give false at the first value that `to` cannot take. They are apart so that each is compiled for one kind of
// typed array.
function copyInt32s(row: readonly unknown[], length: number, to: Int32Array, at: number): boolean {
  for (let i = 0; i < length; i++) {
    const value = row[i];
    if (!isInt32(value)) return false;
    to[at + i] = value;
  }
  return true;
}

function copyNumbers(row: readonly unknown[], length: number, to: Float64Array, at: number): boolean {
  for (let i = 0; i < length; i++) {
    const value = row[i];
    if (typeof value !== 'number') return false;
    to[at + i] = value;
  }
  return true;
}

/** A dtype for the values of two others, on their way to `wanted`. */
function commonDType(a: DType, b: DType, wanted: DType): DType {
  if (isComplex(a) || isComplex(b)) return 'complex128';
  return (isBig(a) || isBig(b)) && isBig(wanted) ? wanted : 'float64';
}

const hasNulls = (row: unknown): boolean => Array.isArray(row) && (row.includes(null) || row.includes(undefined));

/** The first `length` entries of a list's storage, which is copied only if it has more. */
const trimmed = ({ storage }: GrowingList, length: number): TypedArray =>
  storage.length === length ? storage : storage.slice(0, length);

function checkEntries(fn: string, name: string, count: number): void {
  if (count > MAX_INT32) throw new RangeError(`${fn}: ${name} is over the limit of 2^31 - 1 entries`);
}

/** Holds the rows in the dtype of the first, until another needs a wider one. */
class Collector {
  /** Of the rows so far, along axis 0. */
  entries = 0;
  #list: GrowingList | undefined;
  /** The first row that was not an empty plain array: those say nothing of the dtype or of an entry's shape. */
  #first: { index: number; dtype: DType; shape: readonly number[] } | undefined;
  #entryShape: readonly number[] = [];
  /** Plain rows may differ in dtype, as the entries of a nested array do. Beside any other row that is this error. */
  #mixing: string | undefined;
  #isAllPlain = true;
  /** Whether a plain row has had a null, beside which bigints are float64. */
  #hasNulls = false;
  readonly #wanted: DType | undefined;
  /** Where plain numbers go: ids that are to become integers take half the room, and convert faster, as int32. */
  readonly #numberDType: DType;
  readonly #fn: string;
  readonly #name: string;
  readonly #conversion: Conversion;
  readonly #expectedEntries: number;

  constructor(fn: string, name: string, conversion: Conversion, expectedEntries: number) {
    this.#fn = fn;
    this.#name = name;
    this.#conversion = conversion;
    this.#expectedEntries = expectedEntries;
    const wanted = (this.#wanted = conversion.dtype);
    this.#numberDType = wanted !== undefined && isInteger(wanted) ? 'int32' : 'float64';
  }

  add(row: unknown, index: number): void {
    if (!Array.isArray(row)) {
      this.#isAllPlain = false;
      if (!this.#addTyped(row)) this.#addAny(row, index);
    } else if (row.length > 0 && !this.#addNumbers(row, index)) {
      this.#addAny(row, index);
    }
    if (this.#mixing !== undefined && !this.#isAllPlain) throw new TypeError(this.#mixing);
  }

  finish(): View {
    const { entries } = this;
    const list = this.#list;
    const entryShape = this.#entryShape;
    if (list === undefined) return allocate(this.#fn, this.#wanted ?? 'float64', [0]);
    const shape = [entries, ...entryShape];
    return dense(trimmed(list, product(shape) * TRAITS[list.dtype].parts), list.dtype, shape);
  }

  #addTyped(row: unknown): boolean {
    const list = this.#list;
    if (list === undefined || this.#entryShape.length > 0 || dtypeOfStorage(row) !== list.dtype) return false;
    // A detached array has no bytes either.
    if ((row as TypedArray).byteLength === 0) return false;
    const { length } = row as TypedArray;
    setEntries(this.#reserve(list, length), row as TypedArray, this.entries);
    this.entries += length;
    return true;
  }

  #addNumbers(row: readonly unknown[], index: number): boolean {
    if (typeof row[0] !== 'number' || this.#entryShape.length > 0) return false;
    const list = this.#list ?? new GrowingList(this.#fn, this.#numberDType, this.#expectedEntries);
    if (list.dtype !== this.#numberDType && list.dtype !== 'float64') return false;
    const { length } = row;
    const to = this.#reserve(list, length);
    const isCopied =
      list.dtype === 'int32'
        ? copyInt32s(row, length, to as Int32Array, this.entries)
        : copyNumbers(row, length, to as Float64Array, this.entries);
    if (!isCopied) return false;
    this.#list = list;
    this.#first ??= { index, dtype: list.dtype, shape: [length] };
    this.entries += length;
    return true;
  }

  #addAny(row: unknown, index: number): void {
    const fn = this.#fn;
    const name = this.#name;
    const wanted = this.#wanted;
    const label = `${name}[${index}]`;
    const part = toView(fn, label, row, this.#conversion);
    checkRows(fn, label, part);
    const { dtype, shape } = part;
    this.#hasNulls ||= dtype === 'float64' && hasNulls(row);
    const first = (this.#first ??= { index, dtype, shape });
    this.#entryShape = first.shape.slice(1);
    if (!sameShape(shape.slice(1), this.#entryShape)) {
      throw new RangeError(
        `${fn}: ${label} has shape ${describe(shape)} and ${name}[${first.index}] has ${describe(first.shape)}; they may differ only on axis 0`,
      );
    }
    if (dtype !== first.dtype && wanted === undefined) {
      this.#mixing ??= `${fn}: ${label} is ${dtype} and ${name}[${first.index}] is ${first.dtype}; give the dtype to convert them to`;
      if (!this.#isAllPlain) return;
    }
    let list = this.#list ?? new GrowingList(fn, dtype, this.#expectedEntries * TRAITS[dtype].parts);
    if (dtype !== list.dtype)
      list = this.#widened(list, commonDType(list.dtype, dtype, wanted ?? (this.#hasNulls ? 'float64' : 'int64')));
    const at = this.entries * product(this.#entryShape);
    this.#convert(part, dense(this.#reserve(list, shape[0], product(this.#entryShape)), list.dtype, shape, at));
    this.#list = list;
    this.entries += shape[0];
  }

  /** The list's storage, with room for `count` more entries of `width` elements. */
  #reserve(list: GrowingList, count: number, width = 1): TypedArray {
    const entries = this.entries + count;
    if (entries * width * TRAITS[list.dtype].parts > list.storage.length) {
      checkEntries(this.#fn, this.#name, entries);
      list.reserve(entries * width * TRAITS[list.dtype].width);
    }
    return list.storage;
  }

  #widened(list: GrowingList, dtype: DType): GrowingList {
    if (dtype === list.dtype) return list;
    const shape = [this.entries * product(this.#entryShape)];
    const wider = new GrowingList(this.#fn, dtype, Math.max(shape[0], this.#expectedEntries) * TRAITS[dtype].parts);
    this.#convert(dense(list.storage, list.dtype, shape), dense(wider.storage, dtype, shape));
    return wider;
  }

  /** Only a conversion to or from 64-bit integers can lose anything here. Unless a dtype was asked for, it may not. */
  #convert(from: View, to: View): void {
    const fn = this.#fn;
    const name = this.#name;
    const wanted = this.#wanted;
    if (wanted === undefined && isBig(to.dtype) && !isInteger(from.dtype)) {
      const odd = (entriesOf(denseAs(fn, from, 'float64')) as Float64Array).find((value) => !Number.isInteger(value));
      if (odd !== undefined) throw new TypeError(`${fn}: ${name} holds ${odd}, which cannot stand among bigints`);
    }
    if (wanted === undefined && isBig(from.dtype) && to.dtype === 'float64')
      for (const value of entriesOf(denseAs(fn, from)) as BigInt64Array) checkExactInFloat64(fn, name, value);
    appendInto(fn, from, withOverflow(to, wanted === undefined ? 'error' : this.#conversion.overflow));
  }
}

/** The rows in new memory, in a dtype that holds them until the caller carries out its `conversion`. */
export function collectRows(fn: string, name: string, input: unknown, conversion: Conversion): RaggedRows {
  const rows = iterableOf(fn, name, input, 'ragged, or a list of rows');
  const listed: readonly unknown[] = Array.isArray(rows) ? rows : [];
  let expected = 0;
  for (let i = 0; i < listed.length; i++) {
    const row = listed[i];
    if (isList(row)) expected += row.length;
  }
  checkEntries(fn, name, expected);
  const collector = new Collector(fn, name, conversion, expected);
  const offsets = new GrowingList(fn, 'int32', listed.length + 1);
  let count = 0;
  for (const row of rows) {
    collector.add(row, count++);
    if (count > MAX_PLAIN_ENTRIES) throw new RangeError(`${fn}: ${name} is over the limit of 2^26 rows`);
    checkEntries(fn, name, collector.entries);
    if (count === offsets.storage.length) offsets.reserve((count + 1) * Int32Array.BYTES_PER_ELEMENT);
    offsets.storage[count] = collector.entries;
  }
  return { values: collector.finish(), offsets: trimmed(offsets, count + 1) as Int32Array };
}
