// Putting the results of tiles together as they come. The zones of the cut axes divide the result into boxes. A box that
// one tile has alone is copied straight to the result, and any other is blended as soon as its last tile has come.
import { copyInto, copyOf } from '../array/move.js';
import { blendWeights, type GivenBlend } from '../fold/blend.js';
import { isComplex, partOf } from '../layout/dtype.js';
import { narrowed, product, relaid, type View } from '../layout/view.js';
import { layeredBox, summedBox, type Blending, type SharedBox } from './shared-box.js';
import { zonesOf, type TiledAxis, type Zone } from './tiled-axis.js';

/** A complex array as floats, with a last axis for the two parts, which are blended apart. */
const asPairs = (view: View): View => ({
  ...relaid(view, [...view.shape, 2], [...view.strides.map((stride) => 2 * stride), 1], 2 * view.offset),
  dtype: partOf(view.dtype),
});

/** Every way to take one entry from each list. */
const combinations = <T>(lists: readonly T[][]): T[][] =>
  lists.reduce<T[][]>((heads, list) => heads.flatMap((head) => list.map((entry) => [...head, entry])), [[]]);

export class Mosaic {
  readonly #axes: readonly TiledAxis[];
  /** For each cut axis, the cells of a result for each cell of x. */
  readonly #scales: readonly number[];
  readonly #blending: Blending;
  readonly #isComplex: boolean;
  readonly #out: View;
  /** The boxes that wait for more tiles, by the position of their first cell in `out`. */
  readonly #open = new Map<number, SharedBox>();

  /** `first` has the dtype of the results. */
  constructor(
    fn: string,
    axes: readonly TiledAxis[],
    scales: readonly number[],
    blend: GivenBlend,
    first: View<unknown>,
    out: View,
  ) {
    this.#axes = axes;
    this.#scales = scales;
    this.#isComplex = isComplex(first.dtype);
    this.#out = this.#isComplex ? asPairs(out) : out;
    const cutAxes = axes.map(({ axis }) => axis);
    const sizes = axes.map(({ size }, k) => size * scales[k]);
    const weights = blendWeights(fn, blend, cutAxes, sizes, this.#out.shape.length);
    this.#blending = { fn, axes: cutAxes, blend, weights: weights && copyOf(fn, weights, 'float64') };
  }

  /** Takes the result, margins included, of the tile at these places. Each tile must come once. */
  add(result: View, places: readonly number[]): void {
    if (product(result.shape) === 0) return;
    const values = this.#isComplex ? asPairs(result) : result;
    for (const zones of combinations(this.#axes.map((axis, k) => zonesOf(axis, places[k]))))
      this.#addPart(values, places, zones);
  }

  /** Adds the part of a tile that lies in the box with one zone on each axis. */
  #addPart(result: View, places: readonly number[], zones: readonly Zone[]): void {
    let [part, box] = [result, this.#out];
    const [inTile, inBox]: number[][] = [[], []];
    this.#axes.forEach(({ axis, starts, size, margin }, k) => {
      const [{ start, stop }, scale, origin] = [zones[k], this.#scales[k], starts[places[k]]];
      const from = Math.max(start, origin);
      inTile.push(scale * (from - origin));
      inBox.push(scale * (from - start));
      part = narrowed(part, scale * margin + inTile[k], scale * (Math.min(stop, origin + size) - from), axis);
      box = narrowed(box, scale * start, scale * (stop - start), axis);
    });
    const depth = product(zones.map((zone) => zone.depth));
    if (depth === 1) return void copyInto(this.#blending.fn, part, box);

    const addPart =
      this.#open.get(box.offset) ??
      (zones.every(({ isEven }) => isEven)
        ? layeredBox(this.#blending, box, depth, part.dtype)
        : summedBox(this.#blending, box, depth));
    if (addPart(part, inTile, inBox)) this.#open.delete(box.offset);
    else this.#open.set(box.offset, addPart);
  }
}
