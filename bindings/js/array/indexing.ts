// Views of views: slices, picks, transposes and reshapes.
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { axesOf, checkAttached, indexIn, integer, isList } from '../check/values.js';
import {
  checkShape,
  dense,
  isDense,
  permuted,
  product,
  relaid,
  replaced,
  reversedAxes,
  type View,
} from '../layout/view.js';
import { wrongSize, shapeFor } from './given-layout.js';
import { denseAs } from './move.js';

/** `[start, stop, step]` with Python's meaning, each part optional or `null`; or `null` for the whole axis. */
export type SliceRange = readonly (number | null | undefined)[] | null;

export function slicedAxis(fn: string, name: string, view: View, axis: number, range: unknown): View {
  if (range === null || range === undefined) return view;
  if (!isList(range)) {
    const hint = typeof range === 'number' ? ' (write slice([start, stop]) for a range, or pick(i) for one index)' : '';
    throw wrongKind(fn, name, `null or [start, stop, step]${hint}`, range);
  }
  checkAttached(fn, name, range);
  if (range.length > 3) throw wrongValue(fn, name, '[start, stop, step]', range);
  const part = (index: number, partName: string): number | undefined =>
    range[index] === null || range[index] === undefined
      ? undefined
      : integer(fn, `${name}'s ${partName}`, range[index]);
  const step = part(2, 'step') ?? 1;
  if (step === 0) throw wrongValue(fn, `${name}'s step`, 'an integer other than 0', step);

  const length = view.shape[axis];
  const [lowest, highest] = step > 0 ? [0, length] : [-1, length - 1];
  const bound = (value: number | undefined, fallback: number): number =>
    value === undefined ? fallback : Math.min(Math.max(value < 0 ? value + length : value, lowest), highest);
  const start = bound(part(0, 'start'), step > 0 ? lowest : highest);
  const stop = bound(part(1, 'stop'), step > 0 ? highest : lowest);
  const count = Math.max(Math.ceil((stop - start) / step), 0);
  const stride = view.strides[axis];
  const strides = replaced(view.strides, axis, count > 1 ? stride * step + 0 : stride);
  return relaid(view, replaced(view.shape, axis, count), strides, view.offset + (count > 0 ? start * stride : 0));
}

function checkAtMostRank(fn: string, what: string, given: readonly unknown[], view: View): void {
  if (given.length <= view.shape.length) return;
  throw new RangeError(`${fn}: got ${given.length} ${what} for an array of shape ${describe(view.shape)}`);
}

export function sliced(view: View, ranges: readonly unknown[]): View {
  const bare = ranges.findIndex((range) => typeof range === 'number');
  if (bare === -1) checkAtMostRank('slice', 'ranges', ranges, view);
  else slicedAxis('slice', `range ${bare}`, view, 0, ranges[bare]);
  return ranges.reduce<View>((part, range, axis) => slicedAxis('slice', `range ${axis}`, part, axis, range), view);
}

export function picked(fn: string, view: View, index: readonly unknown[]): View {
  checkAtMostRank(fn, 'indices', index, view);
  const shape: number[] = [];
  const strides: number[] = [];
  let { offset } = view;
  for (let axis = 0; axis < view.shape.length; axis++) {
    if (axis < index.length && index[axis] !== null) {
      offset += indexIn(fn, `the index on axis ${axis}`, index[axis], view.shape[axis]) * view.strides[axis];
    } else {
      shape.push(view.shape[axis]);
      strides.push(view.strides[axis]);
    }
  }
  return relaid(view, shape, strides, offset);
}

export function transposed(view: View, axes: unknown): View {
  if (axes === undefined) return reversedAxes(view);
  const rank = view.shape.length;
  if (!isList(axes)) throw wrongKind('transpose', 'axes', 'a list', axes);
  if (axes.length !== rank) throw wrongValue('transpose', 'axes', `a list of all ${rank} axes`, axes);
  return permuted(view, axesOf('transpose', 'axes', axes, rank));
}

/** The strides that give the same row-major order under another shape, if any do. The view is not empty. */
function stridesFor(view: View, shape: readonly number[]): number[] | undefined {
  const strides = shape.slice();
  // Working backwards, old axes are joined into an evenly spaced run until it divides into the next new axis.
  let old = view.shape.length - 1;
  let run = 1;
  let stride = 1;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    for (; run % shape[axis] !== 0; run *= view.shape[old--]) {
      if (view.shape[old] === 1) continue;
      if (run === 1) stride = view.strides[old];
      else if (view.strides[old] !== stride * run) return undefined;
    }
    strides[axis] = stride;
    stride *= shape[axis];
    run /= shape[axis];
  }
  return strides;
}

export function reshaped(fn: string, view: View, given: unknown): View {
  const size = product(view.shape);
  const shape = shapeFor(fn, 'shape', given, size);
  if (product(shape) !== size) throw wrongSize(fn, 'shape', shape, size);
  checkShape(fn, shape);
  const strides = isDense(view) ? undefined : stridesFor(view, shape);
  if (strides !== undefined) return relaid(view, shape, strides);
  const flat = denseAs(fn, view);
  return dense(flat.base, flat.dtype, shape, flat.offset);
}

/** The view repeated to fill `shape`, by NumPy's rule. */
export function broadcast(fn: string, name: string, view: View, shape: readonly number[]): View {
  const added = shape.length - view.shape.length;
  if (added < 0 || view.shape.some((length, axis) => length !== 1 && length !== shape[added + axis])) {
    throw new RangeError(
      `${fn}: ${name} of shape ${describe(view.shape)} does not broadcast to shape ${describe(shape)}`,
    );
  }
  const strides = shape.map((_, axis) =>
    axis < added || view.shape[axis - added] === 1 ? 0 : view.strides[axis - added],
  );
  return relaid(view, shape, strides);
}
