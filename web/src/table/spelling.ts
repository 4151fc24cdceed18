// 1.234 and 01/02/2024 can each be read in two ways. Other cells may settle it; otherwise the user must.
import { quoted } from '../ui/format.js';
import { readDate, type DateOrder } from './dates.js';
import { readNumber, type DecimalMark } from './numbers.js';

export interface TextColumn {
  name: string;
  cells: string[];
  /** The number of the row that a cell is in. */
  rowOf: (index: number) => number;
}

export interface Spelling<Way> {
  ways: readonly [Way, Way];
  read: (cell: string, way: Way) => number;
  /** Matches every cell that the two ways may read differently, which saves reading the others twice. */
  twofold: RegExp;
  doubt: string;
  /** The control that settles it. */
  setting: string;
}

export const NUMBERS: Spelling<DecimalMark> = {
  ways: ['point', 'comma'],
  read: readNumber,
  twofold: /[.,．，]/,
  doubt: 'could have a decimal mark or a thousands separator',
  setting: 'Decimal mark',
};

export const DATES: Spelling<DateOrder> = {
  ways: ['day', 'month'],
  read: readDate,
  twofold: /^\d\d?[-/]/,
  doubt: 'could have the day or the month first',
  setting: 'Date order',
};

export const cellAt = ({ name, cells, rowOf }: TextColumn, index: number): string =>
  `${quoted(cells[index])} in row ${rowOf(index)} of ${quoted(name)}`;

/** The way that the first cell with just one reading is written. */
export function provenWay<Way>({ ways, read, twofold }: Spelling<Way>, { cells }: TextColumn): Way | undefined {
  for (const cell of cells) {
    if (!twofold.test(cell)) continue;
    const fitsFirst = !Number.isNaN(read(cell, ways[0]));
    if (fitsFirst === Number.isNaN(read(cell, ways[1]))) return ways[fitsFirst ? 0 : 1];
  }
  return undefined;
}

export function readAs<Way>({ read }: Spelling<Way>, { cells }: TextColumn, way: Way): Float64Array {
  return new Float64Array(cells.length).map((_, i) => read(cells[i], way));
}

/** Reads a column in the way that the file suggests, if any. Throws where that would be a guess. */
export function readChecked<Way>(spelling: Spelling<Way>, column: TextColumn, way: Way | undefined): Float64Array {
  const { ways, read, twofold, doubt, setting } = spelling;
  const values = readAs(spelling, column, way ?? ways[0]);
  const other = way === ways[1] ? ways[0] : ways[1];
  const conflict = values.findIndex(
    (value, i) =>
      (way === undefined || Number.isNaN(value)) &&
      twofold.test(column.cells[i]) &&
      !Object.is(value, read(column.cells[i], other)),
  );
  if (conflict < 0) return values;
  const trouble = way === undefined ? doubt : 'is not written like the cells before it';
  throw new Error(`${cellAt(column, conflict)} ${trouble}. Choose the “${setting}” below.`);
}
