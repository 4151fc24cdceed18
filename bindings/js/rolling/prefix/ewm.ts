import type { Groups } from '../../array/labels.js';
import type { ArrayInput, Out } from '../../array/ndarray.js';
import type { RankOf } from '../../array/rank.js';
import type { DTypeOf } from '../../array/types.js';
import { readOptions, type Options } from '../../check/options.js';
import { flag } from '../../check/values.js';
import * as kernels from '../../core/kernels.generated.js';
import { allocateUnset } from '../../layout/allocate.js';
import type { DType } from '../../layout/dtype.js';
import { listView, narrowed, type View } from '../../layout/view.js';
import { checkUnit, lengthInTicks, type TimeLength, type Times } from '../clock.js';
import { REDUCER_OPTIONS, type Reduced, type ReducerOptions } from '../reducers.js';
import { readTimeline, timedPart } from '../timeline.js';
import { DECAY_OPTIONS, readDecay, type Decay, type DecayOptions, type WithOneRate } from './decay.js';
import { readSeries, reducersOver } from './series.js';

/** The options of `ewm`. */
export interface EwmOptions extends Omit<DecayOptions, 'halfLife'> {
  /** After how many rows a weight has halved, or with `times` after how long. */
  halfLife?: TimeLength;
  /** A time for each row, ascending within each group, to decay by. It needs `halfLife`. */
  times?: Times;
  /** Lets `times` come in any order. A row whose time is missing gives NaN. */
  sort?: boolean;
  /** The IANA zone of `times` that have no offset; `'UTC'` by default. */
  timeZone?: string;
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

const OPTIONS = [...DECAY_OPTIONS, 'times', 'sort', 'timeZone', 'axis', 'groups', 'missing'] as const;

type Settings = Options<(typeof OPTIONS)[number]>;
type AllReducers = ReturnType<typeof reducersOver>;

function byRows(fn: string, x: unknown, settings: Settings, decay: Decay): AllReducers {
  const { alpha, seedCount, minPeriods } = decay;
  const needing = decay.isDuration ? 'a halfLife in words' : flag(fn, 'sort', settings.sort) ? 'sort' : undefined;
  if (needing !== undefined || settings.timeZone !== undefined)
    throw new TypeError(`${fn}: ${needing ?? 'timeZone'} needs times`);
  const series = readSeries(fn, x, settings);
  return reducersOver(fn, series, (name, statistic, rows, out) =>
    kernels.ewm(name, rows, series.offsets, { alpha, seedCount }, { ...statistic, minPeriods }, out),
  );
}

function byTime(fn: string, x: unknown, settings: Settings, decay: Decay): AllReducers {
  const { alpha, seedCount, minPeriods, halfLife } = decay;
  if (halfLife === undefined || decay.start === 'mean')
    throw new TypeError(`${fn}: times needs halfLife, in the unit of the times, and start: 'weighted' or 'first'`);
  const line = readTimeline(fn, x, settings.times, settings);
  const { times, clock } = line;
  checkUnit(fn, 'halfLife', settings.halfLife, clock);
  const offsets = listView(line.grouping.offsets);
  const aging = allocateUnset(fn, 'float64', times.shape);
  kernels.ewmAging(
    fn,
    times,
    offsets,
    Number(lengthInTicks(fn, 'halfLife', halfLife, clock.ticks)),
    aging,
    line.messages,
  );
  const timed = (rows: View): View => narrowed(rows, 0, times.shape[0]);
  return reducersOver(
    fn,
    { ...line, offsets },
    (name, statistic, rows, out) => {
      const task = { ...statistic, minPeriods, other: statistic.other && timed(statistic.other as View) };
      kernels.ewm(
        name,
        timed(rows),
        offsets,
        { alpha, seedCount, aging },
        task,
        timedPart(name, line, out, task.empty),
      );
    },
    [clock.times],
  );
}

/**
 * Exponentially weighted statistics: every row so far counts, and older ones count less.
 * @example ewm(prices, { span: 12 }).mean()
 * @example ewm(readings, { halfLife: 'minute', times }).std()
 */
export function ewm<X extends ArrayInput, Given extends EwmOptions = EwmOptions>(
  x: X,
  options: WithOneRate<EwmOptions, Given>,
): Ewm<DTypeOf<X>> & RankOf<X> {
  const fn = 'ewm';
  const settings = readOptions(fn, options, OPTIONS);
  const all = (settings.times === undefined ? byRows : byTime)(fn, x, settings, readDecay(fn, settings));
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
