// A box of the result that several tiles share, from the first of them until it can be blended.
import { copyInto } from '../array/move.js';
import * as kernels from '../core/kernels.generated.js';
import { blankTotals, coreBlend, finishInto, whileAdding, type GivenBlend } from '../fold/blend.js';
import { allocateUnset } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { dense, narrowed, relaid, type View } from '../layout/view.js';
import { placementOf } from '../window/placement.js';

/** What all the boxes of a result have in common. */
export interface Blending {
  readonly fn: string;
  /** The axes that are cut. */
  readonly axes: readonly number[];
  readonly blend: GivenBlend;
  /** Of a whole tile, without its margins. */
  readonly weights: View | undefined;
}

/**
 * Takes a tile's part, which begins at these cells of the tile and of the box, on each cut axis. With the last part it
 * writes the blend, and gives true.
 */
export type SharedBox = (part: View, inTile: readonly number[], inBox: readonly number[]) => boolean;

const MESSAGES = {
  nanInInteger: (): string =>
    'where tiles meet the result holds NaN, from fn or from weights that add up to 0, and an integer dtype cannot',
};

const asStack = (view: View): View => relaid(view, [1, ...view.shape], [0, ...view.strides]);

/**
 * For a few tiles that each cover the whole box: keeps their parts as they are, and blends them in one pass. That takes
 * less time and memory than totals in float64.
 */
export function layeredBox({ fn, axes, blend, weights }: Blending, box: View, depth: number, dtype: DType): SharedBox {
  const earlier = allocateUnset(fn, dtype, [depth - 1, ...box.shape]);
  const starts = new Float64Array(depth * axes.length);
  let count = 0;
  return (part, inTile) => {
    starts.set(inTile, axes.length * count);
    if (++count < depth) copyInto(fn, asStack(part), narrowed(earlier, count - 1, 1));
    else {
      const list = dense(starts, 'float64', [starts.length]);
      kernels.blendLayers(fn, earlier, part, list, axes, coreBlend(blend, weights, undefined), box, MESSAGES);
    }
    return count === depth;
  };
}

/** For any number of tiles: keeps running totals, as `stitch` does. */
export function summedBox({ fn, axes, blend, weights }: Blending, box: View, depth: number): SharedBox {
  const totals = blankTotals(fn, blend, box.shape, axes);
  let [count, mayOverflow] = [0, false];
  return (part, inTile, inBox) => {
    const own = weights && axes.reduce((view, axis, k) => narrowed(view, inTile[k], part.shape[axis], axis), weights);
    const corner = dense(Float64Array.from(inBox), 'float64', [1, axes.length]);
    const placement = placementOf(corner, axes, 'corner', part.shape);
    if (kernels.stitchAdd(fn, asStack(part), placement, whileAdding(blend, own), totals)) mayOverflow = true;
    if (++count === depth) finishInto(fn, blend, totals, mayOverflow, box, MESSAGES);
    return count === depth;
  };
}
