import { counted, quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { cellAt, commonKind, isMissing, type TextColumn } from './cells.js';
import { COUNTS, DAY_FORMATS, DAY_MS, hasClock, readClock } from './dates.js';
import { unitOf } from './numbers.js';
import type { Reading, Row, Table, TimeColumn } from './table.js';
import { countedTimes, findFormat, numericFormat, readTimes } from './time.js';
import { holdsDurations, valueReader } from './values.js';

const SAMPLE_CELLS = 100;
const MIDNIGHT = /[T ]0?0:00(:00(\.0+)?)?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)|Z)$/;

function textColumn(name: string, at: number, data: Row[]): TextColumn {
  const cells = data.map((row) => row.cells[at] ?? '');
  const present = cells.filter((cell) => !isMissing(cell));
  const sample = present.filter((_, i) => i % Math.ceil(present.length / SAMPLE_CELLS) === 0);
  const units = sample
    .filter((cell) => /\d/.test(cell))
    .map(unitOf)
    .sort();
  const unit = units[units.length >> 1] ?? '';
  const kind = commonKind(sample);
  // Cells such as 1 A, 2 B and 3 C are names.
  const areNames = kind === 'number' && unit !== '' && units.filter((each) => each === unit).length <= units.length / 2;
  return { name, cells, sample, unit, kind: areNames ? undefined : kind, rowOf: (index) => data[index].number };
}

function unreadNotes(column: TextColumn, values: Float64Array, what: string): string[] {
  const isUnread = (value: number, i: number): boolean => Number.isNaN(value) && !isMissing(column.cells[i]);
  const count = values.filter(isUnread).length;
  if (count === 0) return [];
  const others = count > 1 ? `, like ${counted(count - 1, 'more cell')} there` : '';
  return [`${cellAt(column, values.findIndex(isUnread))} is not a ${what} and counts as missing${others}.`];
}

/** The time column, whether it names days rather than counting them, and the column of clocks to add to it. */
function chooseTime(texts: TextColumn[], used: Reading): { days?: TextColumn; isDay: boolean; clocks?: TextColumn } {
  const dated = [texts.findIndex(({ kind }) => kind === 'date'), texts.findIndex(numericFormat)].find((at) => at >= 0);
  const at = (used.timeColumn ??= (dated ?? -1) + 1) - 1;
  if (at < 0) return { isDay: false };
  const [days, next] = texts.slice(at);
  if (days.kind === 'number' || days.kind === 'clock') used.format ??= numericFormat(days) ?? 'Numbers';
  const isDay = used.format === undefined || used.format in DAY_FORMATS;
  if (!isDay && used.format !== 'Spreadsheet days') return { days, isDay };
  const isWholeDay = (cell: string): boolean => (isDay ? !hasClock(cell.replace(MIDNIGHT, '')) : /^\d+$/.test(cell));
  const joins = next?.kind === 'clock' && days.sample.every(isWholeDay) && !holdsDurations(next);
  return { days, isDay, clocks: texts[(used.clockColumn ??= joins ? at + 2 : 0) - 1] };
}

/** The columns in the file's order of rows, and the time column's cells. `used` gets each setting as it is worked out. */
export function readColumns(
  names: string[],
  data: Row[],
  given: Reading,
  used: Reading,
  progress: Progress,
): Table & { timeCells?: string[] } {
  const texts = names.map((name, i) => textColumn(name, i, data));
  const notes: string[] = [];
  const { days, isDay, clocks } = chooseTime(texts, used);
  if (clocks) notes.push(`The times of ${quoted(clocks.name)} were added to ${quoted(days!.name)}.`);
  const withClock = (day: string, i: number): string =>
    isMissing(clocks!.cells[i]) ? day : `${day.replace(MIDNIGHT, '')} ${clocks!.cells[i]}`;
  const timeCells = clocks ? days!.cells.map(withClock) : days?.cells;

  const numeric = texts.filter((column) => column.kind === 'number' && !(column === days && isDay));
  const valuesOf = valueReader(numeric, given, used, notes);
  const plainAt = (column: TextColumn, values: Float64Array, parse = parseFloat): number | undefined =>
    values.every((value, i) => Object.is(value, parse(column.cells[i]))) ? texts.indexOf(column) : undefined;

  const others = texts.filter((column) => column !== days && column !== clocks);
  const isUsed = ({ kind }: TextColumn): boolean => kind === 'number' || kind === 'clock';
  if (!others.some(isUsed)) throw new Error('No column holds numbers.');
  let time: TimeColumn | undefined;
  if (days && isDay) {
    const column = { ...days, cells: timeCells! };
    time = readTimes(column, (used.format ??= findFormat(days)), given, progress);
    const suffix = time.offsets ? '' : 'Z';
    time.plainAt = plainAt(days, time.values, (cell) =>
      ISO_DATE.test(cell.replace(' ', 'T') + suffix) ? Date.parse(cell + suffix) : Infinity,
    );
    notes.push(...unreadNotes(column, time.values, 'date'));
  } else if (days) {
    const values = valuesOf(days).map((count, i) => count + (clocks ? readClock(clocks.cells[i]) / DAY_MS : 0));
    const isDate = used.format! in COUNTS;
    time = isDate
      ? countedTimes(days.name, values, used.format!, given.zone)
      : { name: days.name, values, isDate, plainAt: plainAt(days, values) };
    if (isDate) notes.push(`${quoted(days.name)} was read as ${used.format}.`);
    notes.push(...unreadNotes(days, time.values, 'time'));
  }
  const columns = others.filter(isUsed).map((column) => {
    progress(`Reading ${quoted(column.name)}`, texts.indexOf(column) / texts.length);
    const values = valuesOf(column);
    notes.push(...unreadNotes(column, values, column.kind === 'clock' ? 'time' : 'number'));
    return { name: column.name, values, plainAt: plainAt(column, values) };
  });
  const ignored = others.filter((column) => !isUsed(column)).map((column) => quoted(column.name));
  if (ignored.length > 0) notes.push(`Not used, as they hold no numbers: ${ignored.join(', ')}.`);
  return { time, timeCells: time?.isDate || days?.kind === 'clock' ? timeCells : undefined, columns, notes };
}
