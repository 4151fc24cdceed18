// The rows of a series in the order of their groups and times: what `rollingBy`, `buckets` and `ewm` stand on.
import { groupRows, inverted, type Grouping, type LabelledGrouping } from '../array/groups.js';
import { realView } from '../array/input.js';
import { rowList, type Groups } from '../array/labels.js';
import { copyInto, copyOf, denseAs } from '../array/move.js';
import { readZone, type Zone } from '../calendar/zone.js';
import { orElse, type Options } from '../check/options.js';
import { axisOf, flag, MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Messages } from '../core/messages.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import { isBig } from '../layout/dtype.js';
import type { Scalar } from '../layout/scalar.js';
import { axisFirst, dense, entriesOf, listView, narrowed, relaid, reversedAxes, type View } from '../layout/view.js';
import { checkNoNulls, SORT_ADVICE, type Clock, type Time } from './clock.js';
import { readClock } from './read-clock.js';
import { readMissing } from './inputs.js';
import { findSecondPasses } from './local-times.js';
import { sortedRows } from './regroup.js';
import { timeMessages, type RowRanges } from './timed.js';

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
  /** The IANA zone of days, months, and times that have no offset; `'UTC'` by default. */
  timeZone?: string;
}

export const TIMELINE_OPTIONS = ['axis', 'minPeriods', 'groups', 'missing', 'sort', 'timeZone'] as const;

export interface Timeline {
  readonly x: View;
  readonly axis: number;
  /** x with its axis of time first. */
  readonly rows: View;
  readonly missing: Scalar | undefined;
  readonly zone: Zone;
  /** The times in the order of x. */
  readonly clock: Clock;
  /** Absent without `groups`. */
  readonly groups: LabelledGrouping | undefined;
  /** Rows without a time come after the last group. */
  readonly grouping: Grouping;
  /** The times of the rows in the groups, sorted. */
  readonly times: View;
  /** For a kernel that checks those. */
  readonly messages: Messages;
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
  const zone = readZone(fn, settings.timeZone);
  const clock = readClock(fn, times, count, zone);
  if (!sorts) checkNoNulls(fn, 'times', clock, SORT_ADVICE);
  if (count > MAX_INT32) throw new RangeError(`${fn}: times is over the limit of 2^31 - 1 rows`);
  const groups = settings.groups === undefined ? undefined : groupRows(fn, settings.groups, count);
  let grouping: Grouping = groups ?? { offsets: Int32Array.of(0, count) };
  if (sorts) grouping = sortedByTime(fn, clock, grouping);
  else findSecondPasses(clock, grouping);
  const { offsets, sorting } = grouping;
  const sorted = narrowed(sortedRows(fn, clock.times, sorting), 0, offsets[offsets.length - 1]);
  return {
    x,
    axis,
    rows: axisFirst(x, axis),
    missing,
    zone,
    clock,
    groups,
    grouping,
    times: sorted,
    messages: timeMessages(sorted, offsets, (place) => sorting?.order[place] ?? place, SORT_ADVICE, clock.given),
  };
}

/** The sorted times, for a loop. */
export const timeList = (fn: string, { times }: Timeline): ArrayLike<Time> =>
  entriesOf(denseAs(fn, times, isBig(times.dtype) ? times.dtype : 'float64'));

/**
 * For one or two lists of rising bounds, the place of each among the sorted rows, group after group. `offsets` says which
 * bounds are each group's own; without it, every group takes them all.
 */
export function findTimes(
  fn: string,
  line: Timeline,
  lists: View[],
  passesEqual: boolean,
  offsets?: Int32Array,
): View[] {
  const groups = line.grouping.offsets;
  const count = lists[0].shape[0] * (offsets ? 1 : groups.length - 1);
  const searches = lists.map((bounds) => ({ bounds, rows: allocateUnset(fn, 'int32', [count]) }));
  const own = offsets && listView(offsets);
  kernels.findTimes(fn, line.times, listView(groups), own, passesEqual, searches[0], searches[1], line.messages);
  return searches.map(({ rows }) => rows);
}

/** Gives the sorted `results` of the rows that have a time, and fills the others with NaN, or `empty`. */
export function timedPart(fn: string, { times }: Timeline, results: View, empty?: Scalar): View {
  const [timed] = times.shape;
  const rest = narrowed(results, timed, results.shape[0] - timed);
  if (rest.shape[0] === 0) return results;
  const nowhere = rest.shape.map(() => 0);
  kernels.copyResults(fn, relaid(dense(Float64Array.of(NaN), 'float64', []), rest.shape, nowhere), rest, empty);
  return narrowed(results, 0, timed);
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
  const [starts, stops] = [ranges.starts, ranges.stops].map(entriesOf) as Int32Array[];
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
