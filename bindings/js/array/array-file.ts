import type { DType } from '../layout/dtype.js';
import type { NDArray, Out, ResultOptions } from './ndarray.js';
import type { ResultDType } from './types.js';

/** The type of `Symbol.dispose`, or `never` in a project whose libraries lack it. */
type DisposeKey = SymbolConstructor extends { readonly dispose: infer Key extends symbol } ? Key : never;

/** What an open file and a source tell of their rows. */
export interface StoredArray<D extends DType> {
  /** The element type. */
  readonly dtype: D;
  /** The length of each axis. */
  readonly shape: number[];
  /** The `[start, stop]` rows of each file. As `ranges` of `samples`, they keep a sample within one file. */
  readonly ranges: [start: number, stop: number][];
}

/**
 * One or several files of rows, read on demand. `openFile` of `ndwindow/node` opens them. Where the host has
 * `Symbol.dispose`, that is `close`.
 */
export interface ArrayFile<D extends DType = DType> extends StoredArray<D>, Record<DisposeKey, () => void> {
  /** It keeps a look-alike from passing for a file. For bytes of your own there is `openSource`. */
  readonly [Symbol.toStringTag]: 'ArrayFile';
  /** A new array of the rows from `start` (0 by default) up to, and without, `stop` (the end by default). */
  read<R extends DType = never, O extends Out = never>(
    start?: number,
    stop?: number,
    options?: ResultOptions<R, O>,
  ): NDArray<ResultDType<D, R, O>>;
  /** Closes the file; reading is an error from then on. Closing twice does no harm. */
  close(): void;
}
