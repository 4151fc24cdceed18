// What a cell holds, before it is known how the file writes its numbers and dates.
import { quoted } from '../ui/format.js';
import { DAY_SHAPES, fits, readClock } from './dates.js';
import { MARKS, readNumber, unitOf } from './numbers.js';
import type { Row } from './table.js';

export type ValueKind = 'number' | 'date' | 'clock';

export interface TextColumn {
  name: string;
  cells: string[];
  /** Cells that are not missing, from all along the column. */
  sample: string[];
  kind?: ValueKind;
  /** The units that its numbers may have, or '' for none, each with the power of ten that it stands for. */
  units: Map<string, number>;
  rowOf: (index: number) => number;
}

const SAMPLE_CELLS = 100;
const POWERS = new Map(Object.entries({ '': 0, k: 3, K: 3, M: 6, B: 9, T: 12 }));
const MISSING = /^(|[-–—?.]|--|nan|nat|n\/?a|null|none|#n\/a)$/i;
const SPREADSHEET_ERROR = /^#\p{Lu}[\p{Lu}/0.]+[!?]?$/u;
export const TOTAL = /^((grand |sub)?totals?|totale?|totaal|sum|summe|somme|gesamt|average|mean)\b/i;
export const DURATION = /^\d+(:[0-5]\d){1,2}(\.\d+)?$/;

const isNumber = (cell: string): boolean => MARKS.some((mark) => !Number.isNaN(readNumber(cell, mark)));
export const isMissing = (cell: string): boolean => MISSING.test(cell);
export const isValue = (cell: string): boolean => !['missing', 'text'].includes(kindOf(cell));

export function kindOf(cell: string): ValueKind | 'missing' | 'text' {
  if (isMissing(cell) || SPREADSHEET_ERROR.test(cell)) return 'missing';
  if (isNumber(cell)) return 'number';
  if (DURATION.test(cell) || !Number.isNaN(readClock(cell))) return 'clock';
  if (/\d\d/.test(cell) && DAY_SHAPES.some((format) => fits(cell, format))) return 'date';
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

export function textColumn(name: string, at: number, data: Row[]): TextColumn {
  const cells = data.map((row) => row.cells[at] ?? '');
  const present = cells.filter((cell) => !isMissing(cell));
  const sample = present.filter((_, i) => i % Math.ceil(present.length / SAMPLE_CELLS) === 0);
  const column = { name, cells, sample, kind: commonKind(sample), rowOf: (index: number) => data[index].number };
  const numbers = column.kind === 'number' ? present.filter((cell) => /\d/.test(cell) && cell !== '0') : [];
  const units = numbers.map((cell) => (/^-?[\d.,]+$/.test(cell) ? '' : unitOf(cell))).sort();
  // 1.2K beside 950, or K beside M, is a multiple. Alone, as in 293 K, it is a unit.
  const letters = new Set(units);
  if (sample.some((cell) => / \p{L}/u.test(cell))) letters.delete('');
  if (letters.size > 1 && [...letters].every((unit) => POWERS.has(unit))) return { ...column, units: POWERS };
  const unit = units[units.length >> 1] ?? '';
  // Cells such as 1 A, 2 B and 3 C are names.
  const areNames = unit !== '' && units.filter((each) => each === unit).length <= units.length / 2;
  return { ...column, kind: areNames ? undefined : column.kind, units: new Map([[unit, 0]]) };
}

export const cellAt = ({ name, cells, rowOf }: TextColumn, index: number): string =>
  `${quoted(cells[index])} in row ${rowOf(index)} of ${quoted(name)}`;
