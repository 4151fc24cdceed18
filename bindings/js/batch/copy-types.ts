// What the ways of copying a batch share. `choose-copy.ts` says which is used when.
import type { Overflow } from '../array/conversion.js';
import type { DType } from '../layout/dtype.js';
import type { View } from '../layout/view.js';

/** Fills `out`, which is row-major from the start of its storage, with the same number of rows from each of `starts`. */
export type RowCopier = (starts: Float64Array, out: View) => void;

/** Fills x and y, laid out likewise, with the samples at `starts`. */
export type PairCopier = (starts: Float64Array, x: View, y: View) => void;

/** What all the batches of a sequence have in common. */
export interface CopySettings {
  readonly fn: string;
  /** The most starts in a batch. */
  readonly batchSize: number;
  /** The rows from one start to the next, where they come in order; else Infinity. */
  readonly spacing: number;
  /** The dtype of the result. */
  readonly dtype: DType;
  readonly overflow: Overflow;
  readonly reuse: boolean;
}
