// The starts of each batch of samples, in the order of one epoch.
import * as kernels from '../core/kernels.generated.js';
import type { SampleOrder } from '../core/kernels.generated.js';
import { dense, type View } from '../layout/view.js';
import type { Shard } from './shard.js';

/** The starts that are worked out at once while batches are taken in turn, since a call costs as much as a hundred. */
const AHEAD = 1024;

export class StartReader {
  /** The starts of the shard's samples from `first` to before `stop`. */
  private held: Float64Array | undefined;
  private first = 0;
  private stop = -1;

  /** `runs` is the index of the samples, of which the shard has `count`. */
  constructor(
    private readonly fn: string,
    private readonly runs: View,
    private readonly step: number,
    private readonly order: SampleOrder,
    private readonly shard: Shard,
    private readonly count: number,
  ) {}

  /** Fills `starts` with those of the shard's samples from `first` on. */
  read(first: number, starts: Float64Array): void {
    const { length } = starts;
    if (first < this.first || first + length > this.stop) {
      const ahead = Math.min(AHEAD - (AHEAD % length), this.count - first);
      const isInTurn = first === this.stop;
      // Nothing counts as held, also if the core fails.
      this.first = this.stop = first + length;
      if (!isInTurn || ahead <= length) return this.compute(first, starts, length);
      this.compute(first, (this.held ??= new Float64Array(AHEAD)), ahead);
      [this.first, this.stop] = [first, first + ahead];
    }
    const held = this.held as Float64Array;
    for (let i = 0, from = first - this.first; i < length; i++) starts[i] = held[from + i];
  }

  private compute(first: number, starts: Float64Array, length: number): void {
    const { fn, runs, step, order, shard } = this;
    const list = dense(starts, 'float64', [length]);
    kernels.sampleStarts(fn, runs, step, order, shard.index + first * shard.count, shard.count, list);
  }
}
