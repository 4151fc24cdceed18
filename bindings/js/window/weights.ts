// Weights for the cells of a window.
import { describe } from '../check/describe.js';
import * as kernels from '../core/kernels.generated.js';
import { windowTooLarge } from '../core/messages.js';
import { allocate } from '../layout/allocate.js';
import { denseStrides, flattened, product, relaid, sameShape, type View } from '../layout/view.js';
import { MAX_WINDOW_CELLS } from '../schema.generated.js';

function checkCells(fn: string, sizes: readonly number[]): void {
  if (product(sizes) > MAX_WINDOW_CELLS) throw new RangeError(`${fn}: with weights, ${windowTooLarge(product(sizes))}`);
}

function filled(fn: string, sizes: readonly number[], kernel: typeof kernels.hannWeights): View {
  checkCells(fn, sizes);
  const weights = allocate(fn, 'float64', sizes);
  if (product(sizes) > 0) kernel(fn, sizes, flattened(weights));
  return weights;
}

export const gaussianWeights = (fn: string, sizes: readonly number[]): View =>
  filled(fn, sizes, kernels.gaussianWeights);

export const hannWeights = (fn: string, sizes: readonly number[]): View => filled(fn, sizes, kernels.hannWeights);

/** Weights of shape `sizes` (or those, flat), laid over an array of this rank: the axes not in `axes` get length 1. */
export function weightsOver(
  fn: string,
  given: View,
  axes: readonly number[],
  sizes: readonly number[],
  rank: number,
): View {
  const isFlat = given.shape.length === 1 && given.shape[0] === product(sizes);
  if (!isFlat && !sameShape(given.shape, sizes)) {
    throw new RangeError(
      `${fn}: weights must have the window's size, ${describe(sizes)}, got shape ${describe(given.shape)}`,
    );
  }
  checkCells(fn, sizes);
  const own = isFlat ? denseStrides(sizes).map((stride) => stride * given.strides[0]) : given.strides;
  const spread = (list: readonly number[], other: number): number[] =>
    Array.from({ length: rank }, (_, axis) => (axes.includes(axis) ? list[axes.indexOf(axis)] : other));
  return relaid(given, spread(sizes, 1), spread(own, 0));
}
