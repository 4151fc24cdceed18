// Shapes, strides and offsets that users give.
import { describe, wrongValue } from '../check/describe.js';
import { checkAttached, integer, listOf, nonNegative, shapeOf } from '../check/values.js';
import { TRAITS, type DType, type TypedArray } from '../layout/dtype.js';
import { checkShape, dense, denseStrides, product, reach, relaid, type View } from '../layout/view.js';

/** A typed array of this dtype, as one axis. */
export function overStorage(fn: string, name: string, storage: unknown, dtype: DType): View {
  const base = storage as TypedArray;
  if (base.byteLength === 0) checkAttached(fn, name, base);
  return { base, dtype, shape: [base.length], strides: [1], offset: 0, overflow: 'error' };
}

/** A typed array's bytes as one axis of another dtype, which is real. */
export function reinterpreted(fn: string, name: string, bytes: TypedArray, dtype: DType): View {
  checkAttached(fn, name, bytes);
  const { Storage, width } = TRAITS[dtype];
  if (bytes.byteOffset % width !== 0 || bytes.byteLength % width !== 0) {
    throw new RangeError(
      `${fn}: ${name} holds ${dtype}, so its byteOffset and byteLength must be multiples of ${width}`,
    );
  }
  const length = bytes.byteLength / width;
  return dense(new Storage(bytes.buffer, bytes.byteOffset, length), dtype, [length]);
}

/** A shape for `size` elements, in which one -1 stands for whatever length that takes. */
export function shapeFor(fn: string, name: string, value: unknown, size: number): number[] {
  const shape = shapeOf(fn, name, value, (_, entry, length) => (length === -1 ? -1 : nonNegative(fn, entry, length)));
  const open = shape.indexOf(-1);
  if (open === -1) return shape;
  if (shape.lastIndexOf(-1) !== open) throw wrongValue(fn, name, 'a list with at most one -1', value);
  const rest = -product(shape);
  if (rest === 0 || size % rest !== 0) throw wrongSize(fn, name, shape, size);
  shape[open] = size / rest;
  return shape;
}

export function wrongSize(fn: string, name: string, shape: readonly number[], size: number): RangeError {
  return new RangeError(`${fn}: ${name} ${describe(shape)} does not fit the ${size} elements that there are`);
}

export interface GivenLayout {
  readonly shape?: unknown;
  readonly strides?: unknown;
  readonly offset?: unknown;
}

/** Lays a shape over a dense 1-D view. Without strides or an offset it must take every element. */
export function laidOver<Base>(fn: string, flat: View<Base>, given: GivenLayout, shapeName = 'shape'): View<Base> {
  const size = flat.shape[0];
  const offset = given.offset === undefined ? 0 : integer(fn, 'offset', given.offset);
  if (offset < 0) throw wrongValue(fn, 'offset', 'a non-negative integer', offset);
  const shape = shapeFor(fn, shapeName, given.shape === undefined ? -1 : given.shape, Math.max(size - offset, 0));
  checkShape(fn, shape);
  const strides = given.strides === undefined ? denseStrides(shape) : listOf(fn, 'strides', given.strides, integer);
  if (strides.length !== shape.length) {
    throw wrongValue(fn, 'strides', `a list of ${shape.length}, one for each axis of ${describe(shape)}`, strides);
  }
  const count = product(shape);
  if (given.strides === undefined && given.offset === undefined && count !== size)
    throw wrongSize(fn, shapeName, shape, size);

  const view = relaid(flat, shape, strides, offset);
  const outside = reach(view, -1) < 0 ? reach(view, -1) : count > 0 ? reach(view, 1) : offset - 1;
  if (count > 0 ? outside < 0 || outside >= size : given.strides === undefined && offset > size) {
    throw new RangeError(
      `${fn}: ${shapeName} ${describe(shape)} with strides ${describe(strides)} and offset ${offset} ` +
        `reaches element ${outside}, but there are ${size}`,
    );
  }
  // A stride that is never stepped may be any number, and must not overflow in later arithmetic.
  const tamed = strides.map((stride, axis) =>
    (count === 0 || shape[axis] === 1) && Math.abs(stride) > size ? 0 : stride,
  );
  return relaid(flat, shape, tamed, flat.offset + (count === 0 ? 0 : offset));
}
