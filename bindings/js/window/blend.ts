// How overlapping values combine: the options that `fold` and `stitch` share.
import { realView } from '../array/input.js';
import type { ArrayInput } from '../array/ndarray.js';
import type { Options } from '../check/options.js';
import { oneOf } from '../check/values.js';
import { scalarInput } from '../layout/scalar.js';
import type { View } from '../layout/view.js';
import { REDUCE_NAMES } from '../schema.generated.js';
import { readBoundary, type Boundary } from './boundary.js';
import { gaussianWeights, weightsOver } from './weights.js';

/** How the values that land on one cell combine. NaN propagates. */
export type Reduce = (typeof REDUCE_NAMES)[number];

/** How overlapping values combine. */
export interface BlendOptions {
  /** `'sum'` by default for `fold`, and `'mean'` for `stitch`. */
  reduce?: Reduce;
  /** An array of the window's size, or `'gaussian'` (peak 1, σ = size / 8). The sum is Σw·v, the mean Σw·v / Σw. */
  weights?: ArrayInput | 'gaussian';
  /** For cells that nothing covers; by default 0 for a sum, else NaN. In an integer result it stands for any NaN. */
  empty?: number | bigint;
}

export const BLEND_OPTIONS = ['reduce', 'weights', 'empty'] as const;

/** A blend as the user gave it. */
export interface GivenBlend {
  readonly reduce: Reduce;
  readonly boundary: Boundary;
  readonly weights: View | 'gaussian' | undefined;
  /** Not yet checked against the result's dtype. */
  readonly empty: unknown;
}

export function readBlend(
  fn: string,
  settings: Options<(typeof BLEND_OPTIONS)[number] | 'boundary' | 'fill'>,
  fallback: Reduce,
): GivenBlend {
  const reduce = oneOf(fn, 'reduce', settings.reduce, REDUCE_NAMES, fallback);
  const { weights, empty, fill } = settings;
  if (fill !== undefined) scalarInput(fn, 'fill', fill, false);
  if (weights !== undefined && (reduce === 'min' || reduce === 'max')) {
    throw new TypeError(`${fn}: weights need reduce 'sum' or 'mean', got '${reduce}'`);
  }
  return {
    reduce,
    boundary: readBoundary(fn, settings.boundary),
    weights:
      typeof weights === 'string'
        ? oneOf(fn, 'weights', weights, ['gaussian'] as const)
        : weights === undefined
          ? undefined
          : realView(fn, 'weights', weights),
    empty: empty === undefined ? undefined : scalarInput(fn, 'empty', empty, false),
  };
}

/** The blend's weights for windows of these sizes, as `weightsOver` lays them. */
export function blendWeights(
  fn: string,
  { weights }: GivenBlend,
  axes: readonly number[],
  sizes: readonly number[],
  rank: number,
): View | undefined {
  return weights && weightsOver(fn, weights === 'gaussian' ? gaussianWeights(fn, sizes) : weights, axes, sizes, rank);
}
