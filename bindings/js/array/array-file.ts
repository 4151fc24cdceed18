import type { DType } from '../layout/dtype.js';
import type { NDArray, Out, ResultOptions } from './ndarray.js';
import type { ResultDType } from './types.js';

/** One or several files of rows, read on demand. `openFile` of `ndwindow/node` opens them. */
export interface ArrayFile<D extends DType = DType> {
  /** The element type. */
  readonly dtype: D;
  /** The length of each axis. */
  readonly shape: number[];
  /** The `[start, stop]` rows of each file. As `ranges` of `samples`, they keep a sample within one file. */
  readonly ranges: [start: number, stop: number][];
  /** A new array of the rows from `start` (0 by default) up to, and without, `stop` (the end by default). */
  read<R extends DType = never, O extends Out = never>(
    start?: number,
    stop?: number,
    options?: ResultOptions<R, O>,
  ): NDArray<ResultDType<D, R, O>>;
  /** Closes the file; reading is an error from then on. Closing twice does no harm. */
  close(): void;
}
