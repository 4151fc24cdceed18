// The rows that a stream still needs.
import { nthElement } from '../array/elements.js';
import { checkRows, toView } from '../array/input.js';
import { appendInto } from '../array/move.js';
import { describe } from '../check/describe.js';
import { allocate } from '../layout/allocate.js';
import {
  isBig,
  isComplex,
  isInteger,
  partOf,
  setEntries,
  TRAITS,
  type DType,
  type TypedArray,
} from '../layout/dtype.js';
import { fitting, integerRange } from '../layout/scalar.js';
import { dense, product, replaced, type View } from '../layout/view.js';

/** Storage larger than this is let go once most of it is unused. */
const KEPT_BYTES = 2 ** 20;

/** Whether every value of one dtype is a value of the other. */
function holdsAll(to: DType, from: DType): boolean {
  if (isInteger(to))
    return (
      isInteger(from) && integerRange(to)[0] <= integerRange(from)[0] && integerRange(to)[1] >= integerRange(from)[1]
    );
  if (isComplex(from) && !isComplex(to)) return false;
  const [toWidth, fromWidth] = [TRAITS[partOf(to)].width, TRAITS[partOf(from)].width];
  return isInteger(from) ? toWidth > fromWidth : toWidth >= fromWidth;
}

/**
 * A push reads its chunk, stages it, computes, and only then commits, so one that fails changes nothing. Rows are
 * numbered from the start of the stream.
 */
export class Carry {
  /** The number of rows committed. */
  total = 0;
  /** The first row that is still held. */
  first = 0;
  private storage: TypedArray | undefined;
  /** Where row `first` is in the storage, in rows. */
  private head = 0;
  private dtype: DType = 'float64';
  /** With 0 rows. */
  private shape: readonly number[] = [0];
  /** The last chunk committed while all were empty. */
  private blank: View | undefined;

  constructor(
    private readonly fn: string,
    private readonly name: string,
  ) {}

  /** A single value or an array of rows, checked against the rows so far. */
  read(input: unknown): View {
    const { fn, name, dtype, shape } = this;
    const isSingle = typeof input === 'number' || typeof input === 'bigint';
    const isStarted = this.total > 0;
    const chunk =
      typeof input === 'number'
        ? dense(Float64Array.of(input), 'float64', [1])
        : toView(fn, name, isSingle ? [input] : input, isStarted && isBig(dtype) ? dtype : undefined);
    checkRows(fn, name, chunk);
    if (!isStarted) return chunk;
    if (chunk.shape[0] === 0) return dense(chunk.base, dtype, shape);
    if (chunk.shape.length !== shape.length || chunk.shape.some((length, axis) => axis > 0 && length !== shape[axis])) {
      throw new RangeError(
        `${fn}: the stream's rows have shape ${describe(shape.slice(1))}, but ${name} of shape ${describe(chunk.shape)} has rows of ${describe(chunk.shape.slice(1))}`,
      );
    }
    if (chunk.dtype === dtype || holdsAll(dtype, chunk.dtype)) return chunk;
    // Plain numbers have no dtype of their own, and need only fit.
    if ((!isSingle && !Array.isArray(input)) || (isComplex(chunk.dtype) && !isComplex(dtype))) {
      throw new TypeError(
        `${fn}: the stream's dtype is ${dtype}, from its first ${name}, and cannot hold this one's ${chunk.dtype}`,
      );
    }
    for (let i = 0, size = product(chunk.shape); i < size; i++)
      fitting(fn, `each value of ${name}`, nthElement(chunk, i), dtype);
    return chunk;
  }

  /** The held rows, followed by those of a chunk from `read`. */
  stage(chunk: View): View {
    if (this.total === 0) {
      if (chunk.dtype !== this.dtype) this.storage = undefined;
      this.dtype = chunk.dtype;
      this.shape = replaced(chunk.shape, 0, 0);
    }
    const held = this.total - this.first;
    const storage = this.reserve(held + chunk.shape[0]);
    appendInto(this.fn, chunk, this.rows(storage, this.head + held, chunk.shape[0]));
    return this.rows(storage, this.head, held + chunk.shape[0]);
  }

  /** With none, they have the dtype and shape of the last empty chunk, whatever a failed push has staged since. */
  get held(): View {
    const count = this.total - this.first;
    if (this.total === 0) return this.blank ?? allocate(this.fn, 'float64', [0]);
    return this.rows(this.reserve(count), this.head, count);
  }

  /** Keeps the `added` rows that were staged, and drops all before row `needed`. */
  commit(added: number, needed: number): void {
    this.total += added;
    if (this.total === 0) this.blank = allocate(this.fn, this.dtype, this.shape);
    const dropped = Math.max(Math.min(needed, this.total) - this.first, 0);
    this.first += dropped;
    this.head += dropped;
    const { storage } = this;
    const entries = (this.total - this.first) * this.rowEntries;
    if (storage !== undefined && storage.byteLength > KEPT_BYTES && storage.length > 8 * entries) {
      this.storage = storage.slice(this.head * this.rowEntries, this.head * this.rowEntries + entries);
      this.head = 0;
    }
  }

  /** Starts a new stream. */
  reset(): void {
    this.commit(0, this.total);
    this.total = this.first = this.head = 0;
    this.blank = undefined;
  }

  private get rowCells(): number {
    let cells = 1;
    for (let axis = 1; axis < this.shape.length; axis++) cells *= this.shape[axis];
    return cells;
  }

  private get rowEntries(): number {
    return this.rowCells * TRAITS[this.dtype].parts;
  }

  private rows(storage: TypedArray, start: number, count: number): View {
    return dense(storage, this.dtype, replaced(this.shape, 0, count), start * this.rowCells);
  }

  /** Makes room for this many rows from the head. Spare room keeps the cost of moving the held ones constant a row. */
  private reserve(count: number): TypedArray {
    const { storage, rowEntries, head } = this;
    if (storage !== undefined && (head + count) * rowEntries <= storage.length) return storage;
    const held = this.total - this.first;
    const [start, stop] = [head * rowEntries, (head + held) * rowEntries];
    if (storage !== undefined && (count + held / 2) * rowEntries <= storage.length) {
      this.head = 0;
      return storage.copyWithin(0, start, stop);
    }
    const grown = allocate(this.fn, this.dtype, replaced(this.shape, 0, count + held)).base;
    if (storage !== undefined) setEntries(grown, storage.subarray(start, stop));
    this.head = 0;
    return (this.storage = grown);
  }
}
