import { readConversion } from '../array/conversion.js';
import { firstCutAxis } from '../array/described.js';
import { toView } from '../array/input.js';
import { wrapStack, type ArrayInput, type Out, type ResultOptions, type Stack } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { DTypeOf, PerAxis, ResultDType } from '../array/types.js';
import { describe } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { flag } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { relaid, replaced, type Readable, type View } from '../layout/view.js';
import { BOUNDARY_OPTIONS, readOutside, type BoundaryOptions } from './boundary.js';
import { readSize } from './geometry.js';
import { checkColumns, coordinateMessages, placementOf, readAnchor, readCoords, type Anchor } from './placement.js';

/** The options of `patches`. */
export interface PatchesOptions<D extends DType = DType, O extends Out = Out>
  extends BoundaryOptions, ResultOptions<D, O> {
  /** The axes that the columns of `coords` stand for; by default the first k, or 1 to k when paired or for geotiff's bands. */
  axis?: PerAxis;
  /** `'center'` by default. */
  anchor?: Anchor;
  /** Row i of `coords` cuts from `x.at(i)`. */
  paired?: boolean;
}

const OPTIONS = ['axis', 'anchor', 'paired', ...BOUNDARY_OPTIONS, ...RESULT_OPTIONS] as const;

/** Fills the row-major `out` with `length` rows of x from each of the 1-D `starts`. */
export function takeRows(fn: string, x: Readable, starts: View, length: number, out: View): View {
  const coords = relaid(starts, [starts.shape[0], 1], [starts.strides[0], 0]);
  const placement = placementOf(coords, [0], 'corner', replaced(x.shape, 0, length));
  kernels.patches(fn, x, placement, readOutside(fn, {}, out.dtype), out, coordinateMessages(coords));
  return out;
}

/**
 * One patch for each row of `coords` (`[n, k]`, or `[n]` for one axis), inside the array or not. The result has shape
 * `[n, ...x.shape]`, with the windowed axes replaced by `size`.
 * @example patches(imageData, [[3, 4], [8, 9]], 3, { boundary: 'reflect' }) // shape [2, 3, 3, 4]
 */
export function patches<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  x: X,
  coords: ArrayInput,
  size: PerAxis,
  options?: PatchesOptions<D, O>,
): Stack<ResultDType<DTypeOf<X>, D, O>> {
  const fn = 'patches';
  const settings = readOptions(fn, options, OPTIONS);
  const view = toView(fn, 'x', x, readConversion(fn, settings));
  const paired = flag(fn, 'paired', settings.paired);
  const points = readCoords(fn, coords, size, settings.axis);
  const [count, columns] = points.shape;
  const { axes, sizes } = readSize(
    fn,
    size,
    settings.axis,
    view.shape.length,
    paired ? 1 : firstCutAxis(x, view, columns),
    columns,
  );
  checkColumns(fn, points, axes);
  const extent = view.shape.slice();
  axes.forEach((axis, k) => (extent[axis] = sizes[k]));
  if (paired) {
    if (axes.includes(0))
      throw new RangeError(
        `${fn}: with paired, axis 0 pairs x with coords and cannot be in axis, got ${describe(axes)}`,
      );
    if (count !== view.shape[0])
      throw new RangeError(`${fn}: with paired, coords must have a row for each of x's ${view.shape[0]}, got ${count}`);
    extent[0] = 1;
  }
  const placement = placementOf(points, axes, readAnchor(fn, settings.anchor), extent, paired);
  const out = resultFor(fn, settings, view.dtype, [count, ...extent.slice(paired ? 1 : 0)], [view, points]);
  kernels.patches(fn, view, placement, readOutside(fn, settings, out.dtype, axes), out, coordinateMessages(points));
  return wrapStack(out);
}
