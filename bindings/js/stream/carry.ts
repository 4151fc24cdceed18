// The rows that a stream still needs.
import { isArrow } from '../array/arrow-column.js';
import { holdsIntegers } from '../array/arrow.js';
import { checkExactInFloat64, NO_CONVERSION, type Conversion } from '../array/conversion.js';
import { elementAt, nthElement } from '../array/elements.js';
import { checkRows, toView } from '../array/input.js';
import { appendInto, copyOf } from '../array/move.js';
import { describe } from '../check/describe.js';
import { allocate } from '../layout/allocate.js';
import { isBig, isComplex, isInteger, partOf, setEntries, TRAITS, type DType } from '../layout/dtype.js';
import { fitting, integerRange } from '../layout/scalar.js';
import { dense, narrowed, product, replaced, sameShape, type View } from '../layout/view.js';

/** Storage of more entries than this is let go once most of it is unused. */
const KEPT_ENTRIES = 2 ** 17;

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
  /** How many rows follow the held ones, not yet committed. */
  staged = 0;
  /** The dtype of the first rows, or until then of the latest chunk. */
  dtype: DType = 'float64';
  /** How many elements a row has. */
  rowCells = 1;
  /** The shape of a chunk of 0 rows. */
  #shape: readonly number[] = [0];
  /** How many entries of the storage a row takes. */
  #rowEntries = 1;
  #storage: View | undefined;
  /** Where row `first` is in the storage, in rows. */
  #head = 0;
  /** The latest chunk, while all have been empty: it gives `flush` its dtype and shape. */
  #emptyChunk: View | undefined;
  /** The storage as it was before a push that has made it float64, until that push commits. */
  #beforeWidening: { readonly storage: View; readonly head: number } | undefined;
  /** A push of one plain number uses this chunk, and allocates none. */
  readonly #single = dense(new Float64Array(1), 'float64', [1]);
  readonly #fn: string;
  readonly #name: string;
  readonly #conversion: Conversion;
  readonly #takesNulls: boolean;

  /** `conversion` is the stream's. With `takesNulls`, integers become float64 when a batch of their column has nulls. */
  constructor(fn: string, name: string, conversion = NO_CONVERSION, takesNulls = false) {
    this.#fn = fn;
    this.#name = name;
    this.#conversion = conversion;
    this.#takesNulls = takesNulls;
  }

  /** A single value or an array of rows, checked against the rows so far. */
  read(input: unknown): View {
    if (this.#beforeWidening !== undefined) this.#undoWidening();
    if (typeof input !== 'number') return this.#checked(input);
    this.#single.base[0] = input;
    return this.dtype === 'float64' && this.#shape.length === 1 ? this.#single : this.#checked(input);
  }

  /** Puts a chunk from `read` after the held rows. */
  stage(chunk: View): void {
    if (this.total === 0) this.#takeLayoutOf(chunk);
    const held = this.total - this.first;
    const count = chunk.shape[0];
    const storage = this.#reserve(held + count);
    if (chunk === this.#single && this.dtype === 'float64') storage.base[this.#head + held] = chunk.base[0];
    else appendInto(this.#fn, chunk, narrowed(storage, this.#head + held, count));
    this.staged = count;
  }

  /** Stages no rows. Before the first they are like the last empty chunk, whatever a failed push has staged since. */
  stageNothing(): void {
    this.#undoWidening();
    if (this.total === 0) this.stage(this.#emptyChunk ?? allocate(this.#fn, 'float64', [0]));
    this.staged = 0;
  }

  /** The held rows and the staged ones. */
  get rows(): View {
    return narrowed(this.#storage as View, this.#head, this.total - this.first + this.staged);
  }

  /** The shape of so many rows. */
  shapeOf(count: number): number[] {
    return replaced(this.#shape, 0, count);
  }

  /** A row of a series that is held or staged. */
  elementAt(row: number): number | bigint {
    const storage = this.#storage as View;
    const position = this.#head + row - this.first;
    return this.dtype === 'float64' ? storage.base[position] : (elementAt(storage, position) as number | bigint);
  }

  /** Keeps the rows that were staged, and drops all before row `needed`. */
  commit(needed: number): void {
    this.total += this.staged;
    this.#beforeWidening = undefined;
    this.staged = 0;
    if (this.total === 0) this.#emptyChunk = allocate(this.#fn, this.dtype, this.#shape);
    const dropped = Math.max(Math.min(needed, this.total) - this.first, 0);
    this.first += dropped;
    this.#head += dropped;
    const held = this.total - this.first;
    const room = (this.#storage as View).shape[0];
    if (room > 8 * held && room * this.#rowEntries > KEPT_ENTRIES) this.#move(held);
  }

  /** Commits this many rows like the staged ones, without ever holding them. */
  skip(count: number): void {
    this.first = this.total += count;
    this.commit(0);
  }

  /** Starts a new stream. */
  reset(): void {
    this.total = this.first = this.#head = this.staged = 0;
    this.#emptyChunk = this.#beforeWidening = undefined;
    if ((this.#storage?.base.length ?? 0) > KEPT_ENTRIES) this.#storage = undefined;
  }

  #checked(input: unknown): View {
    const { dtype } = this;
    const [fn, name, shape, conversion] = [this.#fn, this.#name, this.#shape, this.#conversion];
    const isSingle = typeof input === 'number' || typeof input === 'bigint';
    const isStarted = this.total > 0;
    const chunk =
      typeof input === 'number'
        ? this.#single
        : toView(fn, name, isSingle ? [input] : input, {
            ...conversion,
            dtype: isStarted && isBig(dtype) ? dtype : undefined,
          });
    checkRows(fn, name, chunk);
    if (!isStarted) return chunk;
    if (chunk.shape[0] === 0) return dense(chunk.base, dtype, shape);
    if (chunk.shape.length !== shape.length || chunk.shape.some((length, axis) => axis > 0 && length !== shape[axis])) {
      throw new RangeError(
        `${fn}: the stream's rows have shape ${describe(shape.slice(1))}, but ${name} of shape ${describe(chunk.shape)} has rows of ${describe(chunk.shape.slice(1))}`,
      );
    }
    if (chunk.dtype === dtype || holdsAll(dtype, chunk.dtype)) return chunk;
    const isColumn = this.#takesNulls && isArrow(input) && holdsIntegers(input);
    const hasNulls = isColumn || (Array.isArray(input) && (input.includes(null) || input.includes(undefined)));
    if (this.#takesNulls && hasNulls && isInteger(dtype) && chunk.dtype === 'float64') {
      this.#widen();
      return chunk;
    }
    // Plain numbers have no dtype of their own, and need only fit.
    const isPlain = isSingle || Array.isArray(input);
    if ((isPlain || isColumn) && dtype === 'float64' && isBig(chunk.dtype)) return this.#exactInFloat64(chunk);
    if (!isPlain || (isComplex(chunk.dtype) && !isComplex(dtype))) {
      throw new TypeError(
        `${fn}: the stream's dtype is ${dtype}, from its first ${name}, and cannot hold this one's ${chunk.dtype}`,
      );
    }
    for (let i = 0, size = product(chunk.shape); i < size; i++)
      fitting(fn, `each value of ${name}`, nthElement(chunk, i), dtype);
    return chunk;
  }

  #exactInFloat64(rows: View): View {
    const size = isBig(rows.dtype) && !this.#conversion.mayRound ? product(rows.shape) : 0;
    for (let i = 0; i < size; i++) checkExactInFloat64(this.#fn, this.#name, nthElement(rows, i) as bigint);
    return rows;
  }

  #widen(): void {
    const head = this.#head;
    const storage = this.#storage as View;
    const held = this.#exactInFloat64(narrowed(storage, head, this.total - this.first));
    this.#storage = copyOf(this.#fn, held, 'float64');
    this.#beforeWidening = { storage, head };
    this.dtype = 'float64';
    this.#head = 0;
  }

  #undoWidening(): void {
    if (this.#beforeWidening === undefined) return;
    ({ storage: this.#storage, head: this.#head } = this.#beforeWidening);
    this.dtype = this.#storage.dtype;
    this.#beforeWidening = undefined;
  }

  #takeLayoutOf({ dtype, shape }: View): void {
    const empty = replaced(shape, 0, 0);
    if (dtype !== this.dtype || !sameShape(empty, this.#shape)) this.#storage = undefined;
    this.dtype = dtype;
    this.#shape = empty;
    this.rowCells = product(shape.slice(1));
    this.#rowEntries = this.rowCells * TRAITS[dtype].parts;
  }

  /** Makes room for this many rows from the head. Spare room keeps the cost of moving the held ones constant a row. */
  #reserve(count: number): View {
    const [storage, rowEntries, head] = [this.#storage, this.#rowEntries, this.#head];
    if (storage !== undefined && head + count <= storage.shape[0]) return storage;
    const held = this.total - this.first;
    if (storage === undefined || count + held / 2 > storage.shape[0]) return this.#move(count + held);
    storage.base.copyWithin(0, head * rowEntries, (head + held) * rowEntries);
    this.#head = 0;
    return storage;
  }

  /** Moves the held rows to new storage with room for `count`. */
  #move(count: number): View {
    const [storage, rowEntries, head] = [this.#storage, this.#rowEntries, this.#head];
    const moved = allocate(this.#fn, this.dtype, this.shapeOf(count));
    const stop = head + this.total - this.first;
    if (storage !== undefined) setEntries(moved.base, storage.base.subarray(head * rowEntries, stop * rowEntries));
    this.#head = 0;
    return (this.#storage = moved);
  }
}
