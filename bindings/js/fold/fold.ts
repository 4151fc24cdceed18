import { unconverted } from '../array/conversion.js';
import { realView } from '../array/input.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { DTypeOf, FloatFor, ResultDType } from '../array/types.js';
import { describe } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { shapeOf, windowedAxes } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { floatFor, type DType } from '../layout/dtype.js';
import { emptyFor } from '../layout/scalar.js';
import { sameShape } from '../layout/view.js';
import { GEOMETRY_OPTIONS, placeAll, readSpecs, type Geometry } from '../window/geometry.js';
import { windowsShape } from '../window/windows.js';
import { BLEND_OPTIONS, blendWeights, coreBlend, readBlend, type BlendOptions } from './blend.js';

/** The options of `fold`: the geometry that the windows were cut with, and how they combine. */
export interface FoldOptions<D extends DType = DType, O extends Out = Out>
  extends Geometry, BlendOptions, ResultOptions<D, O> {}

const OPTIONS = [...GEOMETRY_OPTIONS, ...BLEND_OPTIONS, ...RESULT_OPTIONS] as const;

/**
 * Puts windows back into an array of `shape`: overlap-add, or col2im. Cells outside are dropped under the constant
 * boundary, and land where they were read from under the others.
 * @example fold(windows(x, 4, { step: 2 }), x.shape, { step: 2, reduce: 'mean' }) // x again
 */
export function fold<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  w: X,
  shape: number | readonly number[],
  options?: FoldOptions<D, O>,
): NDArray<ResultDType<FloatFor<DTypeOf<X>>, D, O>> {
  const fn = 'fold';
  const settings = readOptions(fn, options, OPTIONS);
  const view = realView(fn, 'w', w, unconverted(settings.dtype));
  const lengths = shapeOf(fn, 'shape', shape);
  const added = view.shape.length - lengths.length;
  const misfit = (expected: string): RangeError =>
    new RangeError(
      `${fn}: w has shape ${describe(view.shape)}, but the windows of shape ${describe(lengths)} ${expected}`,
    );
  if (added < 1 || added > lengths.length) throw misfit('have one more axis for each windowed one');
  const axes = windowedAxes(fn, settings.axis, added, lengths.length);
  if (axes.length !== added) throw misfit(`on ${axes.length} axes have rank ${lengths.length + axes.length}`);

  const firstCellAxis = Math.max(...axes) + 1;
  const sizes = view.shape.slice(firstCellAxis, firstCellAxis + added);
  if (sizes.includes(0)) throw misfit('have a size of at least 1');
  const placed = placeAll(fn, lengths, axes, readSpecs(fn, settings, sizes));
  const expected = windowsShape(axes, placed);
  if (!sameShape(view.shape, expected))
    throw misfit(`with this step, dilation and pad have shape ${describe(expected)}`);

  const blend = readBlend(fn, settings, 'sum', axes);
  const weights = blendWeights(fn, blend, axes, sizes, lengths.length);
  const out = resultFor(fn, settings, floatFor(view.dtype), lengths, [view, weights]);
  const empty = emptyFor(fn, blend.empty, out.dtype);
  const foldAxes = placed.map((windows, axis) => ({
    windows,
    windowAxis: axis < firstCellAxis ? axis : axis + added,
    cellAxis: axes.includes(axis) ? firstCellAxis + axes.indexOf(axis) : -1,
  }));
  kernels.fold(fn, view, foldAxes, coreBlend(blend, weights, empty), out);
  return wrap(out);
}
