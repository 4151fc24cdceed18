// The memory of batches. Small batches come by the million, so what is the same for each is worked out once.
import { ResultPool } from '../array/result.js';
import { TRAITS, type DType } from '../layout/dtype.js';
import { denseStrides, narrowed, product, replaced, type Readable, type View } from '../layout/view.js';

/** Gives a row-major array to fill in full, of `count` entries on axis 0. */
export type Supply = (count: number) => View;

/** Larger arrays take so long to fill that checking their shape each time does not show. */
const LARGEST_PLANNED_BYTES = 4096;

/** `shape` is that of a full batch, and `sources` are what it is filled from. */
export function supply(
  fn: string,
  reuse: boolean,
  dtype: DType,
  shape: readonly number[],
  sources: readonly (Readable | undefined)[],
): Supply {
  const pool = new ResultPool(fn, reuse);
  const [full] = shape;
  if (reuse) {
    return (count) => {
      const view = pool.take(dtype, shape, sources);
      return count === full ? view : narrowed(view, 0, count);
    };
  }
  const { Storage, parts, width } = TRAITS[dtype];
  const isPlanned = product(shape) * width <= LARGEST_PLANNED_BYTES;
  const entries = product(shape) * parts;
  const strides = denseStrides(shape);
  return (count) =>
    isPlanned && count === full
      ? { base: new Storage(entries), dtype, shape, strides, offset: 0 }
      : pool.take(dtype, replaced(shape, 0, count));
}
