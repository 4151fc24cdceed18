// The `reuse` option.
import { allocate, allocateUnset } from '../layout/allocate.js';
import { TRAITS, type DType, type TypedArray } from '../layout/dtype.js';
import { dense, product, withOverflow, type View } from '../layout/view.js';
import type { Overflow } from './conversion.js';

/** Gives a new array each time, or under `reuse` the same memory. */
export class ResultPool {
  #kept: TypedArray | undefined;
  #dtype: DType | undefined;
  readonly #fn: string;
  readonly #reuses: boolean;
  readonly #overflow: Overflow;

  constructor(fn: string, reuses: boolean, overflow: Overflow = 'error') {
    this.#fn = fn;
    this.#reuses = reuses;
    this.#overflow = overflow;
  }

  /** A row-major array to fill in full. */
  take(dtype: DType, shape: readonly number[]): View {
    if (!this.#reuses) return withOverflow(allocateUnset(this.#fn, dtype, shape), this.#overflow);
    const bytes = this.#dtype === dtype ? (this.#kept?.byteLength ?? 0) : 0;
    // Storage of no bytes may have been detached, and then cannot even back an empty result.
    if (this.#kept === undefined || bytes === 0 || bytes < product(shape) * TRAITS[dtype].width) {
      // It is cleared, because it outlives a call that fails before filling it, and a later result shows all of it.
      this.#kept = allocate(this.#fn, dtype, shape).base;
      this.#dtype = dtype;
    }
    return withOverflow(dense(this.#kept, dtype, shape), this.#overflow);
  }
}
