// Padding and rolling: both read one box that reaches outside the array.
import { readConversion } from '../array/conversion.js';
import { toView } from '../array/input.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { DTypeOf, PerAxis, ResultDType } from '../array/types.js';
import { orElse, readOptions } from '../check/options.js';
import { axesOf, integer, perAxis } from '../check/values.js';
import type { DType } from '../layout/dtype.js';
import { BOUNDARY_OPTIONS, extractInto, readOutside, type BoundaryOptions } from './boundary.js';
import { readWidths, type PadWidths } from './geometry.js';

/** The options of `roll`. */
export interface RollOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** One axis or several. It is required above rank 1. */
  axis?: PerAxis;
}

/** The options of `pad`. */
export interface PadOptions<D extends DType = DType, O extends Out = Out> extends RollOptions<D, O>, BoundaryOptions {}

const ROLL_OPTIONS = ['axis', ...RESULT_OPTIONS] as const;
const PAD_OPTIONS = [...ROLL_OPTIONS, ...BOUNDARY_OPTIONS] as const;

function requiredAxes(fn: string, axis: unknown, rank: number): number[] {
  if (axis === undefined && rank > 1) throw new TypeError(`${fn}: axis is required for an array of rank ${rank}`);
  return axesOf(fn, 'axis', orElse(axis, 0), rank);
}

/**
 * A copy of x with cells added around it.
 * @example pad([1, 2, 3], { before: 2 }, { boundary: 'reflect' }) // [3, 2, 1, 2, 3]
 */
export function pad<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  x: X,
  widths: PadWidths,
  options?: PadOptions<D, O>,
): NDArray<ResultDType<DTypeOf<X>, D, O>> {
  const settings = readOptions('pad', options, PAD_OPTIONS);
  const view = toView('pad', 'x', x, readConversion('pad', settings));
  const axes = requiredAxes('pad', settings.axis, view.shape.length);
  const { before, after } = readWidths('pad', 'widths', widths, axes.length);
  const shape = view.shape.slice();
  const origin = shape.map(() => 0);
  axes.forEach((axis, k) => {
    shape[axis] += before[k] + after[k];
    origin[axis] = -before[k];
  });
  const out = resultFor('pad', settings, view.dtype, shape, [view]);
  return wrap(extractInto('pad', view, origin, readOutside('pad', settings, out.dtype, axes), out));
}

/**
 * A copy of x moved `shift` places along an axis, with what falls off one end coming back at the other.
 * @example roll([1, 2, 3], 1) // [3, 1, 2]
 */
export function roll<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  x: X,
  shift: PerAxis,
  options?: RollOptions<D, O>,
): NDArray<ResultDType<DTypeOf<X>, D, O>> {
  const settings = readOptions('roll', options, ROLL_OPTIONS);
  const view = toView('roll', 'x', x, readConversion('roll', settings));
  const axes = requiredAxes('roll', settings.axis, view.shape.length);
  const origin = view.shape.map(() => 0);
  perAxis('roll', 'shift', shift, axes.length, integer).forEach((places, k) => (origin[axes[k]] = -places));
  const out = resultFor('roll', settings, view.dtype, view.shape, [view]);
  return wrap(extractInto('roll', view, origin, readOutside('roll', { boundary: 'wrap' }, out.dtype), out));
}
