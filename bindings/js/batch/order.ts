// The starts of each batch of samples, in the order of one epoch.
import * as kernels from '../core/kernels.generated.js';
import type { SampleOrder } from '../core/kernels.generated.js';
import { dense, type View } from '../layout/view.js';
import type { Shard } from './shard.js';

/** How many starts are computed at once while batches are read in order, since a call costs as much as a hundred. */
const READ_AHEAD = 1024;

/** Fills `starts` with those of the shard's samples from `first` on. */
export type StartReader = (first: number, starts: Float64Array) => void;

/** `runs` is the index of the samples. The shard has `count` of those that follow the first `skip` in the order. */
export function startReader(
  fn: string,
  runs: View,
  step: number,
  order: SampleOrder,
  skip: number,
  shard: Shard,
  count: number,
): StartReader {
  /** The starts of the shard's samples from `cacheStart` to before `cacheStop`. */
  let cache: Float64Array | undefined;
  let cacheStart = 0;
  let cacheStop = -1;

  function compute(first: number, starts: Float64Array, length: number): void {
    const list = dense(starts, 'float64', [length]);
    kernels.sampleStarts(fn, runs, step, order, skip + shard.index + first * shard.count, shard.count, list);
  }

  return (first, starts) => {
    const { length } = starts;
    if (first < cacheStart || first + length > cacheStop) {
      const ahead = Math.min(READ_AHEAD - (READ_AHEAD % length), count - first);
      const isInOrder = first === cacheStop;
      // The cache is emptied first, in case the core fails.
      cacheStart = cacheStop = first + length;
      if (!isInOrder || ahead <= length) return compute(first, starts, length);
      compute(first, (cache ??= new Float64Array(READ_AHEAD)), ahead);
      [cacheStart, cacheStop] = [first, first + ahead];
    }
    for (let i = 0, from = first - cacheStart; i < length; i++) starts[i] = (cache as Float64Array)[from + i];
  };
}
