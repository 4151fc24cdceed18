// Rows of unequal length as the inside of the package passes them around. Ragged is their public face.
import type { Ragged } from '../core/kernels.generated.js';
import { listView, narrowed, type View } from '../layout/view.js';
import type { ArrowVector } from './types.js';

/** Rows as users give them: a Ragged, any iterable of arrays, or an Arrow list vector. */
export type RowsInput<X> = Iterable<X> | ArrowVector;

/** Row i is entries `offsets[i]` to `offsets[i + 1]` of axis 0 of `values`. */
export interface RaggedRows {
  readonly values: View;
  readonly offsets: Int32Array;
}

export const asOperands = ({ values, offsets }: RaggedRows): Ragged => ({ values, offsets: listView(offsets) });

/** The values, less any before the first row or after the last. */
export const entriesInRows = ({ values, offsets }: RaggedRows): View =>
  narrowed(values, offsets[0], offsets[offsets.length - 1] - offsets[0]);

/** 0 where there are no rows. */
export function longestRow(offsets: Int32Array): number {
  let longest = 0;
  for (let i = 1; i < offsets.length; i++) longest = Math.max(longest, offsets[i] - offsets[i - 1]);
  return longest;
}
