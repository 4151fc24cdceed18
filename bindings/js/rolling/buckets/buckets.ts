import { nthElement } from '../../array/elements.js';
import type { Groups, Label } from '../../array/labels.js';
import { copyInto } from '../../array/move.js';
import type { ArrayInput } from '../../array/ndarray.js';
import type { RankOf } from '../../array/rank.js';
import { scratchFor } from '../../array/result.js';
import type { DTypeOf } from '../../array/types.js';
import { orElse, readOptions, type Options } from '../../check/options.js';
import { flag, oneOf, positive } from '../../check/values.js';
import * as kernels from '../../core/kernels.generated.js';
import { checkAllocatable } from '../../layout/allocate.js';
import type { DType } from '../../layout/dtype.js';
import { axisFirst, inShape, listView, permuted, replaced, type View } from '../../layout/view.js';
import type { Time, Times } from '../clock.js';
import { withMissingAsNaN } from '../inputs.js';
import { withAllDigits } from '../pivots.js';
import { reducersOf } from '../reducers.js';
import { sortedRows, withSortedStatistic } from '../regroup.js';
import { TimeScale } from '../time-scale.js';
import { readTimeline, TIMELINE_OPTIONS, visitRanges, type Timeline } from '../timeline.js';
import { readSpan, WindowCursor } from './cursor.js';
import { listAll, listHeld, type BucketList } from './listing.js';
import { readEdges, readEvery } from './read-grid.js';
import { listSessions } from './sessions.js';
import type {
  Buckets,
  BucketsOptions,
  LabelsOf,
  Listed,
  RankWithGroups,
  Shared,
  StartsOf,
  WithOneKind,
} from './types.js';

const KINDS = ['every', 'edges', 'gap'] as const;
const OPTIONS = [...KINDS, 'origin', 'span', 'closed', 'skipEmpty', ...TIMELINE_OPTIONS] as const;
const MESSAGES = {
  windowTooLarge: (rows: number) =>
    `a bucket of ${rows} rows is over the limit of 2^24 for statistics that sort, and for windows that overlap`,
};

function listBuckets(fn: string, line: Timeline, settings: Options<(typeof OPTIONS)[number]>): BucketList {
  const [kind, ...others] = KINDS.filter((name) => settings[name] !== undefined);
  if (kind === undefined || others.length > 0)
    throw new TypeError(`${fn}: give either every, the length of a bucket; or edges; or gap, for sessions`);
  for (const name of ['origin', 'span', 'closed'] as const) {
    if (settings[name] !== undefined && kind !== 'every' && (kind === 'gap' || name !== 'closed'))
      throw new TypeError(`${fn}: ${name} goes with every${name === 'closed' ? ' or edges' : ''}, not with ${kind}`);
  }
  const { times, clock, zone } = line;
  const skipsEmpty = flag(fn, 'skipEmpty', settings.skipEmpty);
  const scale = new TimeScale(fn, clock, oneOf(fn, 'closed', settings.closed, ['left', 'right'], 'left') === 'right');
  const { earliest, latest } = kernels.timeExtent(fn, times, listView(line.grouping.offsets), line.messages);
  const ends = times.shape[0] === 0 ? [] : [earliest, latest].map((row) => nthElement(times, row) as Time);
  if (kind === 'gap') return listSessions(fn, line, ends, settings.gap, scale);
  const extent =
    kind === 'edges' ? readEdges(fn, settings.edges, zone, scale) : readEvery(fn, settings, zone, scale, ends);
  const span = settings.span === undefined ? undefined : readSpan(fn, settings.span, zone, scale);
  const cursor = new WindowCursor(extent, ends.length === 0 ? undefined : span, scale);
  return (skipsEmpty ? listHeld : listAll)(fn, line, ends, cursor);
}

/** Each group's label, once for each of its buckets. */
function repeated(labels: Label[], offsets: Int32Array): Label[] {
  const each = new Array<Label>(offsets[labels.length]);
  labels.forEach((label, group) => each.fill(label, offsets[group], offsets[group + 1]));
  return each;
}

/**
 * Statistics for each stretch of time: bars, resampling, hopping windows and sessions. `times` ascends within each group,
 * unless `sort` is given.
 * @example buckets(prices, dates, { every: 'month', timeZone: 'America/New_York' }).last()
 * @example buckets(latencies, times, { every: 'minute', span: 'hour' }).quantile(0.95)
 */
export function buckets<X extends ArrayInput, T extends Times, O extends BucketsOptions = BucketsOptions>(
  x: X,
  times: T,
  options: WithOneKind<O> & { groups?: undefined },
): Buckets<DTypeOf<X>, StartsOf<T>> & RankOf<X>;
/** With groups that each have buckets of their own, the results are one list, and have the axes of x. */
export function buckets<
  X extends ArrayInput,
  T extends Times,
  G extends Groups,
  O extends BucketsOptions = BucketsOptions,
>(
  x: X,
  times: T,
  options: WithOneKind<O> & Listed & { groups: G },
): Buckets<DTypeOf<X>, StartsOf<T>, LabelsOf<G>> & RankOf<X>;
/** With groups that share the buckets, the results have an axis for the groups in front. */
export function buckets<
  X extends ArrayInput,
  T extends Times,
  G extends Groups,
  O extends BucketsOptions = BucketsOptions,
>(
  x: X,
  times: T,
  options: WithOneKind<O> & Shared & { groups: G },
): Buckets<DTypeOf<X>, StartsOf<T>, LabelsOf<G>> & RankWithGroups<X>;
/** The same where it is not known whether they share them. */
export function buckets<
  X extends ArrayInput,
  T extends Times,
  G extends Groups,
  O extends BucketsOptions = BucketsOptions,
>(x: X, times: T, options: WithOneKind<O> & { groups: G }): Buckets<DTypeOf<X>, StartsOf<T>, LabelsOf<G>>;
/** The same where it is not known whether there are groups. */
export function buckets<X extends ArrayInput, T extends Times, O extends BucketsOptions = BucketsOptions>(
  x: X,
  times: T,
  options: WithOneKind<O>,
): Buckets<DTypeOf<X>, StartsOf<T>>;
export function buckets(x: ArrayInput, times: Times, options: BucketsOptions): Buckets<DType, unknown, unknown> {
  const fn = 'buckets';
  const settings = readOptions(fn, options, OPTIONS);
  const minPeriods = positive(fn, 'minPeriods', orElse(settings.minPeriods, 1));
  const line = readTimeline(fn, x, times, settings);
  const { axis, rows, grouping, missing } = line;
  const { starts, ends, ranges, offsets } = listBuckets(fn, line, settings);
  const hasGroupAxis = line.groups !== undefined && offsets === undefined;
  const shape = [grouping.offsets.length - 1, ...replaced(line.x.shape, axis, starts.length)].slice(
    hasGroupAxis ? 0 : 1,
  );
  checkAllocatable(fn, 'float64', shape);

  /** Gives `fill` the row-major `out` with a row for each bucket of each group. */
  const byBucket = (name: string, out: View, fill: (results: View) => void): void => {
    if (!hasGroupAxis) return fill(axisFirst(out, axis));
    const flat = replaced(rows.shape, 0, ranges.starts.shape[0]);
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
            ranges.starts,
            ranges.stops,
            task,
            results,
            MESSAGES,
          ),
        ),
      );
    },
    visit(name, each, out) {
      const sorted = sortedRows(name, withMissingAsNaN(name, rows, missing), grouping.sorting);
      byBucket(name, out, (results) => visitRanges(name, sorted, ranges, minPeriods, each, results));
    },
  });
  const labels = line.groups?.labels();
  return { ...reducers, starts, ends, labels: labels && offsets ? repeated(labels, offsets) : labels } as Buckets;
}
