import { FixedOffsetZone } from 'luxon';
import { array, zeros, type NDArray } from 'ndwindow';
import { MINUTE_MS } from '../table/dates.js';
import { question, type Column, type Table, type TimeColumn } from '../table/table.js';
import { counted, quoted } from '../ui/format.js';

/** The columns that the user has chosen, oldest row first. Without `time`, rows count as they stand. */
export type Series = Pick<Table, 'time' | 'columns'>;

/** The table with its oldest row first, less the rows that have no time. `cells` are the times as they were written. */
export function inTimeOrder(table: Table, cells?: string[]): Table {
  const { time, columns } = table;
  if (!time) return table;
  const times = time.values;
  const order = [...times.keys()].filter((row) => Number.isFinite(times[row]));
  if (order.length === 0) throw question('timeColumn', `${quoted(time.name)} holds no times in this format.`);
  order.sort((a, b) => times[a] - times[b]);
  const pick = (values: Float64Array): Float64Array => new Float64Array(order.length).map((_, i) => values[order[i]]);
  const reordered = <C extends Column>(column: C): C => ({ ...column, values: pick(column.values) });
  const width = cells ? order.reduce((most, row) => Math.max(most, cells[row].length), 0) : 0;
  const written = cells && { width, text: order.map((row) => cells[row].padEnd(width)).join('') };
  const notes = [...table.notes];
  if (order.some((row, i) => row < order[i - 1])) notes.push(`Sorted by ${quoted(time.name)}.`);
  if (order.length < times.length) notes.push(`Left out ${counted(times.length - order.length, 'row')} with no time.`);
  return {
    ...table,
    time: { ...reordered(time), offsets: time.offsets && pick(time.offsets), written },
    columns: columns.map(reordered),
    notes,
  };
}

/** A time in ISO 8601 with no zone, as a clock in UTC shows it. */
export const clockText = (time: number): string =>
  new Date(time)
    .toISOString()
    .replace('T', ' ')
    .replace(/(\.000)?Z/, '');

/** Minutes ahead of UTC, as in +01:00. */
export const offsetText = (offset: number): string => FixedOffsetZone.instance(offset).formatOffset(0, 'short');

/** Each row's time by its own clock, so that a day is the day that the file wrote. */
export const clockTimes = ({ values, offsets }: TimeColumn): Float64Array =>
  offsets ? values.map((time, i) => time + offsets[i] * MINUTE_MS) : values;

/** A row's time as the file has it. Times that no file wrote are in ISO 8601. */
export function timeText({ values, isDate, written }: TimeColumn, row: number): string {
  if (written) return written.text.slice(row * written.width, (row + 1) * written.width).trimEnd();
  return isDate ? clockText(values[row]) : String(values[row]);
}

/** The `x` of the calls that the page shows: `[rows, columns]`. */
export function stacked(columns: readonly Column[]): NDArray<'float64'> {
  const x = zeros([columns[0].values.length, columns.length]);
  columns.forEach(({ values }, i) => array(values).copy({ out: x.pick(null, i) }));
  return x;
}
