// The memory of batches. Small batches come by the million, so what is the same for each is worked out once.
import { ResultPool } from '../array/pool.js';
import { TRAITS, type DType } from '../layout/dtype.js';
import { denseStrides, narrowed, product, replaced, type View } from '../layout/view.js';
import type { CopySettings } from './copy-types.js';

/** Gives a row-major array to fill in full, of `count` entries on axis 0. */
export type Allocator = (count: number) => View;

/** An array of up to this size skips the checks of `allocateUnset`, which cost a tenth or more of its batch. */
const SMALL_BATCH_BYTES = 4096;

/** `shape` is that of a full batch. */
export function batchAllocator(
  { fn, reuse, overflow }: CopySettings,
  dtype: DType,
  shape: readonly number[],
): Allocator {
  const pool = new ResultPool(fn, reuse, overflow);
  const [full] = shape;
  if (reuse) {
    return (count) => {
      const view = pool.take(dtype, shape);
      return count === full ? view : narrowed(view, 0, count);
    };
  }
  const { Storage, parts, width } = TRAITS[dtype];
  const isSmall = product(shape) * width <= SMALL_BATCH_BYTES;
  const entries = product(shape) * parts;
  const strides = denseStrides(shape);
  return (count) =>
    isSmall && count === full
      ? { base: new Storage(entries), dtype, shape, strides, offset: 0, overflow }
      : pool.take(dtype, replaced(shape, 0, count));
}
