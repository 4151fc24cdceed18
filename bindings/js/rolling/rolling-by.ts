import { groupRows, type Groups } from '../array/groups.js';
import { realView } from '../array/input.js';
import { copyInto, copyOf } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import type { DTypeOf } from '../array/types.js';
import { orElse, readOptions } from '../check/options.js';
import { axisOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { axisFirst, entriesOf, reversedAxes, type View } from '../layout/view.js';
import { reducersOf, type Reducers } from './reducers.js';
import { inGroupOrder, reduceInGroupOrder, reordered } from './regroup.js';
import { readTimedWindows, readTimes, timeRanges, type Closed, type RowRanges, type Times } from './timed.js';

/** The options of `rollingBy`. */
export interface RollingByOptions {
  /** `'right'` by default: a window is `(t − span, t]`. */
  closed?: Closed;
  /** A window never holds a later row (`'earlier'`, as in pandas), or takes in those of the same time (`'all'`). */
  ties?: 'earlier' | 'all';
  /** The axis of time; 0 by default. */
  axis?: number;
  /** The fewest values that give a result; 1 by default. */
  minPeriods?: number;
  /** A label for each row, in any order. Each group is rolled as its own array, and the results keep x's order. */
  groups?: Groups;
}

const OPTIONS = ['closed', 'ties', 'axis', 'minPeriods', 'groups'] as const;

function visitRanges(
  fn: string,
  x: View,
  ranges: RowRanges,
  minPeriods: number,
  each: (cells: Float64Array) => number,
  out: View,
): void {
  const [rows] = x.shape;
  const [starts, stops] = [ranges.starts.base as Int32Array, ranges.stops.base as Int32Array];
  // Reversed, each column's rows are adjacent. It is a copy, which the callback can neither change nor detach.
  const columns = entriesOf(copyOf(fn, reversedAxes(x), 'float64')) as Float64Array;
  const results = allocate(fn, 'float64', reversedAxes(out).shape);
  const cells = new Float64Array(starts.reduce((longest, start, row) => Math.max(longest, stops[row] - start), 0));
  for (let first = 0; first < columns.length; first += rows) {
    for (let row = 0; row < rows; row++) {
      const length = stops[row] - starts[row];
      let values = 0;
      for (let j = 0; j < length; j++) if (!Number.isNaN((cells[j] = columns[first + starts[row] + j]))) values++;
      results.base[first + row] = values < minPeriods ? NaN : each(cells.subarray(0, length));
    }
  }
  copyInto(fn, reversedAxes(results), out);
}

/**
 * Statistics over windows of time: row i's window is `(t − span, t]`. `times` ascends within each group.
 * @example rollingBy(prices, dates, 7 * 86_400_000).mean()
 */
export function rollingBy<X extends ArrayInput>(
  x: X,
  times: Times,
  span: number | bigint,
  options?: RollingByOptions,
): Reducers<DTypeOf<X>> {
  const fn = 'rollingBy';
  const settings = readOptions(fn, options, OPTIONS);
  const view = realView(fn, 'x', x);
  const axis = axisOf(fn, 'axis', orElse(settings.axis, 0), view.shape.length);
  const rows = axisFirst(view, axis);
  const clock = readTimes(fn, times, rows.shape[0]);
  const windows = readTimedWindows(fn, span, settings);
  const grouping =
    settings.groups === undefined
      ? { offsets: Int32Array.of(0, rows.shape[0]) }
      : groupRows(fn, settings.groups, rows.shape[0]);
  const order = grouping.sorting?.order;
  const ranges = timeRanges(
    fn,
    order ? reordered(fn, clock, order) : clock,
    grouping.offsets,
    windows,
    (row) => order?.[row] ?? row,
  );
  const { minPeriods } = windows;

  return reducersOf({
    fn,
    x: view,
    shape: view.shape,
    others: [clock],
    reduce(name, statistic, out) {
      reduceInGroupOrder(
        name,
        grouping,
        { ...statistic, minPeriods },
        rows,
        axisFirst(out, axis),
        (sortedStatistic, sorted, results) =>
          kernels.rollingRanges(name, sorted, ranges.starts, ranges.stops, sortedStatistic, results),
      );
    },
    visit(name, each, out) {
      inGroupOrder(name, grouping, rows, axisFirst(out, axis), (sorted, results) =>
        visitRanges(name, sorted, ranges, minPeriods, each, results),
      );
    },
  });
}
