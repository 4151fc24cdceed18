import { describe } from '../check/describe.js';
import { orElse, readOptions } from '../check/options.js';
import { axisOf } from '../check/values.js';
import { isComplex, optionalDType, type DType } from '../layout/dtype.js';
import { narrowed, replaced, type View } from '../layout/view.js';
import { arraysOf } from './items.js';
import { appendInto } from './move.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from './ndarray.js';
import { RESULT_OPTIONS, resultFor, type ResultSettings } from './result.js';
import type { DTypeOf, ResultDType } from './types.js';

/** The options of `concatenate`. */
export interface ConcatenateOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** The axis to join along; 0 by default. */
  axis?: number;
}

const OPTIONS = [...RESULT_OPTIONS, 'axis'] as const;

/** Joins at least one array. `label(i)` is what an error calls part i. */
export function joined(
  fn: string,
  parts: readonly View[],
  axis: number,
  settings: ResultSettings,
  label: (i: number) => string,
): View {
  const first = parts[0];
  let natural = first.dtype;
  let length = 0;
  parts.forEach(({ shape, dtype }, i) => {
    if (shape.length !== first.shape.length || shape.some((n, a) => a !== axis && n !== first.shape[a])) {
      throw new RangeError(
        `${fn}: ${label(i)} has shape ${describe(shape)} and ${label(0)} has ${describe(first.shape)}; they may differ only on axis ${axis}`,
      );
    }
    if (dtype !== first.dtype && settings.dtype === undefined && settings.out === undefined) {
      throw new TypeError(
        `${fn}: ${label(i)} is ${dtype} and ${label(0)} is ${first.dtype}; give the dtype to convert them to`,
      );
    }
    if (isComplex(dtype)) natural = dtype;
    length += shape[axis];
  });
  const out = resultFor(fn, settings, natural, replaced(first.shape, axis, length), parts);
  let start = 0;
  for (const part of parts) {
    appendInto(fn, part, narrowed(out, start, part.shape[axis], axis));
    start += part.shape[axis];
  }
  return out;
}

/** The arrays joined along one axis, as in NumPy. Mixed dtypes are an error unless `dtype` is given. */
export function concatenate<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  arrays: Iterable<X>,
  options?: ConcatenateOptions<D, O>,
): NDArray<ResultDType<DTypeOf<X>, D, O>> {
  const fn = 'concatenate';
  const settings = readOptions(fn, options, OPTIONS);
  const dtype = optionalDType(fn, settings.dtype);
  const label = (i: number): string => `arrays[${i}]`;
  const parts = arraysOf(fn, 'arrays', arrays, dtype);
  if (parts.length === 0) throw new RangeError(`${fn}: arrays must hold at least one array, got []`);
  return wrap(joined(fn, parts, axisOf(fn, 'axis', orElse(settings.axis, 0), parts[0].shape.length), settings, label));
}
