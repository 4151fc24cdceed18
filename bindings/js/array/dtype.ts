import { oneOf } from '../check/values.js';

/** The typed array that stores each dtype. Complex numbers are interleaved: real part, then imaginary. */
export interface TypedArrays {
  int8: Int8Array;
  uint8: Uint8Array;
  int16: Int16Array;
  uint16: Uint16Array;
  int32: Int32Array;
  uint32: Uint32Array;
  int64: BigInt64Array;
  uint64: BigUint64Array;
  float32: Float32Array;
  float64: Float64Array;
  complex64: Float32Array;
  complex128: Float64Array;
}

/** The element types, by NumPy's names. */
export type DType = keyof TypedArrays;
/** The dtypes whose elements are `{re, im}`. */
export type ComplexDType = 'complex64' | 'complex128';
/** Any typed array that can hold a dtype. */
export type TypedArray = TypedArrays[DType] | Uint8ClampedArray;

/** An element of a complex array. */
export interface Complex {
  /** The real part. */
  re: number;
  /** The imaginary part. */
  im: number;
}

/** What one element of a dtype is in JavaScript. */
export type ElementOf<D extends DType> = D extends ComplexDType
  ? Complex
  : D extends 'int64' | 'uint64'
    ? bigint
    : number;

interface Traits {
  /** Its position in the core's DType. */
  readonly code: number;
  /** Bytes in one element. */
  readonly width: number;
  /** Typed-array entries in one element. */
  readonly parts: number;
  readonly Storage: { new (length: number): TypedArray; new (buffer: ArrayBuffer): TypedArray };
}

const traits = (code: number, Storage: Traits['Storage'] & { BYTES_PER_ELEMENT: number }, parts = 1): Traits => ({
  code,
  width: parts * Storage.BYTES_PER_ELEMENT,
  parts,
  Storage,
});

export const TRAITS: Readonly<Record<DType, Traits>> = {
  int8: traits(0, Int8Array),
  uint8: traits(1, Uint8Array),
  int16: traits(2, Int16Array),
  uint16: traits(3, Uint16Array),
  int32: traits(4, Int32Array),
  uint32: traits(5, Uint32Array),
  int64: traits(6, BigInt64Array),
  uint64: traits(7, BigUint64Array),
  float32: traits(8, Float32Array),
  float64: traits(9, Float64Array),
  complex64: traits(10, Float32Array, 2),
  complex128: traits(11, Float64Array, 2),
};

export const DTYPES = Object.keys(TRAITS) as DType[];

export const isComplex = (dtype: DType): boolean => dtype === 'complex64' || dtype === 'complex128';
export const isBig = (dtype: DType): boolean => dtype === 'int64' || dtype === 'uint64';
export const isInteger = (dtype: DType): boolean => TRAITS[dtype].code < TRAITS.float32.code;

/** The dtype of a computed result: float32 for float32, else float64. */
export const floatFor = (dtype: DType): DType => (dtype === 'float32' ? dtype : 'float64');

/** The dtype of a complex dtype's parts; any other dtype itself. */
export const partOf = (dtype: DType): DType =>
  dtype === 'complex64' ? 'float32' : dtype === 'complex128' ? 'float64' : dtype;

/** The complex dtype whose parts have this dtype, if there is one. */
export const complexOf = (dtype: DType): DType | undefined =>
  dtype === 'float32' ? 'complex64' : dtype === 'float64' ? 'complex128' : undefined;

const BY_TAG = new Map<unknown, DType>(DTYPES.slice(0, 10).map((dtype) => [TRAITS[dtype].Storage.name, dtype]));
BY_TAG.set('Uint8ClampedArray', 'uint8');

/** The dtype of a typed array from any realm; undefined for anything else. */
export function dtypeOfStorage(value: unknown): DType | undefined {
  return ArrayBuffer.isView(value) ? BY_TAG.get((value as TypedArray)[Symbol.toStringTag]) : undefined;
}

export function optionalDType(fn: string, value: unknown): DType | undefined {
  return value === undefined ? undefined : oneOf(fn, 'dtype', value, DTYPES);
}

export function checkConvertible(fn: string, from: DType, to: DType): void {
  if (isComplex(from) && !isComplex(to)) {
    throw new TypeError(`${fn}: cannot convert ${from} to dtype ${to}, which would drop the imaginary parts`);
  }
}

export function checkReal(fn: string, name: string, dtype: DType): void {
  if (isComplex(dtype)) throw new TypeError(`${fn}: ${name} must be real, got ${dtype}`);
}
