// The rows of a series in the order of their groups and times: what `rollingBy` and `buckets` stand on.
import { groupRows, inverted, rowList, type Grouping, type Groups, type LabelledGrouping } from '../array/groups.js';
import { realView } from '../array/input.js';
import { copyInto, copyOf } from '../array/move.js';
import { MAX_PLAIN_ENTRIES } from '../array/nested.js';
import { orElse, type Options } from '../check/options.js';
import { axisOf, flag, MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import type { Scalar } from '../layout/scalar.js';
import { axisFirst, entriesOf, listView, narrowed, reversedAxes, type View } from '../layout/view.js';
import { readMissing } from './inputs.js';
import { sortedRows } from './regroup.js';
import { readTimes, type RowRanges } from './timed.js';

/** The options that `rollingBy` and `buckets` share. */
export interface TimelineOptions {
  /** The axis of time; 0 by default. */
  axis?: number;
  /** The fewest values that give a result; 1 by default. */
  minPeriods?: number;
  /** A label for each row, in any order. Each group is a series of its own. */
  groups?: Groups;
  /** A value of x that counts as NaN does. */
  missing?: number | bigint;
  /** Lets times come in any order, and leaves out the rows whose time is missing. */
  sort?: boolean;
}

export const TIMELINE_OPTIONS = ['axis', 'minPeriods', 'groups', 'missing', 'sort'] as const;
export const SORT_ADVICE = '; with sort: true, times may be missing or out of order';

export interface Timeline {
  readonly x: View;
  readonly axis: number;
  /** x with its axis of time first. */
  readonly rows: View;
  readonly missing: Scalar | undefined;
  /** The times as they were given. */
  readonly clock: View;
  /** Absent without `groups`. */
  readonly groups: LabelledGrouping | undefined;
  /** Rows without a time come after the last group. */
  readonly grouping: Grouping;
  /** The times of the rows in the groups, sorted. */
  readonly times: View;
  /** The row of x at a place among the sorted rows. */
  readonly rowAt: (place: number) => number;
}

const isAbsent = (time: unknown): boolean => time === null || time === undefined;

/** Bigints have no NaN, so only the list itself can tell which of them are missing. */
const hasBigGaps = (times: unknown): times is unknown[] =>
  Array.isArray(times) &&
  times.length <= MAX_PLAIN_ENTRIES &&
  typeof times.find((time) => !isAbsent(time)) === 'bigint' &&
  times.findIndex(isAbsent) >= 0;

/** Moves the rows that have no time in `list` behind the last group. Both other lists are changed in place. */
function leaveOutGaps(list: readonly unknown[], order: Int32Array, offsets: Int32Array): void {
  const gaps = order.filter((row) => isAbsent(list[row]));
  let kept = 0;
  for (let group = 1, place = 0; group < offsets.length; offsets[group++] = kept) {
    for (; place < offsets[group]; place++) if (!isAbsent(list[order[place]])) order[kept++] = order[place];
  }
  order.set(gaps, kept);
}

/** `gapped` is the list that `clock` was read from, if some of its times only stand in for missing ones. */
function sortedByTime(fn: string, clock: View, { offsets, sorting }: Grouping, gapped?: unknown[]): Grouping {
  const order = rowList(fn, clock.shape[0]);
  const kept = rowList(fn, offsets.length);
  kernels.sortTimes(fn, sortedRows(fn, clock, sorting), listView(offsets), listView(order), listView(kept));
  const byGroup = sorting?.order;
  for (let place = 0; byGroup && place < order.length; place++) order[place] = byGroup[order[place]];
  if (gapped) leaveOutGaps(gapped, order, kept);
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
  const gapped = sorts && hasBigGaps(times) ? times : undefined;
  const clock = readTimes(fn, gapped ? Array.from(gapped, (time) => time ?? 0n) : times, count);
  if (count > MAX_INT32) throw new RangeError(`${fn}: times is over the limit of 2^31 - 1 rows`);
  const groups = settings.groups === undefined ? undefined : groupRows(fn, settings.groups, count);
  let grouping: Grouping = groups ?? { offsets: Int32Array.of(0, count) };
  if (sorts) grouping = sortedByTime(fn, clock, grouping, gapped);
  const { offsets, sorting } = grouping;
  return {
    x,
    axis,
    rows: axisFirst(x, axis),
    missing,
    clock,
    groups,
    grouping,
    times: narrowed(sortedRows(fn, clock, sorting), 0, offsets[offsets.length - 1]),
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
