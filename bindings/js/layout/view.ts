// The layout that everything inside the package passes around. NDArray is its public face.
import { describe } from '../check/describe.js';
import { MAX_RANK, type Overflow } from '../schema.generated.js';
import { isComplex, TRAITS, type DType, type TypedArray } from './dtype.js';

/** Element `index` is entry offset + Σ index[axis] · strides[axis] of `base`, counted in elements. */
export interface View<Base = TypedArray> {
  readonly base: Base;
  readonly dtype: DType;
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  readonly offset: number;
  /** While it is filled as a result: what becomes of a value that its dtype cannot hold. */
  readonly overflow: Overflow;
}

/** Bytes that are not in memory, such as a file's. */
export interface ByteReader {
  /** Fills `target` from this byte offset, or throws. */
  readInto(fn: string, target: Uint8Array, offset: number): void;
}

/** An input of the core. */
export type Readable = View<TypedArray | ByteReader>;

export function product(shape: readonly number[]): number {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size *= shape[axis];
  return size;
}

export function denseStrides(shape: readonly number[]): number[] {
  const strides = shape.slice();
  for (let axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--] || 1) strides[axis] = stride;
  return strides;
}

export function dense<Base>(base: Base, dtype: DType, shape: readonly number[], offset = 0): View<Base> {
  return { base, dtype, shape, strides: denseStrides(shape), offset, overflow: 'error' };
}

/** The same view, to be filled under this rule. */
export const withOverflow = (view: View, overflow: Overflow): View =>
  view.overflow === overflow ? view : { ...view, overflow };

/** A list of rows or offsets as one axis. */
export const listView = (list: Int32Array): View => dense(list, 'int32', [list.length]);

/** Another layout over the same storage. */
export function relaid<Base>(
  view: View<Base>,
  shape: readonly number[],
  strides: readonly number[],
  offset = view.offset,
): View<Base> {
  return { base: view.base, dtype: view.dtype, shape, strides, offset, overflow: view.overflow };
}

/** Whether the elements lie one after another in row-major order. */
export function isDense({ shape, strides }: View<unknown>): boolean {
  for (let axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--]) {
    if (shape[axis] !== 1 && strides[axis] !== stride) return product(shape) === 0;
  }
  return true;
}

/** The lowest (`direction` -1) or highest (1) position of an element, in a view that has any. */
export function reach({ shape, strides, offset }: View<unknown>, direction: 1 | -1): number {
  for (let axis = 0; axis < shape.length; axis++) {
    if (strides[axis] * direction > 0) offset += (shape[axis] - 1) * strides[axis];
  }
  return offset;
}

/** The position in the storage of element `index`, in row-major order. */
export function nthPosition({ shape, strides, offset }: View<unknown>, index: number): number {
  for (let axis = shape.length - 1; axis >= 0; index = Math.floor(index / shape[axis--])) {
    offset += (index % shape[axis]) * strides[axis];
  }
  return offset;
}

/** How many elements the storage has now. Optimised code in Node 20 can miss a detachment in `length`, but not here. */
export function capacityOf({ base, dtype }: View): number {
  return Math.floor(base.byteLength / TRAITS[dtype].width);
}

export const lostBuffer = (fn: string, { shape }: View): TypeError =>
  new TypeError(`${fn}: the buffer of an array of shape ${describe(shape)} has been detached or shrunk`);

/** A buffer can be detached or shrunk after a view of it was made. */
export function checkIntact(fn: string, view: View): void {
  if (reach(view, 1) >= capacityOf(view) && product(view.shape) > 0) throw lostBuffer(fn, view);
}

/** Refuses a shape beyond the limits of a view. */
export function checkShape(fn: string, shape: readonly number[]): void {
  if (shape.length > MAX_RANK) {
    throw new RangeError(`${fn}: the result would have rank ${shape.length}, and the limit is ${MAX_RANK}`);
  }
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size *= shape[axis] || 1;
  if (size > Number.MAX_SAFE_INTEGER) {
    throw new RangeError(`${fn}: shape ${describe(shape)} is too large; the limit is 2^53 - 1 elements`);
  }
}

export function sameShape(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((length, axis) => length === b[axis]);
}

/** A copy of a per-axis list with one entry changed. */
export function replaced(list: readonly number[], axis: number, value: number): number[] {
  const copy = list.slice();
  copy[axis] = value;
  return copy;
}

/** `count` entries of one axis, from `start`. */
export function narrowed<Base>(view: View<Base>, start: number, count: number, axis = 0): View<Base> {
  return relaid(view, replaced(view.shape, axis, count), view.strides, view.offset + start * view.strides[axis]);
}

/** Axis i of the result is axis `axes[i]` of the view. */
export function permuted<Base>(view: View<Base>, axes: readonly number[]): View<Base> {
  return relaid(
    view,
    axes.map((axis) => view.shape[axis]),
    axes.map((axis) => view.strides[axis]),
  );
}

export function reversedAxes<Base>(view: View<Base>): View<Base> {
  return relaid(view, view.shape.slice().reverse(), view.strides.slice().reverse());
}

export function axisFirst<Base>(view: View<Base>, axis: number): View<Base> {
  return axis === 0 ? view : permuted(view, [axis, ...[...view.shape.keys()].filter((other) => other !== axis)]);
}

/** A dense view under another shape. */
export const inShape = <Base>(view: View<Base>, shape: readonly number[]): View<Base> =>
  relaid(view, shape, denseStrides(shape));

/** A dense view as one axis. */
export const flattened = <Base>(view: View<Base>): View<Base> => relaid(view, [product(view.shape)], [1]);

/** The typed array of exactly a dense view's elements. */
export function entriesOf(view: View): TypedArray {
  const parts = isComplex(view.dtype) ? 2 : 1;
  const length = product(view.shape) * parts;
  const start = length === 0 ? 0 : view.offset * parts;
  return length === view.base.length ? view.base : view.base.subarray(start, start + length);
}
