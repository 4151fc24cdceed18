// The sum of a moving window, for the most common of reads. It is TwoStacks with bare numbers for summaries, which
// takes a third of the time: it does not skip missing values, and it may overflow.
import { MARK_PERIOD, type Series } from './two-stacks.js';

export class PlainSum {
  /** The newest value, as of the last `read`. */
  newest = NaN;
  private split = 0;
  private merged = 0;
  private newer = 0;
  private readonly marks = [0];
  private readonly near = [0];
  /** The position whose suffix is `near[0]`. */
  private nearEnd = 0;

  constructor(private readonly series: Series) {
    this.split = this.nearEnd = series.start - 1;
  }

  /** The window is not empty. */
  read(): number {
    const { series } = this;
    const { start } = series;
    const last = series.stop - 1;
    if (start > this.nearEnd || this.merged < last - 1) this.catchUp(start, last);
    if (this.merged < last) this.newer += series.at(this.merged++);
    return this.near[this.nearEnd - start] + this.newer + (this.newest = series.at(last));
  }

  private catchUp(start: number, last: number): void {
    const { series, marks, near } = this;
    const turns = start > this.split;
    if (turns) {
      this.split = this.merged = last;
      this.newer = 0;
      for (let k = 1, position = last, sum = 0; position - MARK_PERIOD >= start; marks[k++] = sum)
        for (let j = 0; j < MARK_PERIOD; j++) sum += series.at(--position);
    }
    if (turns || start > this.nearEnd) {
      const mark = Math.floor((this.split - start) / MARK_PERIOD);
      let position = (this.nearEnd = this.split - mark * MARK_PERIOD);
      for (let k = 1, sum = (near[0] = marks[mark]); position > start;) near[k++] = sum += series.at(--position);
    }
    while (this.merged < last) this.newer += series.at(this.merged++);
  }
}
