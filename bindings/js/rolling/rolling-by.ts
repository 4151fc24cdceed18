import type { ArrayInput } from '../array/ndarray.js';
import type { RankOf } from '../array/rank.js';
import type { DTypeOf } from '../array/types.js';
import { DAY, type Duration } from '../calendar/duration.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { roundingOf } from '../layout/rounding.js';
import { axisFirst, type View } from '../layout/view.js';
import { calendarDuration, CalendarSpan } from './calendar-span.js';
import { checkUnit, type Time, type TimeLength, type Times } from './clock.js';
import { withMissingAsNaN } from './inputs.js';
import { withAllDigits } from './pivots.js';
import { reducersOf, type Reducers } from './reducers.js';
import { inGroupOrder, reduceInGroupOrder } from './regroup.js';
import { TimeScale } from './time-scale.js';
import { readTimedWindows, timeRanges, timeSpecOf, type Closed, type RowRanges } from './timed.js';
import {
  findTimes,
  readTimeline,
  timedPart,
  timeList,
  TIMELINE_OPTIONS,
  visitRanges,
  type Timeline,
  type TimelineOptions,
} from './timeline.js';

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

/** The ranges of windows that end at these `stops`, and go back on the calendar. */
function onCalendar(fn: string, line: Timeline, duration: Duration, holdsStart: boolean, stops: View): RowRanges {
  const scale = new TimeScale(fn, line.clock, !holdsStart);
  const span = new CalendarSpan(duration, line.zone, scale);
  const times = timeList(fn, line);
  const bounds = allocateUnset(fn, scale.isWhole ? 'int64' : 'float64', line.times.shape);
  const { offsets } = line.grouping;
  for (let group = 1, row = 0; group < offsets.length; group++) {
    for (let highest: Time = -Infinity, stop = offsets[group]; row < stop; row++) {
      const time = times[row];
      const start = span.startOf(time);
      const bound = scale.boundOf(
        start,
        scale.isWhole ? 0 : Math.max(Math.abs(time as number), Math.abs(start as number)),
        DAY,
      );
      if (bound > highest) highest = bound;
      bounds.base[row] = highest;
    }
  }
  const [starts] = findTimes(fn, line, [bounds], !holdsStart, offsets);
  // At the very moment of a skipped day, a window is empty.
  const [firsts, ends] = [starts.base, stops.base] as Int32Array[];
  for (let row = 0; row < firsts.length; row++) if (firsts[row] > ends[row]) firsts[row] = ends[row];
  return { starts, stops };
}

/**
 * Statistics over windows of time: row i's window is `(t − span, t]`. `times` ascends within each group, unless `sort`
 * is given. The results keep x's order.
 * @example rollingBy(prices, dates, '7 days', { timeZone: 'America/New_York' }).mean()
 */
export function rollingBy<X extends ArrayInput>(
  x: X,
  times: Times,
  span: TimeLength,
  options?: RollingByOptions,
): Reducers<DTypeOf<X>> & RankOf<X> {
  const fn = 'rollingBy';
  const settings = readOptions(fn, options, OPTIONS);
  const line = readTimeline(fn, x, times, settings);
  const { axis, rows, grouping, missing } = line;
  checkUnit(fn, 'span', span, line.clock);
  const duration = settings.pad === 'center' ? undefined : calendarDuration(fn, span, line.zone);
  // Where a window stops does not depend on how far back it goes.
  const windows = readTimedWindows(fn, duration ? DAY : span, settings);
  const { minPeriods } = windows;
  const spec = timeSpecOf(fn, windows, line.clock, roundingOf(line.times.dtype));
  const fixed = timeRanges(fn, line.times, grouping.offsets, spec, line.messages);
  const ranges = duration ? onCalendar(fn, line, duration, windows.holdsStart, fixed.stops) : fixed;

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
          timedPart(name, line, results, task.empty),
        ),
      );
    },
    visit(name, each, out) {
      inGroupOrder(name, grouping, withMissingAsNaN(name, rows, missing), axisFirst(out, axis), (sorted, results) =>
        visitRanges(name, sorted, ranges, minPeriods, each, timedPart(name, line, results)),
      );
    },
  });
  return reducers;
}
