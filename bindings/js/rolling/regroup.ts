// Working on rows sorted by group, and putting the results back in their own order.
import type { Grouping } from '../array/groups.js';
import { copyInto } from '../array/move.js';
import * as kernels from '../core/kernels.generated.js';
import type { Statistic } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { isDense, listView, type View } from '../layout/view.js';
import { takeRows } from '../window/patches.js';
import { isPosition } from './statistic.js';

/** Row i of the result is row `rows[i]` of x. */
export function reordered(fn: string, x: View, rows: Int32Array, out?: View): View {
  const taken = takeRows(fn, x, listView(rows), 1, out && isDense(out) ? out : allocateUnset(fn, x.dtype, x.shape));
  return out === undefined || taken === out ? taken : copyInto(fn, taken, out);
}

/** Has `fill` turn the sorted rows of x into those of `out`. In both, the rows are axis 0. */
export function inGroupOrder(
  fn: string,
  { sorting }: Grouping,
  x: View,
  out: View,
  fill: (x: View, out: View) => void,
): void {
  if (sorting === undefined) return fill(x, out);
  const sorted = allocateUnset(fn, out.dtype, out.shape);
  fill(reordered(fn, x, sorting.order), sorted);
  reordered(fn, sorted, sorting.places, out);
}

/** As `inGroupOrder`, for a statistic: positions among the sorted rows become positions in x. */
export function reduceInGroupOrder(
  fn: string,
  grouping: Grouping,
  statistic: Statistic,
  x: View,
  out: View,
  fill: (statistic: Statistic, x: View, out: View) => void,
): void {
  const order = grouping.sorting?.order;
  if (order === undefined || !isPosition(statistic))
    return inGroupOrder(fn, grouping, x, out, (rows, results) => fill(statistic, rows, results));
  const places = allocateUnset(fn, 'float64', out.shape);
  inGroupOrder(fn, grouping, x, places, (rows, results) => fill({ ...statistic, empty: undefined }, rows, results));
  const positions = places.base as Float64Array;
  for (let i = 0; i < positions.length; i++) if (!Number.isNaN(positions[i])) positions[i] = order[positions[i]];
  kernels.copyResults(fn, places, out, statistic.empty);
}
