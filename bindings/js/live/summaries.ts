// The summary of a stretch of a series, for each mergeable statistic. These repeat the core's Ops for one value at a
// time, where a call into the core would cost more than the work.

/** A new summary stands for no values. Each method overwrites `this`, which may also be one of its arguments. */
export interface Summary {
  count: number;
  /** Becomes `from` with one more value, which is not missing and may lie anywhere among the others. */
  extend(from: this, value: number, position: number): void;
  /** Becomes the summary of two adjacent stretches, the earlier first. */
  join(a: this, b: this): void;
  /** For a summary that holds positions: the values from this one on have each moved up by one. */
  noteMoved?(first: number): void;
}

/** A summary of values that are first multiplied by `scale`, a power of two. */
export interface Scaled extends Summary {
  readonly scale: number;
  /** -1 if it needs a smaller scale to be right, 1 if a larger one, and else 0. */
  scaleChange(): number;
}

/** From one scale to the next. Two steps bring any float64 between the limits below, and none steps over them. */
export const SCALE_STEP = 2 ** 430;
/** Between these, a sum of squares neither overflows nor loses digits. */
const LEAST_SQUARES = 1e-130;
const MOST_SQUARES = 1e140;
/** Unequal values of this size or more lie too far apart for LEAST_SQUARES. */
const LEAST_COARSE_VALUE = 1e-40;

/** The sum of the values. */
export class Total implements Scaled {
  count = 0;
  sum = 0;
  /** What all the values equal, or NaN. */
  common = NaN;

  constructor(readonly scale: number) {}

  extend(from: Total, value: number): void {
    this.common = from.count === 0 || from.common === value ? value : NaN;
    this.sum = from.sum + value * this.scale;
    this.count = from.count + 1;
  }

  join(a: Total, b: Total): void {
    this.common = a.count === 0 ? b.common : b.count === 0 || a.common === b.common ? a.common : NaN;
    this.sum = a.sum + b.sum;
    this.count = a.count + b.count;
  }

  scaleChange(): number {
    return Number.isFinite(this.sum) ? 0 : -1;
  }
}

/** The sum of the squared distances to the mean, merged as in Pébay (2008). It is NaN over an infinity. */
export class Moments implements Scaled {
  count = 0;
  /** One of the values. The mean is `pivot + shift`, so that the data's offset costs no digits. */
  pivot = 0;
  shift = 0;
  squares = 0;

  constructor(readonly scale: number) {}

  extend(from: Moments, value: number): void {
    const { count } = from;
    const term = value * this.scale;
    this.pivot = count === 0 ? term : from.pivot;
    const nanIfInfinite = term * 0;
    const gap = term - this.pivot - from.shift + nanIfInfinite;
    const move = gap / (count + 1);
    this.squares = from.squares + gap * move * count;
    this.shift = from.shift + move;
    this.count = count + 1;
  }

  join(a: Moments, b: Moments): void {
    const count = a.count + b.count;
    const anchor = a.count === 0 ? b : a;
    const gap = a.count === 0 || b.count === 0 ? 0 : b.pivot - a.pivot + (b.shift - a.shift);
    this.squares = a.squares + b.squares + gap * gap * (a.count / (count || 1)) * b.count;
    this.shift = anchor.shift + gap * (b.count / (count || 1));
    this.pivot = anchor.pivot;
    this.count = count;
  }

  scaleChange(): number {
    if (!(this.squares < MOST_SQUARES)) return -1;
    return this.squares < LEAST_SQUARES && Math.abs(this.pivot) < LEAST_COARSE_VALUE ? 1 : 0;
  }
}

/** Which one value of a window to pick. */
export type Choice = 'min' | 'max' | 'first' | 'last';

/** One of the values, and its position: the earliest, of equal extremes. */
export class Picked implements Summary {
  count = 0;
  value = NaN;
  position = 0;
  readonly #choice: Choice;

  constructor(choice: Choice) {
    this.#choice = choice;
  }

  extend(from: Picked, value: number, position: number): void {
    this.#keepBetter(from, value, position, 1);
  }

  join(a: Picked, b: Picked): void {
    this.#keepBetter(a, b.value, b.position, b.count);
  }

  noteMoved(first: number): void {
    if (this.position >= first) this.position++;
  }

  #keepBetter(held: Picked, value: number, position: number, count: number): void {
    const choice = this.#choice;
    let wins = choice === 'last' ? position > held.position : position < held.position;
    if (value !== held.value && (choice === 'min' || choice === 'max'))
      wins = value > held.value === (choice === 'max');
    wins = held.count === 0 || (count > 0 && wins);
    this.value = wins ? value : held.value;
    this.position = wins ? position : held.position;
    this.count = held.count + count;
  }
}
