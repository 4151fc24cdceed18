// A history that knows its sum, for the most common of reads. The method is that of TwoStacks with bare numbers for
// summaries, which takes a third of the time: but it does not skip missing values, and it may overflow.
import { History } from './history.js';
import { MARK_PERIOD } from './two-stacks.js';

/** Not 0, which the engine would store as an integer at first. */
const NOTHING = -0;

export class SummedHistory extends History {
  /** The newest value. */
  newest = NOTHING;
  /** The sum from `split` up to the newest value. */
  private newer = NOTHING;
  private split = -1;
  /** The sums up to `split`, from every MARK_PERIOD-th position before it. */
  private readonly marks = [NOTHING];
  /** The sums up to `split`, from position `nearEnd` and from each before it. */
  private readonly near = new Float64Array(MARK_PERIOD);
  private nearEnd = -1;

  /** Follows every `slide` or `append`. */
  noteAdded(value: number): void {
    this.newer += this.newest;
    this.newest = value;
  }

  override replaceLast(value: number): void {
    super.replaceLast(value);
    this.newest = value;
  }

  /** It holds at least one value. */
  sum(): number {
    if (this.start > this.nearEnd) this.unfold();
    return this.near[this.nearEnd - this.start] + this.newer + this.newest;
  }

  private unfold(): void {
    const { start, values, near } = this;
    if (start > this.split) this.turn();
    const mark = Math.floor((this.split - start) / MARK_PERIOD);
    const end = (this.nearEnd = this.split - mark * MARK_PERIOD);
    let sum = (near[0] = this.marks[mark]);
    for (let k = 1, entry = this.entryOf(end); k <= end - start; k++) {
      if (entry === 0) entry = this.capacity;
      near[k] = sum += values[--entry];
    }
  }

  private turn(): void {
    const { start, values, marks } = this;
    this.split = this.stop - 1;
    this.newer = NOTHING;
    for (let k = 1, entry = this.entryOf(this.split); k * MARK_PERIOD <= this.split - start; k++) {
      // From zero, so that the processor can work on several blocks at once.
      let sum = NOTHING;
      for (let j = 0; j < MARK_PERIOD; j++) {
        if (entry === 0) entry = this.capacity;
        sum += values[--entry];
      }
      marks[k] = marks[k - 1] + sum;
    }
  }
}
