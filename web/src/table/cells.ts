// What a cell holds, before it is known how the file writes its numbers and dates.
import { quoted } from '../ui/format.js';
import { DAY_FORMATS, fits, readClock } from './dates.js';
import { MARKS, readNumber, unitOf } from './numbers.js';

export type ValueKind = 'number' | 'date' | 'clock';

export interface TextColumn {
  name: string;
  cells: string[];
  /** Cells that are not missing, from all along the column. */
  sample: string[];
  kind?: ValueKind;
  /** The unit that most cells have, or ''. */
  unit: string;
  rowOf: (index: number) => number;
}

const MISSING = /^(|[-–—?.]|--|nan|nat|n\/?a|null|none|#n\/a)$/i;
const SPREADSHEET_ERROR = /^#\p{Lu}[\p{Lu}/0.]+[!?]?$/u;
export const DURATION = /^\d+(:[0-5]\d){1,2}(\.\d+)?$/;

const isNumber = (cell: string): boolean => MARKS.some((mark) => !Number.isNaN(readNumber(cell, mark)));
export const isMissing = (cell: string): boolean => MISSING.test(cell);
export const isValue = (cell: string): boolean => !['missing', 'text'].includes(kindOf(cell));

export function kindOf(cell: string): ValueKind | 'missing' | 'text' {
  if (isMissing(cell) || SPREADSHEET_ERROR.test(cell)) return 'missing';
  if (isNumber(cell)) return 'number';
  if (DURATION.test(cell) || !Number.isNaN(readClock(cell))) return 'clock';
  if (/\d\d/.test(cell) && Object.keys(DAY_FORMATS).some((format) => fits(cell, format))) return 'date';
  return isNumber(cell.replace(unitOf(cell), '')) ? 'number' : 'text';
}

/** The kind of value that at least half of the cells hold. A word that stands for every gap counts once. */
export function commonKind(cells: readonly string[]): ValueKind | undefined {
  const kinds = cells.map(kindOf);
  const count = (kind: string): number => kinds.filter((each) => each === kind).length;
  const words = new Set(cells.filter((_, i) => kinds[i] === 'text')).size;
  const half = Math.max(1, (kinds.length - count('missing') - count('text') + words) / 2);
  return (['date', 'clock', 'number'] as const).find((kind) => count(kind) >= half);
}

export const cellAt = ({ name, cells, rowOf }: TextColumn, index: number): string =>
  `${quoted(cells[index])} in row ${rowOf(index)} of ${quoted(name)}`;
