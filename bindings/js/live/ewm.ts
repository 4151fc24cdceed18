import { describe, wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { DECAY_OPTIONS, readDecay, type Decay, type DecayOptions, type WithOneRate } from '../rolling/prefix/decay.js';
import { State, takesTimes } from './ewm-state.js';
import { restoreStep, saveStep, type SavedLiveEwm } from './saved-ewm.js';
import { readTime, readValue } from './value.js';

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
  /** The state, as a new plain object that survives `JSON.stringify`. */
  save(): SavedLiveEwm;
  /** Takes the state that a `liveEwm` with the same options saved. Any other is refused, and changes nothing. */
  restore(saved: SavedLiveEwm): void;
}

class Weighted implements LiveEwm {
  /** Vue wraps no object with a tag of its own in a Proxy, through which private members cannot be reached. */
  readonly [Symbol.toStringTag] = 'LiveEwm';
  #now = new State();
  /** The state without the newest row; undefined while there is none. */
  #before: State | undefined;
  /** The newest row's value. */
  #newest = NaN;
  /** How many values a mean needs. */
  readonly #fewest: number;
  readonly #decay: Decay;

  constructor(decay: Decay) {
    this.#decay = decay;
    this.#fewest = Math.max(decay.minPeriods, decay.seedCount);
  }

  add(given: unknown, givenTime?: unknown): void {
    const value = readValue('liveEwm.add', given);
    const isUntimed = givenTime === undefined && Number.isNaN(this.#now.time) && !this.#decay.isDuration;
    const time = isUntimed ? NaN : this.#readTime(givenTime);
    const next = this.#before ?? new State();
    next.follow(this.#now, value, time, this.#decay);
    this.#before = this.#now;
    this.#now = next;
    this.#newest = value;
  }

  replaceLast(given: unknown): void {
    const value = readValue('liveEwm.replaceLast', given);
    if (this.#before === undefined) throw new RangeError('liveEwm.replaceLast: there is no value to replace');
    this.#now.follow(this.#before, value, this.#now.time, this.#decay);
    this.#newest = value;
  }

  clear(): void {
    this.#now = new State();
    this.#before = undefined;
  }

  save(): SavedLiveEwm {
    return saveStep(this.#decay, this.#before && { before: this.#before, value: this.#newest, time: this.#now.time });
  }

  restore(saved: unknown): void {
    const step = restoreStep(this.#decay, saved);
    this.clear();
    if (step === undefined) return;
    this.#before = step.before;
    this.#now.time = step.time;
    this.replaceLast(step.value);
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
    const latest = this.#now.time;
    if (!takesTimes(this.#decay))
      throw new TypeError(`${fn}: a time needs halfLife, in the unit of the times, and start: 'weighted' or 'first'`);
    if (given === undefined && this.#decay.isDuration)
      throw new TypeError(`${fn}: with a halfLife in words, every value needs a time`);
    if (given === undefined || (this.#before !== undefined && Number.isNaN(latest)))
      throw new TypeError(`${fn}: either every value has a time or none has; clear() starts anew`);
    const time = readTime(fn, given);
    if (time < latest) throw wrongValue(fn, 'time', `at least the one before, ${describe(latest)}`, time);
    return time;
  }
}

/**
 * Exponentially weighted statistics of one series, fed a value at a time and read on demand. It keeps no history.
 * @example const ema = liveEwm({ span: 12 }); ema.add(price); ema.mean();
 */
export function liveEwm<Given extends LiveEwmOptions = LiveEwmOptions>(
  options: WithOneRate<LiveEwmOptions, Given>,
): LiveEwm {
  const decay = readDecay('liveEwm', readOptions('liveEwm', options, DECAY_OPTIONS));
  if (decay.isDuration && !takesTimes(decay))
    throw new TypeError("liveEwm: a halfLife in words needs times, and those need start: 'weighted' or 'first'");
  return new Weighted(decay);
}
