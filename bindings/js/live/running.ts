// The mergeable statistics of a moving window, by the rules of `rolling`. Each costs nothing until it is first read.
import { Moments, Picked, SCALE_STEP, Total, type Choice, type Scaled } from './summaries.js';
import { TwoStacks, type Series } from './two-stacks.js';

/** Two stacks that leave a window of extreme values to others, at another scale. */
class Rescaling<S extends Scaled> {
  private readonly stacks: TwoStacks<S>;
  private smaller: Rescaling<S> | undefined;
  private larger: Rescaling<S> | undefined;

  constructor(
    private readonly series: Series,
    private readonly make: (scale: number) => S,
    private readonly scale = 1,
  ) {
    this.stacks = new TwoStacks(series, () => make(scale));
  }

  read(): S {
    const summary = this.stacks.read();
    return summary.misfit() === 0 ? summary : this.rescaled(summary);
  }

  private rescaled(summary: S): S {
    const { series, make, scale } = this;
    const grows = summary.misfit() > 0;
    // The scales end where float64 does; and one that has gone down, or up, never turns back.
    if (Math.max(scale, 1 / scale) > SCALE_STEP || (grows ? scale < 1 : scale > 1)) return summary;
    if (grows) return (this.larger ??= new Rescaling(series, make, scale * SCALE_STEP)).read();
    return (this.smaller ??= new Rescaling(series, make, scale / SCALE_STEP)).read();
  }
}

const makeSum = (scale: number): Total => new Total(scale, false);
const makeSquares = (scale: number): Total => new Total(scale, true);
const makeMoments = (scale: number): Moments => new Moments(scale);
const pickerOf = (series: Series, choice: Choice): TwoStacks<Picked> => new TwoStacks(series, () => new Picked(choice));

export class Running {
  private sums: Rescaling<Total> | undefined;
  private squares: Rescaling<Total> | undefined;
  private moments: Rescaling<Moments> | undefined;
  private readonly pickers: Partial<Record<Choice, TwoStacks<Picked>>> = {};

  constructor(
    private readonly series: Series,
    private readonly minPeriods: number,
  ) {}

  count(): number {
    return this.total().count;
  }

  sum(): number {
    const { count, sum, scale } = this.total();
    return count < this.minPeriods ? NaN : sum / scale;
  }

  mean(): number {
    const { count, sum, scale, common } = this.total();
    if (count < this.minPeriods) return NaN;
    return Number.isNaN(common) ? sum / (count * scale) : common;
  }

  rms(): number {
    const { count, sum, scale } = (this.squares ??= new Rescaling(this.series, makeSquares)).read();
    return count < this.minPeriods ? NaN : Math.sqrt(sum / count) / scale;
  }

  var(ddof: number): number {
    const { count, squares, scale } = this.spread();
    return this.hasMoreThan(ddof, count) ? squares / (count - ddof) / scale / scale : NaN;
  }

  std(ddof: number): number {
    const { count, squares, scale } = this.spread();
    return this.hasMoreThan(ddof, count) ? Math.sqrt(squares / (count - ddof)) / scale : NaN;
  }

  skew(): number {
    const { count, squares, cubes } = this.spread();
    const biased = cubes / (squares * Math.sqrt(squares / count));
    return this.hasMoreThan(2, count) ? (biased * Math.sqrt(count * (count - 1))) / (count - 2) : NaN;
  }

  kurt(): number {
    const { count, squares, fourths } = this.spread();
    const excess = (count * fourths) / (squares * squares) - 3;
    return this.hasMoreThan(3, count) ? (((count + 1) * excess + 6) * (count - 1)) / ((count - 2) * (count - 3)) : NaN;
  }

  /** Absent where there are too few values. */
  pick(choice: Choice): Picked | undefined {
    const picked = (this.pickers[choice] ??= pickerOf(this.series, choice)).read();
    return picked.count < this.minPeriods ? undefined : picked;
  }

  private hasMoreThan(fewest: number, count: number): boolean {
    return count > fewest && count >= this.minPeriods;
  }

  private total(): Total {
    return (this.sums ??= new Rescaling(this.series, makeSum)).read();
  }

  private spread(): Moments {
    return (this.moments ??= new Rescaling(this.series, makeMoments)).read();
  }
}
