// A history that knows its sum, for the most common of reads. It is TwoStacks with bare numbers for summaries, so it
// does not skip missing values, and it may overflow.
import { History } from './history.js';
import { MARK_PERIOD } from './two-stacks.js';

/** V8 would store 0 as an integer, and discard its compiled code when the first fraction came. */
const EMPTY_SUM = -0;

export class SummedHistory extends History {
  /** The newest value. */
  newest = EMPTY_SUM;
  /** The sum from `split` up to the newest value. */
  #newer = EMPTY_SUM;
  #split = -1;
  /** The sums up to `split`, from every MARK_PERIOD-th position before it. */
  readonly #marks = [EMPTY_SUM];
  /** The sums up to `split`, from position `nearEnd` and from each before it. */
  readonly #near = new Float64Array(MARK_PERIOD);
  #nearEnd = -1;

  /** Follows every `slide` or `append`. */
  noteAdded(value: number): void {
    this.#newer += this.newest;
    this.newest = value;
  }

  override replaceLast(value: number): void {
    super.replaceLast(value);
    this.newest = value;
  }

  override insert(value: number, time: number): number {
    const position = super.insert(value, time);
    if (position < this.#split) this.#split = this.#nearEnd = -1;
    else this.#newer += value;
    return position;
  }

  /** It holds at least one value. */
  sum(): number {
    if (this.start > this.#nearEnd) this.#expandMark();
    return this.#near[this.#nearEnd - this.start] + this.#newer + this.newest;
  }

  /** Fills `near` from the last mark back to the window's start. */
  #expandMark(): void {
    const { start, values } = this;
    const near = this.#near;
    if (start > this.#split) this.#rebuild();
    const mark = Math.floor((this.#split - start) / MARK_PERIOD);
    const end = (this.#nearEnd = this.#split - mark * MARK_PERIOD);
    let sum = (near[0] = this.#marks[mark]);
    for (let k = 1, entry = this.entryOf(end); k <= end - start; k++) {
      if (entry === 0) entry = this.capacity;
      near[k] = sum += values[--entry];
    }
  }

  /** Moves `split` on, and sums the values after it and the marks before it. */
  #rebuild(): void {
    const { start, values } = this;
    const marks = this.#marks;
    this.#split = this.nextSplit();
    this.#newer = EMPTY_SUM;
    for (let position = this.#split; position < this.stop - 1; position++) this.#newer += this.at(position);
    for (let k = 1, entry = this.entryOf(this.#split); k * MARK_PERIOD <= this.#split - start; k++) {
      // From zero, so that the processor can work on several blocks at once.
      let sum = EMPTY_SUM;
      for (let j = 0; j < MARK_PERIOD; j++) {
        if (entry === 0) entry = this.capacity;
        sum += values[--entry];
      }
      marks[k] = marks[k - 1] + sum;
    }
  }
}
