// poornn's names for the float and complex dtypes.
import { alternatives, wrongValue } from '../check/describe.js';
import { complexOf, partOf, type ComplexDType, type DType } from '../layout/dtype.js';

const TOKENS = { float32: 's', float64: 'd', complex64: 'c', complex128: 'z' } as const;

/** The float and complex dtypes. */
export type InexactDType = keyof typeof TOKENS;

export const INEXACT_DTYPES = Object.keys(TOKENS) as InexactDType[];

function among<D extends DType>(fn: string, dtype: unknown, allowed: readonly D[]): D {
  if (!allowed.includes(dtype as D)) throw wrongValue(fn, 'dtype', alternatives(allowed), dtype);
  return dtype as D;
}

/** The BLAS letter: `'s'`, `'d'`, `'c'` or `'z'` for float32, float64, complex64 or complex128. */
export function dtype2token<D extends InexactDType>(dtype: D): (typeof TOKENS)[D] {
  return TOKENS[among('dtype2token', dtype, INEXACT_DTYPES) as D];
}

/** The dtype of a complex dtype's parts. */
export function dtypeC2r<D extends ComplexDType>(dtype: D): D extends 'complex64' ? 'float32' : 'float64' {
  return partOf(among('dtypeC2r', dtype, ['complex64', 'complex128'])) as ReturnType<typeof dtypeC2r<D>>;
}

/** The complex dtype whose parts have this dtype. */
export function dtypeR2c<D extends 'float32' | 'float64'>(dtype: D): D extends 'float32' ? 'complex64' : 'complex128' {
  return complexOf(among('dtypeR2c', dtype, ['float32', 'float64'])) as ReturnType<typeof dtypeR2c<D>>;
}
