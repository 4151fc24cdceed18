// What a cell holds, before it is known how the file writes its numbers and dates.
import { readClock, readDate } from './dates.js';
import { readNumber } from './numbers.js';

export type ValueKind = 'number' | 'date' | 'clock';
export type CellKind = ValueKind | 'missing' | 'text';

const MISSING = /^(|[-–—?.]|--|nan|nat|n\/?a|null|none|#n\/a)$/i;

export const isMissing = (cell: string): boolean => MISSING.test(cell);

export const isValue = (kind: CellKind): kind is ValueKind => kind !== 'missing' && kind !== 'text';

export function kindOf(cell: string): CellKind {
  const isRead = (...readings: number[]): boolean => !readings.every(Number.isNaN);
  if (isMissing(cell)) return 'missing';
  if (isRead(readNumber(cell, 'point'), readNumber(cell, 'comma'))) return 'number';
  if (isRead(readDate(cell, 'day'), readDate(cell, 'month'))) return 'date';
  return isRead(readClock(cell)) ? 'clock' : 'text';
}

/** The kind of value that at least half of the cells that are not missing hold, if there is one. */
export function commonKind(cells: readonly string[]): ValueKind | undefined {
  const kinds = cells.map(kindOf).filter((kind) => kind !== 'missing');
  const isCommon = (kind: ValueKind): boolean =>
    kinds.filter((each) => each === kind).length >= Math.max(1, kinds.length / 2);
  return (['date', 'clock', 'number'] as const).find(isCommon);
}
