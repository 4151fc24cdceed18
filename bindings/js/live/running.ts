// The mergeable statistics of a moving window, by the rules of `rolling`. Each costs nothing until it is first read.
import { Moments, Picked, SCALE_STEP, Total, type Choice, type Scaled } from './summaries.js';
import { TwoStacks, type Series } from './two-stacks.js';

/** Two stacks at one scale. A window that is out of their range is read from two more, at the next scale. */
class Rescaling<S extends Scaled> {
  readonly #stacks: TwoStacks<S>;
  /** Makes the stacks of the next scale down (-1) or up (1), if there is one. */
  readonly #makeNext: (change: number) => Rescaling<S> | undefined;
  #smaller: Rescaling<S> | undefined;
  #larger: Rescaling<S> | undefined;

  constructor(series: Series, Summary: new (scale: number) => S, steps = 0) {
    this.#stacks = new TwoStacks(series, () => new Summary(SCALE_STEP ** steps));
    // Two steps reach the ends of float64, and a scale that has gone down, or up, never turns back.
    this.#makeNext = (change) =>
      steps === 0 || steps === change ? new Rescaling(series, Summary, steps + change) : undefined;
  }

  read(): S {
    const summary = this.#stacks.read();
    const change = summary.scaleChange();
    if (change === 0) return summary;
    const next = change > 0 ? (this.#larger ??= this.#makeNext(1)) : (this.#smaller ??= this.#makeNext(-1));
    return next?.read() ?? summary;
  }
}

const pickerOf = (series: Series, choice: Choice): TwoStacks<Picked> => new TwoStacks(series, () => new Picked(choice));

export class Running {
  #sums: Rescaling<Total> | undefined;
  #moments: Rescaling<Moments> | undefined;
  readonly #pickers: Partial<Record<Choice, TwoStacks<Picked>>> = {};
  readonly #series: Series;
  readonly #minPeriods: number;

  constructor(series: Series, minPeriods: number) {
    this.#series = series;
    this.#minPeriods = minPeriods;
  }

  count(): number {
    return this.#total().count;
  }

  sum(): number {
    const { count, sum, scale } = this.#total();
    return count < this.#minPeriods ? NaN : sum / scale;
  }

  mean(): number {
    const { count, sum, scale, common } = this.#total();
    if (count < this.#minPeriods) return NaN;
    return Number.isNaN(common) ? sum / (count * scale) : common;
  }

  var(ddof: number): number {
    const { count, squares, scale } = this.#spread();
    return count > ddof && count >= this.#minPeriods ? squares / (count - ddof) / scale / scale : NaN;
  }

  std(ddof: number): number {
    const { count, squares, scale } = this.#spread();
    return count > ddof && count >= this.#minPeriods ? Math.sqrt(squares / (count - ddof)) / scale : NaN;
  }

  pick(choice: Choice): number {
    const { count, value } = (this.#pickers[choice] ??= pickerOf(this.#series, choice)).read();
    return count < this.#minPeriods ? NaN : value;
  }

  #total(): Total {
    return (this.#sums ??= new Rescaling(this.#series, Total)).read();
  }

  #spread(): Moments {
    return (this.#moments ??= new Rescaling(this.#series, Moments)).read();
  }
}
