import { counted, quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { cellAt, commonKind, DURATION, isMissing, type TextColumn } from './cells.js';
import { COUNTS, DAY_FORMATS, hasClock, readClock } from './dates.js';
import { MARKS, readNumber, unitOf, type DecimalMark } from './numbers.js';
import { question, type Reading, type Row, type Table, type TimeColumn } from './table.js';
import { countedTimes, findFormat, numericFormat, readTimes } from './time.js';

const SAMPLE_CELLS = 100;
const HAS_MARK = /[.,．，]/;
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)|Z)$/;

function textColumn(name: string, cells: string[], data: Row[]): TextColumn {
  const present = cells.filter((cell) => !isMissing(cell));
  const sample = present.filter((_, i) => i % Math.ceil(present.length / SAMPLE_CELLS) === 0);
  return { name, cells, sample, kind: commonKind(sample), rowOf: (index) => data[index].number };
}

/** The mark of the first cell that has just one reading. */
function provenMark(cells: string[], unit: string): DecimalMark | undefined {
  const marksOf = (cell: string): DecimalMark[] =>
    MARKS.filter((mark) => !Number.isNaN(readNumber(cell.replace(unit, ''), mark)));
  const proof = cells.find((cell) => HAS_MARK.test(cell) && marksOf(cell).length === 1);
  return proof === undefined ? undefined : marksOf(proof)[0];
}

/** The unit that most cells have, if there is one. */
function unitOfColumn({ sample }: TextColumn): string {
  const units = sample
    .filter((cell) => /\d/.test(cell))
    .map(unitOf)
    .sort();
  const middle = units[units.length >> 1] ?? '';
  return units.filter((unit) => unit === middle).length > units.length / 2 ? middle : '';
}

/** Throws where the mark would be a guess, unless the user `isSure` of it. */
function readNumbers(column: TextColumn, unit: string, mark: DecimalMark | undefined, isSure: boolean): Float64Array {
  // Beside 1.2K, a bare 950 is in another unit. Only 0 is the same in all.
  const read = (cell: string, way: DecimalMark): number =>
    unit === ''
      ? readNumber(cell, way)
      : unitOf(cell) === unit || cell === '0'
        ? readNumber(cell.replace(unit, ''), way)
        : NaN;
  return new Float64Array(column.cells.length).map((_, i) => {
    const cell = column.cells[i];
    const value = read(cell, mark ?? 'point');
    if (isSure || (mark && !Number.isNaN(value)) || Object.is(value, read(cell, mark === 'comma' ? 'point' : 'comma')))
      return value;
    const trouble = mark
      ? 'is not written like the other numbers'
      : 'could have a decimal mark or a thousands separator';
    throw question('decimalMark', `${cellAt(column, i)} ${trouble}. Which is the decimal mark?`);
  });
}

/** Whether a column of clocks holds one such as 25:30, which is no time of day. */
const holdsDurations = ({ cells }: TextColumn): boolean =>
  cells.some((cell) => parseInt(cell) >= 24 && DURATION.test(cell) && !/^24[:0]+$/.test(cell));

const readDuration = (cell: string): number =>
  DURATION.test(cell) ? cell.split(':').reduce((sum, part, i) => sum + Number(part) / 60 ** i, 0) : NaN;

/** The columns in the file's order of rows, and the time column's cells. `used` gets each setting as it is worked out. */
export function readColumns(
  names: string[],
  data: Row[],
  given: Reading,
  used: Reading,
  progress: Progress,
): Table & { timeCells?: string[] } {
  const texts = names.map((name, i) =>
    textColumn(
      name,
      data.map((row) => row.cells[i] ?? ''),
      data,
    ),
  );
  const notes: string[] = [];
  const noteUnread = (column: TextColumn, values: Float64Array, what: string): void => {
    const isUnread = (value: number, i: number): boolean => Number.isNaN(value) && !isMissing(column.cells[i]);
    const count = values.filter(isUnread).length;
    const others = count > 1 ? `, like ${counted(count - 1, 'more cell')} there` : '';
    if (count > 0)
      notes.push(`${cellAt(column, values.findIndex(isUnread))} is not a ${what} and counts as missing${others}.`);
  };

  const dated = [texts.findIndex(({ kind }) => kind === 'date'), texts.findIndex(numericFormat)].find((at) => at >= 0);
  const timeAt = (used.timeColumn ??= (dated ?? -1) + 1) - 1;
  const [days, next] = timeAt < 0 ? [] : texts.slice(timeAt);
  if (days)
    used.format ??=
      days.kind === 'number' ? (numericFormat(days) ?? 'Numbers') : days.kind === 'clock' ? 'Numbers' : undefined;
  const isDay = days && (used.format === undefined || used.format in DAY_FORMATS);
  const joins = isDay && next?.kind === 'clock' && !days.sample.some(hasClock) && !holdsDurations(next);
  const clocks = isDay ? texts[(used.clockColumn ??= joins ? timeAt + 2 : 0) - 1] : undefined;

  const numeric = texts.filter((column) => column.kind === 'number' && !(column === days && isDay));
  const proven = new Map(numeric.map((column) => [column, provenMark(column.cells, unitOfColumn(column))]));
  const marks = [...new Set(proven.values())].filter(Boolean);
  if (marks.length === 1) used.decimalMark ??= marks[0];
  const valuesOf = (column: TextColumn): Float64Array => {
    progress(`Reading ${quoted(column.name)}`, texts.indexOf(column) / texts.length);
    if (column.kind === 'clock') {
      const isLong = holdsDurations(column);
      notes.push(
        `${quoted(column.name)} was read as ${isLong ? 'durations, where 25:30 is 25.5' : 'seconds since midnight'}.`,
      );
      return Float64Array.from(column.cells, (cell) => (isLong ? readDuration(cell) : readClock(cell) / 1000));
    }
    const unit = unitOfColumn(column);
    if (unit) notes.push(`${quoted(column.name)} is in ${quoted(unit.trim())}.`);
    // Where commas separate the cells and no number has one, a point is a decimal point.
    const usual = used.separator === ',' && !column.cells.some((cell) => cell.includes(',')) ? 'point' : undefined;
    return readNumbers(
      column,
      unit,
      given.decimalMark ?? proven.get(column) ?? used.decimalMark ?? usual,
      !!given.decimalMark,
    );
  };
  const plainAt = (column: TextColumn, values: Float64Array, parse = parseFloat): number | undefined =>
    values.every((value, i) => Object.is(value, parse(column.cells[i]))) ? texts.indexOf(column) : undefined;

  const others = texts.filter((column) => column !== days && column !== clocks);
  const isUsed = ({ kind }: TextColumn): boolean => kind === 'number' || kind === 'clock';
  if (!others.some(isUsed)) throw new Error('No column holds numbers.');
  let time: TimeColumn | undefined, timeCells: string[] | undefined;
  if (days && isDay) {
    const withClock = (day: string, i: number): string =>
      isMissing(clocks!.cells[i]) ? day : `${day} ${clocks!.cells[i]}`;
    const column = { ...days, cells: (timeCells = clocks ? days.cells.map(withClock) : days.cells) };
    time = readTimes(column, (used.format ??= findFormat(days)), given, progress);
    const suffix = time.offsets ? '' : 'Z';
    time.plainAt = plainAt(days, time.values, (cell) =>
      ISO_DATE.test(cell.replace(' ', 'T') + suffix) ? Date.parse(cell + suffix) : Infinity,
    );
    if (clocks) notes.push(`The times of ${quoted(clocks.name)} were added to ${quoted(days.name)}.`);
    noteUnread(column, time.values, 'date');
  } else if (days) {
    const values = valuesOf(days);
    const isDate = used.format! in COUNTS;
    time = isDate
      ? countedTimes(days.name, values, used.format!, given.zone)
      : { name: days.name, values, isDate, plainAt: plainAt(days, values) };
    if (isDate) notes.push(`${quoted(days.name)} was read as ${used.format}.`);
    if (isDate || days.kind === 'clock') timeCells = days.cells;
    noteUnread(days, time.values, 'time');
  }
  const columns = others.filter(isUsed).map((column) => {
    const values = valuesOf(column);
    noteUnread(column, values, column.kind === 'clock' ? 'time' : 'number');
    return { name: column.name, values, plainAt: plainAt(column, values) };
  });
  const ignored = others.filter((column) => !isUsed(column)).map((column) => quoted(column.name));
  if (ignored.length > 0) notes.push(`Not used, as they hold no numbers: ${ignored.join(', ')}.`);
  return { time, timeCells, columns, notes };
}
