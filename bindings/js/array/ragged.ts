// Rows of unequal length.
import { describe } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { checkAttached, indexIn, isList, isObject, MAX_INT32 } from '../check/values.js';
import { allocateUnset } from '../layout/allocate.js';
import { checkConvertible, type DType, type ElementOf } from '../layout/dtype.js';
import { entriesOf, narrowed, withOverflow, type View } from '../layout/view.js';
import { isArrowList } from './arrow-column.js';
import { arrowRows } from './arrow.js';
import { brandClass, hasBrand, RAGGED } from './brand.js';
import { collectRows } from './collect-rows.js';
import { CONVERSION_OPTIONS, NO_CONVERSION, readConversion, type OverflowOptions } from './conversion.js';
import { nthElement, toNested } from './elements.js';
import { formatElements } from './format.js';
import { checkRows, realView, toView } from './input.js';
import { copyInto, copyOf, denseAs } from './move.js';
import { wrap, type ArrayInput, type NDArray, type Nested } from './ndarray.js';
import { checkPlainSize } from './nested.js';
import type { RaggedRows, RowsInput } from './ragged-rows.js';
import type { DTypeOf, ResultDType } from './types.js';

/** Rows of unequal length, in Arrow's list layout. */
export interface Ragged<D extends DType = DType> extends Iterable<NDArray<D>> {
  /** The entries of all rows, one row after another. */
  readonly values: NDArray<D>;
  /** Row i is `values` from `offsets[i]` up to, and without, `offsets[i + 1]`. */
  readonly offsets: Int32Array;
  /** The element type. */
  readonly dtype: D;
  /** The number of rows. */
  readonly length: number;
  /** A view of one row. Negative indices count from the end. */
  at(index: number): NDArray<D>;
  /** The rows as plain arrays. */
  toArray(): Nested<ElementOf<D>>[];
  /** What `JSON.stringify` writes: the lists of `toArray`. */
  toJSON(): Nested<ElementOf<D>>[];
  /** A shortened print-out. */
  toString(): string;
}

function badOffset(fn: string, value: unknown, at: number, least: number, most: number): RangeError {
  return new RangeError(
    `${fn}: offsets[${at}] must be an integer from ${least} to ${most}, rising within the values, got ${describe(value)}`,
  );
}

/** One row. The offsets are the user's to change, so they are checked again. */
function rowOf(fn: string, { values, offsets }: RaggedRows, row: number): View {
  const start = offsets[row];
  if (!(start >= 0 && start <= values.shape[0])) throw badOffset(fn, start, row, 0, values.shape[0]);
  if (!(offsets[row + 1] >= start && offsets[row + 1] <= values.shape[0]))
    throw badOffset(fn, offsets[row + 1], row + 1, start, values.shape[0]);
  return narrowed(values, start, offsets[row + 1] - start);
}

/** A plain array with `each(row)` for each row. */
export function mapRows<T>(fn: string, rows: RaggedRows, each: (row: View, index: number) => T): T[] {
  const { values, offsets } = rows;
  checkAttached(fn, 'offsets', offsets);
  checkPlainSize(fn, [offsets.length - 1, 0]);
  checkPlainSize(fn, [offsets[offsets.length - 1] - offsets[0], ...values.shape.slice(1)]);
  return Array.from({ length: offsets.length - 1 }, (_, row) => each(rowOf(fn, rows, row), row));
}

const SHOWN_ROWS = 10;

class RaggedArray<D extends DType> implements Ragged<D> {
  static {
    brandClass(this.prototype, RAGGED, 'Ragged');
  }

  readonly values: NDArray<D>;
  readonly offsets: Int32Array;
  readonly length: number;
  readonly #rows: RaggedRows;

  constructor(rows: RaggedRows) {
    this.#rows = rows;
    this.values = wrap(rows.values);
    this.offsets = rows.offsets;
    this.length = rows.offsets.length - 1;
    Object.freeze(this);
  }

  get dtype(): D {
    return this.values.dtype;
  }

  at(index: number): NDArray<D> {
    return wrap(rowOf('at', this.#rows, indexIn('at', 'index', index, this.length)));
  }

  *[Symbol.iterator](): IterableIterator<NDArray<D>> {
    for (let row = 0; row < this.length; row++) yield this.at(row);
  }

  toArray(): Nested<ElementOf<D>>[] {
    return mapRows('toArray', this.#rows, (row) => toNested('toArray', row) as Nested<ElementOf<D>>);
  }

  toJSON(): Nested<ElementOf<D>>[] {
    return this.toArray();
  }

  toString(): string {
    const margin = ' '.repeat('Ragged(['.length);
    const rows = Array.from({ length: Math.min(this.length, SHOWN_ROWS) }, (_, row) =>
      formatElements(rowOf('toString', this.#rows, row), margin.length),
    );
    if (this.length > SHOWN_ROWS) rows.push('...');
    return `Ragged([${rows.join(`,\n${margin}`)}], length=${this.length}, dtype=${this.dtype})`;
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

/** The public face of some rows. The caller's return type states their dtype. */
export const wrapRagged = <D extends DType>(rows: RaggedRows): Ragged<D> => new RaggedArray<D>(rows);

function fromLayout(fn: string, name: string, values: View, givenOffsets: unknown): RaggedRows {
  checkRows(fn, name, values);
  const list = realView(fn, 'offsets', givenOffsets);
  if (list.shape.length !== 1 || list.shape[0] === 0) {
    throw new RangeError(
      `${fn}: offsets must have an entry for each row and one more, got shape ${describe(list.shape)}`,
    );
  }
  const offsets = entriesOf(
    list.dtype === 'int32' ? denseAs(fn, list) : copyOf(fn, list, 'int32', 'clamp'),
  ) as Int32Array;
  const most = Math.min(values.shape[0], MAX_INT32);
  for (let i = 0, least = 0; i < offsets.length; least = offsets[i++]) {
    const given = list.dtype === 'int32' ? offsets[i] : nthElement(list, i);
    if (Number(given) !== offsets[i] || offsets[i] < least || offsets[i] > most)
      throw badOffset(fn, given, i, least, most);
  }
  return { values, offsets };
}

/** The rows of a Ragged, also one from another copy of this package; undefined for anything else. */
export function asRaggedRows(fn: string, name: string, input: unknown): RaggedRows | undefined {
  if (!hasBrand(input, RAGGED)) return undefined;
  return fromLayout(fn, `${name}.values`, toView(fn, `${name}.values`, input.values), input.offsets);
}

/** The rows of a Ragged or an Arrow list vector, or a copy of any others. `conversion` is as for `collectRows`. */
export function toRaggedRows(fn: string, name: string, input: unknown, conversion = NO_CONVERSION): RaggedRows {
  if (isArrowList(input)) return arrowRows(fn, name, input, conversion.mayRound);
  return asRaggedRows(fn, name, input) ?? collectRows(fn, name, input, conversion);
}

/** The options of `ragged`. */
export interface RaggedOptions<D extends DType = DType> extends OverflowOptions {
  /** Converts the values. */
  dtype?: D;
}

/**
 * Rows of unequal length, copied from a list of them.
 * @example ragged([[1, 2, 3], [4]], { dtype: 'int32' })
 */
export function ragged<X extends ArrayInput, D extends DType = never>(
  rows: RowsInput<X>,
  options?: RaggedOptions<D>,
): Ragged<ResultDType<DTypeOf<X>, D>>;
/**
 * Rows of unequal length over Arrow's list layout, sharing the memory of `values`.
 * @example ragged(Int32Array.of(1, 2, 3, 4), [0, 3, 4])
 */
export function ragged<X extends ArrayInput, D extends DType = never>(
  values: X,
  offsets: ArrayInput,
  options?: RaggedOptions<D>,
): Ragged<ResultDType<DTypeOf<X>, D>>;
export function ragged(first: unknown, second?: unknown, third?: unknown): Ragged {
  const fn = 'ragged';
  const hasOffsets = third !== undefined || isList(second) || (isObject(second) && 'data' in second);
  const conversion = readConversion(fn, readOptions(fn, hasOffsets ? third : second, CONVERSION_OPTIONS));
  const { values, offsets } = hasOffsets
    ? fromLayout(fn, 'values', toView(fn, 'values', first, conversion), second)
    : toRaggedRows(fn, 'rows', first, conversion);
  const { dtype = values.dtype, overflow } = conversion;
  if (dtype === values.dtype) return wrapRagged({ values, offsets });
  checkConvertible(fn, values.dtype, dtype);
  const converted = allocateUnset(fn, dtype, values.shape);
  // The values before the first row and after the last need not fit.
  const cuts = [0, offsets[0], offsets[offsets.length - 1], values.shape[0]];
  (['clamp', overflow, 'clamp'] as const).forEach((rule, k) => {
    const stretchOf = (all: View): View => narrowed(all, cuts[k], cuts[k + 1] - cuts[k]);
    copyInto(fn, stretchOf(values), withOverflow(stretchOf(converted), rule));
  });
  return wrapRagged({ values: converted, offsets });
}
