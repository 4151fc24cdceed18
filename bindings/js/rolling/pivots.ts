// 64-bit integers that float64 would round. A reducer that ignores a common offset is given their exact distances to a
// pivot of their series instead.
import type { Grouping } from '../array/groups.js';
import * as kernels from '../core/kernels.generated.js';
import type { Statistic } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { isBig } from '../layout/dtype.js';
import type { Scalar } from '../layout/scalar.js';
import { listView, permuted, type View } from '../layout/view.js';
import { REDUCER_TRAITS } from '../schema.generated.js';
import { withMissingAsNaN } from './inputs.js';
import { inGroupOrder } from './regroup.js';

const ROWS = [0];

/** The statistic's y, unless that is the times of the rows, which the core measures by itself. */
const valuesOfY = ({ other, ticksPerUnit }: Statistic): View | undefined =>
  ticksPerUnit > 0 ? undefined : (other as View | undefined);

export function needsPivots(fn: string, x: View, statistic: Statistic): boolean {
  const other = valuesOfY(statistic);
  if (!isBig(x.dtype) && (other === undefined || !isBig(other.dtype))) return false;
  const wouldRound = (input: View | undefined): boolean =>
    input !== undefined && isBig(input.dtype) && kernels.exceedsFloat64(fn, input);
  return REDUCER_TRAITS[statistic.reducer].ignoresOffset && (wouldRound(x) || wouldRound(other));
}

/**
 * An input less the pivot of each series, with NaN where it is `missing`; and the pivot of the last. A series runs over
 * `axes`, and with a `grouping` of axis 0 within one group. An input of another dtype has the pivot 0.
 */
export function measured(
  fn: string,
  input: View,
  missing: Scalar | undefined,
  axes = ROWS,
  grouping?: Grouping,
): { distances: View; pivot: number } {
  if (!isBig(input.dtype)) return { distances: withMissingAsNaN(fn, input, missing), pivot: 0 };
  const distances = allocateUnset(fn, 'float64', input.shape);
  const order = [...axes, ...[...input.shape.keys()].filter((axis) => !axes.includes(axis))];
  const offsets = grouping && listView(grouping.offsets);
  let pivot = 0;
  inGroupOrder(fn, grouping ?? {}, permuted(input, order), permuted(distances, order), (rows, out) => {
    pivot = kernels.distancesToPivots(fn, rows, axes.length, offsets, missing, out);
  });
  return { distances, pivot };
}

/** x and the statistic with both inputs as `measured` gives them. */
export function asDistances(
  fn: string,
  x: View,
  statistic: Statistic,
  axes?: number[],
  grouping?: Grouping,
): [View, Statistic] {
  const distancesOf = (input: View): View => measured(fn, input, statistic.missing, axes, grouping).distances;
  const y = valuesOfY(statistic);
  return [distancesOf(x), { ...statistic, missing: undefined, other: y ? distancesOf(y) : statistic.other }];
}

/** The rows and the statistic as they are, unless they need pivots. */
export const withAllDigits = (fn: string, rows: View, statistic: Statistic, grouping?: Grouping): [View, Statistic] =>
  needsPivots(fn, rows, statistic) ? asDistances(fn, rows, statistic, ROWS, grouping) : [rows, statistic];
