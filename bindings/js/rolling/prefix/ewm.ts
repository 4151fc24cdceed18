import type { Groups } from '../../array/labels.js';
import type { ArrayInput, Out } from '../../array/ndarray.js';
import type { RankOf } from '../../array/rank.js';
import type { DTypeOf } from '../../array/types.js';
import { readOptions } from '../../check/options.js';
import * as kernels from '../../core/kernels.generated.js';
import { allocateUnset } from '../../layout/allocate.js';
import type { DType } from '../../layout/dtype.js';
import type { View } from '../../layout/view.js';
import { checkNoNulls, lengthInTicks, readClock, type Times } from '../clock.js';
import { REDUCER_OPTIONS, type Reduced, type ReducerOptions } from '../reducers.js';
import { sortedRows } from '../regroup.js';
import { timeMessages } from '../timed.js';
import { DECAY_OPTIONS, readDecay, type DecayOptions } from './decay.js';
import { readSeries, reducersOver, type Series } from './series.js';

/** The options of `ewm`. */
export interface EwmOptions extends Omit<DecayOptions, 'halfLife'> {
  /** After how many rows a weight has halved, or with `times` after how long, in their unit. */
  halfLife?: number | bigint;
  /** A time for each row, ascending within each group, to decay by. It needs `halfLife` and the default `start`. */
  times?: Times;
  /** The axis along which weights decay; 0 by default. */
  axis?: number;
  /** A label for each row, in any order. Each group is its own series, and the results keep x's order. */
  groups?: Groups;
  /** A value of x and y that is missing, as NaN is. */
  missing?: number | bigint | null;
}

/** Statistics under exponential weights. A missing row repeats the result before it. */
export interface Ewm<X extends DType = DType> {
  /** The weighted mean. That of equal values is exactly their value. */
  mean<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The variance without bias, Σw(v − mean)² / (Σw − Σw² / Σw); NaN for one value. */
  var<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The root of the variance. */
  std<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The covariance with y, over the rows where neither is missing. y has x's shape, or is one series. */
  cov<D extends DType = never, O extends Out = never>(
    y: ArrayInput,
    options?: ReducerOptions<D, O>,
  ): Reduced<X, D, O, this>;
  /** The correlation with y; NaN while either is flat. */
  corr<D extends DType = never, O extends Out = never>(
    y: ArrayInput,
    options?: ReducerOptions<D, O>,
  ): Reduced<X, D, O, this>;
}

const OPTIONS = [...DECAY_OPTIONS, 'times', 'axis', 'groups', 'missing'] as const;

/** How the weights decay on the way to each of the rows sorted by group. */
function agingOf(fn: string, { grouping, offsets }: Series, times: View, halfLife: number): View {
  const sorting = grouping?.sorting;
  const sorted = sortedRows(fn, times, sorting);
  const aging = allocateUnset(fn, 'float64', times.shape);
  const messages = timeMessages(sorted, grouping?.offsets ?? new Int32Array(), (row) => sorting?.order[row] ?? row);
  kernels.ewmAging(fn, sorted, offsets, halfLife, aging, messages);
  return aging;
}

/**
 * Exponentially weighted statistics: every row so far counts, and older ones count less.
 * @example ewm(prices, { span: 12 }).mean()
 * @example ewm(readings, { halfLife: 60_000, times }).std()
 */
export function ewm<X extends ArrayInput>(x: X, options: EwmOptions): Ewm<DTypeOf<X>> & RankOf<X> {
  const fn = 'ewm';
  const settings = readOptions(fn, options, OPTIONS);
  const series = readSeries(fn, x, settings);
  const { alpha, seedCount, minPeriods, halfLife } = readDecay(fn, settings);
  let times: View | undefined;
  let aging: View | undefined;
  if (settings.times !== undefined) {
    if (halfLife === undefined || seedCount > 0)
      throw new TypeError(`${fn}: times needs halfLife, in the unit of the times, and start: 'weighted'`);
    const clock = readClock(fn, settings.times, series.x.shape[series.axis]);
    checkNoNulls(fn, 'times', clock);
    times = clock.times;
    aging = agingOf(fn, series, times, Number(lengthInTicks(fn, 'halfLife', halfLife, clock.ticks)));
  }
  const decay = { alpha, seedCount, aging };
  const all = reducersOver(
    fn,
    series,
    (name, statistic, rows, out) => kernels.ewm(name, rows, series.offsets, decay, { ...statistic, minPeriods }, out),
    times && [times],
  );
  // The weights decide the divisor, so there is no ddof.
  const plain = (name: string, result: unknown): object => readOptions(`${fn}.${name}`, result, REDUCER_OPTIONS);
  return {
    mean: (result) => all.mean(result),
    var: (result) => all.var(plain('var', result)),
    std: (result) => all.std(plain('std', result)),
    cov: (y, result) => all.cov(y, plain('cov', result)),
    corr: (y, result) => all.corr(y, result),
  } as Ewm<DTypeOf<X>> & RankOf<X>;
}
