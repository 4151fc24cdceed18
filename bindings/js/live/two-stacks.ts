// The summary of a moving window in constant amortised time, with nothing ever subtracted.
import type { Summary } from './summaries.js';

/** A window that only moves forwards. Of its values, only the newest may change. */
export interface Series {
  /** The position of its first value. */
  readonly start: number;
  /** The position after its last. */
  readonly stop: number;
  /** NaN is missing. */
  at(position: number): number;
}

/** The older stack keeps one summary in this many, and works out those between when the window reaches them. */
export const MARK_PERIOD = 64;

/**
 * The values before `split` are the older stack, which has the summary of each of its suffixes, by their depth. Those
 * from it on, but for the newest, are summed up in `newer`. It catches up with the series when it is read.
 */
export class TwoStacks<S extends Summary> {
  private split = 0;
  /** The position after the last value in `newer`. */
  private merged = 0;
  private readonly blank: S;
  private readonly newer: S;
  private readonly whole: S;
  /** The suffixes whose depth is a multiple of the period. */
  private readonly marks: S[];
  /** Those from depth `nearDepth` on, up to the window's start. */
  private readonly near: S[] = [];
  private nearDepth = 0;

  constructor(
    private readonly series: Series,
    private readonly make: () => S,
  ) {
    this.split = series.start - 1;
    this.blank = make();
    this.newer = make();
    this.whole = make();
    this.marks = [this.blank];
  }

  /** The window's summary, which is valid until the next call. */
  read(): S {
    const { newer, whole } = this;
    const { start, stop } = this.series;
    if (start === stop) return this.blank;
    const newest = stop - 1;
    if (start > this.split) this.turn(start, newest);
    while (this.merged < newest) this.extend(newer, newer, this.merged++);
    const depth = this.split - start;
    if (depth < this.nearDepth) this.unfold(depth);
    whole.join(this.near[depth - this.nearDepth], newer);
    this.extend(whole, whole, newest);
    return whole;
  }

  private extend(to: S, from: S, position: number): S {
    const value = this.series.at(position);
    if (Number.isNaN(value)) to.join(from, this.blank);
    else to.extend(from, value, position);
    return to;
  }

  /** Makes the values from `start` up to `split` the older stack. */
  private turn(start: number, split: number): void {
    const { marks, blank } = this;
    this.split = this.merged = split;
    this.nearDepth = split - start + 1;
    this.newer.join(blank, blank);
    for (let k = 1, position = split; position - MARK_PERIOD >= start; k++) {
      const mark = (marks[k] ??= this.make());
      for (let j = 0, from = marks[k - 1]; j < MARK_PERIOD; j++) from = this.extend(mark, from, --position);
    }
  }

  private unfold(depth: number): void {
    const { near } = this;
    const mark = Math.floor(depth / MARK_PERIOD);
    const nearDepth = (this.nearDepth = mark * MARK_PERIOD);
    near[0] = this.marks[mark];
    for (let k = 1; k <= depth - nearDepth; k++)
      this.extend((near[k] ??= this.make()), near[k - 1], this.split - nearDepth - k);
  }
}
