// Arrays that the core uses in place.
import { CONVERSION_OPTIONS, readConversion, type OverflowOptions } from '../array/conversion.js';
import { toView } from '../array/input.js';
import { copyInto, copyOf } from '../array/move.js';
import { wrap, type ArrayInput, type NDArray, type Stack } from '../array/ndarray.js';
import type { DTypeOf, ResultDType, StackShape } from '../array/types.js';
import { describe } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { integer, shapeOf } from '../check/values.js';
import { ArenaMemory, LARGEST_ARENA } from '../core/arena-memory.js';
import { checkConvertible, TRAITS, type DType } from '../layout/dtype.js';
import { overlaps } from '../layout/overlap.js';
import { checkShape, dense, product, withOverflow, type View } from '../layout/view.js';

/** The options of an arena's `zeros` and `array`. */
export interface ArenaArrayOptions<D extends DType = DType> extends OverflowOptions {
  /** The element type. */
  dtype?: D;
}

/** Memory whose arrays every function reads and writes in place. It is collected with the last of them. */
export interface Arena {
  /** Its size in bytes, which never changes. */
  readonly capacity: number;
  /** The bytes that have been handed out since it was made or reset. */
  readonly used: number;
  /** An array of zeros in the arena: float64 unless told. */
  zeros<D extends DType = never>(shape: StackShape, options?: ArenaArrayOptions<D>): Stack<ResultDType<'float64', D>>;
  /** An array of zeros in the arena: float64 unless told. */
  zeros<D extends DType = never>(
    shape: number | readonly number[],
    options?: ArenaArrayOptions<D>,
  ): NDArray<ResultDType<'float64', D>>;
  /** A row-major copy of the input in the arena. */
  array<X extends ArrayInput, D extends DType = never>(
    input: X,
    options?: ArenaArrayOptions<D>,
  ): NDArray<ResultDType<DTypeOf<X>, D>>;
  /** Hands the room out again, so later arrays overwrite the earlier ones. */
  reset(): void;
}

/** A row-major array that holds what its bytes held before. */
function claimArray(fn: string, memory: ArenaMemory, dtype: DType, shape: readonly number[]): View {
  const { Storage, parts, width } = TRAITS[dtype];
  checkShape(fn, shape);
  const size = product(shape);
  const address = memory.claim(size * width, width / parts);
  if (address !== undefined) return dense(new Storage(memory.buffer, address, size * parts), dtype, shape);
  throw new RangeError(
    `${fn}: an array of shape ${describe(shape)} takes ${size * width} bytes of ${dtype}, ` +
      `and ${memory.used} of the arena's ${memory.capacity} are used; reset() it, or make a larger arena`,
  );
}

/**
 * Sets aside `bytes` of memory for hot loops: a call whose input or `out` lies in it copies nothing in or out.
 * @example const a = arena(2 ** 24); rolling(a.array(prices), 20).mean({ out: a.zeros(prices.length) });
 */
export function arena(bytes: number): Arena {
  const memory = new ArenaMemory('arena', integer('arena', 'bytes', bytes, 0, LARGEST_ARENA));
  return {
    get capacity() {
      return memory.capacity;
    },
    get used() {
      return memory.used;
    },
    zeros(shape: unknown, options: unknown) {
      const fn = 'arena.zeros';
      const { dtype = 'float64' } = readConversion(fn, readOptions(fn, options, CONVERSION_OPTIONS));
      const view = claimArray(fn, memory, dtype, shapeOf(fn, 'shape', shape));
      new Uint8Array(memory.buffer, view.base.byteOffset, view.base.byteLength).fill(0);
      return wrap(view);
    },
    array(input: unknown, options: unknown) {
      const fn = 'arena.array';
      const conversion = readConversion(fn, readOptions(fn, options, CONVERSION_OPTIONS));
      const from = toView(fn, 'input', input, conversion);
      const dtype = conversion.dtype ?? from.dtype;
      checkConvertible(fn, from.dtype, dtype);
      const { used } = memory;
      const to = withOverflow(claimArray(fn, memory, dtype, from.shape), conversion.overflow);
      try {
        // An array from before a reset may lie where its copy goes.
        return wrap(copyInto(fn, overlaps(to, from) ? copyOf(fn, from) : from, to));
      } catch (error) {
        memory.used = used;
        throw error;
      }
    },
    reset() {
      memory.used = 0;
    },
  } as Arena;
}
