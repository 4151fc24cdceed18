// Conversions of a dense batch that need no check for overflow, and so no call to the core.
import { canOverflow, isBig, isInteger, setEntries, type DType, type TypedArray } from '../layout/dtype.js';

/** Fills the start of a 64-bit array with integers of at most 32 bits. */
export function widen(to: TypedArray, from: TypedArray): void {
  const words = new Int32Array(to.buffer, to.byteOffset, 2 * from.length);
  for (let i = 0; i < from.length; i++) {
    const value = from[i] as number;
    words[2 * i] = value;
    words[2 * i + 1] = value < 0 ? -1 : 0;
  }
}

const holdsNumbers = (dtype: DType): boolean =>
  isInteger(dtype) ? !isBig(dtype) : dtype === 'float32' || dtype === 'float64';

/** `widen` or the runtime's `set`, where that gives what the core's conversion does; else undefined. */
export function uncheckedConversion(from: DType, to: DType): typeof widen | undefined {
  if (!holdsNumbers(from) || canOverflow(from, to)) return undefined;
  return isBig(to) ? widen : holdsNumbers(to) ? setEntries : undefined;
}
