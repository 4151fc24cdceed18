// `ndwindow`: everything that runs in any host. Whatever is exported here is a promise to users.
export { concatenate, type ConcatenateOptions } from './array/concatenate.js';
export type { CopyOptions } from './array/copy.js';
export { arange, array, zeros, type ArrayOptions } from './array/create.js';
export type { Complex, DType, ElementOf, TypedArray, TypedArrays } from './array/dtype.js';
export type { Groups } from './array/groups.js';
export type { SliceRange } from './array/indexing.js';
export { NDArray, type Nested, type Stack, type Vector } from './array/ndarray.js';
export type { ScalarInput } from './array/scalar.js';
export type {
  ArrayFile,
  ArrayInput,
  ComplexFor,
  DTypeOf,
  FloatFor,
  Out,
  PerAxis,
  ResultDType,
  ResultOptions,
} from './array/types.js';
export { fromNpy } from './npy/read.js';
export { toNpy } from './npy/write.js';

export type { Reduce } from './window/blend.js';
export type { Boundary } from './window/boundary.js';
export { fold, type FoldOptions } from './window/fold.js';
export type { Geometry, PadName, PadWidths, RowGeometry } from './window/geometry.js';
export { pad, roll, type PadOptions, type RollOptions } from './window/pad.js';
export { patches, type PatchesOptions } from './window/patches.js';
export type { Anchor } from './window/placement.js';
export { stitch, stitcher, type Stitcher, type StitcherOptions, type StitchOptions } from './window/stitch.js';
export { tileCoords, type TileOptions } from './window/tiles.js';
export { windows } from './window/windows.js';

export { batches, type Batch, type BatchesOptions } from './batch/batches.js';
export type { SampleBatch, SampleInput, Samples, SamplesOptions } from './batch/sample-types.js';
export { samples } from './batch/samples.js';
export type { Sequence } from './batch/sequence.js';

export { decode } from './text/decode.js';
export { raggedWindows, type RaggedWindows, type RaggedWindowsOptions } from './text/ragged-windows.js';
export { ragged, type Ragged } from './text/ragged.js';
export { textWindows, type TextWindowsOptions } from './text/text-windows.js';
export { tokenize, type Split, type TokenizeOptions, type Tokens } from './text/tokenize.js';

export type {
  QuantileOptions,
  Reduced,
  ReducerOptions,
  Reducers,
  VarianceOptions,
  WindowFunction,
} from './rolling/reducers.js';
export { rollingBy, type RollingByOptions } from './rolling/rolling-by.js';
export { rolling, type Rolling, type RollingOptions } from './rolling/rolling.js';
export type { QuantileMethod, StatisticName } from './rolling/statistic.js';
export type { Closed, Times } from './rolling/timed.js';

export { rollingByStream, type RollingByStreamOptions, type TimedStream } from './stream/rolling-by-stream.js';
export { rollingStream, type RollingStreamOptions } from './stream/rolling-stream.js';
export { toTransformStream } from './stream/transform.js';
export type { Chunk, Stream } from './stream/types.js';
export { windowStream, type WindowStreamOptions } from './stream/window-stream.js';
