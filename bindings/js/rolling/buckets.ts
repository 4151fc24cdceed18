import { nthElement } from '../array/elements.js';
import type { Groups, Label } from '../array/labels.js';
import { copyInto } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import type { RankOf } from '../array/rank.js';
import { scratchFor } from '../array/result.js';
import type { DTypeOf } from '../array/types.js';
import { orElse, readOptions } from '../check/options.js';
import { oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset, checkAllocatable } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { axisFirst, inShape, listView, permuted, replaced, type View } from '../layout/view.js';
import { SORT_ADVICE, type Times } from './clock.js';
import { readEdges } from './edges.js';
import { withMissingAsNaN } from './inputs.js';
import { withAllDigits } from './pivots.js';
import { reducersOf, type UnboundedReducers } from './reducers.js';
import { sortedRows, withSortedStatistic } from './regroup.js';
import { timeMessages } from './timed.js';
import { readTimeline, TIMELINE_OPTIONS, visitRanges, type TimelineOptions } from './timeline.js';

/** The options of `buckets`, which needs either `every` or `edges`. */
export interface BucketsOptions extends TimelineOptions {
  /** The length of a bucket, in the unit of the times. */
  every?: number | bigint;
  /** With `every`, a time at which a bucket starts; 0 by default. */
  origin?: number | bigint | Date;
  /** Rising times, with a bucket between each two neighbours. Rows outside them are left out. */
  edges?: Times;
  /** Which of its edges a bucket holds; `'left'` by default. */
  closed?: 'left' | 'right';
}

/** The `starts` of buckets over times of this type. */
type StartsOf<T> = T extends BigInt64Array | BigUint64Array | readonly bigint[]
  ? BigInt64Array
  : T extends ArrayBufferView | readonly (number | Date | null | undefined)[]
    ? Float64Array
    : Float64Array | BigInt64Array;

/** Statistics with one result for each stretch of time. */
export interface Buckets<X extends DType = DType, Starts = Float64Array | BigInt64Array> extends UnboundedReducers<X> {
  /** Each bucket's first edge. For bigint times that int64 cannot hold, it is a `BigUint64Array`. */
  readonly starts: Starts;
  /** With `groups`, their labels in order of first appearance, which is that of the results' first axis. */
  readonly labels: Label[] | undefined;
}

const OPTIONS = ['every', 'origin', 'edges', 'closed', ...TIMELINE_OPTIONS] as const;
const MESSAGES = {
  windowTooLarge: (rows: number) => `a bucket of ${rows} rows is over the limit of 2^24 for statistics that sort`,
};

/**
 * Statistics for each stretch of time, empty ones included: bars, resampling and histograms over time. `times` ascends
 * within each group, unless `sort` is given.
 * @example buckets(prices, dates, { every: 5 * 60_000 }).last()
 */
export function buckets<X extends ArrayInput, T extends Times>(
  x: X,
  times: T,
  options: BucketsOptions & { groups: Groups },
): Buckets<DTypeOf<X>, StartsOf<T>> & { readonly labels: Label[] };
/** The same without groups: the results have the axes of x. */
export function buckets<X extends ArrayInput, T extends Times>(
  x: X,
  times: T,
  options: BucketsOptions & { groups?: undefined },
): Buckets<DTypeOf<X>, StartsOf<T>> & RankOf<X>;
/** The same where it is not known whether there are groups. */
export function buckets<X extends ArrayInput, T extends Times>(
  x: X,
  times: T,
  options: BucketsOptions,
): Buckets<DTypeOf<X>, StartsOf<T>>;
export function buckets(x: ArrayInput, times: Times, options: BucketsOptions): Buckets {
  const fn = 'buckets';
  const settings = readOptions(fn, options, OPTIONS);
  const holdsEnd = oneOf(fn, 'closed', settings.closed, ['left', 'right'], 'left') === 'right';
  const minPeriods = positive(fn, 'minPeriods', orElse(settings.minPeriods, 1));
  const line = readTimeline(fn, x, times, settings);
  const { axis, rows, grouping, missing } = line;
  const offsets = listView(grouping.offsets);
  const groups = grouping.offsets.length - 1;
  const messages = timeMessages(line.times, grouping.offsets, line.rowAt, SORT_ADVICE);
  const { earliest, latest } = kernels.timeExtent(fn, line.times, offsets, messages);
  const ends = line.times.shape[0] === 0 ? [] : [earliest, latest].map((row) => nthElement(line.times, row) as number);
  const edges = readEdges(fn, settings, { ends, dtype: line.times.dtype, ticks: line.clock.ticks, holdsEnd, groups });
  const count = edges.starts.length;
  const shape = [groups, ...replaced(line.x.shape, axis, count)].slice(line.groups ? 0 : 1);
  checkAllocatable(fn, 'float64', shape);
  const [starts, stops] = [0, 1].map(() => allocateUnset(fn, 'int32', [groups * count]));
  kernels.bucketRanges(fn, line.times, offsets, edges.bounds, holdsEnd, starts, stops, messages);

  /** Gives `fill` the row-major `out` with a row for each bucket of each group. */
  const byBucket = (name: string, out: View, fill: (results: View) => void): void => {
    if (line.groups === undefined) return fill(axisFirst(out, axis));
    const flat = replaced(rows.shape, 0, groups * count);
    if (axis === 0) return fill(inShape(out, flat));
    const results = scratchFor(name, out, flat);
    fill(results);
    const target = permuted(out, [0, axis + 1, ...[...shape.keys()].filter((k) => k > 0 && k !== axis + 1)]);
    copyInto(name, inShape(results, target.shape), target);
  };
  const reducers = reducersOf({
    fn,
    x: line.x,
    axis,
    shape,
    others: [line.clock.times],
    clock: line.clock,
    isUnbounded: true,
    reduce(name, statistic, out) {
      const other = statistic.other && axisFirst(statistic.other as View, axis);
      const [values, given] = withAllDigits(name, rows, { ...statistic, minPeriods, missing, other }, grouping);
      withSortedStatistic(name, grouping, given, out, (task, all) =>
        byBucket(name, all, (results) =>
          kernels.rollingRanges(
            name,
            sortedRows(name, values, grouping.sorting),
            starts,
            stops,
            task,
            results,
            MESSAGES,
          ),
        ),
      );
    },
    visit(name, each, out) {
      const sorted = sortedRows(name, withMissingAsNaN(name, rows, missing), grouping.sorting);
      byBucket(name, out, (results) => visitRanges(name, sorted, { starts, stops }, minPeriods, each, results));
    },
  });
  return { ...reducers, starts: edges.starts, labels: line.groups?.labels() } as Buckets;
}
