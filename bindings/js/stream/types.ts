// What the streams have in common.
import { CONVERSION_OPTIONS, type OverflowOptions } from '../array/conversion.js';
import type { ArrayInput, NDArray } from '../array/ndarray.js';
import type { DType } from '../layout/dtype.js';

/** One number, or an array whose axis 0 is time. The first that is not empty fixes the dtype and a row's shape. */
export type Chunk = number | bigint | ArrayInput;

/** The options of every stream. */
export interface StreamOptions<D extends DType = DType> extends OverflowOptions {
  /** The dtype of the results. */
  dtype?: D;
  /** Refills one buffer, for audio threads: a result is then valid only until the next call. */
  reuse?: boolean;
}

/** Joined, the results equal those of the one-shot call, however the data was cut. */
export interface Stream<Result extends NDArray = NDArray> {
  /** The windows or results that have just become complete. After an error the stream is as it was. */
  push(chunk: Chunk): Result;
  /** Ends the stream, gives what the padding at its end completes, and resets it. */
  flush(): Result;
  /** Drops what the stream holds, so that it is as new. It never throws. */
  reset(): void;
}

export const STREAM_OPTIONS = [...CONVERSION_OPTIONS, 'reuse'] as const;

/** On each stream, in any copy of this package: what `toTransformStream` needs to know. */
export const STREAM = Symbol.for('ndwindow.Stream');

export interface StreamTraits {
  readonly reuses: boolean;
  readonly needsTimes: boolean;
}

export const branded = <T extends object>(stream: T, traits: StreamTraits): T =>
  Object.defineProperty(stream, STREAM, { value: traits });
