import { counted, quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { commonKind, isMissing } from './cells.js';
import { DAY_MS, namesZone, readClock } from './dates.js';
import { findLayout } from './layout.js';
import { asNumericDates } from './numeric-dates.js';
import { splitRows } from './rows.js';
import { cellAt, DATES, NUMBERS, provenWay, readAs, readChecked, type Spelling, type TextColumn } from './spelling.js';
import type { Column, Dialect, Table } from './table.js';

const SAMPLE_CELLS = 500;

/** Cells that are not missing, from all along a column. */
function sampleOf({ cells }: TextColumn): string[] {
  const present = cells.filter((cell) => !isMissing(cell));
  const step = Math.ceil(present.length / SAMPLE_CELLS);
  return present.filter((_, i) => i % step === 0);
}

/** A reader that goes by the user's word, else by the column's own cells, else by the other columns, else by `usual`. */
function readerFor<Way>(
  spelling: Spelling<Way>,
  columns: TextColumn[],
  given: Way | undefined,
  usual: (column: TextColumn) => Way | undefined = () => undefined,
): (column: TextColumn) => Float64Array {
  if (given !== undefined) return (column) => readAs(spelling, column, given);
  const proven = new Map(columns.map((column) => [column, provenWay(spelling, column)]));
  const ways = [...new Set(proven.values())].filter((way) => way !== undefined);
  return (column) => readChecked(spelling, column, proven.get(column) ?? (ways.length === 1 ? ways[0] : usual(column)));
}

function unreadNote(column: TextColumn, values: Float64Array, kind: string): string[] {
  const isUnread = (value: number, i: number): boolean => Number.isNaN(value) && !isMissing(column.cells[i]);
  const count = values.filter(isUnread).length;
  if (count === 0) return [];
  const others = count > 1 ? `, like ${counted(count - 1, 'more cell')} there` : '';
  return [`${cellAt(column, values.findIndex(isUnread))} is not a ${kind} and counts as missing${others}.`];
}

/** Times of day join the column of whole days before them. On their own they are seconds. */
function addClock({ columns, notes }: Table, name: string, times: Float64Array): void {
  const days = columns.at(-1);
  if (days?.kind === 'date' && days.values.every((time) => !(time % DAY_MS))) {
    days.values = days.values.map((time, i) => time + times[i]);
    notes.push(`The times of ${quoted(name)} were added to ${quoted(days.name)}.`);
  } else {
    columns.push({ name, kind: 'number', values: times.map((time) => time / 1000) });
    notes.push(`${quoted(name)} was read as seconds since midnight.`);
  }
}

function addNumbers({ columns, notes }: Table, column: Column): void {
  const dates = asNumericDates(column);
  columns.push(dates?.column ?? column);
  if (dates) notes.push(`${quoted(column.name)} was read as ${dates.called}.`);
}

/** The columns of numbers and dates in CSV text whose lines end in \n. */
export function readCsv(text: string, dialect: Dialect, progress: Progress): Table {
  const { rows, separator } = splitRows(text, dialect.separator, (task, fraction = 0) => progress(task, fraction / 2));
  const { names, data, notes } = findLayout(rows);
  if (!dialect.separator && names.length === 1 && data.some(({ cells }) => cells[0].includes(','))) {
    notes.push('The commas were read as part of the values. If they separate columns, choose the “Separator” below.');
  }
  const texts = names.map((name, i): TextColumn => ({
    name,
    cells: data.map((row) => row.cells[i] ?? ''),
    rowOf: (index) => data[index].number,
  }));
  const kinds = texts.map((column) => commonKind(sampleOf(column)));
  const ofKind = (kind?: string): TextColumn[] => texts.filter((_, i) => kinds[i] === kind);
  const readers = {
    // Where commas separate the cells and no number has one, a point is a decimal point.
    number: readerFor(NUMBERS, ofKind('number'), dialect.decimalMark, ({ cells }) =>
      separator === ',' && !cells.some((cell) => cell.includes(',')) ? 'point' : undefined,
    ),
    date: readerFor(DATES, ofKind('date'), dialect.dateOrder),
    clock: ({ cells }: TextColumn) => Float64Array.from(cells, readClock),
  };

  const table: Table = { columns: [], notes };
  for (const [i, column] of texts.entries()) {
    const [kind, { name }] = [kinds[i], column];
    if (kind === undefined) continue;
    progress(`Reading ${quoted(name)}`, 0.5 + i / texts.length / 2);
    const values = readers[kind](column);
    notes.push(...unreadNote(column, values, kind === 'clock' ? 'time' : kind));
    if (kind === 'clock') addClock(table, name, values);
    else if (kind === 'number') addNumbers(table, { name, kind, values });
    else table.columns.push({ name, kind, values, zoned: sampleOf(column).some(namesZone) });
  }
  if (!table.columns.some((column) => column.kind === 'number')) throw new Error('No column holds numbers.');
  const ignored = ofKind(undefined).map((column) => quoted(column.name));
  if (ignored.length > 0) notes.push(`Not used, as they hold neither numbers nor dates: ${ignored.join(', ')}.`);
  return table;
}
