// The memory of batches. Small batches come by the million, so what is the same for each is worked out once.
import { ResultPool } from '../array/pool.js';
import { TRAITS, type DType } from '../layout/dtype.js';
import { denseStrides, narrowed, product, replaced, type View } from '../layout/view.js';
import type { Taking } from './direct.js';

/** Gives a row-major array to fill in full, of `count` entries on axis 0. */
export type Supply = (count: number) => View;

/** Larger arrays take so long to fill that checking their shape each time does not show. */
const LARGEST_PLANNED_BYTES = 4096;

/** `shape` is that of a full batch. */
export function supply({ fn, reuse, overflow }: Taking, dtype: DType, shape: readonly number[]): Supply {
  const pool = new ResultPool(fn, reuse, overflow);
  const [full] = shape;
  if (reuse) {
    return (count) => {
      const view = pool.take(dtype, shape);
      return count === full ? view : narrowed(view, 0, count);
    };
  }
  const { Storage, parts, width } = TRAITS[dtype];
  const isPlanned = product(shape) * width <= LARGEST_PLANNED_BYTES;
  const entries = product(shape) * parts;
  const strides = denseStrides(shape);
  return (count) =>
    isPlanned && count === full
      ? { base: new Storage(entries), dtype, shape, strides, offset: 0, overflow }
      : pool.take(dtype, replaced(shape, 0, count));
}
