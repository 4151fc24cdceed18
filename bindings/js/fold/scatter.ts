// Adds small patches straight to a stitch's totals. The core would have to fetch and put back each one's place, row by
// row, which costs several times the adding.
import { copyOf } from '../array/move.js';
import type { Placement, Stitching } from '../core/kernels.generated.js';
import { isBig, type DType } from '../layout/dtype.js';
import { checkIntact, product, relaid, sameShape, type View } from '../layout/view.js';
import { HUGE_TERM } from '../schema.generated.js';
import type { Reduce } from './blend.js';

const MOST_PATCH_CELLS = 1024;
/** The core holds totals of up to this size whole, which pays where patches cover them a few times over. */
const MOST_HELD_CELLS = 2 ** 21;
const MOST_LAYERS = 2;
/** A patch that reaches outside goes to the core alone, at the cost of about this many in a batch. */
const PATCHES_PER_CALL = 8;

const OUTSIDE = -1;
const NOT_WHOLE = -2;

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

const holdsNumbers = (dtype: DType): boolean => !isBig(dtype) && dtype !== 'float16';

export function suitsScatter({ shape, dtype }: View, coords: View, totals: View): boolean {
  const cells = product(totals.shape);
  const isSparse = cells > MOST_HELD_CELLS || product(shape) < MOST_LAYERS * cells;
  return isSparse && product(shape) <= MOST_PATCH_CELLS * shape[0] && holdsNumbers(dtype) && holdsNumbers(coords.dtype);
}

/** What adding patches of one shape and layout takes. */
export class Scatter {
  /** Whether a mean has been given a term that is large enough to overflow a total. */
  mayOverflow = false;
  private readonly valueOffsets: number[];
  private readonly totalOffsets: number[];
  private readonly coverOffsets: number[];
  private readonly weights: Float64Array;
  private readonly coverWeights: Float64Array;
  /** From this magnitude on, a value may make such a term. */
  private readonly leastHuge: number;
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
    const coverExtent = extent.map((length, axis) =>
      cover.strides[axis] === 0 ? 0 : Math.min(length, cover.shape[axis]),
    );
    this.strides = patches.strides;
    this.valueOffsets = offsetsOf(extent, patches.strides.slice(1));
    this.totalOffsets = offsetsOf(extent, totals.strides);
    this.coverOffsets = offsetsOf(coverExtent, cover.strides);
    this.weights = weightsOf(fn, weights, extent);
    const covering = weightsOf(fn, reduce === 'sum' ? undefined : weights, coverExtent);
    this.coverWeights = reduce === 'wola' ? covering.map((weight) => weight * weight) : covering;
    const largest = this.weights.reduce(
      (most, weight) => (Math.abs(weight) > most && Number.isFinite(weight) ? Math.abs(weight) : most),
      1,
    );
    const divides = reduce === 'mean' || reduce === 'wola';
    this.leastHuge = divides ? HUGE_TERM / largest : Infinity;
    this.mayOverflow = divides && largest * largest >= HUGE_TERM;
  }

  fits({ shape, strides }: View): boolean {
    return sameShape(shape.slice(1), this.extent) && sameShape(strides, this.strides);
  }

  /**
   * Adds the patches that lie inside, and gives the numbers of the others. It adds none, and gives nothing, where those
   * are many or a coordinate is not whole.
   */
  add(patches: View, placement: Placement): number[] | undefined {
    const { totals, cover } = this.state;
    const { base, offset, shape, strides } = patches;
    checkIntact(this.fn, patches);
    checkIntact(this.fn, placement.coords as View);
    const outside: number[] = [];
    for (let patch = 0; patch < shape[0]; patch++) {
      const origin = this.originOf(patch, placement, totals.strides);
      if (origin === NOT_WHOLE || (origin === OUTSIDE && outside.push(patch) * PATCHES_PER_CALL > shape[0]))
        return undefined;
    }
    for (let patch = 0; patch < shape[0]; patch++) {
      const origin = this.originOf(patch, placement, totals.strides);
      if (origin >= 0)
        this.stamp(
          base as Float64Array,
          offset + patch * strides[0],
          origin,
          this.originOf(patch, placement, cover.strides),
        );
    }
    return outside;
  }

  /** Where a patch's first cell lies under these strides; or OUTSIDE, or NOT_WHOLE. */
  private originOf(patch: number, { coords, axes, shift }: Placement, strides: readonly number[]): number {
    const base = coords.base as Float64Array;
    const { shape } = this.state.totals;
    let origin = 0;
    let isInside = true;
    for (let k = 0; k < axes.length; k++) {
      const coordinate = base[coords.offset + patch * coords.strides[0] + k * coords.strides[1]];
      if (!Number.isSafeInteger(coordinate)) return NOT_WHOLE;
      const first = coordinate + shift[k];
      isInside &&= first >= 0 && first + this.extent[axes[k]] <= shape[axes[k]];
      origin += first * strides[axes[k]];
    }
    return isInside ? origin : OUTSIDE;
  }

  private stamp(values: Float64Array, valueAt: number, totalAt: number, coverAt: number): void {
    const { valueOffsets, totalOffsets, coverOffsets, weights, coverWeights, reduce, leastHuge } = this;
    const totals = this.state.totals.base as Float64Array;
    const cover = this.state.cover.base as Float64Array;
    const extreme = reduce === 'min' ? Math.min : reduce === 'max' ? Math.max : undefined;
    for (let cell = 0; cell < totalOffsets.length; cell++) {
      const at = totalAt + totalOffsets[cell];
      const value = values[valueAt + valueOffsets[cell]];
      if (Math.abs(value) >= leastHuge && Number.isFinite(value)) this.mayOverflow = true;
      totals[at] = extreme === undefined ? totals[at] + weights[cell] * value : extreme(totals[at], value);
    }
    for (let cell = 0; cell < coverOffsets.length; cell++) cover[coverAt + coverOffsets[cell]] += coverWeights[cell];
  }
}
