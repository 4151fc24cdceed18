// The dtypes, and a slow twin of the conversion between them.

// Jest makes each look-up of a global slow, so the twins' loops use these.
const { BigInt, Number } = globalThis;
const { floor, fround, max, min } = Math;

export const STORAGE = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
  complex64: Float32Array,
  complex128: Float64Array,
};

export const isComplex = (dtype) => dtype[0] === 'c';
export const isInteger = (dtype) => dtype[0] === 'i' || dtype[0] === 'u';
export const isBig = (dtype) => dtype === 'int64' || dtype === 'uint64';

export const DTYPES = Object.keys(STORAGE);
export const REAL_DTYPES = DTYPES.filter((dtype) => !isComplex(dtype));
export const INEXACT_DTYPES = DTYPES.filter((dtype) => !isInteger(dtype));

/** Bytes in one element. */
export const widthOf = (dtype) => STORAGE[dtype].BYTES_PER_ELEMENT * (isComplex(dtype) ? 2 : 1);

/** The dtype of a computed result. */
export const floatFor = (dtype) => (dtype === 'float32' ? dtype : 'float64');

/** The least and the greatest value of each integer dtype, as bigints. */
export const RANGES = Object.fromEntries(
  DTYPES.filter(isInteger).map((dtype) => {
    const count = 2n ** BigInt(8 * widthOf(dtype));
    return [dtype, dtype[0] === 'u' ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n]];
  }),
);

function nearestWhole(value) {
  if (value !== value) return 0n;
  const bounded = min(max(value, -1e30), 1e30);
  const below = floor(bounded);
  const isTie = bounded === below + 0.5 && bounded !== below;
  return BigInt((isTie ? below % 2 !== 0 : bounded > below + 0.5) ? below + 1 : below);
}

/** Going through float64 would round twice, so the bits that it has no room for are folded into one. */
function bigintToFloat32(value) {
  if (value < 0n) return -bigintToFloat32(-value);
  return fround(Number(value < 2n ** 53n || value % 4096n === 0n ? value : value - (value % 4096n) + 2048n));
}

/** Whether an integer dtype holds a number or bigint once it is rounded. */
export function fits(value, dtype) {
  if (typeof value === 'number' && !Number.isFinite(value)) return false;
  const whole = typeof value === 'bigint' ? value : nearestWhole(value);
  return whole >= RANGES[dtype][0] && whole <= RANGES[dtype][1];
}

/** The options under which the library converts as `convert` does. */
export const clampingTo = (dtype) => ({ dtype, overflow: 'clamp' });

/** A number, bigint or `{re, im}` as an element of `dtype`. */
export function convert(value, dtype) {
  if (isComplex(dtype)) {
    const part = dtype === 'complex64' ? 'float32' : 'float64';
    return { re: convert(value.re ?? value, part), im: convert(value.im ?? 0, part) };
  }
  if (dtype === 'float64') return Number(value);
  if (dtype === 'float32') return typeof value === 'bigint' ? bigintToFloat32(value) : fround(value);
  const [least, most] = RANGES[dtype];
  const whole = typeof value === 'bigint' ? value : nearestWhole(value);
  const saturated = whole < least ? least : whole > most ? most : whole;
  return isBig(dtype) ? saturated : Number(saturated);
}
