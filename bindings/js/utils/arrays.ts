// poornn's small helpers for slicing and joining.
import { forEachArray, Joiner } from '../array/concatenate.js';
import { slicedAxis, type SliceRange } from '../array/indexing.js';
import { checkRows, toView } from '../array/input.js';
import { itemsOf } from '../array/items.js';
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
  const flags = itemsOf(fn, 'mask', mask, 'a list of booleans', (value, i) => {
    if (typeof value !== 'boolean' && value !== 0 && value !== 1)
      throw (typeof value === 'number' ? wrongValue : wrongKind)(fn, `mask[${i}]`, 'true, false, 1 or 0', value);
    return Boolean(value);
  });
  const joiner = new Joiner(fn, settings);
  let count = 0;
  let firstDType: DType | undefined;
  forEachArray(fn, arrays, settings, (part, index, mayChange) => {
    count++;
    firstDType ??= part.dtype;
    if (!flags[index]) return;
    checkRows(fn, `arrays[${index}]`, part);
    joiner.add(part, index, mayChange);
  });
  if (flags.length !== count)
    throw new RangeError(`${fn}: mask must have an entry for each of the ${count} arrays, got ${flags.length}`);
  return wrap(joiner.finish() ?? resultFor(fn, settings, firstDType ?? 'float64', [0], []));
}
