// What this folder exports from `ndwindow`.
export type { ArrayFile } from './array-file.js';
export { concatenate, type ConcatenateOptions } from './concatenate.js';
export type { Overflow } from './conversion.js';
export { arange, array, zeros, type ArrayOptions } from './create.js';
export type { Complex, DType, ElementOf, TypedArray, TypedArrays } from '../layout/dtype.js';
export type { Groups } from './labels.js';
export type { SliceRange } from './indexing.js';
export {
  NDArray,
  type ArrayInput,
  type CopyOptions,
  type EntryOf,
  type ListsOf,
  type Nested,
  type Out,
  type ResultOptions,
  type Stack,
  type Vector,
} from './ndarray.js';
export { ragged, type Ragged, type RaggedOptions } from './ragged.js';
export type { AxesOf, MarkedRank, Ranked, RankOf, WindowAxesOf } from './rank.js';
export type { ScalarInput } from '../layout/scalar.js';
export type { ArrowVector, ComplexFor, DTypeOf, FloatFor, PerAxis, ResultDType } from './types.js';
