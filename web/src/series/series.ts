import { FixedOffsetZone, IANAZone } from 'luxon';
import { array, zeros, type NDArray } from 'ndwindow';
import type { TextColumn } from '../table/cells.js';
import { MINUTE_MS } from '../table/dates.js';
import { checkSize, question, type Column, type Table, type TimeColumn } from '../table/table.js';
import { counted, quoted } from '../ui/format.js';
import { groupsOf } from './groups.js';

/** The columns that the user has chosen, each group's oldest row first. Without `time`, rows count as they stand. */
export type Series = Pick<Table, 'time' | 'groups' | 'columns'>;

/** Texts as `TimeColumn` keeps them. */
export function packed(texts: string[]): TimeColumn['written'] {
  const width = texts.reduce((most, text) => Math.max(most, text.length), 0);
  return { width, text: texts.map((text) => text.padEnd(width)).join('') };
}

/** The table group by group and oldest row first, less the rows that have no time. `written` are the times' cells. */
export function inTimeOrder(table: Table, written?: string[], labels?: TextColumn): Table {
  const { time, columns } = table;
  if (!time && !labels) return table;
  const times = time?.values ?? new Float64Array(labels!.cells.length);
  const order = [...times.keys()].filter((row) => Number.isFinite(times[row]));
  if (order.length === 0) throw question('timeColumn', `${quoted(time!.name)} holds no times in this format.`);
  const notes = [...table.notes];
  const groups =
    labels &&
    groupsOf(
      labels.name,
      order.map((row) => labels.cells[row]),
    );
  checkSize('groups', groups?.labels.length ?? 0);
  const places = new Map(groups?.labels.map((label, i) => [label, i]));
  const codes = labels ? Int32Array.from(labels.cells, (label) => places.get(label)!) : new Int32Array(times.length);
  const steps = order
    .sort((a, b) => codes[a] - codes[b])
    .map((row, i) => (codes[row] === codes[order[i - 1]] ? times[row] - times[order[i - 1]] : 0));
  const falls = steps.some((step) => step < 0);
  const isReversed = falls && steps.every((step) => step <= 0);
  if (isReversed) order.reverse();
  order.sort((a, b) => codes[a] - codes[b] || times[a] - times[b]);
  const pick = (values: Float64Array): Float64Array => new Float64Array(order.length).map((_, i) => values[order[i]]);
  const reordered = <C extends Column>(column: C): C => ({ ...column, values: pick(column.values) });
  if (falls) notes.push(`Sorted by ${quoted(time!.name)}.`);
  if (order.length < times.length) notes.push(`Left out ${counted(times.length - order.length, 'row')} with no time.`);
  return {
    ...table,
    time: time && {
      ...reordered(time),
      offsets: time.offsets && pick(time.offsets),
      written: written && packed(order.map((row) => written[row])),
    },
    groups,
    isReversed,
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

/** The minutes that a row's clock is ahead of UTC, if the file or the user gave a zone. */
export const offsetAt = ({ values, zone, offsets }: TimeColumn, row: number): number | undefined =>
  zone ? IANAZone.create(zone).offset(values[row]) : offsets?.[row];

/** A row's date and time by its own clock. */
export function isoText(time: TimeColumn, row: number): string {
  const offset = offsetAt(time, row);
  return clockText(time.values[row] + (offset ?? 0) * MINUTE_MS) + (offset === undefined ? '' : offsetText(offset));
}

/** A row's time as the file has it. Times that no file wrote are in ISO 8601. */
export function timeText(time: TimeColumn, row: number): string {
  const { values, isDate, written } = time;
  if (written) return written.text.slice(row * written.width, (row + 1) * written.width).trimEnd();
  return isDate ? isoText(time, row) : String(values[row]);
}

/** The `x` of the calls that the page shows: `[rows, columns]`. */
export function stacked(columns: readonly Column[]): NDArray<'float64'> {
  const x = zeros([columns[0].values.length, columns.length]);
  columns.forEach(({ values }, i) => array(values).copy({ out: x.pick(null, i) }));
  return x;
}
