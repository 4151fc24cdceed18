import { allocate } from '../layout/allocate.js';
import { dense, narrowed, replaced, withOverflow, type View } from '../layout/view.js';
import type { CopySettings, RowCopier } from './copy-types.js';

/** A scratch array that holds some rows of each sample of a batch, to be copied on from there. */
export interface Stage {
  /** The rows of all the samples, end to end. */
  readonly rows: View;
  /** Copies the samples at `starts` in, and gives where they start in `rows`. */
  fill(starts: Float64Array): Float64Array;
}

/** `shape` is that of the rows that `copy` gives for one sample. */
export function stageFor({ fn, batchSize, dtype, overflow }: CopySettings, shape: number[], copy: RowCopier): Stage {
  const samples = withOverflow(allocate(fn, dtype, [batchSize, ...shape]), overflow);
  const places = new Float64Array(batchSize).map((_, i) => i * shape[0]);
  return {
    rows: dense(samples.base, dtype, replaced(shape, 0, batchSize * shape[0])),
    fill(starts) {
      const isFull = starts.length === batchSize;
      copy(starts, isFull ? samples : narrowed(samples, 0, starts.length));
      return isFull ? places : places.subarray(0, starts.length);
    },
  };
}
