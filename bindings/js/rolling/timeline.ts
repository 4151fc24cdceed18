// The rows of a series in the order of their groups and times: what `rollingBy` and `buckets` stand on.
import { groupRows, inverted, type Grouping, type LabelledGrouping } from '../array/groups.js';
import { realView } from '../array/input.js';
import { rowList, type Groups } from '../array/labels.js';
import { copyInto, copyOf } from '../array/move.js';
import { orElse, type Options } from '../check/options.js';
import { axisOf, flag, MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import type { Scalar } from '../layout/scalar.js';
import { axisFirst, entriesOf, listView, narrowed, reversedAxes, type View } from '../layout/view.js';
import { checkNoNulls, readClock, SORT_ADVICE, type Clock } from './clock.js';
import { readMissing } from './inputs.js';
import { sortedRows } from './regroup.js';
import type { RowRanges } from './timed.js';

/** The options that `rollingBy` and `buckets` share. */
export interface TimelineOptions {
  /** The axis of time; 0 by default. */
  axis?: number;
  /** The fewest values that give a result; 1 by default. */
  minPeriods?: number;
  /** A label for each row, in any order. Each group is a series of its own. */
  groups?: Groups;
  /** A value of x and y that counts as NaN does. */
  missing?: number | bigint | null;
  /** Lets times come in any order, and leaves out the rows whose time is missing. */
  sort?: boolean;
}

export const TIMELINE_OPTIONS = ['axis', 'minPeriods', 'groups', 'missing', 'sort'] as const;

export interface Timeline {
  readonly x: View;
  readonly axis: number;
  /** x with its axis of time first. */
  readonly rows: View;
  readonly missing: Scalar | undefined;
  /** The times in the order of x. */
  readonly clock: Clock;
  /** Absent without `groups`. */
  readonly groups: LabelledGrouping | undefined;
  /** Rows without a time come after the last group. */
  readonly grouping: Grouping;
  /** The times of the rows in the groups, sorted. */
  readonly times: View;
  /** The row of x at a place among the sorted rows. */
  readonly rowAt: (place: number) => number;
}

/** Moves the rows that `nulls` marks behind the last group. Both other lists are changed in place. */
function leaveOutGaps(nulls: Uint8Array, order: Int32Array, offsets: Int32Array): void {
  const gaps = order.filter((row) => nulls[row] === 1);
  let kept = 0;
  for (let group = 1, place = 0; group < offsets.length; offsets[group++] = kept) {
    for (; place < offsets[group]; place++) if (nulls[order[place]] === 0) order[kept++] = order[place];
  }
  order.set(gaps, kept);
}

function sortedByTime(fn: string, { times, nulls }: Clock, { offsets, sorting }: Grouping): Grouping {
  const order = rowList(fn, times.shape[0]);
  const kept = rowList(fn, offsets.length);
  kernels.sortTimes(fn, sortedRows(fn, times, sorting), listView(offsets), listView(order), listView(kept));
  const byGroup = sorting?.order;
  for (let place = 0; byGroup && place < order.length; place++) order[place] = byGroup[order[place]];
  if (nulls) leaveOutGaps(nulls, order, kept);
  let moves = false;
  for (let place = 0; !moves && place < order.length; place++) moves = order[place] !== place;
  return { offsets: kept, sorting: moves ? { order, places: inverted(fn, order) } : undefined };
}

export function readTimeline(
  fn: string,
  input: unknown,
  times: unknown,
  settings: Options<(typeof TIMELINE_OPTIONS)[number]>,
): Timeline {
  const x = realView(fn, 'x', input);
  const axis = axisOf(fn, 'axis', orElse(settings.axis, 0), x.shape.length);
  const count = x.shape[axis];
  const missing = readMissing(fn, settings.missing, x.dtype);
  const sorts = flag(fn, 'sort', settings.sort);
  const clock = readClock(fn, times, count);
  if (!sorts) checkNoNulls(fn, 'times', clock, SORT_ADVICE);
  if (count > MAX_INT32) throw new RangeError(`${fn}: times is over the limit of 2^31 - 1 rows`);
  const groups = settings.groups === undefined ? undefined : groupRows(fn, settings.groups, count);
  let grouping: Grouping = groups ?? { offsets: Int32Array.of(0, count) };
  if (sorts) grouping = sortedByTime(fn, clock, grouping);
  const { offsets, sorting } = grouping;
  return {
    x,
    axis,
    rows: axisFirst(x, axis),
    missing,
    clock,
    groups,
    grouping,
    times: narrowed(sortedRows(fn, clock.times, sorting), 0, offsets[offsets.length - 1]),
    rowAt: (place) => sorting?.order[place] ?? place,
  };
}

/** Fills each row of `out` with `each` of a range of the rows of x, column by column. */
export function visitRanges(
  fn: string,
  x: View,
  ranges: RowRanges,
  minPeriods: number,
  each: (cells: Float64Array) => number,
  out: View,
): void {
  const [starts, stops] = [ranges.starts.base as Int32Array, ranges.stops.base as Int32Array];
  // Reversed, each column's rows are adjacent. It is a copy, which the callback can neither change nor detach.
  const columns = entriesOf(copyOf(fn, reversedAxes(x), 'float64')) as Float64Array;
  const results = allocate(fn, 'float64', reversedAxes(out).shape);
  const cells = new Float64Array(starts.reduce((longest, start, row) => Math.max(longest, stops[row] - start), 0));
  for (let first = 0, done = 0; done < results.base.length; first += x.shape[0]) {
    for (let row = 0; row < starts.length; row++) {
      const length = stops[row] - starts[row];
      let values = 0;
      for (let j = 0; j < length; j++) if (!Number.isNaN((cells[j] = columns[first + starts[row] + j]))) values++;
      results.base[done++] = values < minPeriods ? NaN : each(cells.subarray(0, length));
    }
  }
  copyInto(fn, reversedAxes(results), out);
}
