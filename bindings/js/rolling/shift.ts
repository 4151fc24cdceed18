// Each row against the one n rows before it.
import { unconverted } from '../array/conversion.js';
import { groupRows } from '../array/groups.js';
import { realView } from '../array/input.js';
import type { Groups } from '../array/labels.js';
import { wrap, type ArrayInput, type NDArray, type Out } from '../array/ndarray.js';
import type { AxesOf } from '../array/rank.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { DTypeOf, FloatFor, ResultDType } from '../array/types.js';
import { orElse, readOptions, type Options } from '../check/options.js';
import { axisOf, flag, integer } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { checkReal, floatFor, type DType } from '../layout/dtype.js';
import { emptyFor } from '../layout/scalar.js';
import { axisFirst, listView, type View } from '../layout/view.js';
import type { Lagged } from '../schema.generated.js';
import { readMissing } from './inputs.js';
import type { ReducerOptions } from './reducers.js';
import { inGroupOrder } from './regroup.js';

/** The options of `shift`. */
export interface ShiftOptions<D extends DType = DType, O extends Out = Out> extends ReducerOptions<D, O> {
  /** The axis along which rows follow each other; 0 by default. */
  axis?: number;
  /** A label for each row, in any order. Each group is its own series, and the results keep x's order. */
  groups?: Groups;
  /** A value of x that is missing, as NaN is. */
  missing?: number | bigint | null;
}

/** The options of `diff`. */
export interface DiffOptions<D extends DType = DType, O extends Out = Out> extends ShiftOptions<D, O> {
  /** Divides the difference by the earlier value. */
  relative?: boolean;
}

const SHIFT_OPTIONS = ['axis', 'groups', 'missing', ...RESULT_OPTIONS, 'empty'] as const;
const DIFF_OPTIONS = ['relative', ...SHIFT_OPTIONS] as const;

function lagged(
  fn: string,
  input: unknown,
  n: unknown,
  settings: Options<(typeof SHIFT_OPTIONS)[number]>,
  gives: Lagged,
): View {
  const x = realView(fn, 'x', input, unconverted(settings.dtype));
  const rows = integer(fn, 'n', orElse(n, 1));
  const axis = axisOf(fn, 'axis', orElse(settings.axis, 0), x.shape.length);
  const missing = readMissing(fn, settings.missing, x.dtype);
  const grouping = settings.groups === undefined ? undefined : groupRows(fn, settings.groups, x.shape[axis]);
  const out = resultFor(fn, settings, floatFor(x.dtype), x.shape, [x]);
  checkReal(fn, 'dtype', out.dtype);
  const empty = emptyFor(fn, settings.empty, out.dtype);
  const fill = (from: View, to: View, along = 0): void =>
    kernels.shiftRows(
      fn,
      from,
      grouping && listView(grouping.offsets),
      { gives, axis: along, rows, missing, empty },
      to,
    );
  if (grouping?.sorting === undefined) fill(x, out, axis);
  else inGroupOrder(fn, grouping, axisFirst(x, axis), axisFirst(out, axis), fill);
  return out;
}

/**
 * Gives each row the value n rows earlier, or later for a negative n, and NaN where there is none. n is 1 by default.
 * @example shift(closes, 1, { groups: tickers }) // the close before
 */
export function shift<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  x: X,
  n?: number,
  options?: ShiftOptions<D, O>,
): NDArray<ResultDType<FloatFor<DTypeOf<X>>, D, O>, AxesOf<X>> {
  return wrap(lagged('shift', x, n, readOptions('shift', options, SHIFT_OPTIONS), 'value'));
}

/**
 * Each row less the one n rows earlier, and NaN where there is none. n is 1 by default.
 * @example diff(closes, 1, { relative: true }) // returns
 */
export function diff<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  x: X,
  n?: number,
  options?: DiffOptions<D, O>,
): NDArray<ResultDType<FloatFor<DTypeOf<X>>, D, O>, AxesOf<X>> {
  const settings = readOptions('diff', options, DIFF_OPTIONS);
  return wrap(lagged('diff', x, n, settings, flag('diff', 'relative', settings.relative) ? 'relative' : 'difference'));
}
