import { wrapStack, type Out, type ResultOptions, type Stack } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { PerAxis, ResultDType } from '../array/types.js';
import { describe, wrongValue } from '../check/describe.js';
import { orElse, readOptions } from '../check/options.js';
import { isList, MAX_INT32, nonNegative, perAxis, shapeOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { product } from '../layout/view.js';
import { readSize } from './geometry.js';
import { anchorOffset, readAnchor, type Anchor } from './placement.js';

/** The options of `tileCoords`. */
export interface TileOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** The cells that neighbouring tiles share; 0 by default. */
  overlap?: PerAxis;
  /** `'center'` by default, as in `patches` and `stitch`. */
  anchor?: Anchor;
}

const OPTIONS = ['overlap', 'anchor', ...RESULT_OPTIONS] as const;

/** The step between tiles of these sizes on each of the first axes of `lengths`, and how many tiles each axis has. */
export function readTileSteps(
  fn: string,
  lengths: readonly number[],
  sizes: readonly number[],
  overlap: unknown,
): { steps: number[]; counts: number[] } {
  const overlaps = perAxis(fn, 'overlap', orElse(overlap, 0), sizes.length, nonNegative);
  const steps = sizes.map((extent, axis) => extent - overlaps[axis]);
  const size = sizes.length === 1 ? sizes[0] : sizes;
  if (steps.some((step) => step < 1)) throw wrongValue(fn, 'overlap', `less than the size, ${describe(size)}`, overlap);
  if (sizes.some((extent, axis) => Math.max(extent, lengths[axis]) > MAX_INT32))
    throw new RangeError(
      `${fn}: shape ${describe(lengths)} and size ${describe(size)} must stay below 2^31, to fit int32`,
    );
  return { steps, counts: sizes.map((extent, axis) => kernels.tileCount(fn, lengths[axis], extent, steps[axis])) };
}

/**
 * The int32 `[n, k]` coordinates, in row-major order, of tiles that cover the first k axes of `shape`. On each axis
 * the last tile moves back to end at the edge.
 * @example patches(image, tileCoords(image.shape, [256, 256], { overlap: 32 }), 256)
 */
export function tileCoords<D extends DType = never, O extends Out = never>(
  shape: number | readonly number[],
  size: PerAxis,
  options?: TileOptions<D, O>,
): Stack<ResultDType<'int32', D, O>> {
  const fn = 'tileCoords';
  const settings = readOptions(fn, options, OPTIONS);
  const lengths = shapeOf(fn, 'shape', shape);
  if (!isList(size) && lengths.length > 1) {
    throw new TypeError(
      `${fn}: size must be a list, one for each tiled axis of shape ${describe(lengths)}, got ${describe(size)}`,
    );
  }
  const { sizes } = readSize(fn, size, undefined, lengths.length);
  const { steps, counts } = readTileSteps(fn, lengths, sizes, settings.overlap);
  const anchor = readAnchor(fn, settings.anchor);
  const out = resultFor(fn, settings, 'int32', [product(counts), sizes.length], []);
  const shift = sizes.map((extent) => anchorOffset(anchor, extent));
  kernels.tileCoords(fn, lengths, sizes, steps, shift, out);
  return wrapStack(out);
}
