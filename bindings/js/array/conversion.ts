// The `dtype` and `overflow` options: what a call converts its values to, and what becomes of those that do not fit.
import type { Options } from '../check/options.js';
import { oneOf } from '../check/values.js';
import { optionalDType, type DType } from '../layout/dtype.js';

/** What becomes of a value that an integer `dtype` cannot hold: a `RangeError`, or the nearest one that it can. */
export type Overflow = 'error' | 'clamp';

/** The option of every function that converts. */
export interface OverflowOptions {
  /**
   * With `'clamp'`, a value that an integer result cannot hold once it is rounded becomes the nearest that it can. By
   * default that is a `RangeError`, except in a `Uint8ClampedArray`.
   */
  overflow?: Overflow;
}

export const CONVERSION_OPTIONS = ['dtype', 'overflow'] as const;
export type ConversionSettings = Options<(typeof CONVERSION_OPTIONS)[number]>;

export interface Conversion {
  /** Absent where the values keep their own, or where it is not known yet. */
  readonly dtype: DType | undefined;
  readonly overflow: Overflow;
  /** Whether a column of integers with nulls, which is read as float64, may lose digits. */
  readonly mayRound: boolean;
}

export const NO_CONVERSION: Conversion = { dtype: undefined, overflow: 'error', mayRound: false };

const OVERFLOWS = ['clamp', 'error'] as const;

export const readOverflow = (fn: string, value: unknown): Overflow => oneOf(fn, 'overflow', value, OVERFLOWS, 'error');

export function readConversion(fn: string, settings: ConversionSettings): Conversion {
  if (settings.dtype === undefined && settings.overflow === undefined) return NO_CONVERSION;
  const dtype = optionalDType(fn, settings.dtype);
  return { dtype, overflow: readOverflow(fn, settings.overflow), mayRound: dtype === 'float64' };
}

/** For a call that reads its input in the input's own dtype, and has this `dtype` option for its results. */
export const unconverted = (dtype: unknown): Conversion =>
  dtype === 'float64' ? { ...NO_CONVERSION, mayRound: true } : NO_CONVERSION;

/** Refuses a 64-bit integer that float64 would round. `name` is the column that it lies in. */
export function checkExactInFloat64(fn: string, name: string, value: bigint): void {
  if (BigInt(Number(value)) === value) return;
  throw new RangeError(
    `${fn}: ${name} is read as float64, in which nulls are NaN, and that cannot hold ${value} exactly; ` +
      "fill the nulls in, or round it with array(column, {dtype: 'float64'})",
  );
}
