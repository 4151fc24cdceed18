// poornn's small helpers for slicing and joining.
import { joined } from '../array/concatenate.js';
import { slicedAxis, type SliceRange } from '../array/indexing.js';
import { checkRows, toView } from '../array/input.js';
import { arraysOf, itemsOf } from '../array/items.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { wrongKind, wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { axisOf } from '../check/values.js';
import type { DType } from '../layout/dtype.js';

/**
 * The view that `slice` gives with `range` on one axis.
 * @example takeSlice(x, [1, null, 2], -1) // x[..., 1::2]
 */
export function takeSlice<X extends ArrayInput>(x: X, range: SliceRange, axis: number): NDArray<DTypeOf<X>> {
  const fn = 'takeSlice';
  const view = toView(fn, 'x', x);
  return wrap(slicedAxis(fn, 'range', view, axisOf(fn, 'axis', axis, view.shape.length), range));
}

/** The product of the values; 1 for none. */
export function tupleProd(values: Iterable<number>): number {
  const factors = itemsOf('tupleProd', 'values', values, 'a list of numbers', (value, i) => {
    if (typeof value !== 'number') throw wrongKind('tupleProd', `values[${i}]`, 'a number', value);
    return value;
  });
  return factors.reduce((product, factor) => product * factor, 1);
}

/** The arrays whose mask is true, joined on axis 0; with none, shape `[0]` and the first array's dtype. */
export function maskedConcatenate<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  arrays: Iterable<X>,
  mask: Iterable<boolean | number>,
  options?: ResultOptions<D, O>,
): NDArray<ResultDType<DTypeOf<X>, D, O>> {
  const fn = 'maskedConcatenate';
  const settings = readOptions(fn, options, RESULT_OPTIONS);
  const views = arraysOf(fn, 'arrays', arrays);
  const flags = itemsOf(fn, 'mask', mask, 'a list of booleans', (value, i) => {
    if (typeof value !== 'boolean' && value !== 0 && value !== 1)
      throw (typeof value === 'number' ? wrongValue : wrongKind)(fn, `mask[${i}]`, 'true, false, 1 or 0', value);
    return Boolean(value);
  });
  if (flags.length !== views.length)
    throw new RangeError(`${fn}: mask must have an entry for each of the ${views.length} arrays, got ${flags.length}`);
  const chosen = [...views.keys()].filter((i) => flags[i]);
  if (chosen.length === 0) return wrap(resultFor(fn, settings, views[0]?.dtype ?? 'float64', [0], []));
  const label = (k: number): string => `arrays[${chosen[k]}]`;
  checkRows(fn, label(0), views[chosen[0]]);
  return wrap(
    joined(
      fn,
      chosen.map((i) => views[i]),
      0,
      settings,
      label,
    ),
  );
}
