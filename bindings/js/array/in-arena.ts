// New arrays in an arena.
import type { ArenaMemory } from '../core/arena-memory.js';
import { TRAITS, type DType } from '../layout/dtype.js';
import { checkShape, dense, product, type View } from '../layout/view.js';

/** A row-major array that holds what its bytes held before, or undefined if it does not fit. */
export function claimArray(fn: string, arena: ArenaMemory, dtype: DType, shape: readonly number[]): View | undefined {
  const { Storage, parts, width } = TRAITS[dtype];
  checkShape(fn, shape);
  const size = product(shape);
  const address = arena.claim(size * width, width / parts);
  if (address === undefined) return undefined;
  return dense(new Storage(arena.buffer, address, size * parts), dtype, shape);
}

/** Sets all of a view's storage to zero. */
export function clear(view: View): View {
  new Uint8Array(view.base.buffer, view.base.byteOffset, view.base.byteLength).fill(0);
  return view;
}
