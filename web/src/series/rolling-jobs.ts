import { rolling, rollingBy, type NDArray } from 'ndwindow';
import type { Column } from '../table/table.js';
import { writeCsv } from '../table/write.js';
import { timed, type Progress } from '../work/progress.js';
import { inTimeOrder, stacked, type Series } from './series.js';

export type Statistic = 'mean' | 'median' | 'std' | 'min' | 'max' | 'sum' | 'count' | 'quantile';

export interface RollingTask {
  series: Series;
  by: 'rows' | 'time';
  /** In rows, or in the units of the time column. */
  size: number;
  options: { pad?: 'center'; minPeriods?: number };
  statistic: Statistic;
  q?: number;
}

export interface Rolled extends Series {
  /** One for each of `columns`. */
  results: Column[];
  ms: number;
  note: string;
}

function roll(x: NDArray, times: Float64Array | undefined, { by, size, options, statistic, q }: RollingTask): NDArray {
  const windows = by === 'time' ? rollingBy(x, times!, size, options) : rolling(x, size, options);
  return statistic === 'quantile' ? windows.quantile(q!) : windows[statistic]();
}

export function rollSeries(task: RollingTask, progress: Progress): Rolled {
  progress(`Rolling ${task.statistic}`);
  const series = inTimeOrder(task.series);
  const x = stacked(series.columns);
  const [result, ms] = timed(() => roll(x, series.time?.values, task));
  const results = series.columns.map(({ name }, i): Column => ({
    name: `${name} ${task.statistic}`,
    kind: 'number',
    values: result.pick(null, i).copy({ dtype: 'float64' }).data,
  }));
  return { ...series, results, ms };
}

export function seriesAsCsv({ time, columns, results }: Rolled, progress: Progress): Blob {
  return writeCsv([...(time ? [time] : []), ...columns, ...results], progress);
}
