import { describe } from '../check/describe.js';
import { TRAITS, type DType, type TypedArray } from './dtype.js';
import { checkShape, dense, product, type View } from './view.js';

const MAX_ELEMENTS = 2 ** 32 - 1;

/** A new row-major array of zeros. */
export function allocate(fn: string, dtype: DType, shape: readonly number[]): View {
  const size = product(shape);
  const { Storage, parts, width } = TRAITS[dtype];
  let base: TypedArray | undefined;
  try {
    if (size <= MAX_ELEMENTS) base = new Storage(size * parts);
  } catch {
    // The runtime's own message gives neither the size nor a way out.
  }
  if (base === undefined) {
    const cause = size <= MAX_ELEMENTS ? 'more than this runtime can allocate' : 'over the limit of 2^32 - 1 elements';
    throw new RangeError(
      `${fn}: an array of shape ${describe(shape)} has ${size} elements (${size * width} bytes of ${dtype}), ${cause}; ` +
        'take it a piece at a time, with samples or the streams',
    );
  }
  checkShape(fn, shape);
  return dense(base, dtype, shape);
}

/** A list whose length only the core finds out. It grows as it is written. */
export class GrowingList {
  storage: TypedArray;

  constructor(
    private readonly fn: string,
    readonly dtype: DType,
    expectedLength: number,
  ) {
    this.storage = allocate(fn, dtype, [Math.ceil(expectedLength)]).base;
  }

  reserve(bytes: number): void {
    if (bytes <= this.storage.byteLength) return;
    const length = Math.max(bytes / TRAITS[this.dtype].width, 2 * this.storage.length);
    const grown = allocate(this.fn, this.dtype, [length]).base;
    grown.set(this.storage as never);
    this.storage = grown;
  }

  /** The first `length` entries, in storage of their own. */
  finish(length: number): View {
    return dense(this.storage.slice(0, length), this.dtype, [length]);
  }
}
