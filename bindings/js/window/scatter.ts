// Adds small patches straight to a stitch's totals. The core would have to fetch and put back each one's place, row by
// row, which costs several times the adding.
import { copyOf, denseAs } from '../array/move.js';
import type { Placement, Stitching } from '../core/kernels.generated.js';
import { isBig } from '../layout/dtype.js';
import { checkIntact, product, relaid, sameShape, type View } from '../layout/view.js';
import type { Reduce } from './blend.js';

const MOST_PATCH_CELLS = 1024;
/** The core holds totals of up to this size whole, which pays where patches cover them a few times over. */
const MOST_HELD_CELLS = 2 ** 21;
const MOST_LAYERS = 2;
/** A patch that reaches outside goes to the core alone, at the cost of about this many in a batch. */
const PATCHES_PER_CALL = 8;

/** The distance of each cell of a box from its first, row-major. */
function offsetsOf(extent: readonly number[], strides: readonly number[]): number[] {
  return extent.reduce(
    (outer, length, axis) => {
      const offsets = [];
      for (const first of outer) for (let j = 0; j < length; j++) offsets.push(first + j * strides[axis]);
      return offsets;
    },
    [0],
  );
}

/** The float64 weight of each cell of a box, row-major. */
function weightsOf(fn: string, weights: View | undefined, extent: readonly number[]): Float64Array {
  if (weights === undefined) return new Float64Array(product(extent)).fill(1);
  return copyOf(fn, relaid(weights, extent, weights.strides), 'float64').base as Float64Array;
}

export function suitsScatter({ shape, dtype }: View, totals: View): boolean {
  const cells = product(totals.shape);
  const isSparse = cells > MOST_HELD_CELLS || product(shape) < MOST_LAYERS * cells;
  return isSparse && product(shape) <= MOST_PATCH_CELLS * shape[0] && !isBig(dtype) && dtype !== ('float16' as string);
}

/** What adding patches of one shape and layout takes. */
export class Scatter {
  private readonly valueOffsets: number[];
  private readonly totalOffsets: number[];
  private readonly coverOffsets: number[];
  private readonly weights: Float64Array;
  private readonly coverWeights: Float64Array;
  private readonly extent: readonly number[];
  private readonly strides: readonly number[];

  /** `weights` are as `blendWeights` lays them. */
  constructor(
    private readonly fn: string,
    patches: View,
    private readonly reduce: Reduce,
    weights: View | undefined,
    private readonly state: Stitching,
  ) {
    const { totals, cover } = state;
    const extent = (this.extent = patches.shape.slice(1));
    // A cover that is not needed has strides of 0, and is left alone.
    const coverExtent = extent.map((length, axis) => (cover.strides[axis] === 0 ? 0 : cover.shape[axis] > 1 ? length : 1));
    this.strides = patches.strides;
    this.valueOffsets = offsetsOf(extent, patches.strides.slice(1));
    this.totalOffsets = offsetsOf(extent, totals.strides);
    this.coverOffsets = offsetsOf(coverExtent, cover.strides);
    this.weights = weightsOf(fn, weights, extent);
    const covering = weightsOf(fn, reduce === 'sum' ? undefined : weights, coverExtent);
    this.coverWeights = reduce === 'wola' ? covering.map((weight) => weight * weight) : covering;
  }

  fits({ shape, strides }: View): boolean {
    return sameShape(shape.slice(1), this.extent) && sameShape(strides, this.strides);
  }

  /**
   * Adds the patches that lie inside, and gives the numbers of the others. It adds none, and gives nothing, where those
   * are many or a coordinate is not whole.
   */
  add(patches: View, { coords, axes, shift }: Placement): number[] | undefined {
    const { totals, cover } = this.state;
    const count = patches.shape[0];
    checkIntact(this.fn, patches);
    const given = coords as View;
    const { base, offset } = denseAs(this.fn, given, given.dtype === 'int32' ? 'int32' : 'float64');
    const origins: number[] = [];
    const outside: number[] = [];
    for (let patch = 0, at = offset; patch < count; patch++) {
      let total = 0;
      let covered = 0;
      for (let k = 0; k < axes.length; k++) {
        const axis = axes[k];
        const coordinate = base[at++] as number;
        if (!Number.isSafeInteger(coordinate)) return undefined;
        const first = coordinate + shift[k];
        total += first >= 0 && first + this.extent[axis] <= totals.shape[axis] ? first * totals.strides[axis] : NaN;
        covered += first * cover.strides[axis];
      }
      origins.push(total, covered);
      if (Number.isNaN(total) && outside.push(patch) * PATCHES_PER_CALL > count) return undefined;
    }
    for (let patch = 0; patch < count; patch++) {
      if (!Number.isNaN(origins[2 * patch]))
        this.stamp(patches.base as Float64Array, patches.offset + patch * patches.strides[0], origins[2 * patch], origins[2 * patch + 1]);
    }
    return outside;
  }

  private stamp(values: Float64Array, valueAt: number, totalAt: number, coverAt: number): void {
    const { valueOffsets, totalOffsets, coverOffsets, weights, coverWeights, reduce } = this;
    const totals = this.state.totals.base as Float64Array;
    const cover = this.state.cover.base as Float64Array;
    const extreme = reduce === 'min' ? Math.min : reduce === 'max' ? Math.max : undefined;
    for (let cell = 0; cell < totalOffsets.length; cell++) {
      const at = totalAt + totalOffsets[cell];
      const value = values[valueAt + valueOffsets[cell]];
      totals[at] = extreme === undefined ? totals[at] + weights[cell] * value : extreme(totals[at], value);
    }
    for (let cell = 0; cell < coverOffsets.length; cell++) cover[coverAt + coverOffsets[cell]] += coverWeights[cell];
  }
}
