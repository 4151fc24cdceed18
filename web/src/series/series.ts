import { array, zeros, type NDArray } from 'ndwindow';
import type { Column } from '../table/table.js';
import { literal } from '../ui/code.js';
import { counted, quoted } from '../ui/format.js';

/** The columns that the user has chosen. Without `time`, rows count as they stand. */
export interface Series {
  time?: Column;
  columns: Column[];
}

const isAscending = (times: Float64Array): boolean =>
  times.every((time, i) => Number.isFinite(time) && !(time < times[i - 1]));

/** The series with its oldest row first, less the rows that have no time, and what to tell the user about that. */
export function inTimeOrder(series: Series): Series & { note: string } {
  const { time, columns } = series;
  if (!time || isAscending(time.values)) return { ...series, note: '' };
  const times = time.values;
  const order = Uint32Array.from(times.keys())
    .filter((row) => Number.isFinite(times[row]))
    .sort((a, b) => times[a] - times[b] || a - b);
  if (order.length === 0) throw new Error(`${quoted(time.name)} holds no times. Choose another time column.`);
  const reordered = (column: Column): Column => ({
    ...column,
    values: new Float64Array(order.length).map((_, i) => column.values[order[i]]),
  });
  const wasSorted = order.some((row, i) => row < order[i - 1]);
  const dropped = times.length - order.length;
  const note =
    (wasSorted ? ` Sorted by ${quoted(time.name)}.` : '') +
    (dropped > 0 ? ` Left out ${counted(dropped, 'row')} with no time.` : '');
  return { time: reordered(time), columns: columns.map(reordered), note };
}

/** The `x` of the calls that the page shows: `[rows, columns]`. */
export function stacked(columns: readonly Column[]): NDArray<'float64'> {
  const x = zeros([columns[0].values.length, columns.length]);
  columns.forEach(({ values }, i) => array(values).copy({ out: x.pick(null, i) }));
  return x;
}

export const describeX = ({ columns }: Series): string =>
  `// x: [rows, ${columns.length}], your ${columns.map(({ name }) => literal(name)).join(' and ')}, with NaN where missing`;
