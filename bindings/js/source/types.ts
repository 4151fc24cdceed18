// The public types of sources. They need no DOM library, and use the host's own types where a project has them.
import type { StoredArray } from '../array/array-file.js';
import type { NDArray, Out, ResultOptions } from '../array/ndarray.js';
import type { ResultDType } from '../array/types.js';
import type { DType } from '../layout/dtype.js';
import type { OpenFileOptions } from './stored-rows.js';

/** An `AbortSignal`. */
export type Signal = typeof globalThis extends { AbortSignal: { prototype: infer Own } }
  ? Own
  : { readonly aborted: boolean; readonly reason: unknown };

/** Bytes that you read yourself, such as those of an object store. */
export interface ByteSource {
  /** The number of bytes. */
  readonly size: number;
  /** Promises the bytes from `start` up to, and without, `stop`. `signal` aborts once they are no longer wanted. */
  read(start: number, stop: number, signal: Signal): PromiseLike<Uint8Array>;
}

/** One file for `openSource`: a `Blob` or `File`, an http(s) URL as a string or `URL`, or a `ByteSource`. */
export type SourceInput =
  | { readonly size: number; slice(start: number, stop: number): { arrayBuffer(): Promise<ArrayBuffer> } }
  | string
  | { readonly href: string }
  | ByteSource;

/** The options of `openSource`. They hold for each file of a list. A `.npy` file needs none. */
export interface OpenSourceOptions<D extends DType = DType> extends OpenFileOptions<D> {
  /** Takes the place of the global `fetch`, to add headers or credentials. It must pass on all of `init`. */
  fetch?: (
    url: string,
    init: { method: string; headers: Record<string, string>; cache: 'no-store'; signal: Signal },
  ) => Promise<{ readonly status: number }>;
}

/** One or several files of rows that take time to read. `openSource` opens them, and there is nothing to close. */
export interface ArraySource<D extends DType = DType> extends StoredArray<D> {
  /** It keeps a look-alike from passing for a source. */
  readonly [Symbol.toStringTag]: 'ArraySource';
  /** Promises a new array of the rows from `start` (0 by default) up to, and without, `stop` (the end by default). */
  read<R extends DType = never, O extends Out = never>(
    start?: number,
    stop?: number,
    options?: ResultOptions<R, O> & { signal?: Signal },
  ): Promise<NDArray<ResultDType<D, R, O>>>;
}
