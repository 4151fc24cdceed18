// Columns of numbers and of clocks.
import { quoted } from '../ui/format.js';
import { cellAt, DURATION, type TextColumn } from './cells.js';
import { readClock } from './dates.js';
import { MARKS, readNumber, unitOf, type DecimalMark } from './numbers.js';
import { question, type Reading } from './table.js';

const HAS_MARK = /[.,．，]/;

/** NaN for a number in another unit than the column's. Only 0 is the same in all. */
function readCell(cell: string, { units }: TextColumn, mark: DecimalMark): number {
  const unit = units.size === 1 && units.has('') ? '' : unitOf(cell);
  const [value, power = cell === '0' ? 0 : NaN] = [readNumber(cell.replace(unit, ''), mark), units.get(unit)];
  return power === 0 ? value : Number(`${value}e${power}`);
}

/** The mark of the first cell that has just one reading. */
function provenMark(column: TextColumn): DecimalMark | undefined {
  const marksOf = (cell: string): DecimalMark[] => MARKS.filter((mark) => !Number.isNaN(readCell(cell, column, mark)));
  const proof = column.cells.find((cell) => HAS_MARK.test(cell) && marksOf(cell).length === 1);
  return proof === undefined ? undefined : marksOf(proof)[0];
}

/** Throws where the mark would be a guess, unless the user `isSure` of it. */
function readNumbers(column: TextColumn, mark: DecimalMark | undefined, isSure: boolean): Float64Array {
  return new Float64Array(column.cells.length).map((_, i) => {
    const cell = column.cells[i];
    const value = readCell(cell, column, mark ?? 'point');
    if (isSure || (mark && !Number.isNaN(value))) return value;
    if (Object.is(value, readCell(cell, column, mark === 'comma' ? 'point' : 'comma'))) return value;
    const trouble = mark
      ? 'is not written like the other numbers'
      : 'could have a decimal mark or a thousands separator';
    throw question('decimalMark', `${cellAt(column, i)} ${trouble}. Which is the decimal mark?`);
  });
}

/** Whether a column of clocks holds one such as 25:30, which is no time of day. */
export const holdsDurations = ({ cells }: TextColumn): boolean =>
  cells.some((cell) => parseInt(cell) >= 24 && DURATION.test(cell) && !/^24[:0]+$/.test(cell));

const readDuration = (cell: string): number =>
  DURATION.test(cell) ? cell.split(':').reduce((sum, part, i) => sum + Number(part) / 60 ** i, 0) : NaN;

/** Reads by the user's decimal mark, else by the column's own, else by that of the other `numeric` columns. */
export function valueReader(
  numeric: TextColumn[],
  given: Reading,
  used: Reading,
  notes: string[],
): (column: TextColumn) => Float64Array {
  const proven = new Map(numeric.filter(({ kind }) => kind === 'number').map((column) => [column, provenMark(column)]));
  const marks = [...new Set(proven.values())].filter(Boolean);
  if (marks.length === 1) used.decimalMark ??= marks[0];
  return (column) => {
    if (column.kind === 'clock') {
      const isLong = holdsDurations(column);
      notes.push(
        `${quoted(column.name)} was read as ${isLong ? 'durations, where 25:30 is 25.5' : 'seconds since midnight'}.`,
      );
      return Float64Array.from(column.cells, (cell) => (isLong ? readDuration(cell) : readClock(cell) / 1000));
    }
    const [unit, ...multiples] = column.units.keys();
    if (unit) notes.push(`${quoted(column.name)} is in ${quoted(unit.trim())}.`);
    if (multiples.length > 0) notes.push(`In ${quoted(column.name)}, K is a thousand, M a million and B a billion.`);
    // Where commas separate the cells and no number has one, a point is a decimal point.
    const usual = used.separator === ',' && !column.cells.some((cell) => cell.includes(',')) ? 'point' : undefined;
    const mark = given.decimalMark ?? proven.get(column) ?? used.decimalMark ?? usual;
    return readNumbers(column, mark, given.decimalMark !== undefined);
  };
}
