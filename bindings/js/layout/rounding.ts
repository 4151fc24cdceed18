// When two numbers with fractions count as the same: 3 · 0.1 is not the float 0.3, but is meant to be.
import type { DType } from './dtype.js';

/** Two float64 are within rounding where they differ by at most this share of the largest magnitude at hand. */
export const ROUNDING = 2 ** -51;

/** That share for times of this dtype. */
export const roundingOf = (dtype: DType): number => (dtype === 'float32' ? 2 ** -22 : ROUNDING);
