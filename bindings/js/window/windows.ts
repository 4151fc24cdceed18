import { allocateUnset } from '../array/allocate.js';
import type { DType } from '../array/dtype.js';
import { toView } from '../array/input.js';
import { wrap, type Stack } from '../array/ndarray.js';
import type { ArrayInput, DTypeOf, PerAxis } from '../array/types.js';
import { checkShape, relaid, type View } from '../array/view.js';
import { readOptions } from '../check/options.js';
import { extractInto, readOutside, type Outside } from './boundary.js';
import {
  coveredLength,
  GEOMETRY_OPTIONS,
  placeAll,
  readSize,
  readSpecs,
  type AxisWindows,
  type Geometry,
} from './geometry.js';

/** The shape of the windows: each axis's count, with a window's own axes after the highest-numbered windowed axis. */
export function windowsShape(axes: readonly number[], placed: readonly AxisWindows[]): number[] {
  const shape = placed.map(({ count }) => count);
  shape.splice(Math.max(...axes) + 1, 0, ...axes.map((axis) => placed[axis].size));
  return shape;
}

/** The windows of an array whose first cell is that of the first window. */
export function windowView(x: View, axes: readonly number[], placed: readonly AxisWindows[]): View {
  // A distance that is never stepped may be huge, and is left out.
  const strides = placed.map(({ count, step }, axis) => x.strides[axis] * (count > 1 ? step : 1));
  const cellStrides = axes.map((axis) => x.strides[axis] * (placed[axis].count > 0 ? placed[axis].dilation : 1));
  strides.splice(Math.max(...axes) + 1, 0, ...cellStrides);
  return relaid(x, windowsShape(axes, placed), strides);
}

/** A new array of the cells that the windows cover, inside x or not. */
export function paddedFor(fn: string, x: View, placed: readonly AxisWindows[], outside: Outside, dtype: DType): View {
  const origin = placed.map(({ before }) => -before);
  return extractInto(fn, x, origin, outside, allocateUnset(fn, dtype, placed.map(coveredLength)));
}

/**
 * The windows of x as a view, in O(1); with any `pad` but `'none'`, a view of one padded copy. Each windowed axis
 * becomes the window count, and a window's own axes follow the last of them: `[T, F]` gives `[n, size, F]`.
 * @example windows([1, 2, 3, 4], 3).toArray() // [[1, 2, 3], [2, 3, 4]]
 */
export function windows<X extends ArrayInput>(x: X, size: PerAxis, options?: Geometry): Stack<DTypeOf<X>> {
  const fn = 'windows';
  const settings = readOptions(fn, options, GEOMETRY_OPTIONS);
  const view = toView(fn, 'x', x);
  const { axes, sizes } = readSize(fn, size, settings.axis, view.shape.length);
  const specs = readSpecs(fn, settings, sizes);
  const outside = readOutside(fn, settings, view.dtype);
  const placed = placeAll(fn, view.shape, axes, specs);
  checkShape(fn, windowsShape(axes, placed));
  return wrap(
    windowView(specs[0].pad === 'none' ? view : paddedFor(fn, view, placed, outside, view.dtype), axes, placed),
  );
}
