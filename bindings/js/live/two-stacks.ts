// The summary of a moving window in constant amortised time, with nothing ever subtracted.
import type { Summary } from './summaries.js';

/** A window that only moves forwards. Its newest value may change, and a late one may be put before that. */
export interface Series {
  /** The position of its first value. */
  readonly start: number;
  /** The position after its last. */
  readonly stop: number;
  /** NaN is missing. */
  at(position: number): number;
  /** Where the older stack is to end, if it is built now: from `start` to the newest value. */
  nextSplit(): number;
  /** Each is told of every late value, once the values after it have moved up. */
  readonly followers: { noteInserted(position: number): void }[];
}

/** The older stack keeps one summary in this many, and works out those between when the window reaches them. */
export const MARK_PERIOD = 64;

/**
 * The values before `split` are the older stack, which has the summary of each of its suffixes, by their depth. Those
 * from it on, but for the newest, are summed up in `newer`. It catches up with the series when it is read.
 */
export class TwoStacks<S extends Summary> {
  #split = 0;
  /** The position after the last value in `newer`. */
  #merged = 0;
  readonly #empty: S;
  readonly #newer: S;
  readonly #whole: S;
  /** The suffixes whose depth is a multiple of the period. */
  readonly #marks: S[];
  /** Those from depth `nearDepth` on, up to the window's start. */
  readonly #near: S[] = [];
  #nearDepth = 0;
  readonly #series: Series;
  readonly #make: () => S;

  constructor(series: Series, make: () => S) {
    this.#series = series;
    this.#make = make;
    this.#split = series.start - 1;
    this.#empty = make();
    this.#newer = make();
    this.#whole = make();
    this.#marks = [this.#empty];
    series.followers.push(this);
  }

  /** The window's summary, which is valid until the next call. */
  read(): S {
    const newer = this.#newer;
    const whole = this.#whole;
    const { start, stop } = this.#series;
    if (start === stop) return this.#empty;
    const newest = stop - 1;
    if (start > this.#split) this.#rebuild(start, this.#series.nextSplit());
    while (this.#merged < newest) this.#extend(newer, newer, this.#merged++);
    const depth = this.#split - start;
    if (depth < this.#nearDepth) this.#expandMark(depth);
    whole.join(this.#near[depth - this.#nearDepth], newer);
    this.#extend(whole, whole, newest);
    return whole;
  }

  noteInserted(position: number): void {
    if (position < this.#split) {
      // The next read builds the stacks again.
      this.#split = -1;
    } else if (position < this.#merged) {
      this.#newer.noteMoved?.(position);
      this.#extend(this.#newer, this.#newer, position);
      this.#merged++;
    }
  }

  #extend(to: S, from: S, position: number): S {
    const value = this.#series.at(position);
    if (Number.isNaN(value)) to.join(from, this.#empty);
    else to.extend(from, value, position);
    return to;
  }

  /** Makes the values from `start` up to `split` the older stack. */
  #rebuild(start: number, split: number): void {
    const marks = this.#marks;
    const empty = this.#empty;
    this.#split = this.#merged = split;
    this.#nearDepth = split - start + 1;
    this.#newer.join(empty, empty);
    for (let k = 1, position = split; position - MARK_PERIOD >= start; k++) {
      const mark = (marks[k] ??= this.#make());
      for (let j = 0, from = marks[k - 1]; j < MARK_PERIOD; j++) from = this.#extend(mark, from, --position);
    }
  }

  /** Fills `near` from the last mark up to this depth. */
  #expandMark(depth: number): void {
    const near = this.#near;
    const mark = Math.floor(depth / MARK_PERIOD);
    const nearDepth = (this.#nearDepth = mark * MARK_PERIOD);
    near[0] = this.#marks[mark];
    for (let k = 1; k <= depth - nearDepth; k++)
      this.#extend((near[k] ??= this.#make()), near[k - 1], this.#split - nearDepth - k);
  }
}
