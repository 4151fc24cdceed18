import { describe } from '../check/describe.js';
import { MAX_INT32 } from '../check/values.js';
import { setEntries, TRAITS, type DType, type TypedArray } from './dtype.js';
import { checkShape, dense, product, type View } from './view.js';

/** Of a new array. */
export const MAX_ELEMENTS = 2 ** 32 - 1;

function tooLarge(fn: string, dtype: DType, shape: readonly number[], cause: string): RangeError {
  const size = product(shape);
  return new RangeError(
    `${fn}: an array of shape ${describe(shape)} has ${size} elements (${size * TRAITS[dtype].width} bytes of ${dtype}), ` +
      `${cause}; take it a piece at a time, with samples or the streams`,
  );
}

/** Refuses a shape beyond the limits of a new array, and gives its size. */
export function checkAllocatable(fn: string, dtype: DType, shape: readonly number[]): number {
  const size = product(shape);
  if (size > MAX_ELEMENTS) throw tooLarge(fn, dtype, shape, 'over the limit of 2^32 - 1 elements');
  checkShape(fn, shape);
  return size;
}

/** Clearing a smaller array costs less than asking for one that is not cleared. */
const SMALLEST_UNCLEARED = 16384;

/** Gives memory that has not been cleared, in hosts that offer it. */
const uncleared = ((): ((bytes: number) => ArrayBuffer) | undefined => {
  const host = (globalThis as { Buffer?: { allocUnsafeSlow?(bytes: number): { buffer: ArrayBuffer } } }).Buffer;
  const take = (bytes: number): ArrayBuffer => host?.allocUnsafeSlow?.(bytes).buffer as ArrayBuffer;
  // Another realm's buffer, as under Jest, would fail the user's own `instanceof`.
  return take(1) instanceof ArrayBuffer && take(1).byteLength === 1 ? take : undefined;
})();

function newArray(fn: string, dtype: DType, shape: readonly number[], source: typeof uncleared): View {
  const size = checkAllocatable(fn, dtype, shape);
  const { Storage, parts, width } = TRAITS[dtype];
  const bytes = size * width;
  try {
    const isUncleared = source !== undefined && bytes >= SMALLEST_UNCLEARED && bytes <= MAX_INT32;
    return dense(isUncleared ? new Storage(source(bytes)) : new Storage(size * parts), dtype, shape);
  } catch {
    // The runtime's own message gives neither the size nor a way out.
    throw tooLarge(fn, dtype, shape, 'more than this runtime can allocate');
  }
}

/** A new row-major array of zeros. */
export const allocate = (fn: string, dtype: DType, shape: readonly number[]): View =>
  newArray(fn, dtype, shape, undefined);

/** Tests put a function on `globalThis` under this key, before the package loads, to fill each unset array with junk. */
const fillWithJunk = (globalThis as Record<symbol, ((storage: TypedArray) => void) | undefined>)[
  Symbol.for('ndwindow.fillWithJunk')
];

/**
 * A new row-major array that may hold any bytes of this process. It must be written in full before a user can reach its
 * buffer, and be let go after a failure: so it is never kept for a later call.
 */
export function allocateUnset(fn: string, dtype: DType, shape: readonly number[]): View {
  const view = newArray(fn, dtype, shape, uncleared);
  fillWithJunk?.(view.base);
  return view;
}

/** A list whose length only the core finds out. To the core it is as long as a list may be, and it grows as it is written. */
export class GrowingList implements View<GrowingList> {
  readonly base: GrowingList = this;
  readonly shape = [MAX_INT32];
  readonly strides = [1];
  readonly offset = 0;
  readonly overflow = 'error';
  storage: TypedArray;
  readonly #fn: string;

  constructor(
    fn: string,
    readonly dtype: DType,
    expectedLength: number,
  ) {
    this.#fn = fn;
    this.storage = allocate(fn, dtype, [Math.ceil(expectedLength)]).base;
  }

  reserve(bytes: number): void {
    if (bytes <= this.storage.byteLength) return;
    const length = Math.max(bytes / TRAITS[this.dtype].width, 2 * this.storage.length);
    const grown = allocate(this.#fn, this.dtype, [length]).base;
    setEntries(grown, this.storage);
    this.storage = grown;
  }

  /** Sets an entry, which may be the one after the last. */
  put(at: number, value: number | bigint): void {
    if (at === this.storage.length) this.reserve((at + 1) * TRAITS[this.dtype].width);
    this.storage[at] = value;
  }

  /** The first `length` entries, in storage that holds no others. The list is not used after this. */
  finish(length: number): View {
    const { storage } = this;
    return dense(length === storage.length ? storage : storage.slice(0, length), this.dtype, [length]);
  }
}
