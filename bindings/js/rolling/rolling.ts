import { copyInto } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import type { RankOf } from '../array/rank.js';
import type { DTypeOf, PerAxis } from '../array/types.js';
import type { AxisWindows } from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { axisFirst, isDense, narrowed, permuted, type View } from '../layout/view.js';
import { boundaryOn } from '../window/boundary.js';
import { FIRST_AXIS, FixedPlan, fixedReducersOf, type Rolling, type RollingOptions } from './fixed-plan.js';
import { outsideFor, runFixedTask, visitFixed } from './fixed.js';
import { withMissingAsNaN } from './inputs.js';
import { applied, type BoundedWindowing } from './reducers.js';
import { inGroupOrder } from './regroup.js';

class FixedWindowing extends FixedPlan implements BoundedWindowing {
  visit(fn: string, each: (cells: Float64Array) => number, out: View, dtype: DType): void {
    const { axes, grouping, windows } = this;
    const x = withMissingAsNaN(fn, this.x, this.missing);
    const outside = outsideFor(fn, windows, dtype);
    const visitPart = (part: View, placed: readonly AxisWindows[], partOut: View, around = outside): void => {
      const results = isDense(partOut) ? partOut : allocate(fn, 'float64', partOut.shape);
      visitFixed(fn, part, placed, around, windows.minPeriods, each, results, this.footprint?.flags.base);
      if (results !== partOut) copyInto(fn, results, partOut);
    };
    if (grouping !== undefined) {
      const { offsets } = grouping;
      return inGroupOrder(fn, grouping, axisFirst(x, axes[0]), axisFirst(out, axes[0]), (rows, results) => {
        for (let group = 0; group + 1 < offsets.length; group++) {
          const start = offsets[group];
          const part = narrowed(rows, start, offsets[group + 1] - start);
          visitPart(part, this.place(part, FIRST_AXIS), narrowed(results, start, part.shape[0]));
        }
      });
    }
    // A window's cells come in the order of `axis`, as they do from `windows`.
    const pending = axes.slice().reverse();
    const order = x.shape.map((_, axis) => (axes.includes(axis) ? (pending.pop() as number) : axis));
    visitPart(
      permuted(x, order),
      order.map((axis) => this.placed[axis]),
      permuted(out, order),
      { ...outside, boundaries: order.map((axis) => boundaryOn(outside, axis)) },
    );
  }
}

/**
 * Statistics over sliding windows, on any axis or several, so also image filters and pooling. A result depends only
 * on its own window: nothing drifts after a huge value or an infinity has passed.
 * @example rolling(prices, 20).mean()
 * @example rolling(imageData, [3, 3], { boundary: 'edge' }).median({ dtype: 'uint8' })
 */
export function rolling<X extends ArrayInput>(
  x: X,
  size: PerAxis,
  options?: RollingOptions,
): Rolling<DTypeOf<X>> & RankOf<X> {
  const windowing = new FixedWindowing(x, size, options, runFixedTask);
  const reducers = fixedReducersOf<DTypeOf<X>>(windowing);
  reducers.apply = (callback, result) => applied(windowing, callback, result);
  return reducers;
}
