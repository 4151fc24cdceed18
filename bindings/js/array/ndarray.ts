import { describe, wrongKind } from '../check/describe.js';
import { indexIn } from '../check/values.js';
import type { Complex, ComplexDType, DType, ElementOf, TypedArray, TypedArrays } from '../layout/dtype.js';
import { checkIntact, entriesOf, isDense, product, relaid, type View } from '../layout/view.js';
import { brandClass, hasBrand, NDARRAY, VIEW } from './brand.js';
import type { OverflowOptions } from './conversion.js';
import { copied } from './copy.js';
import { elementAt, positionOf, setElement, toNested } from './elements.js';
import { format } from './format.js';
import { picked, reshaped, sliced, transposed, type SliceRange } from './indexing.js';
import { checkRows } from './input.js';
import { denseAs } from './move.js';
import { checkPlainSize } from './nested.js';
import type { AxesOf } from './rank.js';
import type { ArrowVector, FloatFor, ResultDType, ShapedData, StackShape } from './types.js';

/** A plain array, nested to any depth. `null` and `undefined` are NaN, which makes bigints float64. */
export type NestedArray = readonly (number | bigint | boolean | null | undefined | Complex | ArrayInput)[];

/** Anything that is taken as an array. Plain arrays are copied, and so are some Arrow vectors. */
export type ArrayInput = NDArray | TypedArray | NestedArray | ShapedData | ArrowVector;

/** What may back a result. */
export type Out = TypedArray | NDArray | ShapedData;

/** The options of every function that returns one newly computed array. */
export interface ResultOptions<D extends DType = DType, O extends Out = Out> extends OverflowOptions {
  /** The result's dtype. Converting to an integer dtype rounds half to even. */
  dtype?: D;
  /** A typed array or row-major array of exactly the result's size. It sets the dtype, and backs the result. */
  out?: O;
}

/** The options of `copy`. Here `out` may also be any view of the same shape. */
export interface CopyOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** A factor: a number, or an array that broadcasts as in NumPy. */
  scale?: number | ArrayInput;
  /** A term to add after scaling, given in the same way. */
  bias?: number | ArrayInput;
}

/** Plain arrays of T, nested to any depth. */
export type Nested<T> = (T | Nested<T>)[];

/** What `set` takes for a dtype. */
type Settable<D extends DType> = number | bigint | (D extends ComplexDType ? ElementOf<D> : never);
type Scaled = { scale: number | ArrayInput } | { bias: number | ArrayInput };

/** The same kind of array (a Stack stays one), with another dtype. */
type Retyped<A, D extends DType, R> = A extends { at(index: number): NDArray } ? Stack<D, AxesOf<A>> : NDArray<D, R>;

/** An entry of axis 0 at rank R: an element or a view. */
export type EntryOf<D extends DType, R> = R extends 1
  ? ElementOf<D>
  : R extends 2
    ? NDArray<D, 1>
    : NDArray<D> | ElementOf<D>;

/** Plain arrays of elements, nested R deep. */
export type ListsOf<D extends DType, R> = R extends 1
  ? ElementOf<D>[]
  : R extends 2
    ? ElementOf<D>[][]
    : Nested<ElementOf<D>>;

/** Entry `index` of axis 0, which exists. */
function entryAt(view: View, index: number, fn: string): unknown {
  const { shape, strides } = view;
  const position = view.offset + index * strides[0];
  return shape.length === 1
    ? elementAt(view, position, fn)
    : new NDArray(relaid(view, shape.slice(1), strides.slice(1), position));
}

/** A generator would take several times as long for each element. */
class Entries implements Iterator<unknown> {
  static {
    // As the language's own iterators, it is iterable, and has the helpers that the host has.
    Object.setPrototypeOf(this.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())) as object);
  }

  #index = 0;
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  next(): IteratorResult<unknown> {
    const done = this.#index >= this.#view.shape[0];
    return { done, value: done ? undefined : entryAt(this.#view, this.#index++, 'iteration') };
  }

  return(value?: unknown): IteratorResult<unknown> {
    this.#index = this.#view.shape[0];
    return { done: true, value };
  }
}

/**
 * An n-dimensional array: a shape, strides and an offset over an ordinary typed array. Views share that memory and
 * write through. Make one with `array`, `arange` or `zeros`; there is nothing to free. R is the rank, where it is known
 * to be 1 or 2.
 */
export class NDArray<D extends DType = DType, R = unknown> {
  static {
    brandClass(this.prototype, NDARRAY, 'NDArray');
  }

  /** @internal */
  readonly [VIEW]: View;

  /** Not for direct use: arrays come from `array`, `arange` and `zeros`. */
  constructor(view: never);
  /** @internal */
  constructor(view: View);
  constructor(view: View) {
    if (!ArrayBuffer.isView((view as View | undefined)?.base))
      throw new TypeError('NDArray: make one with array(), not with new');
    this[VIEW] = view;
  }

  /** Also true for the arrays of another copy of this package. */
  static [Symbol.hasInstance](value: unknown): value is NDArray {
    return hasBrand(value, NDARRAY);
  }

  /** The element type. */
  get dtype(): D {
    return this[VIEW].dtype as D;
  }

  /** The length of each axis. Changing the list does not change the array. */
  get shape(): number[] {
    return this[VIEW].shape.slice();
  }

  /** The number of axes. */
  get ndim(): number {
    return this[VIEW].shape.length;
  }

  /** The number of elements. */
  get size(): number {
    return product(this[VIEW].shape);
  }

  /** The whole storage, which may hold more than this array's elements. */
  get base(): TypedArrays[D] {
    return this[VIEW].base as TypedArrays[D];
  }

  /** The distance in `base` between neighbours on each axis, in elements. */
  get strides(): number[] {
    return this[VIEW].strides.slice();
  }

  /** The position in `base` of the first element, in elements. */
  get offset(): number {
    return this[VIEW].offset;
  }

  /**
   * Exactly the elements, row-major, sharing memory.
   * @throws TypeError where they do not lie so, as in overlapping windows or a transpose: `copy()` first.
   */
  get data(): TypedArrays[D] {
    const view = this[VIEW];
    if (!isDense(view)) {
      throw new TypeError(
        `data: the elements of this view (shape ${describe(view.shape)}, strides ${describe(view.strides)}) ` +
          'are not row-major in memory; use copy().data or toTypedArray()',
      );
    }
    checkIntact('data', view);
    return entriesOf(view) as TypedArrays[D];
  }

  /** One element, by an index for each axis. Negative indices count from the end. */
  get(...index: number[]): ElementOf<D> {
    return elementAt(this[VIEW], positionOf('get', this[VIEW], index), 'get') as ElementOf<D>;
  }

  /**
   * Sets one element: `set(row, column, value)`. An integer dtype rounds half to even.
   * @throws RangeError where it cannot hold the value; only a `Uint8ClampedArray` clamps numbers.
   */
  set(...indexAndValue: [...index: number[], value: Settable<D>]): void {
    const rank = indexAndValue.length - 1;
    setElement(this[VIEW], positionOf('set', this[VIEW], indexAndValue, rank), indexAndValue[rank]);
  }

  /** Entry `index` of axis 0: a view, or an element where the rank is 1. Negative indices count from the end. */
  at(index: number): EntryOf<D, R> {
    const view = this[VIEW];
    checkRows('at', 'the array', view);
    return entryAt(view, indexIn('at', 'index', index, view.shape[0]), 'at') as EntryOf<D, R>;
  }

  /** Each entry of axis 0, as `at` gives it. */
  [Symbol.iterator](): IterableIterator<EntryOf<D, R>> {
    checkRows('iteration', 'the array', this[VIEW]);
    return new Entries(this[VIEW]) as unknown as IterableIterator<EntryOf<D, R>>;
  }

  /**
   * A plain array of `fn(x.at(i), i)` for each entry of axis 0.
   * @example windows([1, 4, 9], 2).map(([a, b]) => b - a) // [3, 5]
   */
  map<T>(fn: (entry: EntryOf<D, R>, index: number) => T): T[] {
    const view = this[VIEW];
    if (typeof fn !== 'function') throw wrongKind('map', 'fn', 'a function', fn);
    checkRows('map', 'the array', view);
    const [length] = view.shape;
    checkPlainSize('map', [length]);
    const results: T[] = [];
    for (let i = 0; i < length; i++) results.push(fn(entryAt(view, i, 'map') as EntryOf<D, R>, i));
    return results;
  }

  /**
   * A view, by one range for each leading axis: `null` (all) or `[start, stop, step]` with Python's meaning.
   * @example x.slice([0, 5], null, [null, null, -1]) // x[0:5, :, ::-1]
   */
  slice(...ranges: SliceRange[]): this {
    return new NDArray<D, R>(sliced(this[VIEW], ranges)) as this;
  }

  /**
   * A view in which, for each leading axis, an integer fixes and drops it and `null` keeps it.
   * @example image.pick(null, null, 0) // image[:, :, 0]
   */
  pick(...index: (number | null)[]): NDArray<D> {
    return wrap(picked('pick', this[VIEW], index));
  }

  /** A view whose axis i is axis `axes[i]` of this one. Without `axes` their order is reversed. */
  transpose(axes?: readonly number[]): this {
    return new NDArray<D, R>(transposed(this[VIEW], axes)) as this;
  }

  /** The same elements under another shape, which may hold one -1. It is a view where strides can describe it. */
  reshape(shape: StackShape): Stack<D>;
  /** The same elements under another shape; `reshape(-1)` flattens. It is a view where strides can describe it. */
  reshape(shape: number | readonly number[]): NDArray<D>;
  reshape(shape: number | readonly number[]): NDArray<D> {
    return wrap(reshaped('reshape', this[VIEW], shape));
  }

  /**
   * A row-major copy of x · scale + bias. With either of those the dtype defaults to float32 for float16 and float32,
   * else float64.
   * @example frames.copy({ scale: hann })
   */
  copy<To extends DType = never, O extends Out = never>(
    options: CopyOptions<To, O> & Scaled,
  ): Retyped<this, ResultDType<FloatFor<D>, To, O>, R>;
  /** A row-major copy, converted if `dtype` or `out` says so. */
  copy<To extends DType = never, O extends Out = never>(
    options?: CopyOptions<To, O>,
  ): Retyped<this, ResultDType<D, To, O>, R>;
  // On a union of arrays the compiler keeps only the overloads that are the same for all, so these two name no D or R.
  /** A row-major copy of x · scale + bias, for an array that has one of several types. */
  copy<To extends DType = never, O extends Out = never, A extends NDArray = NDArray>(
    this: A,
    options: CopyOptions<To, O> & Scaled,
  ): A extends unknown ? Retyped<A, ResultDType<FloatFor<A['dtype']>, To, O>, AxesOf<A>> : never;
  /** A row-major copy, for an array that has one of several types. */
  copy<To extends DType = never, O extends Out = never, A extends NDArray = NDArray>(
    this: A,
    options?: CopyOptions<To, O>,
  ): A extends unknown ? Retyped<A, ResultDType<A['dtype'], To, O>, AxesOf<A>> : never;
  copy(options?: CopyOptions): unknown {
    return wrap(copied(this[VIEW], options));
  }

  /** `data` where that exists, else `copy().data`. */
  toTypedArray(): TypedArrays[D] {
    return entriesOf(denseAs('toTypedArray', this[VIEW])) as TypedArrays[D];
  }

  /** Nested plain arrays; for rank 0, the element itself. */
  toArray(): ListsOf<D, R> {
    return toNested('toArray', this[VIEW]) as ListsOf<D, R>;
  }

  /** What `JSON.stringify` writes: the lists of `toArray`. */
  toJSON(): Nested<ElementOf<D>> {
    return toNested('toArray', this[VIEW]) as Nested<ElementOf<D>>;
  }

  /** A NumPy-like print-out, shortened above 1,000 elements. */
  toString(): string {
    return format(this[VIEW]);
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

/** An array known to have rank 2 or more, so that its entries are arrays. */
export interface Stack<D extends DType = DType, R = unknown> extends NDArray<D> {
  at(index: number): NDArray<D, R extends 2 ? 1 : unknown>;
  /** A view of each entry of axis 0. */
  [Symbol.iterator](): IterableIterator<NDArray<D, R extends 2 ? 1 : unknown>>;
  map<T>(fn: (entry: NDArray<D, R extends 2 ? 1 : unknown>, index: number) => T): T[];
  toArray(): R extends 2 ? ElementOf<D>[][] : Nested<ElementOf<D>>;
}

/** An array known to have rank 1, so that its entries are elements. */
export interface Vector<D extends DType = DType> extends NDArray<D, 1> {
  toArray(): ElementOf<D>[];
}

/** The public face of a view. The caller's return type states its dtype, which only the run decides. */
export const wrap = <D extends DType>(view: View): NDArray<D> => new NDArray<D>(view);

/** The same for a view of rank 2 or more. */
export const wrapStack = <D extends DType, R = unknown>(view: View): Stack<D, R> => new NDArray<D>(view) as Stack<D, R>;
