// How overlapping values combine: the options that `fold` and `stitch` share.
import { broadcast } from '../array/indexing.js';
import { realView } from '../array/input.js';
import type { ArrayInput } from '../array/ndarray.js';
import type { Options } from '../check/options.js';
import { oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Blend, Stitching } from '../core/kernels.generated.js';
import type { Messages } from '../core/messages.js';
import { allocate } from '../layout/allocate.js';
import { emptyFor, float64, scalarInput, type Scalar } from '../layout/scalar.js';
import type { View } from '../layout/view.js';
import { REDUCE_NAMES } from '../schema.generated.js';
import { readBoundaries } from '../window/boundary.js';
import { gaussianWeights, hannWeights, weightsOver } from '../window/weights.js';

/** How the values that land on one cell combine. NaN propagates. `'wola'` is Σw·v / Σw², as in an inverse STFT. */
export type Reduce = (typeof REDUCE_NAMES)[number];

/** How overlapping values combine. */
export interface BlendOptions {
  /** `'sum'` by default for `fold`, and `'mean'` for `stitch`. */
  reduce?: Reduce;
  /**
   * An array of the window's size, `'gaussian'` (peak 1, σ = size / 8) or `'hann'` (periodic). The sum is Σw·v, and the
   * mean Σw·v / Σw; under `'hann'` a cell with no weight takes the plain mean.
   */
  weights?: ArrayInput | 'gaussian' | 'hann';
  /** For cells that nothing covers; by default 0 for a sum, else NaN. In an integer result it stands for any NaN. */
  empty?: number | bigint;
}

export const BLEND_OPTIONS = ['reduce', 'weights', 'empty'] as const;

const TAPERS = ['gaussian', 'hann'] as const;

/** A blend as the user gave it. */
export interface GivenBlend {
  readonly reduce: Reduce;
  readonly boundaries: Blend['boundaries'];
  readonly weights: View | (typeof TAPERS)[number] | undefined;
  /** Not yet checked against the result's dtype. */
  readonly empty: unknown;
}

/** `axes` are those that were cut, where `boundary` may be a list. */
export function readBlend(
  fn: string,
  settings: Options<(typeof BLEND_OPTIONS)[number] | 'boundary' | 'fill'>,
  fallback: Reduce,
  axes?: readonly number[],
): GivenBlend {
  const reduce = oneOf(fn, 'reduce', settings.reduce, REDUCE_NAMES, fallback);
  const { weights, empty, fill } = settings;
  if (fill !== undefined) scalarInput(fn, 'fill', fill, false);
  if (weights !== undefined && (reduce === 'min' || reduce === 'max')) {
    throw new TypeError(`${fn}: weights need reduce 'sum', 'mean' or 'wola', got '${reduce}'`);
  }
  if (weights === undefined && reduce === 'wola')
    throw new TypeError(`${fn}: reduce 'wola' needs weights, those that the windows were cut with, such as 'hann'`);
  return {
    reduce,
    boundaries: readBoundaries(fn, settings.boundary, axes),
    weights:
      typeof weights === 'string'
        ? oneOf(fn, 'weights', weights, TAPERS)
        : weights === undefined
          ? undefined
          : realView(fn, 'weights', weights),
    empty: empty === undefined ? undefined : scalarInput(fn, 'empty', empty, false),
  };
}

/** The blend's weights for windows of these sizes, broadcast over the other axes by `weightsOver`. */
export function blendWeights(
  fn: string,
  { weights }: GivenBlend,
  axes: readonly number[],
  sizes: readonly number[],
  rank: number,
): View | undefined {
  const given = typeof weights === 'string' ? (weights === 'hann' ? hannWeights : gaussianWeights)(fn, sizes) : weights;
  return given && weightsOver(fn, given, axes, sizes, rank);
}

/** The blend for the core. `mayOverflow` says that an earlier call added a term large enough to overflow a total. */
export const coreBlend = (
  blend: GivenBlend,
  weights: View | undefined,
  empty: Scalar | undefined,
  mayOverflow = false,
): Blend => ({
  // A spread that gains fields would take a third of a stream's push.
  reduce: blend.reduce,
  boundaries: blend.boundaries,
  weights,
  empty,
  // A cell that only weights of 0 reach takes the plain mean of its values.
  fillsHoles: blend.reduce === 'mean' && blend.weights === 'hann',
  mayOverflow,
});

/** The blend while totals are added up. Until the result's dtype is known, it matters only whether there is an `empty`. */
export const whileAdding = (blend: GivenBlend, weights?: View): Blend =>
  coreBlend(blend, weights, blend.empty === undefined ? undefined : float64(0));

/** Running totals of this shape, to which nothing has been added. Patches will be placed along `axes`. */
export function blankTotals(
  fn: string,
  blend: GivenBlend,
  shape: readonly number[],
  axes: readonly number[],
): Stitching {
  const { total, needsCover } = kernels.blankStitching(fn, whileAdding(blend));
  const totals = allocate(fn, 'float64', shape);
  // Filling with zeros would commit pages that no patch may ever touch.
  if (total !== 0) (totals.base as Float64Array).fill(total);
  const coverShape = shape.map((length, axis) => (axes.includes(axis) ? length : Math.min(length, 1)));
  const cover = allocate(fn, 'float64', needsCover ? coverShape : []);
  return { totals, cover: needsCover ? cover : broadcast(fn, 'cover', cover, coverShape) };
}

/** Writes running totals as the result. */
export function finishInto(
  fn: string,
  blend: GivenBlend,
  state: Stitching,
  mayOverflow: boolean,
  out: View,
  messages?: Messages,
): View {
  kernels.stitchFinish(
    fn,
    coreBlend(blend, undefined, emptyFor(fn, blend.empty, out.dtype), mayOverflow),
    state,
    out,
    messages,
  );
  return out;
}
