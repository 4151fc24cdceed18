// Apache Arrow vectors, read through their public members: as numbers, as labels, and as rows.
import { isObject, MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import { isInteger, type DType, type TypedArray } from '../layout/dtype.js';
import { entriesOf, narrowed, type View } from '../layout/view.js';
import { reinterpreted } from './given-layout.js';
import { appendInto, copyInto, copyOf, denseAs } from './move.js';

/** The values of Arrow's `Type` that are read. */
const TYPE = {
  null: 1,
  int: 2,
  float: 3,
  utf8: 5,
  bool: 6,
  date: 8,
  timestamp: 10,
  list: 12,
  fixedSizeList: 16,
  largeUtf8: 20,
  largeList: 21,
  utf8View: 24,
  dictionary: -1,
};
const TEXTS = [TYPE.utf8, TYPE.largeUtf8, TYPE.utf8View];
const LISTS = [TYPE.list, TYPE.largeList, TYPE.fixedSizeList];

/** By Arrow's `Precision`. */
const FLOATS = ['float16', 'float32', 'float64'] as const;
/** The milliseconds in a tick, and the ticks in a millisecond, by Arrow's `DateUnit` and its `TimeUnit`. */
const DATE_UNITS = [86_400_000, 1];
const TIME_UNITS = [1000, 1, 1 / 1e3, 1 / 1e6];

interface ArrowType {
  readonly typeId: number;
  readonly isSigned: boolean;
  readonly bitWidth: number;
  readonly precision: number;
  readonly unit: number;
  readonly listSize: number;
  toString(): string;
}

/** Arrow's `Data`. A slice has its own `values` and `valueOffsets`; only lists of bits start at `offset`. */
interface Chunk {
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

/** An Arrow `Vector`, which has at least one chunk. */
interface Column extends Iterable<unknown> {
  readonly type: ArrowType;
  readonly length: number;
  readonly nullCount: number;
  readonly data: readonly Chunk[];
}

export const isArrow = (value: unknown): value is Column =>
  isObject(value) && typeof value.VectorName === 'string' && Array.isArray(value.data);

export const isArrowList = (value: unknown): value is Column => isArrow(value) && LISTS.includes(value.type.typeId);

const bitAt = (bits: TypedArray, position: number): number => ((bits[position >>> 3] as number) >> (position & 7)) & 1;

/** Whether row i of a chunk is null. */
function nullsOf({ nullCount, nullBitmap, offset }: Chunk): (i: number) => boolean {
  return nullCount === 0 ? () => false : (i) => bitAt(nullBitmap, offset + i) === 0;
}

/** Puts the dictionary's entry for each row that is not null into `to`, from `start` on. */
function lookUp<T>(fn: string, name: string, chunk: Chunk, entries: ArrayLike<T>, to: Record<number, T>, start = 0) {
  const isNull = nullsOf(chunk);
  const { values, length } = chunk;
  for (let i = 0; i < length; i++) {
    if (isNull(i)) continue;
    const entry = entries[Number(values[i])];
    if (entry === undefined) throw new RangeError(`${fn}: ${name} has the index ${values[i]}, outside its dictionary`);
    to[start + i] = entry;
  }
}

/** `read` of a chunk's dictionary. Chunks mostly share one, which is then read once. */
function dictionaries<T>(read: (dictionary: Column) => T): (chunk: Chunk) => T {
  const known = new Map<Column, T>();
  return ({ dictionary }) => known.get(dictionary) ?? (known.set(dictionary, read(dictionary)).get(dictionary) as T);
}

function inMilliseconds(fn: string, ticks: View, tick: number): View {
  const out = allocateUnset(fn, 'float64', ticks.shape);
  if (tick < 1) kernels.divideTicks(fn, ticks, Math.round(1 / tick), out);
  else copyInto(fn, ticks, out);
  const times = out.base as Float64Array;
  if (tick > 1) for (let i = 0; i < times.length; i++) times[i] *= tick;
  return out;
}

/** A chunk's values, with anything at all in its null rows. */
function valuesOf(fn: string, name: string, chunk: Chunk, dictionaryOf: (chunk: Chunk) => View): View {
  const { type, length, values, offset } = chunk;
  const stored = (dtype: DType): View => {
    const all = reinterpreted(fn, name, values, dtype);
    if (all.shape[0] >= length) return narrowed(all, 0, length);
    throw new RangeError(`${fn}: ${name} has ${length} rows, but its buffer holds ${all.shape[0]}`);
  };
  switch (type.typeId) {
    case TYPE.null:
      return allocate(fn, 'float64', [length]);
    case TYPE.int:
      return stored(`${type.isSigned ? '' : 'u'}int${type.bitWidth}` as DType);
    case TYPE.float:
      return stored(FLOATS[type.precision]);
    case TYPE.date:
      return inMilliseconds(fn, stored(type.unit === 0 ? 'int32' : 'int64'), DATE_UNITS[type.unit]);
    case TYPE.timestamp:
      return inMilliseconds(fn, stored('int64'), TIME_UNITS[type.unit]);
    case TYPE.bool: {
      const flags = allocate(fn, 'uint8', [length]);
      for (let i = 0; i < length; i++) flags.base[i] = bitAt(values, offset + i);
      return flags;
    }
    case TYPE.dictionary: {
      const entries = dictionaryOf(chunk);
      const decoded = allocate(fn, entries.dtype, [length]);
      lookUp<number | bigint>(fn, name, chunk, entriesOf(entries), decoded.base);
      return decoded;
    }
  }
  const hint = LISTS.includes(type.typeId) ? '; a list vector goes into ragged' : '';
  throw new TypeError(
    `${fn}: ${name} must be an Arrow vector of numbers, dates or timestamps, got ${type.toString()}${hint}`,
  );
}

/** One or more chunks as one axis, which shares the memory of a lone chunk of numbers without nulls. */
function joinedChunks(fn: string, name: string, chunks: readonly Chunk[]): View {
  const dictionaryOf = dictionaries((dictionary) => joinedChunks(fn, name, dictionary.data));
  const parts = chunks.map((chunk) => valuesOf(fn, name, chunk, dictionaryOf));
  const hasNulls = chunks.some((chunk) => chunk.nullCount > 0);
  if (parts.length === 1 && !hasNulls) return parts[0];

  const { dtype } = parts[0];
  const isWidened = (hasNulls && isInteger(dtype)) || parts.some((part) => part.dtype !== dtype);
  // Only the core can store a float16, so its NaN are set among float32.
  const working = isWidened ? 'float64' : dtype === 'float16' && hasNulls ? 'float32' : dtype;
  const all = allocateUnset(fn, working, [parts.reduce((length, part) => length + part.shape[0], 0)]);
  let start = 0;
  chunks.forEach((chunk, k) => {
    const { length, nullCount } = chunk;
    appendInto(fn, parts[k], narrowed(all, start, length));
    const isNull = nullCount === length ? () => true : nullsOf(chunk);
    for (let i = 0; nullCount > 0 && i < length; i++) if (isNull(i)) all.base[start + i] = NaN;
    start += length;
  });
  return isWidened ? all : denseAs(fn, all, dtype);
}

/** A vector as one axis of numbers. Nulls are NaN, and dates and timestamps are milliseconds. */
export const arrowView = (fn: string, name: string, vector: Column): View => joinedChunks(fn, name, vector.data);

/** A vector as a number, bigint, string, boolean or null for each row. */
export function arrowLabels(fn: string, name: string, vector: Column): ArrayLike<unknown> {
  const { typeId } = vector.type;
  if (typeId === TYPE.dictionary) {
    const dictionaryOf = dictionaries((dictionary) => arrowLabels(fn, name, dictionary));
    const labels = new Array<unknown>(vector.length).fill(null);
    let start = 0;
    for (const chunk of vector.data) {
      lookUp(fn, name, chunk, dictionaryOf(chunk), labels, start);
      start += chunk.length;
    }
    return labels;
  }
  if (TEXTS.includes(typeId) || typeId === TYPE.bool) return Array.from(vector);
  const numbers = arrowView(fn, name, vector);
  // Beside NaN, distinct 64-bit labels could round to one float.
  if (vector.nullCount > 0) return Array.from(vector);
  return entriesOf(numbers.dtype === 'float16' ? copyOf(fn, numbers, 'float32') : numbers);
}

/** A list vector as its values end to end, and where each row starts among them and the last ends. A null row is empty. */
export function arrowRows(fn: string, name: string, vector: Column): { values: View; offsets: Int32Array } {
  const offsets = allocate(fn, 'int32', [vector.length + 1]).base as Int32Array;
  const pieces: Chunk[] = [];
  let row = 0;
  let total = 0;
  for (const chunk of vector.data) {
    const { type, length, valueOffsets } = chunk;
    const [child] = chunk.children;
    const isNull = nullsOf(chunk);
    const startOf = (i: number): number =>
      type.typeId === TYPE.fixedSizeList ? i * type.listSize : Number(valueOffsets[i]);
    // The values from `first` to `last` belong to rows that have been counted, and to no piece yet.
    let first = length > 0 ? startOf(0) : 0;
    let last = first;
    for (let i = 0; i < length; i++) {
      const stop = startOf(i + 1);
      if (!(last >= 0 && stop >= last && stop <= child.length))
        throw new RangeError(`${fn}: row ${row} of ${name} lies outside its values`);
      if (!isNull(i)) {
        total += stop - last;
      } else if (stop > last) {
        pieces.push(child.slice(first, last - first));
        first = stop;
      }
      last = stop;
      offsets[++row] = total;
    }
    pieces.push(child.slice(first, last - first));
  }
  if (total > MAX_INT32) throw new RangeError(`${fn}: ${name} is over the limit of 2^31 - 1 values`);
  return { values: joinedChunks(fn, `each row of ${name}`, pieces), offsets };
}
