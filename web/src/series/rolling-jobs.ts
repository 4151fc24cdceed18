import { buckets, ewm, rolling, rollingBy, type NDArray } from 'ndwindow';
import type { Column } from '../table/table.js';
import { timed, type Progress } from '../work/progress.js';
import { stacked } from './series.js';

export type Statistic = 'mean' | 'median' | 'EMA' | 'std' | 'min' | 'max' | 'sum' | 'count' | 'quantile';

export interface RollingTask {
  columns: Column[];
  times?: Float64Array;
  by: 'rows' | 'time' | 'buckets';
  /** In rows, or in the units of the times. */
  size: number;
  options: { pad?: 'center'; minPeriods?: number; sort?: true };
  statistics: Statistic[];
  q: number;
}

export interface Rolled {
  /** For each statistic, one for each column. */
  results: Column[];
  /** Where each bucket starts. */
  starts?: Float64Array;
  ms: number;
}

function roll(x: NDArray, { times, by, size, options, statistics, q }: RollingTask): [NDArray[], Float64Array?] {
  const cut = by === 'buckets' ? buckets(x, times!, { every: size, ...options }) : undefined;
  const windows = cut ?? (by === 'time' ? rollingBy(x, times!, size, options) : rolling(x, size, options));
  const results = statistics.map((statistic) => {
    if (statistic === 'EMA') return ewm(x, times ? { times, halfLife: size } : { span: size }).mean();
    return statistic === 'quantile' ? windows.quantile(q) : windows[statistic]();
  });
  return [results, cut?.starts];
}

export function rollSeries(task: RollingTask, progress: Progress): Rolled {
  progress(`Rolling ${task.statistics.join(', ')}`);
  const x = stacked(task.columns);
  const [[arrays, starts], ms] = timed(() => roll(x, task));
  const results = task.statistics.flatMap((statistic, s) =>
    task.columns.map(({ name }, i) => ({
      name: `${name} ${statistic}`,
      values: arrays[s].pick(null, i).copy({ dtype: 'float64' }).data,
    })),
  );
  return { results, starts, ms };
}
