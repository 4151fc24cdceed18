import { oneOf } from '../check/values.js';
import { DTYPE_NAMES, DTYPE_TRAITS, type Kind } from '../schema.generated.js';

/** `Float16Array` is among these only where the compiler's library declares it. */
type HalfStorage = typeof globalThis extends { Float16Array: { prototype: infer Halves } }
  ? Halves | Uint16Array
  : Uint16Array;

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
  /** A `Float16Array` where the host has one, else a `Uint16Array` of the bits. */
  float16: HalfStorage;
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

interface StorageClass {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArray;
}

/** The host's `Float16Array`. A polyfill's is no view of its buffer, and so is no storage. */
const Halves = /* @__PURE__ */ ((): StorageClass | undefined => {
  const { Float16Array } = globalThis as { Float16Array?: StorageClass };
  return Float16Array !== undefined && ArrayBuffer.isView(new Float16Array(0)) ? Float16Array : undefined;
})();

/** Whether the entries of this dtype's storage are bits, which only the core can turn into values and back. */
export const isStoredAsBits = (dtype: DType): boolean => dtype === 'float16' && Halves === undefined;

const STORAGE: Readonly<Record<DType, StorageClass>> = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float16: Halves ?? Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  complex64: Float32Array,
  complex128: Float64Array,
};

interface Traits {
  readonly kind: Kind;
  /** Bytes in one element. */
  readonly width: number;
  /** The dtype of a complex dtype's parts; any other dtype itself. */
  readonly part: DType;
  /** Typed-array entries in one element. */
  readonly parts: number;
  readonly Storage: StorageClass;
}

export const DTYPES: readonly DType[] = DTYPE_NAMES;

function traitsOf(dtype: DType): Traits {
  const { kind, width, part } = DTYPE_TRAITS[dtype];
  return { kind, width, part, parts: kind === 'complex' ? 2 : 1, Storage: STORAGE[dtype] };
}

/** The core's table, with what only JavaScript needs. */
export const TRAITS = Object.fromEntries(DTYPES.map((dtype) => [dtype, traitsOf(dtype)])) as Record<DType, Traits>;

export const isComplex = (dtype: DType): boolean => dtype === 'complex64' || dtype === 'complex128';
export const isBig = (dtype: DType): boolean => dtype === 'int64' || dtype === 'uint64';
export const isInteger = (dtype: DType): boolean =>
  TRAITS[dtype].kind === 'signed' || TRAITS[dtype].kind === 'unsigned';

/** Whether a conversion can meet a value that does not fit. */
export function canOverflow(from: DType, to: DType): boolean {
  if (from === to || !isInteger(to) || isComplex(from)) return false;
  const losesSign = TRAITS[from].kind === 'signed' && TRAITS[to].kind === 'unsigned';
  return !isInteger(from) || losesSign || TRAITS[from].width >= TRAITS[to].width;
}

/** The dtype of a computed result: float32 for float16 and float32, else float64. */
export const floatFor = (dtype: DType): DType => (dtype === 'float32' || dtype === 'float16' ? 'float32' : 'float64');

/** The dtype of a complex dtype's parts; any other dtype itself. */
export const partOf = (dtype: DType): DType => TRAITS[dtype].part;

/** The complex dtype whose parts have this dtype, if there is one. */
export const complexOf = (dtype: DType): DType | undefined =>
  dtype === 'float32' ? 'complex64' : dtype === 'float64' ? 'complex128' : undefined;

const BY_TAG = new Map<unknown, DType>(
  DTYPES.filter((dtype) => !isComplex(dtype) && !isStoredAsBits(dtype)).map((dtype) => [
    TRAITS[dtype].Storage.name,
    dtype,
  ]),
).set('Uint8ClampedArray', 'uint8');

/** The dtype of a typed array from any realm; undefined for anything else. */
export function dtypeOfStorage(value: unknown): DType | undefined {
  return ArrayBuffer.isView(value) ? BY_TAG.get((value as TypedArray)[Symbol.toStringTag]) : undefined;
}

/** Whether this is a `Uint8ClampedArray`, from any realm. */
export const isClampedStorage = (storage: TypedArray): boolean => storage[Symbol.toStringTag] === 'Uint8ClampedArray';

/** `to.set(from)`, for two typed arrays of one dtype. */
export function setEntries(to: TypedArray, from: TypedArray, offset = 0): void {
  (to as Float64Array).set(from as Float64Array, offset);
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
