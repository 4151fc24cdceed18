// Single elements, as JavaScript values.
import { describe } from '../check/describe.js';
import { indexIn } from '../check/values.js';
import { isBig, isComplex, isInteger, type DType, type ElementOf } from '../layout/dtype.js';
import { clamped, scalarInput } from '../layout/scalar.js';
import { checkIntact, dense, nthPosition, relaid, type View } from '../layout/view.js';
import { copyInto } from './move.js';
import { checkPlainSize } from './nested.js';

export type Element = ElementOf<DType>;

/** The position in the storage of the element with this index. */
export function positionOf(fn: string, view: View, index: readonly unknown[], count = index.length): number {
  const { shape, strides } = view;
  if (count !== shape.length) {
    throw new RangeError(
      `${fn}: an array of shape ${describe(shape)} takes ${shape.length} indices, got ${Math.max(count, 0)}`,
    );
  }
  checkIntact(fn, view);
  let position = view.offset;
  for (let axis = 0; axis < count; axis++) position += indexIn(fn, 'index', index[axis], shape[axis]) * strides[axis];
  return position;
}

export function elementAt({ base, dtype }: View, position: number): Element {
  return isComplex(dtype) ? { re: base[2 * position] as number, im: base[2 * position + 1] as number } : base[position];
}

/** Element `index` of a view in row-major order. */
export function nthElement(view: View, index: number): Element {
  return elementAt(view, nthPosition(view, index));
}

export function setElement(view: View, position: number, given: unknown): void {
  const { base, dtype } = view;
  const value = scalarInput('set', 'value', given, isComplex(dtype));
  if (typeof value === 'object' || isComplex(dtype)) {
    base[2 * position] = typeof value === 'object' ? value.re : Number(value);
    base[2 * position + 1] = typeof value === 'object' ? value.im : 0;
  } else if (!isInteger(dtype)) {
    base[position] = Number(value);
  } else if (typeof value === 'bigint' || Number.isInteger(value)) {
    const whole = clamped(BigInt(value), dtype);
    base[position] = isBig(dtype) ? whole : Number(whole);
  } else {
    copyInto('set', dense(Float64Array.of(value), 'float64', []), relaid(view, [], [], position));
  }
}

/** Nested plain arrays of `leaf(position)`; for rank 0, that value itself. */
export function toNested(
  fn: string,
  view: View,
  leaf = (position: number): unknown => elementAt(view, position),
): unknown {
  const { shape, strides } = view;
  checkIntact(fn, view);
  checkPlainSize(fn, shape);
  const build = (axis: number, position: number): unknown => {
    if (axis === shape.length) return leaf(position);
    // A list that grows keeps room to spare, which is most of a short one; a very long one made at once is slow.
    const list = new Array<unknown>(Math.min(shape[axis], 2 ** 20));
    for (let i = 0; i < shape[axis]; i++) list[i] = build(axis + 1, position + i * strides[axis]);
    return list;
  };
  return build(0, view.offset);
}
