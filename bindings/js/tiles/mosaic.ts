// Putting the results of tiles together as they come. Cells that one tile has alone are copied straight to the result.
// Those that tiles share are blended, in totals that live only until the last of those tiles has come.
import { copyInto, copyOf } from '../array/move.js';
import * as kernels from '../core/kernels.generated.js';
import type { Stitching } from '../core/kernels.generated.js';
import { blankTotals, blendWeights, finishInto, whileAdding, type GivenBlend } from '../fold/blend.js';
import { isComplex, partOf } from '../layout/dtype.js';
import { dense, narrowed, relaid, type View } from '../layout/view.js';
import { placementOf } from '../window/placement.js';
import { zonesOf, type TiledAxis, type Zone } from './tiled-axis.js';

const MESSAGES = {
  nanInInteger: (): string =>
    'where tiles meet the result holds NaN, from fn or from weights that add up to 0, and an integer dtype cannot',
};

/** A complex array as floats, with a last axis for the two parts, which are blended apart. */
const asPairs = (view: View): View => ({
  ...relaid(view, [...view.shape, 2], [...view.strides.map((stride) => 2 * stride), 1], 2 * view.offset),
  dtype: partOf(view.dtype),
});

/** Every way to take one entry from each list. */
const combinations = <T>(lists: readonly T[][]): T[][] =>
  lists.reduce<T[][]>((heads, list) => heads.flatMap((head) => list.map((entry) => [...head, entry])), [[]]);

export class Mosaic {
  readonly #fn: string;
  readonly #axes: readonly TiledAxis[];
  /** For each cut axis, the cells of a result for each cell of x. */
  readonly #scales: readonly number[];
  readonly #blend: GivenBlend;
  readonly #weights: View | undefined;
  readonly #isComplex: boolean;
  readonly #out: View;
  /** The totals of each shared box that waits for more tiles, by the position of its first cell in `out`. */
  readonly #open = new Map<number, Stitching & { mayOverflow?: boolean }>();

  /** `first` is the result of any tile. */
  constructor(
    fn: string,
    axes: readonly TiledAxis[],
    scales: readonly number[],
    blend: GivenBlend,
    first: View<unknown>,
    out: View,
  ) {
    this.#fn = fn;
    this.#axes = axes;
    this.#scales = scales;
    this.#blend = blend;
    this.#isComplex = isComplex(first.dtype);
    this.#out = this.#isComplex ? asPairs(out) : out;
    const sizes = axes.map(({ size }, k) => size * scales[k]);
    const weights = blendWeights(
      fn,
      blend,
      axes.map(({ axis }) => axis),
      sizes,
      this.#out.shape.length,
    );
    this.#weights = weights && copyOf(fn, weights, 'float64');
  }

  /** Takes the result, margins included, of the tile at these places. Tiles must come in row-major order. */
  add(result: View, places: readonly number[]): void {
    const values = this.#isComplex ? asPairs(result) : result;
    for (const zones of combinations(this.#axes.map((axis, k) => zonesOf(axis, places[k]))))
      this.#addBox(values, places, zones);
  }

  /** Adds the part of a tile that lies in the box with one zone on each axis. */
  #addBox(result: View, places: readonly number[], zones: readonly Zone[]): void {
    const fn = this.#fn;
    let [values, weights, box] = [result, this.#weights, this.#out];
    const corner = new Float64Array(zones.length);
    this.#axes.forEach(({ axis, starts, size, margin }, k) => {
      const [{ start, stop }, scale, origin] = [zones[k], this.#scales[k], starts[places[k]]];
      const from = Math.max(start, origin);
      const length = scale * (Math.min(stop, origin + size) - from);
      values = narrowed(values, scale * (margin + from - origin), length, axis);
      weights &&= narrowed(weights, scale * (from - origin), length, axis);
      box = narrowed(box, scale * start, scale * (stop - start), axis);
      corner[k] = scale * (from - start);
    });
    if (!zones.some(({ isShared }) => isShared)) return void copyInto(fn, values, box);
    if (box.shape.includes(0)) return;

    const axes = this.#axes.map(({ axis }) => axis);
    const state: Stitching & { mayOverflow?: boolean } =
      this.#open.get(box.offset) ?? blankTotals(fn, this.#blend, box.shape, axes);
    const placement = placementOf(dense(corner, 'float64', [1, corner.length]), axes, 'corner', values.shape);
    const patches = relaid(values, [1, ...values.shape], [0, ...values.strides]);
    if (kernels.stitchAdd(fn, patches, placement, whileAdding(this.#blend, weights), state)) state.mayOverflow = true;
    if (zones.some(({ lastTile }, k) => places[k] < lastTile)) return void this.#open.set(box.offset, state);
    this.#open.delete(box.offset);
    finishInto(fn, this.#blend, state, state.mayOverflow ?? false, box, MESSAGES);
  }
}
