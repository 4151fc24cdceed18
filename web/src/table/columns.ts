import { findGroups } from '../series/groups.js';
import { momentsOf } from '../series/zones.js';
import { counted, quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { cellAt, isMissing, textColumn, type TextColumn } from './cells.js';
import { COUNTS, DAY_FORMATS, DAY_MS, hasClock, readClock } from './dates.js';
import type { Layout } from './layout.js';
import { countedStamps, readStamps } from './stamps.js';
import { question, type Reading, type Table, type TimeColumn } from './table.js';
import { findFormat, findTimeColumn, numericFormat, seemsDated } from './time.js';
import { holdsDurations, valueReader } from './values.js';

const MIDNIGHT = /[T ]0?0:00(:00(\.0+)?)?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)|Z)$/;

function unreadNotes(column: TextColumn, values: Float64Array, what: string): string[] {
  const isUnread = (value: number, i: number): boolean => Number.isNaN(value) && !isMissing(column.cells[i]);
  const count = values.filter(isUnread).length;
  if (count === 0) return [];
  const others = count > 1 ? `, like ${counted(count - 1, 'more cell')} there` : '';
  return [`${cellAt(column, values.findIndex(isUnread))} is not a ${what} and counts as missing${others}.`];
}

/** The time column, whether it names days rather than counting them, and the column of clocks to add to it. */
function chooseTime(texts: TextColumn[], used: Reading): { days?: TextColumn; isDay: boolean; clocks?: TextColumn } {
  const at = (used.timeColumn ??= findTimeColumn(texts) + 1) - 1;
  if (at < 0) return { isDay: false };
  const [days, next] = texts.slice(at);
  if ((days.kind === 'number' && !seemsDated(days)) || days.kind === 'clock')
    used.format ??= numericFormat(days) ?? 'Numbers';
  const isDay = !!used.pattern || used.format === undefined || used.format in DAY_FORMATS;
  if (!isDay && used.format !== 'Spreadsheet days') return { days, isDay };
  const isWholeDay = (cell: string): boolean => (isDay ? !hasClock(cell.replace(MIDNIGHT, '')) : /^\d+$/.test(cell));
  const joins = next?.kind === 'clock' && days.sample.every(isWholeDay) && !holdsDurations(next);
  return { days, isDay, clocks: texts[(used.clockColumn ??= joins ? at + 2 : 0) - 1] };
}

/** The moment of a cell that `Date.parse` reads alike in every zone, or else Infinity. */
const parseIso = (cell: string): number => (ISO_DATE.test(cell.replace(' ', 'T')) ? Date.parse(cell) : Infinity);

/** The table in the file's order, with its times as written and its groups' labels. `used` gets what is worked out. */
export function readColumns(
  { names, data }: Layout,
  given: Reading,
  used: Reading,
  progress: Progress,
): { table: Table; written?: string[]; labels?: TextColumn } {
  const texts = names.map((name, i) => textColumn(name, i, data));
  const gone = (['timeColumn', 'clockColumn', 'groupColumn'] as const).find((name) => given[name]! > names.length);
  if (gone) throw question(gone, `The table has no column ${given[gone]} now. Choose another.`);
  const notes: string[] = [];
  const { days, isDay, clocks } = chooseTime(texts, used);
  if (clocks) notes.push(`The times of ${quoted(clocks.name)} were added to ${quoted(days!.name)}.`);
  const withClock = (day: string, i: number): string =>
    isMissing(clocks!.cells[i]) ? day : `${day.replace(MIDNIGHT, '')} ${clocks!.cells[i]}`;
  const written = clocks ? days!.cells.map(withClock) : days?.cells;

  let labels = texts[given.groupColumn! - 1] as TextColumn | undefined;
  const others = texts.filter((column) => column !== days && column !== clocks && column !== labels);
  const numeric = others.filter(({ kind }) => kind === 'number' || kind === 'clock');
  const valuesOf = valueReader(days && !isDay ? [days, ...numeric] : numeric, given, used, notes);
  const plainAt = (column: TextColumn, values: Float64Array, parse = parseFloat): number | undefined =>
    values.every((value, i) => Object.is(value, parse(column.cells[i]))) ? texts.indexOf(column) : undefined;
  if (numeric.length === 0) throw new Error('No column holds numbers.');

  const addClock = (count: number, i: number): number => count + (clocks ? readClock(clocks.cells[i]) / DAY_MS : 0);
  let time: TimeColumn | undefined;
  if (days) {
    const column = { ...days, cells: written! };
    if (isDay && !given.pattern) used.format ??= findFormat(days, given.language);
    const stamps = isDay
      ? readStamps(column, used.format, given, progress)
      : countedStamps(valuesOf(days).map(addClock), used.format!, given.zone);
    const isDate = isDay || used.format! in COUNTS;
    if (isDate && !isDay) notes.push(`${quoted(days.name)} was read as ${used.format}.`);
    if (given.groupColumn === undefined) labels = findGroups(others, momentsOf(stamps).values, notes);
    time = { name: days.name, isDate, ...momentsOf(stamps, isDate ? given.zone : undefined, labels?.cells) };
    const suffix = time.offsets ? '' : 'Z';
    time.plainAt = plainAt(days, time.values, isDate ? (cell) => parseIso(cell + suffix) : undefined);
    notes.push(...unreadNotes(column, time.values, isDay ? 'date' : 'time'));
  }
  used.groupColumn = texts.indexOf(labels!) + 1;
  if (labels) notes.push(`Each ${quoted(labels.name)} is a series of its own.`);

  const columns = numeric.map((column) => {
    progress(`Reading ${quoted(column.name)}`, texts.indexOf(column) / texts.length);
    const values = valuesOf(column);
    notes.push(...unreadNotes(column, values, column.kind === 'clock' ? 'time' : 'number'));
    return { name: column.name, values, plainAt: plainAt(column, values) };
  });
  const ignored = others
    .filter((column) => !numeric.includes(column) && column !== labels)
    .map(({ name }) => quoted(name));
  if (ignored.length > 0) notes.push(`Not used, as they hold no numbers: ${ignored.join(', ')}.`);
  return {
    table: { time, columns, notes },
    written: time?.isDate || days?.kind === 'clock' ? written : undefined,
    labels,
  };
}
