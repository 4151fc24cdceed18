// Tables that hold several series, such as the prices of many tickers.
import type { TextColumn } from '../table/cells.js';
import type { Column, Groups } from '../table/table.js';
import type { Series } from './series.js';

/** Whether the labels part the rows into series that share most of their times, and hardly repeat any themselves. */
function partsTimes(labels: string[], times: Float64Array, repeats: number): boolean {
  const series = new Map<string, Set<number>>();
  labels.forEach((label, row) => series.set(label, (series.get(label) ?? new Set<number>()).add(times[row])));
  const sizes = [...series.values()].map(({ size }) => size).sort((a, b) => b - a);
  const distinct = sizes.reduce((sum, size) => sum + size);
  return (
    sizes[0] > 1 &&
    sizes.length <= times.length / 2 &&
    times.length - distinct <= repeats / 10 &&
    repeats >= (distinct - sizes[0]) / 2
  );
}

/** The column of text that accounts for the times that repeat. If none does, and many repeat, `notes` gets a hint. */
export function findGroups(columns: TextColumn[], times: Float64Array, notes: string[]): TextColumn | undefined {
  const repeats = times.toSorted().filter((time, i, sorted) => time === sorted[i - 1]).length;
  const found = columns.find(({ kind, cells }) => repeats > 0 && !kind && partsTimes(cells, times, repeats));
  if (!found && columns.length > 1 && repeats >= times.length / 10)
    notes.push('Many rows share a time. If they belong to several series, choose a column to “Group by”.');
  return found;
}

/** For each row, the position of its group. */
export function codesOf({ counts }: Groups): Int32Array {
  const codes = new Int32Array(counts.reduce((sum, count) => sum + count, 0));
  let start = 0;
  counts.forEach((count, code) => codes.fill(code, start, (start += count)));
  return codes;
}

/** The row at which a group starts, or 0 where there are none. */
export const startOf = (groups: Groups | undefined, label: string): number =>
  groups?.counts.slice(0, groups.labels.indexOf(label)).reduce((sum, count) => sum + count, 0) ?? 0;

/** The rows of one group, or all of a series that has none. */
export function oneGroup({ time, groups, columns }: Series, label: string): Series {
  if (!groups) return { time, columns };
  const start = startOf(groups, label);
  const stop = start + groups.counts[groups.labels.indexOf(label)];
  const cut = <C extends Column>(column: C): C => ({ ...column, values: column.values.subarray(start, stop) });
  const written = time?.written && { ...time.written, text: time.written.text.slice(start * time.written.width) };
  return {
    time: time && { ...cut(time), offsets: time.offsets?.subarray(start, stop), written },
    columns: columns.map(cut),
  };
}

/** `labels` has one for each row. The groups come in order of first appearance. */
export function groupsOf(name: string, labels: Iterable<string>): Groups {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return { name, labels: [...counts.keys()], counts: [...counts.values()] };
}
