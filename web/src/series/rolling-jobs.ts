import { buckets, ewm, rolling, rollingBy, type Buckets, type EwmStart, type NDArray } from 'ndwindow';
import type { Column, TimeColumn } from '../table/table.js';
import { timed, type Progress } from '../work/progress.js';
import { codesOf, groupsOf } from './groups.js';
import { clockTimes, isoText, packed, stacked, type Series } from './series.js';
import type { Span } from './spans.js';

export const STATISTICS = ['mean', 'median', 'EMA', 'std', 'min', 'max', 'sum', 'count', 'quantile', 'OHLC'] as const;
export type Statistic = (typeof STATISTICS)[number];
/** The parts of a bar, and their reducers. */
export const BAR = Object.entries({ open: 'first', high: 'max', low: 'min', close: 'last' } as const);

/** The first `chosen` columns get the statistics. Any others are there for the bars. */
export interface RollingTask extends Series {
  chosen: number;
  by: 'rows' | 'time' | 'buckets';
  /** By rows, its length is their number. */
  span: Span;
  /** Whether the times are what the rows' clocks showed, in place of the moments. */
  byClock: boolean;
  options: { pad?: 'center'; minPeriods?: number; timeZone?: string; origin?: number; sort?: true; skipEmpty?: true };
  statistics: Statistic[];
  q: number;
  start: EwmStart;
  /** The column for each part of a bar. */
  bar: number[];
}

export interface Result extends Column {
  statistic: Statistic;
  /** Which of the task's columns it is of. */
  column: number;
}

/** A result for each statistic and column. Buckets have times and groups of their own. */
export interface Rolled extends Omit<Series, 'columns'> {
  results: Result[];
  ms: number;
}

function roll(x: NDArray, task: RollingTask): { arrays: NDArray[][]; cut?: Buckets; offsets?: Float64Array } {
  const { time, by, span, byClock, statistics, q, start } = task;
  const groups = task.groups && codesOf(task.groups);
  const times = time && (byClock ? clockTimes(time) : time.values);
  const [length, options] = [span.length as number, { ...task.options, groups }];
  const cutUp = (values: NDArray | Float64Array): Buckets => buckets(values, times!, { every: length, ...options });
  const cut = by === 'buckets' ? cutUp(x) : undefined;
  const windows = cut ?? (by === 'time' ? rollingBy(x, times!, length, options) : rolling(x, length, options));
  const arrays = statistics.map((statistic) => {
    if (statistic === 'OHLC') return BAR.map(([, reducer]) => windows[reducer]());
    if (statistic !== 'EMA') return [statistic === 'quantile' ? windows.quantile(q) : windows[statistic]()];
    return [ewm(x, { ...(by === 'time' ? { times, halfLife: length } : { span: length }), start, groups }).mean()];
  });
  const offsets = cut && time!.offsets && !byClock ? cutUp(time!.offsets).first({ dtype: 'float64' }).data : undefined;
  return { arrays, cut, offsets };
}

function bucketsOf({ time, groups, span }: RollingTask, cut: Buckets, offsets?: Float64Array): Omit<Series, 'columns'> {
  const { name, isDate, zone } = time!;
  const starts: TimeColumn = { name: `${name} from`, isDate, zone, offsets, values: cut.starts as Float64Array };
  if (span.isWholeDays) starts.written = packed(Array.from(starts.values, (_, k) => isoText(starts, k).split(' ')[0]));
  return {
    time: starts,
    groups:
      groups &&
      groupsOf(
        groups.name,
        cut.labels!.map((code) => groups.labels[code as number]),
      ),
  };
}

export function rollSeries(task: RollingTask, progress: Progress): Rolled {
  const { columns, chosen, statistics, bar } = task;
  progress(`Rolling ${statistics.join(', ')}`);
  const x = stacked(columns);
  const [{ arrays, cut, offsets }, ms] = timed(() => roll(x, task));
  const results = statistics.flatMap((statistic, s) => {
    const resultOf = (name: string, array: NDArray, column: number): Result => ({
      name,
      statistic,
      column,
      values: array.pick(null, column).copy({ dtype: 'float64' }).data,
    });
    if (statistic === 'OHLC') return BAR.map(([part], i) => resultOf(part, arrays[s][i], bar[i]));
    return columns.slice(0, chosen).map(({ name }, i) => resultOf(`${name} ${statistic}`, arrays[s][0], i));
  });
  return { results, ms, ...(cut && bucketsOf(task, cut, offsets)) };
}
