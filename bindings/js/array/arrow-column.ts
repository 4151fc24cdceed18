// The buffers of an Apache Arrow vector, read through its public members.
import { isObject } from '../check/values.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import type { DType, TypedArray } from '../layout/dtype.js';
import { entriesOf, narrowed, type View } from '../layout/view.js';
import { reinterpreted } from './given-layout.js';
import { appendInto } from './move.js';

/** The values of Arrow's `Type` that are read. */
export const TYPE = {
  null: 1,
  int: 2,
  float: 3,
  utf8: 5,
  bool: 6,
  decimal: 7,
  date: 8,
  time: 9,
  timestamp: 10,
  list: 12,
  fixedSizeList: 16,
  duration: 18,
  largeUtf8: 20,
  largeList: 21,
  utf8View: 24,
  dictionary: -1,
};

export const STRING_TYPES = [TYPE.utf8, TYPE.largeUtf8, TYPE.utf8View];
const LISTS = [TYPE.list, TYPE.largeList, TYPE.fixedSizeList];

/** By Arrow's `Precision`. */
const FLOATS = ['float16', 'float32', 'float64'] as const;

export interface ArrowType {
  readonly typeId: number;
  readonly isSigned: boolean;
  readonly bitWidth: number;
  readonly precision: number;
  readonly scale: number;
  readonly unit: number;
  readonly listSize: number;
  /** Of a list's or a dictionary's entries. */
  readonly valueType: ArrowType;
  toString(): string;
}

/** Arrow's `Data`. A slice has its own `values` and `valueOffsets`; only lists of bits start at `offset`. */
export interface Chunk {
  readonly type: ArrowType;
  readonly length: number;
  readonly offset: number;
  readonly nullCount: number;
  readonly nullBitmap: Uint8Array;
  readonly values: TypedArray;
  readonly valueOffsets: Int32Array | BigInt64Array;
  readonly children: readonly Chunk[];
  readonly dictionary: Column;
  slice(offset: number, length: number): Chunk;
}

/** An Arrow `Vector`. A chunk of no rows may lack its buffers and its children. */
export interface Column extends Iterable<unknown> {
  readonly type: ArrowType;
  readonly length: number;
  readonly data: readonly Chunk[];
  get(row: number): unknown;
}

export const isArrow = (value: unknown): value is Column =>
  isObject(value) && typeof value.VectorName === 'string' && Array.isArray(value.data);

export const isArrowList = (value: unknown): value is Column => isArrow(value) && LISTS.includes(value.type.typeId);

/** The type of a column's values, whether or not they are dictionary-encoded. */
export const valueTypeOf = (type: ArrowType): ArrowType => (type.typeId === TYPE.dictionary ? type.valueType : type);

const bitAt = (bits: TypedArray, position: number): number => ((bits[position >>> 3] as number) >> (position & 7)) & 1;

/** Whether row i of a chunk is null. */
export function nullsOf({ type, nullCount, nullBitmap, offset }: Chunk): (i: number) => boolean {
  // The Null type has no bitmap, and a slice of it does not count its nulls.
  if (type.typeId === TYPE.null) return () => true;
  return nullCount === 0 ? () => false : (i) => bitAt(nullBitmap, offset + i) === 0;
}

/** Calls `visit` with the index in its dictionary of each row of a chunk that is not null. */
export function forEachIndex(
  fn: string,
  name: string,
  chunk: Chunk,
  visit: (row: number, index: number) => void,
): void {
  const isNull = nullsOf(chunk);
  const { values, length } = chunk;
  const entries = chunk.dictionary.length;
  for (let row = 0; row < length; row++) {
    if (isNull(row)) continue;
    const index = Number(values[row]);
    if (!(index >= 0 && index < entries))
      throw new RangeError(`${fn}: ${name} has the index ${values[row]}, outside its dictionary`);
    visit(row, index);
  }
}

/** `read` of a chunk's dictionary. Chunks mostly share one, which is then read once. */
export function dictionaries<T>(read: (dictionary: Column) => T): (chunk: Chunk) => T {
  const known = new Map<Column, T>();
  return ({ dictionary }) => known.get(dictionary) ?? (known.set(dictionary, read(dictionary)).get(dictionary) as T);
}

/** A column of numbers as it is stored: times count in their own unit, and null rows hold anything at all. */
export interface StoredColumn {
  readonly values: View;
  /** 1 for each row that is null; absent where none is. */
  readonly nulls: Uint8Array | undefined;
}

function storedDType(fn: string, name: string, type: ArrowType): DType {
  switch (type.typeId) {
    case TYPE.null:
    case TYPE.decimal:
      return 'float64';
    case TYPE.bool:
      return 'uint8';
    case TYPE.int:
      return `${type.isSigned ? '' : 'u'}int${type.bitWidth}` as DType;
    case TYPE.float:
      return FLOATS[type.precision];
    case TYPE.date:
      return type.unit === 0 ? 'int32' : 'int64';
    case TYPE.time:
      return type.bitWidth === 32 ? 'int32' : 'int64';
    case TYPE.timestamp:
    case TYPE.duration:
      return 'int64';
  }
  const hint = LISTS.includes(type.typeId) ? '; a list vector goes into ragged' : '';
  throw new TypeError(
    `${fn}: ${name} must be an Arrow vector of numbers, dates or timestamps, got ${type.toString()}${hint}`,
  );
}

/** Powers of ten up to this one are exact in float64. */
const MOST_EXACT_SCALE = 22;

/** The nearest float64 to each decimal. One is `stride` words of two's complement, lowest first, over 10^scale. */
function decimalsInto(numbers: Float64Array, words: Int32Array, stride: number, scale: number): void {
  const divisor = scale >= 0 && scale <= MOST_EXACT_SCALE ? Number(`1e${scale}`) : undefined;
  for (let row = 0; row < numbers.length; row++) {
    const first = row * stride;
    const top = first + stride - 1;
    let whole = words[top];
    for (let at = top - 1; at >= first; at--) whole = whole * 2 ** 32 + (words[at] >>> 0);
    // A quotient of two exact numbers is rounded once.
    if (divisor !== undefined && Number.isSafeInteger(whole)) {
      numbers[row] = whole / divisor;
      continue;
    }
    let digits = BigInt(words[top]);
    for (let at = top - 1; at >= first; at--) digits = (digits << 32n) + BigInt(words[at] >>> 0);
    numbers[row] = Number(`${digits}e${-scale}`);
  }
}

/** The values of a chunk that has no dictionary, sharing its memory where they are stored as `dtype`. */
function valuesOf(fn: string, name: string, { type, length, values, offset }: Chunk, dtype: DType): View {
  const stored = (as: DType, stride: number): View => {
    const all = reinterpreted(fn, name, values, as);
    if (all.shape[0] >= length * stride) return narrowed(all, 0, length * stride);
    throw new RangeError(
      `${fn}: ${name} has ${length} rows, but its buffer holds ${Math.floor(all.shape[0] / stride)}`,
    );
  };
  if (![TYPE.null, TYPE.bool, TYPE.decimal].includes(type.typeId)) return stored(dtype, 1);
  const decoded = allocate(fn, dtype, [length]);
  if (type.typeId === TYPE.bool) for (let i = 0; i < length; i++) decoded.base[i] = bitAt(values, offset + i);
  if (type.typeId === TYPE.decimal) {
    const stride = type.bitWidth / 32;
    decimalsInto(decoded.base as Float64Array, stored('int32', stride).base as Int32Array, stride, type.scale);
  }
  return decoded;
}

/** Chunks of this type as one column, which shares the memory of a lone chunk of plain numbers. */
export function storedColumn(fn: string, name: string, type: ArrowType, all: readonly Chunk[]): StoredColumn {
  const dtype = storedDType(fn, name, valueTypeOf(type));
  const chunks = all.filter(({ length }) => length > 0);
  const rows = chunks.reduce((total, { length }) => total + length, 0);
  const isEncoded = type.typeId === TYPE.dictionary;
  const isLone = chunks.length === 1 && !isEncoded;
  const values = isLone
    ? valuesOf(fn, name, chunks[0], dtype)
    : (isEncoded ? allocate : allocateUnset)(fn, dtype, [rows]);
  const entriesFor = dictionaries((dictionary) => storedColumn(fn, name, type.valueType, dictionary.data));
  let nulls: Uint8Array | undefined;
  const markNull = (row: number): void => void ((nulls ??= allocate(fn, 'uint8', [rows]).base as Uint8Array)[row] = 1);
  let start = 0;
  for (const chunk of chunks) {
    if (isEncoded) {
      const entries = entriesFor(chunk);
      const list = entriesOf(entries.values);
      forEachIndex(fn, name, chunk, (row, index) => {
        values.base[start + row] = list[index];
        if (entries.nulls?.[index] === 1) markNull(start + row);
      });
    } else if (!isLone) {
      appendInto(fn, valuesOf(fn, name, chunk, dtype), narrowed(values, start, chunk.length));
    }
    if (chunk.nullCount > 0 || type.typeId === TYPE.null) {
      const isNull = nullsOf(chunk);
      for (let row = 0; row < chunk.length; row++) if (isNull(row)) markNull(start + row);
    }
    start += chunk.length;
  }
  return { values, nulls };
}
