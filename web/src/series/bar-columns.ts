import type { Column } from '../table/table.js';
import { BAR } from './rolling-jobs.js';

const areBars = ([open, high, low, close]: Float64Array[]): boolean =>
  high.some((value, row) => value > low[row]) &&
  ![open, close].some((values) => values.some((value, row) => value > high[row] || value < low[row]));

/**
 * The names of the columns that hold a table's open, high, low and close, or '' for each that is not found.
 * In any language they are four neighbours of which the second and third enclose the others.
 */
export function barColumns(columns: Column[]): string[] {
  const named = BAR.map(([part]) => columns.find(({ name }) => name.toLowerCase() === part)?.name ?? '');
  const fours = columns.slice(3).map((_, i) => columns.slice(i, i + 4));
  const found = named.some(Boolean) ? undefined : fours.find((four) => areBars(four.map(({ values }) => values)));
  return found?.map(({ name }) => name) ?? named;
}
