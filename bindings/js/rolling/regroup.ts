// Working on rows sorted by group, and putting the results back in their own order. The rows are always axis 0.
import type { Grouping, Sorting } from '../array/groups.js';
import { copyInto } from '../array/move.js';
import { scratchFor } from '../array/result.js';
import * as kernels from '../core/kernels.generated.js';
import type { Statistic } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { TRAITS } from '../layout/dtype.js';
import { isDense, listView, product, type View } from '../layout/view.js';
import { MOST_SORTED_BYTES } from '../schema.generated.js';
import { takeRows } from '../window/patches.js';
import { isPosition } from './statistic.js';

/** Whether the core can hold all of the array while it sorts its rows. */
export const fitsCore = ({ shape, dtype }: View): boolean => product(shape) * TRAITS[dtype].width <= MOST_SORTED_BYTES;

/** Row i of the result is row `rows[i]` of x. There are as many as x has. */
export function reordered(fn: string, x: View, rows: Int32Array, out = allocateUnset(fn, x.dtype, x.shape)): View {
  if (fitsCore(x)) kernels.reorderRows(fn, x, listView(rows), 'original', out);
  else if (isDense(out)) takeRows(fn, x, listView(rows), 1, out);
  else copyInto(fn, reordered(fn, x, rows), out);
  return out;
}

/** The rows of x in their sorted order. */
export function sortedRows(fn: string, x: View, sorting: Sorting | undefined): View {
  if (sorting === undefined) return x;
  if (!fitsCore(x)) return reordered(fn, x, sorting.order);
  const sorted = allocateUnset(fn, x.dtype, x.shape);
  kernels.reorderRows(fn, x, listView(sorting.places), 'sorted', sorted);
  return sorted;
}

/** Has `fill` turn the sorted rows of x into those of `out`. */
export function inGroupOrder(
  fn: string,
  { sorting }: Pick<Grouping, 'sorting'>,
  x: View,
  out: View,
  fill: (x: View, out: View) => void,
): void {
  if (sorting === undefined) return fill(x, out);
  const sorted = scratchFor(fn, out);
  fill(sortedRows(fn, x, sorting), sorted);
  reordered(fn, sorted, sorting.places, out);
}

/** Gives `fill` the statistic for the sorted rows, with its y sorted too. The positions that it gives become rows of x. */
export function withSortedStatistic(
  fn: string,
  { sorting }: Grouping,
  statistic: Statistic,
  out: View,
  fill: (statistic: Statistic, out: View) => void,
): void {
  const other = statistic.other && sortedRows(fn, statistic.other as View, sorting);
  if (sorting === undefined || !isPosition(statistic)) return fill({ ...statistic, other }, out);
  const places = allocateUnset(fn, 'float64', out.shape);
  fill({ ...statistic, empty: undefined }, places);
  const positions = places.base as Float64Array;
  const { order } = sorting;
  for (let i = 0; i < positions.length; i++) if (!Number.isNaN(positions[i])) positions[i] = order[positions[i]];
  kernels.copyResults(fn, places, out, statistic.empty);
}

/** As `inGroupOrder`, for a statistic. */
export function reduceInGroupOrder(
  fn: string,
  grouping: Grouping,
  statistic: Statistic,
  x: View,
  out: View,
  fill: (statistic: Statistic, x: View, out: View) => void,
): void {
  withSortedStatistic(fn, grouping, statistic, out, (task, results) =>
    inGroupOrder(fn, grouping, x, results, (rows, sorted) => fill(task, rows, sorted)),
  );
}
