// The methods that `rolling` and `rollingBy` give.
import { realView } from '../array/input.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from '../array/ndarray.js';
import type { MarkedRank } from '../array/rank.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { FloatFor, ResultDType } from '../array/types.js';
import { wrongKind } from '../check/describe.js';
import { readOptions, type Options } from '../check/options.js';
import { checkAttached } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Statistic } from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { checkReal, floatFor, type DType } from '../layout/dtype.js';
import { emptyFor } from '../layout/scalar.js';
import type { View } from '../layout/view.js';
import { REDUCER_NAMES, REDUCER_TRAITS } from '../schema.generated.js';
import type { Clock } from './clock.js';
import { shapedAsX } from './inputs.js';
import {
  naturalDType,
  ownOptionsOf,
  readStatistic,
  type QuantileMethod,
  type RankTies,
  type ReducerName,
} from './statistic.js';

/** The options of every reducer. */
export interface ReducerOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** What stands for NaN. An integer result that would hold NaN needs it. */
  empty?: number | bigint;
}

/** The options of `var`, `std` and `cov`. */
export interface VarianceOptions<D extends DType = DType, O extends Out = Out> extends ReducerOptions<D, O> {
  /** The divisor is the count less this: 1 by default, as in pandas. NumPy's default is 0. */
  ddof?: number;
}

/** The options of `mean`. */
export interface MeanByOptions<D extends DType = DType, O extends Out = Out> extends ReducerOptions<D, O> {
  /** A weight for each value, given as the y of `cov`. The mean is then Σ by · v / Σ by, or NaN where Σ by is 0. */
  by?: ArrayInput;
}

/** The options of `slope`. */
export interface SlopeOptions<D extends DType = DType, O extends Out = Out> extends ReducerOptions<D, O> {
  /** Given as the y of `cov`. By default it is each row's time, or without times its place in its series. */
  against?: ArrayInput;
}

/** The options of `quantile`. */
export interface QuantileOptions<D extends DType = DType, O extends Out = Out> extends ReducerOptions<D, O> {
  /** `'linear'` by default. */
  method?: QuantileMethod;
}

/** The options of `rank`. */
export interface RankOptions<D extends DType = DType, O extends Out = Out> extends ReducerOptions<D, O> {
  /** `'average'` by default. */
  ties?: RankTies;
  /** Divides the rank by the number of values. */
  pct?: boolean;
}

/** A statistic of data of dtype X: float32 for float16 and float32, else float64, unless told. A is what gives it. */
export type Reduced<X extends DType, D extends DType, O, A = unknown> = NDArray<
  ResultDType<FloatFor<X>, D, O>,
  MarkedRank<A>
>;

/** A function of one window's cells, with NaN where they are missing. They are valid during the call. */
export type WindowFunction = (cells: Float64Array) => number | boolean;

/** All reducers but `count`. With `Omit` they would lose their `this`, which carries the rank of their results. */
interface ValueReducers<X extends DType> {
  /** The sum. With an integer `dtype` that of integers is exact, int64 too. */
  sum<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The mean, weighted if told. That of equal values without weights is exactly their value. */
  mean<D extends DType = never, O extends Out = never>(options?: MeanByOptions<D, O>): Reduced<X, D, O, this>;
  /** The variance; never negative, and 0 for equal values. */
  var<D extends DType = never, O extends Out = never>(options?: VarianceOptions<D, O>): Reduced<X, D, O, this>;
  /** The standard deviation. */
  std<D extends DType = never, O extends Out = never>(options?: VarianceOptions<D, O>): Reduced<X, D, O, this>;
  /** The least value. */
  min<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The greatest value. */
  max<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The position of the first least value on the whole axis, in float64. It needs one windowed axis. */
  argmin<D extends DType = never, O extends Out = never>(
    options?: ReducerOptions<D, O>,
  ): Reduced<'float64', D, O, this>;
  /** The position of the first greatest value on the whole axis, in float64. It needs one windowed axis. */
  argmax<D extends DType = never, O extends Out = never>(
    options?: ReducerOptions<D, O>,
  ): Reduced<'float64', D, O, this>;
  /** The middle value, or the mean of the two middle ones. */
  median<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The quantile at `q`, from 0 to 1. */
  quantile<D extends DType = never, O extends Out = never>(
    q: number,
    options?: QuantileOptions<D, O>,
  ): Reduced<X, D, O, this>;
  /** The first value that is not missing. It needs one windowed axis. */
  first<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The last value that is not missing. It needs one windowed axis. */
  last<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The root of the mean square. */
  rms<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The skewness, corrected for bias as in pandas. It needs 3 values that are not all equal. */
  skew<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The excess kurtosis, corrected for bias as in pandas. It needs 4 values that are not all equal. */
  kurt<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The covariance with y, which has x's shape or is one series, over the cells where both have a value. */
  cov<D extends DType = never, O extends Out = never>(
    y: ArrayInput,
    options?: VarianceOptions<D, O>,
  ): Reduced<X, D, O, this>;
  /** The correlation with y, given as for `cov`; NaN where either is flat. */
  corr<D extends DType = never, O extends Out = never>(
    y: ArrayInput,
    options?: ReducerOptions<D, O>,
  ): Reduced<X, D, O, this>;
  /** The least-squares slope of x on `against`; NaN where that is flat. It needs one windowed axis. */
  slope<D extends DType = never, O extends Out = never>(options?: SlopeOptions<D, O>): Reduced<X, D, O, this>;
  /**
   * The rank, from 1, of the row's own cell among the window's values: that is its first under `pad: 'end'`, its
   * middle one under `'center'`, and else its last. It needs one windowed axis.
   */
  rank<D extends DType = never, O extends Out = never>(options?: RankOptions<D, O>): Reduced<X, D, O, this>;
  /** The median of the distances to the median, unscaled. */
  mad<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** The most frequent value; the least of several. */
  mode<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
  /** Your own function of each window that has enough values. It may call this library. */
  apply<D extends DType = never, O extends Out = never>(
    fn: WindowFunction,
    options?: ReducerOptions<D, O>,
  ): Reduced<X, D, O, this>;
}

/** Statistics over windows. NaN is missing, and a window with fewer than `minPeriods` values gives NaN. */
export interface Reducers<X extends DType = DType> extends ValueReducers<X> {
  /** How many values are not missing. */
  count<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<X, D, O, this>;
}

/** The reducers of windows that may hold more values than float32 can count. */
export interface UnboundedReducers<X extends DType = DType> extends ValueReducers<X> {
  /** How many values are not missing, in float64. */
  count<D extends DType = never, O extends Out = never>(options?: ReducerOptions<D, O>): Reduced<'float64', D, O, this>;
}

/** Some windows over an array, and how to reduce them. */
export interface Windowing {
  readonly fn: string;
  readonly x: View;
  /** Other inputs, which `out` must not overlap. */
  readonly others?: readonly View[];
  /** The time of each row along `axis`, where the windows are of time. Its times belong among `others` too. */
  readonly clock?: Clock;
  /** The windowed axis of x, where there is just one. */
  readonly axis?: number | undefined;
  /** Whether a window may hold more than 2^24 values. */
  readonly isUnbounded?: boolean;
  /** The result's. */
  readonly shape: readonly number[];
  /** Adds what the windows decide to the statistic, and fills `out`. Arguments are checked before anything is written. */
  reduce(fn: string, statistic: Statistic, out: View): void;
}

/** Windows that are short enough to be handed over one at a time. */
export interface BoundedWindowing extends Windowing {
  /** Fills the row-major float64 `out`. `dtype` is that of the final result. */
  visit(fn: string, each: (cells: Float64Array) => number, out: View, dtype: DType): void;
}

/** The reducers that need a window of bounded size. */
export type BoundedReducer = 'mad' | 'mode' | 'apply';

export const REDUCER_OPTIONS = [...RESULT_OPTIONS, 'empty'] as const;
export const MEAN_OPTIONS = [...REDUCER_OPTIONS, 'by'] as const;
const SLOPE_OPTIONS = [...REDUCER_OPTIONS, 'against'] as const;
const OPTIONS_BY_NAME = new Map(
  [...REDUCER_NAMES, 'median' as const].map((name) => [name, [...REDUCER_OPTIONS, ...ownOptionsOf(name)]]),
);
type ReducerSettings = Options<(typeof REDUCER_OPTIONS)[number]>;

function realResult(
  fn: string,
  { x, others = [], shape }: Windowing,
  settings: ReducerSettings,
  natural: DType,
  statistic?: Statistic,
): View {
  const out = resultFor(fn, settings, natural, shape, [
    x,
    statistic?.weights as View | undefined,
    statistic?.other as View | undefined,
    ...others,
  ]);
  checkReal(fn, 'dtype', out.dtype);
  return out;
}

export function reduced<D extends DType>(
  fn: string,
  windowing: Windowing,
  statistic: Statistic,
  settings: ReducerSettings,
): NDArray<D> {
  const out = realResult(
    fn,
    windowing,
    settings,
    naturalDType(statistic, windowing.x.dtype, windowing.isUnbounded),
    statistic,
  );
  windowing.reduce(
    fn,
    settings.empty === undefined ? statistic : { ...statistic, empty: emptyFor(fn, settings.empty, out.dtype) },
    out,
  );
  return wrap(out);
}

export function applied<D extends DType>(windowing: BoundedWindowing, callback: unknown, options: unknown): NDArray<D> {
  const fn = `${windowing.fn}.apply`;
  if (typeof callback !== 'function') throw wrongKind(fn, 'fn', 'a function', callback);
  const settings = readOptions(fn, options, REDUCER_OPTIONS);
  const out = realResult(fn, windowing, settings, floatFor(windowing.x.dtype));
  const empty = emptyFor(fn, settings.empty, out.dtype);
  const each = (cells: Float64Array): number => {
    const value = (callback as (cells: Float64Array) => unknown)(cells);
    // Later windows would come to it empty.
    checkAttached(fn, 'the cells that fn is given', cells);
    if (typeof value === 'number') return value;
    if (typeof value !== 'boolean' && typeof value !== 'bigint')
      throw wrongKind(fn, 'the result of fn', 'a number', value);
    return Number(value);
  };
  // A callback that throws leaves `out` as it was.
  const results = allocate(fn, 'float64', out.shape);
  windowing.visit(fn, each, results, out.dtype);
  kernels.copyResults(fn, results, out, empty);
  return wrap(out);
}

/** The statistic with a second input, which the user knows as `name`. */
const paired = (fn: string, { x, axis }: Windowing, statistic: Statistic, name: string, y: View): Statistic => ({
  ...statistic,
  other: shapedAsX(fn, name, y, x.shape, axis),
});

export function meanOf<D extends DType>(
  fn: string,
  windowing: Windowing,
  settings: Options<(typeof MEAN_OPTIONS)[number]>,
): NDArray<D> {
  const { by } = settings;
  let statistic = readStatistic(fn, by === undefined ? 'mean' : 'meanBy', {});
  if (by !== undefined) statistic = paired(fn, windowing, statistic, 'by', realView(fn, 'by', by));
  return reduced(fn, windowing, statistic, settings);
}

/** `operand` is the q of a quantile, or the y of `cov` and `corr`. */
export function reducedByName<D extends DType>(
  windowing: Windowing,
  name: ReducerName,
  options: unknown,
  operand?: unknown,
): NDArray<D> {
  const fn = `${windowing.fn}.${name}`;
  const settings = readOptions(fn, options, OPTIONS_BY_NAME.get(name) ?? []);
  let statistic = readStatistic(fn, name, settings, operand);
  if (REDUCER_TRAITS[statistic.reducer].inputs === 2)
    statistic = paired(fn, windowing, statistic, 'y', realView(fn, 'y', operand));
  return reduced(fn, windowing, statistic, settings);
}

/** With neither `against` nor a clock, the core counts places. */
function slopeOf<D extends DType>(windowing: Windowing, options: unknown): NDArray<D> {
  const fn = `${windowing.fn}.slope`;
  const settings = readOptions(fn, options, SLOPE_OPTIONS);
  const { against } = settings;
  const { clock } = windowing;
  let statistic = readStatistic(fn, 'slope', {});
  if (against !== undefined) statistic = paired(fn, windowing, statistic, 'against', realView(fn, 'against', against));
  else if (clock)
    statistic = paired(fn, windowing, { ...statistic, ticksPerUnit: clock.ticks ?? 1 }, 'times', clock.times);
  return reduced(fn, windowing, statistic, settings);
}

/** The reducers that can follow a window that only grows. */
export function growingReducersOf<X extends DType>(windowing: Windowing): Omit<Reducers<X>, BoundedReducer> {
  const run = <D extends DType>(name: ReducerName, options: unknown, operand?: unknown): NDArray<D> =>
    reducedByName(windowing, name, options, operand);
  return {
    count: (options) => run('count', options),
    sum: (options) => run('sum', options),
    mean(options) {
      const fn = `${windowing.fn}.mean`;
      return meanOf(fn, windowing, readOptions(fn, options, MEAN_OPTIONS));
    },
    var: (options) => run('var', options),
    std: (options) => run('std', options),
    min: (options) => run('min', options),
    max: (options) => run('max', options),
    argmin: (options) => run('argmin', options),
    argmax: (options) => run('argmax', options),
    median: (options) => run('median', options),
    quantile: (q, options) => run('quantile', options, q),
    first: (options) => run('first', options),
    last: (options) => run('last', options),
    rms: (options) => run('rms', options),
    skew: (options) => run('skew', options),
    kurt: (options) => run('kurt', options),
    cov: (y, options) => run('cov', options, y),
    corr: (y, options) => run('corr', options, y),
    slope: (options) => slopeOf(windowing, options),
    rank: (options) => run('rank', options),
  };
}

/** All but `apply`, whose function is the user's. */
export function namedReducersOf<X extends DType>(windowing: Windowing): Omit<Reducers<X>, 'apply'> {
  const reducers = growingReducersOf<X>(windowing) as Reducers<X>;
  reducers.mad = (options) => reducedByName(windowing, 'mad', options);
  reducers.mode = (options) => reducedByName(windowing, 'mode', options);
  return reducers;
}

export function reducersOf<X extends DType>(windowing: BoundedWindowing): Reducers<X> {
  const reducers = namedReducersOf<X>(windowing) as Reducers<X>;
  reducers.apply = (callback, options) => applied(windowing, callback, options);
  return reducers;
}
