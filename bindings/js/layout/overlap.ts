// Whether views share memory.
import { TRAITS } from './dtype.js';
import { product, reach, type Readable, type View } from './view.js';

/** Whether the stretches of memory from each one's lowest to its highest element meet. */
export function overlaps(a: View, b: Readable): boolean {
  if (!ArrayBuffer.isView(b.base) || a.base.buffer !== b.base.buffer) return false;
  if (product(a.shape) === 0 || product(b.shape) === 0) return false;
  const firstByte = (view: View): number => view.base.byteOffset + reach(view, -1) * TRAITS[view.dtype].width;
  const endByte = (view: View): number => view.base.byteOffset + (reach(view, 1) + 1) * TRAITS[view.dtype].width;
  return firstByte(a) < endByte(b as View) && firstByte(b as View) < endByte(a);
}

interface Axis {
  readonly length: number;
  readonly stride: number;
}

/** How many positions lie from the lowest that these axes reach to the highest. */
const spanOf = (axes: readonly Axis[]): number =>
  axes.reduce((span, axis) => span + (axis.length - 1) * axis.stride, 1);

/** Whether two indices of a view that is not empty name one element. */
export function overlapsItself({ shape, strides }: View): boolean {
  const axes = shape
    .map((length, axis) => ({ length, stride: Math.abs(strides[axis]) }))
    .filter(({ length }) => length > 1);
  axes.sort((a, b) => b.stride - a.stride);
  // An axis that steps over all the finer ones adds no overlap. In slices and transposes every axis does.
  while (axes.length > 0 && axes[0].stride >= spanOf(axes.slice(1))) axes.shift();
  const span = spanOf(axes);
  if (product(axes.map(({ length }) => length)) > span) return true;

  // What is left interleaves, and may or may not collide: each position is marked with a bit.
  const marks = new Uint8Array(Math.ceil(span / 8));
  const collides = (axis: number, position: number): boolean => {
    if (axis === axes.length) {
      const byte = Math.floor(position / 8);
      return marks[byte] === (marks[byte] |= 1 << (position % 8));
    }
    for (let i = 0; i < axes[axis].length; i++) if (collides(axis + 1, position + i * axes[axis].stride)) return true;
    return false;
  };
  return collides(0, 0);
}
