import type { ArrayInput } from '../array/ndarray.js';
import type { RankOf } from '../array/rank.js';
import type { DTypeOf } from '../array/types.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import { roundingOf } from '../layout/rounding.js';
import type { Scalar } from '../layout/scalar.js';
import { axisFirst, dense, narrowed, relaid, type View } from '../layout/view.js';
import { SORT_ADVICE, type Times } from './clock.js';
import { withMissingAsNaN } from './inputs.js';
import { withAllDigits } from './pivots.js';
import { reducersOf, type Reducers } from './reducers.js';
import { inGroupOrder, reduceInGroupOrder } from './regroup.js';
import { readTimedWindows, timeRanges, timeSpecOf, type Closed } from './timed.js';
import { readTimeline, TIMELINE_OPTIONS, visitRanges, type TimelineOptions } from './timeline.js';

/** The options of `rollingBy`. */
export interface RollingByOptions extends TimelineOptions {
  /** `'right'` by default: a window is `(t − span, t]`. */
  closed?: Closed;
  /** A window never holds a later row (`'earlier'`, as in pandas), or takes in those of the same time (`'all'`). */
  ties?: 'earlier' | 'all';
  /** With `'center'` a window is `(t − span/2, t + span/2]`, later rows and all ties included. `'start'` by default. */
  pad?: 'start' | 'center';
}

const OPTIONS = ['closed', 'ties', 'pad', ...TIMELINE_OPTIONS] as const;

/** Gives the first `timed` rows of `results`, and fills the others with NaN, or `empty`. */
function timedPart(fn: string, results: View, timed: number, empty?: Scalar): View {
  const rest = narrowed(results, timed, results.shape[0] - timed);
  if (rest.shape[0] === 0) return results;
  const nowhere = rest.shape.map(() => 0);
  kernels.copyResults(fn, relaid(dense(Float64Array.of(NaN), 'float64', []), rest.shape, nowhere), rest, empty);
  return narrowed(results, 0, timed);
}

/**
 * Statistics over windows of time: row i's window is `(t − span, t]`. `times` ascends within each group, unless `sort`
 * is given. The results keep x's order.
 * @example rollingBy(prices, dates, 7 * 86_400_000).mean()
 */
export function rollingBy<X extends ArrayInput>(
  x: X,
  times: Times,
  span: number | bigint,
  options?: RollingByOptions,
): Reducers<DTypeOf<X>> & RankOf<X> {
  const fn = 'rollingBy';
  const settings = readOptions(fn, options, OPTIONS);
  const windows = readTimedWindows(fn, span, settings);
  const { minPeriods } = windows;
  const line = readTimeline(fn, x, times, settings);
  const { axis, rows, grouping, missing } = line;
  const spec = timeSpecOf(fn, windows, line.clock.ticks, roundingOf(line.times.dtype));
  const ranges = timeRanges(fn, line.times, grouping.offsets, spec, line.rowAt, SORT_ADVICE);
  const [timed] = line.times.shape;

  const reducers = reducersOf<DTypeOf<X>>({
    fn,
    x: line.x,
    axis,
    shape: line.x.shape,
    others: [line.clock.times],
    clock: line.clock,
    reduce(name, statistic, out) {
      const other = statistic.other && axisFirst(statistic.other as View, axis);
      const ranksOwnRow = windows.isCentered && statistic.reducer === 'rank';
      const [values, given] = withAllDigits(
        name,
        rows,
        { ...statistic, minPeriods, missing, other, ranksOwnRow },
        grouping,
      );
      reduceInGroupOrder(name, grouping, given, values, axisFirst(out, axis), (task, sorted, results) =>
        kernels.rollingRanges(
          name,
          sorted,
          ranges.starts,
          ranges.stops,
          task,
          timedPart(name, results, timed, task.empty),
        ),
      );
    },
    visit(name, each, out) {
      inGroupOrder(name, grouping, withMissingAsNaN(name, rows, missing), axisFirst(out, axis), (sorted, results) =>
        visitRanges(name, sorted, ranges, minPeriods, each, timedPart(name, results, timed)),
      );
    },
  });
  return reducers;
}
