// `ewm` for one value at a time. It takes the steps of src/rolling/prefix/ewm.cpp, which explains them, in TypeScript
// because a call into the core costs more than a step.
import { describe, wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { dateAsNumber, finite } from '../check/values.js';
import { DECAY_OPTIONS, readDecay, type Decay, type DecayOptions } from '../rolling/prefix/decay.js';
import { readValue } from './value.js';

/** The options of `liveEwm`. */
export type LiveEwmOptions = DecayOptions;

/** One series under exponential weights. Each statistic is what `ewm` gives for the newest row. */
export interface LiveEwm {
  /**
   * Adds a value; `null` and NaN are missing. With a time, which may not fall, the weights halve in `halfLife` of its
   * unit. Either every value has one, or none has.
   */
  add(value: number | null, time?: number | Date): void;
  /** Revises the newest value, as for a candle that is still forming. */
  replaceLast(value: number | null): void;
  /** Forgets every value, and the time. */
  clear(): void;
  /** The weighted mean. */
  mean(): number;
  /** The variance without bias; NaN for one value. */
  var(): number;
  /** The root of the variance. */
  std(): number;
}

/** Scaled squares are kept between this and its inverse, by steps of the scale up to the largest. */
const MOST_SQUARE = 2 ** 300;
const SCALE_STEP = 2 ** 64;
const LARGEST_SCALE = 2 ** 960;

/** All that is kept of a series. */
class State {
  count = 0;
  /** The time of the newest row; NaN where rows have none. */
  time = NaN;
  /** The total weight of all values, in units of the newest one's. */
  weight = 0;
  /** What rounding took from the last loss of weight, for the next to make up. */
  weightError = 0;
  /** The mean is `anchor − lead`. The anchor is the latest value, unless that distance is not finite. */
  anchor = 0;
  lead = 0;
  latest = 0;
  /** A power of two, by which `scaledLead` and the deviations in `squares` are multiplied. */
  scale = 1;
  scaledLead = 0;
  /** The variance is `squares / divisor`. Both are yet to be multiplied by `pending`. */
  squares = 0;
  divisor = 0;
  pending = 0;

  /** Becomes the state that follows `before` with one more row. */
  follow(before: State, value: number, time: number, decay: Decay): void {
    const { count } = before;
    const { seedCount } = decay;
    const isTimed = !Number.isNaN(time);
    const halfLives = isTimed ? (time - before.time || 0) / (decay.halfLife as number) : 0;
    const alpha = isTimed ? -Math.expm1(-Math.LN2 * halfLives) : decay.alpha;
    const loss = before.weight * alpha - before.weightError * (1 - alpha);
    // After a long gap, taking the loss away would leave only its rounding error.
    let weight = halfLives > 1 ? before.weight * 2 ** -halfLives : before.weight - loss;
    const weightError = halfLives > 1 ? 0 : before.weight - weight - loss;
    if (seedCount > 0) weight = count < seedCount ? count : Math.min((1 - alpha) / alpha, Number.MAX_VALUE);
    if (Number.isNaN(value)) {
      Object.assign(this, before);
      this.weight = weight;
      this.weightError = weightError;
      this.time = time;
      return;
    }
    const fresh = 1 / (weight + 1);
    const kept = weight * fresh;
    this.count = count + 1;
    this.time = time;
    this.weight = weight + 1;
    this.weightError = weightError;

    this.anchor = value;
    this.lead = (value - before.anchor) * kept + before.lead - before.lead * fresh;
    if (!Number.isFinite(this.lead)) {
      const mean = before.anchor - before.lead;
      if (alpha < 1 || isTimed) this.anchor = (Number.isFinite(mean) ? mean * kept : mean) + value * fresh;
      this.lead = 0;
    }

    this.divisor = before.divisor * (before.pending * kept) + 2 * fresh;
    this.squares = before.squares * before.pending;
    this.pending = kept;
    this.scale = before.scale;
    this.scaledLead = before.scaledLead;
    this.latest = value;
    const deviation = this.#deviationFrom(count === 0 ? value : before.latest);
    this.scaledLead = deviation * kept;
    this.squares += fresh * deviation * deviation;
  }

  /** The latest value's scaled distance from the mean before it, once the scale suits it. */
  #deviationFrom(previous: number): number {
    const { latest } = this;
    for (;;) {
      const { scale, squares, scaledLead } = this;
      const deviation = (scale < 1 ? latest * scale - previous * scale : (latest - previous) * scale) + scaledLead;
      const size = squares + deviation * deviation;
      if (size >= 1 / MOST_SQUARE && size <= MOST_SQUARE) return deviation;
      if (Number.isNaN(squares) || !Number.isFinite(latest)) return NaN;
      const isLarge = size > MOST_SQUARE;
      const isFlat = squares === 0 && scaledLead === 0 && latest === previous;
      if (!isLarge && (isFlat || scale === LARGEST_SCALE)) return (this.squares = 0);
      const factor = isLarge ? 1 / SCALE_STEP : SCALE_STEP;
      this.squares *= factor * factor;
      this.scaledLead *= factor;
      this.scale *= factor;
    }
  }
}

class Weighted implements LiveEwm {
  /** Vue wraps no object with a tag of its own in a Proxy, through which private members cannot be reached. */
  readonly [Symbol.toStringTag] = 'LiveEwm';
  #now = new State();
  /** The state without the newest row; undefined while there is none. */
  #before: State | undefined;
  /** How many values a mean needs. */
  readonly #fewest: number;
  readonly #decay: Decay;

  constructor(decay: Decay) {
    this.#decay = decay;
    this.#fewest = Math.max(decay.minPeriods, decay.seedCount);
  }

  add(given: unknown, givenTime?: unknown): void {
    const value = readValue('liveEwm.add', given);
    const time = givenTime === undefined && Number.isNaN(this.#now.time) ? NaN : this.#readTime(givenTime);
    const next = this.#before ?? new State();
    next.follow(this.#now, value, time, this.#decay);
    this.#before = this.#now;
    this.#now = next;
  }

  replaceLast(given: unknown): void {
    const value = readValue('liveEwm.replaceLast', given);
    if (this.#before === undefined) throw new RangeError('liveEwm.replaceLast: there is no value to replace');
    this.#now.follow(this.#before, value, this.#now.time, this.#decay);
  }

  clear(): void {
    this.#now = new State();
    this.#before = undefined;
  }

  mean(): number {
    const { count, anchor, lead } = this.#now;
    return count < this.#fewest ? NaN : anchor - lead;
  }

  var(): number {
    return this.#scaledVariance() / this.#now.scale / this.#now.scale;
  }

  std(): number {
    return Math.sqrt(this.#scaledVariance()) / this.#now.scale;
  }

  #scaledVariance(): number {
    const { count, squares, divisor, time } = this.#now;
    const keepsOnlyNewest = this.#decay.alpha === 1 && Number.isNaN(time);
    return count < Math.max(this.#fewest, 2) || keepsOnlyNewest ? NaN : squares / divisor;
  }

  #readTime(given: unknown): number {
    const fn = 'liveEwm.add';
    const { halfLife, seedCount } = this.#decay;
    const latest = this.#now.time;
    if (halfLife === undefined || seedCount > 0)
      throw new TypeError(`${fn}: a time needs halfLife, in the unit of the times, and start: 'weighted'`);
    if (given === undefined || (this.#before !== undefined && Number.isNaN(latest)))
      throw new TypeError(`${fn}: either every value has a time or none has; clear() starts anew`);
    const time = finite(fn, 'time', dateAsNumber(given));
    if (time < latest) throw wrongValue(fn, 'time', `at least the one before, ${describe(latest)}`, time);
    return time;
  }
}

/**
 * Exponentially weighted statistics of one series, fed a value at a time and read on demand. It keeps no history.
 * @example const ema = liveEwm({ span: 12 }); ema.add(price); ema.mean();
 */
export function liveEwm(options: LiveEwmOptions): LiveEwm {
  return new Weighted(readDecay('liveEwm', readOptions('liveEwm', options, DECAY_OPTIONS)));
}
