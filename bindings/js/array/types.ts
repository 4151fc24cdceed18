// The types of what users pass in, and the dtypes that follow from them.
import type { Complex, DType, TypedArray } from '../layout/dtype.js';

type Entries = TypedArray | readonly (number | bigint | boolean | null | undefined)[];

/** A dtype's name keeps its literal type here. Other libraries' names are allowed too. */
type Declared = DType | NonNullable<unknown> | null | undefined;

/** Flat data with its shape: a scijs ndarray, a result of npyjs, an ONNX Runtime or Transformers.js tensor, or an image. */
export type ShapedData =
  | {
      readonly data: Entries;
      readonly shape: readonly number[];
      readonly strides?: readonly number[];
      readonly stride?: readonly number[];
      readonly offset?: number;
      readonly dtype?: Declared;
    }
  | { readonly data: ArrayBufferView | Entries; readonly shape: readonly number[]; readonly fortranOrder: boolean }
  | {
      readonly data: Entries | readonly string[];
      readonly dims: readonly number[];
      readonly type?: DType | (string & {});
    }
  | { readonly data: Entries; readonly width: number; readonly height: number; readonly channels?: Declared }
  | { readonly data: Entries; readonly info: { readonly width: number; readonly height: number } };

/** A `Vector` of Apache Arrow. */
export interface ArrowVector {
  /** The member that tells a vector from other objects. */
  readonly VectorName: string;
  /** The number of rows. */
  readonly length: number;
}

/** One number for all windowed axes, or a list with one each. */
export type PerAxis = number | readonly number[];

/** A shape of rank 2 or more. */
export type StackShape = readonly [number, number, ...number[]];

interface DTypeByTag {
  Int8Array: 'int8';
  Uint8Array: 'uint8';
  Uint8ClampedArray: 'uint8';
  Int16Array: 'int16';
  Uint16Array: 'uint16';
  Int32Array: 'int32';
  Uint32Array: 'uint32';
  BigInt64Array: 'int64';
  BigUint64Array: 'uint64';
  Float16Array: 'float16';
  Float32Array: 'float32';
  Float64Array: 'float64';
}

type DTypeOfEntries<T, Depth extends unknown[]> = [T] extends [never]
  ? 'float64'
  : [T] extends [boolean]
    ? 'uint8'
    : [T] extends [bigint]
      ? 'int64'
      : [T] extends [number | boolean | null | undefined]
        ? 'float64'
        : [T] extends [bigint | null | undefined]
          ? 'int64' | 'float64'
          : [T] extends [Complex | number]
            ? 'complex128'
            : DTypeOf<T, [...Depth, 0]>;

/** Inputs whose type hides the dtype: Arrow's nulls make integers float64, and sharp's bytes may be wider pixels. */
type Opaque = ArrowVector | { readonly info: object } | { readonly depth: string };

/** The dtype that an input has. */
export type DTypeOf<X, Depth extends unknown[] = []> = X extends { readonly dtype: infer D extends DType }
  ? D
  : X extends { readonly [Symbol.toStringTag]: infer Tag extends keyof DTypeByTag }
    ? DTypeByTag[Tag]
    : Depth['length'] extends 6
      ? DType
      : X extends readonly (infer Entry)[]
        ? DTypeOfEntries<Entry, Depth>
        : X extends { readonly type: 'float16' }
          ? 'float16'
          : X extends Opaque
            ? DType
            : X extends { readonly data: infer Data }
              ? DTypeOf<Exclude<Data, readonly string[]>, [...Depth, 0]>
              : DType;

/** The complex dtype that an array of floats, or of complex numbers, can back. */
export type ComplexFor<D> = D extends 'float32' | 'complex64' ? 'complex64' : 'complex128';

/**
 * The dtype of a result: that of the `dtype` option, else that of `out`, else the function's own. It is never inferred
 * from where the result is used.
 */
export type ResultDType<Natural extends DType, D extends DType, O = never> = [D] extends [never]
  ? [O] extends [never]
    ? Natural
    : [Natural] extends ['complex64' | 'complex128']
      ? ComplexFor<DTypeOf<O>>
      : DTypeOf<O>
  : NoInfer<D>;

/** The dtype of a statistic: float32 for float16 and float32, else float64. */
export type FloatFor<D extends DType> = D extends 'float16' | 'float32' ? 'float32' : 'float64';
