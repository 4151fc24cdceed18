// Single values that stand for an element: `fill`, `empty`, and what `set` takes.
import { wrongKind, wrongValue } from '../check/describe.js';
import { isObject } from '../check/values.js';
import { isBig, isComplex, isInteger, partOf, TRAITS, type Complex, type DType } from './dtype.js';

/** A number, a bigint or `{re, im}`. */
export type ScalarInput = number | bigint | Complex;

/** `value` is a bigint for the 64-bit integer dtypes, and else a number. */
export interface Scalar {
  readonly dtype: DType;
  readonly value: number | bigint;
  readonly imaginary: number;
}

export const float64 = (value: number): Scalar => ({ dtype: 'float64', value, imaginary: 0 });

/** A bigint as an int64 or a uint64, if either holds it. */
export function wholeScalar(value: bigint): Scalar | undefined {
  const dtype = value < 0n ? 'int64' : 'uint64';
  return fitsOnceRounded(value, dtype) ? { dtype, value, imaginary: 0 } : undefined;
}

export function isComplexValue(value: unknown): value is Complex {
  return isObject(value) && typeof value.re === 'number' && typeof value.im === 'number';
}

const RANGES: Partial<Record<DType, readonly [bigint, bigint]>> = {};

/** The least and the greatest value of an integer dtype. */
export function integerRange(dtype: DType): readonly [bigint, bigint] {
  if (RANGES[dtype] !== undefined) return RANGES[dtype];
  const count = 1n << BigInt(8 * TRAITS[dtype].width);
  return (RANGES[dtype] = TRAITS[dtype].kind === 'unsigned' ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n]);
}

/** Checks the kind alone. */
export function scalarInput(fn: string, name: string, value: unknown, allowsComplex: boolean): ScalarInput {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  if (allowsComplex && isComplexValue(value)) return { re: value.re, im: value.im };
  throw wrongKind(fn, name, allowsComplex ? 'a number or {re, im}' : 'a number or bigint', value);
}

/** The least magnitude that rounds to an infinite float16. */
const FLOAT16_OVERFLOW = 65520;

/** A value that must fit the dtype: exactly for integers, and without overflow for floats. */
export function fitting(fn: string, name: string, input: unknown, dtype: DType): Scalar {
  const value = scalarInput(fn, name, input, isComplex(dtype));
  if (typeof value !== 'object' && isInteger(dtype)) {
    const [least, most] = integerRange(dtype);
    if ((typeof value === 'number' && !Number.isInteger(value)) || value < least || value > most) {
      throw wrongValue(fn, name, `an integer from ${least} to ${most} to fit ${dtype}`, value);
    }
    return { dtype, value: isBig(dtype) ? BigInt(value) : Number(value), imaginary: 0 };
  }
  const { re, im } = typeof value === 'object' ? value : { re: Number(value), im: 0 };
  const overflows = (part: number): boolean =>
    Number.isFinite(part) &&
    (dtype === 'float16' ? Math.abs(part) >= FLOAT16_OVERFLOW : !Number.isFinite(Math.fround(part)));
  if (partOf(dtype) !== 'float64' && (overflows(re) || overflows(im))) {
    throw wrongValue(fn, name, `within the range of ${dtype}`, overflows(re) ? re : im);
  }
  return { dtype, value: re, imaginary: im };
}

/** The `empty` option, for a result of this dtype. */
export function emptyFor(fn: string, empty: unknown, dtype: DType): Scalar | undefined {
  return empty === undefined ? undefined : fitting(fn, 'empty', empty, partOf(dtype));
}

/** Whether an integer dtype holds the value once it is rounded half to even. */
export function fitsOnceRounded(value: number | bigint, dtype: DType): boolean {
  const [least, most] = integerRange(dtype);
  if (typeof value === 'bigint') return value >= least && value <= most;
  return value >= Number(least) - 0.5 && value < Number(most) + 0.5;
}

export const CLAMP_ADVICE = "; give another dtype, or overflow: 'clamp'";

/** Says that an integer dtype cannot hold the value. */
export function misfitText(value: number | bigint, dtype: DType): string {
  const [least, most] = integerRange(dtype);
  // A large number would print with zeros in place of its last digits.
  const isWhole = typeof value === 'number' && Number.isInteger(value) && Math.abs(value) < 1e21;
  return `${isWhole ? BigInt(value) : value} does not fit ${dtype} (${least} to ${most})`;
}

/** The nearest value of an integer dtype. */
export function clamped(value: bigint, dtype: DType): bigint {
  const [least, most] = integerRange(dtype);
  return value < least ? least : value > most ? most : value;
}
