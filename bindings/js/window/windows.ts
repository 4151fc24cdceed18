import type { Overflow } from '../array/conversion.js';
import { toView } from '../array/input.js';
import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import type { WindowAxesOf } from '../array/rank.js';
import type { DTypeOf, PerAxis } from '../array/types.js';
import { readOptions } from '../check/options.js';
import type { AxisWindows, Outside } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { checkShape, relaid, withOverflow, type View } from '../layout/view.js';
import { extractInto, readOutside } from './boundary.js';
import { coveredLength, GEOMETRY_OPTIONS, placeAll, readSizeOver, readSpecs, type Geometry } from './geometry.js';

/** A list over the windows' axes: those of the array, with a window's own after the highest-numbered windowed one. */
function overWindowAxes(
  axes: readonly number[],
  rank: number,
  ofAxis: (axis: number) => number,
  ofCells: (axis: number) => number,
): number[] {
  const list: number[] = [];
  for (let axis = 0, passed = 0; axis < rank; axis++) {
    list.push(ofAxis(axis));
    if (axes.includes(axis) && ++passed === axes.length) for (const windowed of axes) list.push(ofCells(windowed));
  }
  return list;
}

export function windowsShape(axes: readonly number[], placed: readonly AxisWindows[]): number[] {
  return overWindowAxes(
    axes,
    placed.length,
    (axis) => placed[axis].count,
    (axis) => placed[axis].size,
  );
}

/** The windows of an array whose first cell is that of the first window. */
export function windowView(x: View, axes: readonly number[], placed: readonly AxisWindows[]): View {
  // A distance that is never stepped may be huge, and is left out.
  const strides = overWindowAxes(
    axes,
    placed.length,
    (axis) => x.strides[axis] * (placed[axis].count > 1 ? placed[axis].step : 1),
    (axis) => x.strides[axis] * (placed[axis].count > 0 ? placed[axis].dilation : 1),
  );
  return relaid(x, windowsShape(axes, placed), strides);
}

/** A new array of the cells that the windows cover, inside x or not. */
export function paddedFor(
  fn: string,
  x: View,
  placed: readonly AxisWindows[],
  outside: Outside,
  dtype = x.dtype,
  overflow: Overflow = 'error',
): View {
  const origin = placed.map(({ before }) => -before);
  return extractInto(
    fn,
    x,
    origin,
    outside,
    withOverflow(allocateUnset(fn, dtype, placed.map(coveredLength)), overflow),
  );
}

/**
 * The windows of x as a view, in O(1); with any `pad` but `'none'`, a view of one padded copy. Each windowed axis
 * becomes the window count, and a window's own axes follow the last of them: `[T, F]` gives `[n, size, F]`.
 * For strings, objects and other items that are no numbers, use `slide`.
 * @example windows([1, 2, 3, 4], 3).toArray() // [[1, 2, 3], [2, 3, 4]]
 */
export function windows<X extends ArrayInput>(
  x: X,
  size: PerAxis,
  options?: Geometry,
): Stack<DTypeOf<X>, WindowAxesOf<X>> {
  const fn = 'windows';
  const settings = readOptions(fn, options, GEOMETRY_OPTIONS);
  const view = toView(fn, 'x', x);
  const { axes, sizes } = readSizeOver(fn, size, settings.axis, x, view);
  const specs = readSpecs(fn, settings, sizes);
  const outside = readOutside(fn, settings, view.dtype, axes);
  const placed = placeAll(fn, view.shape, axes, specs);
  checkShape(fn, windowsShape(axes, placed));
  return wrapStack(windowView(specs[0].pad === 'none' ? view : paddedFor(fn, view, placed, outside), axes, placed));
}
