// The twins' own arrays. A tensor is `{dtype, shape, values}`, with a plain list of elements in row-major order.
import { convert, isComplex } from './dtypes.js';

const { abs } = Math;
const { is } = Object;

export const product = (shape) => shape.reduce((size, length) => size * length, 1);
export const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** Calls `visit(index, position)` for each element, in row-major order. The index list is reused. */
export function forEachIndex(shape, visit) {
  const index = shape.map(() => 0);
  for (let position = 0, size = product(shape); position < size; position++) {
    visit(index, position);
    for (let axis = shape.length - 1; axis >= 0 && ++index[axis] === shape[axis]; axis--) index[axis] = 0;
  }
}

/** The row-major position of an index. */
export const positionOf = (shape, index) => index.reduce((position, i, axis) => position * shape[axis] + i, 0);
export const valueAt = ({ shape, values }, index) => values[positionOf(shape, index)];

/** The tensor of `element(index, position)`. */
export function tensor(dtype, shape, element) {
  const values = [];
  forEachIndex(shape, (index, position) => values.push(element(index, position)));
  return { dtype, shape, values };
}

export function converted(x, dtype = x.dtype) {
  return dtype === x.dtype ? x : { dtype, shape: x.shape, values: x.values.map((value) => convert(value, dtype)) };
}

/** Where an element lies in the storage of a strided array. */
export const addressOf = (strides, offset, index) => index.reduce((at, i, axis) => at + i * strides[axis], offset);

/** Reads an NDArray straight from its storage, without its methods or the core. */
export function toTensor({ dtype, shape, base, strides, offset }) {
  const read = isComplex(dtype) ? (at) => ({ re: base[2 * at], im: base[2 * at + 1] }) : (at) => base[at];
  return tensor(dtype, shape, (index) => read(addressOf(strides, offset, index)));
}

/** Nested plain arrays; for rank 0, the element. */
export function nested({ shape, values }) {
  let next = 0;
  const build = (axis) => (axis === shape.length ? values[next++] : upTo(shape[axis]).map(() => build(axis + 1)));
  return build(0);
}

function agree(got, want, tolerance) {
  if (typeof want === 'object') return agree(got.re, want.re, tolerance) && agree(got.im, want.im, tolerance);
  if (is(got, want)) return true;
  return tolerance !== undefined && abs(want) < 1 / 0 && abs(got - want) <= tolerance * (1 + abs(want));
}

/** Expects an NDArray to equal a tensor: exactly (NaN and -0 too), or within `tolerance · (1 + |value|)`. */
export function expectTensor(actual, expected, tolerance) {
  expect([actual.dtype, actual.shape]).toEqual([expected.dtype, expected.shape]);
  const { values } = toTensor(actual);
  const position = expected.values.findIndex((want, i) => !agree(values[i], want, tolerance));
  if (position !== -1)
    expect({ position, value: values[position] }).toEqual({ position, value: expected.values[position] });
}
