import { fixedLength } from '../calendar/duration.js';
import type { LeftOpen, WithOneOf } from '../check/exactly-one.js';
import { orElse, readOptions } from '../check/options.js';
import { integer, nonNegative, numberThat, oneOf, positive } from '../check/values.js';
import { ROUNDING } from '../layout/rounding.js';
import type { QuantileMethod } from '../rolling/statistic.js';
import { INTERPOLATION_NAMES } from '../schema.generated.js';
import { hasExpired } from './expiry.js';
import { Running } from './running.js';
import { restoreRows, saveRows, type SavedLiveWindow, type WindowShape } from './saved-window.js';
import { SortedValues } from './sorted.js';
import { SummedHistory } from './summed-history.js';
import { readTime, readValue } from './value.js';

/** The options of `liveWindow`: `size` or `span`, and not both. */
export interface LiveWindowOptions {
  /** The window is the last so many values. */
  size?: number;
  /** The window is the values with times in `(t − span, t]`, where t is the latest time given. It may be `'5 minutes'`. */
  span?: number | string;
  /** The fewest values that give a result; 1 by default. */
  minPeriods?: number;
}

/** The latest values of one series. A statistic skips missing values, and is NaN with fewer than `minPeriods`. */
export interface LiveWindow {
  /** Adds a value; `null` and NaN are missing. With `span` it needs a time. */
  add(value: number | null, time?: number | Date): void;
  /** Revises the last value, as for a candle that is still forming. */
  replaceLast(value: number | null): void;
  /** Lets time pass without a value; an earlier time does nothing. It needs `span`. */
  advance(time: number | Date): void;
  /** Empties the window, and forgets the time. */
  clear(): void;
  /** How many values are not missing, whatever `minPeriods` is. */
  count(): number;
  /** The sum. */
  sum(): number;
  /** The mean. That of equal values is exactly their value. */
  mean(): number;
  /** The variance. The divisor is the count less `ddof`, which is 1 by default. */
  var(options?: { ddof?: number }): number;
  /** The standard deviation, with the `ddof` of `var`. */
  std(options?: { ddof?: number }): number;
  /** The least value. */
  min(): number;
  /** The greatest value. */
  max(): number;
  /** The oldest value that is not missing. */
  first(): number;
  /** The newest value that is not missing. */
  last(): number;
  /** The middle value, or the mean of the two middle ones. */
  median(): number;
  /** The quantile at `q`, from 0 to 1. `method` is `'linear'` by default. */
  quantile(q: number, options?: { method?: QuantileMethod }): number;
  /** A copy of the values, oldest first, with NaN for the missing ones. */
  values(): Float64Array;
  /** A copy of their times. It needs `span`. */
  times(): Float64Array;
  /** The window's state, as a new plain object that survives `JSON.stringify`. */
  save(): SavedLiveWindow;
  /** Takes the state that a window with the same options saved. Any other is refused, and changes nothing. */
  restore(saved: SavedLiveWindow): void;
}

/** A live window with `span`. */
export interface TimedLiveWindow extends LiveWindow {
  /**
   * Adds a value; `null` and NaN are missing. A late one goes to its place in time, after any of the same time, or is
   * dropped if the window has passed it.
   */
  add(value: number | null, time: number | Date): void;
}

const FN = 'liveWindow';
const OPTIONS = ['size', 'span', 'minPeriods'] as const;
const isShare = (q: number): boolean => q >= 0 && q <= 1;

const readDdof = (fn: string, options: unknown): number =>
  options === undefined ? 1 : nonNegative(fn, 'ddof', orElse(readOptions(fn, options, ['ddof']).ddof, 1));

class Window implements LiveWindow {
  /** Vue wraps no object with a tag of its own in a Proxy, through which private members cannot be reached. */
  readonly [Symbol.toStringTag] = 'LiveWindow';
  #history: SummedHistory;
  #running: Running;
  /** The latest time given. */
  #now = -Infinity;
  /** Made for the first quantile. */
  #sorted: SortedValues | undefined;
  /**
   * `sorted` is kept up to date for this many more values, unless a quantile is read. After a window of them, sorting
   * again costs less. At 0 it is stale.
   */
  #updatesUntilStale = 0;
  readonly #size: number | undefined;
  readonly #span: number;
  readonly #minPeriods: number;

  constructor(size: number | undefined, span: number, minPeriods: number) {
    this.#size = size;
    this.#span = span;
    this.#minPeriods = minPeriods;
    this.#history = new SummedHistory(size);
    this.#running = new Running(this.#history, minPeriods);
  }

  add(value: unknown, time?: unknown): void {
    // The usual case is kept short enough for V8 to inline into the caller's loop.
    const isUsual =
      typeof value === 'number' && time === undefined && this.#size !== undefined && this.#updatesUntilStale === 0;
    if (isUsual && this.#history.slide(value)) this.#history.noteAdded(value);
    else this.#append(readValue('liveWindow.add', value), time);
  }

  replaceLast(given: unknown): void {
    const history = this.#history;
    const value = readValue('liveWindow.replaceLast', given);
    if (history.length === 0) throw new RangeError('liveWindow.replaceLast: the window has no value to replace');
    if (this.#updatesUntilStale > 0) {
      this.#sorted?.remove(history.at(history.stop - 1));
      this.#insertSorted(value);
    }
    history.replaceLast(value);
  }

  advance(given: unknown): void {
    const time = this.#readTime('liveWindow.advance', given);
    if (time > this.#now) this.#expireAt(time);
  }

  clear(): void {
    this.#startFrom(new SummedHistory(this.#size), -Infinity);
  }

  save(): SavedLiveWindow {
    return saveRows(this.#shape(), this.#history, this.#now);
  }

  restore(saved: unknown): void {
    this.#startFrom(...restoreRows(this.#shape(), saved));
  }

  count(): number {
    return this.#running.count();
  }

  sum(): number {
    if (this.#history.length >= this.#minPeriods) {
      const sum = this.#history.sum();
      if (Number.isFinite(sum)) return sum;
    }
    return this.#running.sum();
  }

  mean(): number {
    const { length } = this.#history;
    if (length >= this.#minPeriods) {
      const mean = this.#history.sum() / length;
      // A mean within rounding of the newest value may be that of equal values, which has to be exact.
      const gap = Math.abs(mean - this.#history.newest);
      if (gap > Math.abs(mean) * length * Number.EPSILON || gap === 0) return mean;
    }
    // Without the factor V8 cannot tell that both paths give a number, and allocates the mean above on the heap.
    return 1 * this.#running.mean();
  }

  var(options?: unknown): number {
    return this.#running.var(readDdof('liveWindow.var', options));
  }

  std(options?: unknown): number {
    return this.#running.std(readDdof('liveWindow.std', options));
  }

  min(): number {
    return this.#running.pick('min');
  }

  max(): number {
    return this.#running.pick('max');
  }

  first(): number {
    return this.#running.pick('first');
  }

  last(): number {
    return this.#running.pick('last');
  }

  median(): number {
    return this.quantile(0.5);
  }

  quantile(given: unknown, options?: unknown): number {
    const fn = 'liveWindow.quantile';
    const q = numberThat(fn, 'q', given, 'a number from 0 to 1', isShare);
    const method = oneOf(fn, 'method', readOptions(fn, options, ['method']).method, INTERPOLATION_NAMES, 'linear');
    const history = this.#history;
    let sorted = this.#sorted;
    if (sorted?.capacity !== history.capacity) {
      this.#sorted = sorted = new SortedValues(history.capacity);
      this.#updatesUntilStale = 0;
    }
    if (this.#updatesUntilStale === 0) sorted.fill(history);
    this.#updatesUntilStale = history.length + 2;
    return sorted.count < this.#minPeriods ? NaN : sorted.quantile(q, method);
  }

  values(): Float64Array {
    return this.#history.copy('values');
  }

  times(): Float64Array {
    this.#checkTimed('liveWindow.times');
    return this.#history.copy('times');
  }

  #shape(): WindowShape {
    return { size: this.#size, span: this.#span, minPeriods: this.#minPeriods };
  }

  #startFrom(history: SummedHistory, now: number): void {
    this.#history = history;
    this.#running = new Running(history, this.#minPeriods);
    this.#now = now;
    this.#sorted = undefined;
    this.#updatesUntilStale = 0;
  }

  #append(value: number, givenTime: unknown): void {
    const history = this.#history;
    const size = this.#size;
    const isTimed = size === undefined || givenTime !== undefined;
    const time = isTimed ? this.#readTime('liveWindow.add', givenTime) : 0;
    const isLate = time < this.#now;
    if (isLate && hasExpired(time, this.#now, this.#span, false, ROUNDING)) return;
    history.makeRoom();
    if (history.length === size) this.#dropOldest();
    if (isLate && history.length > 0 && time < history.timeAt(history.stop - 1)) {
      history.insert(value, time);
    } else {
      history.append(value, time);
      history.noteAdded(value);
    }
    if (this.#updatesUntilStale > 0) this.#insertSorted(value);
    if (isTimed && !isLate) this.#expireAt(time);
  }

  #checkTimed(fn: string): void {
    if (this.#size !== undefined) throw new TypeError(`${fn}: a time needs a window with span, and this one has size`);
  }

  #readTime(fn: string, given: unknown): number {
    this.#checkTimed(fn);
    return readTime(fn, given);
  }

  #expireAt(time: number): void {
    const history = this.#history;
    const span = this.#span;
    this.#now = time;
    while (history.length > 0 && hasExpired(history.timeAt(history.start), time, span, false, ROUNDING))
      this.#dropOldest();
  }

  #dropOldest(): void {
    const history = this.#history;
    if (this.#updatesUntilStale > 0) this.#sorted?.remove(history.at(history.start));
    history.dropOldest();
  }

  #insertSorted(value: number): void {
    const sorted = this.#sorted as SortedValues;
    this.#updatesUntilStale = sorted.capacity === this.#history.capacity ? this.#updatesUntilStale - 1 : 0;
    if (this.#updatesUntilStale > 0) sorted.insert(value);
  }
}

/**
 * One series, fed a value at a time and read on demand. Adding and reading cost the same at any size, but for
 * quantiles, and a result depends on the window's own values alone.
 * @example const latency = liveWindow({ span: 'minute' }); latency.add(ms, Date.now()); latency.median();
 */
export function liveWindow(options: LiveWindowOptions & { span: number | string; size?: undefined }): TimedLiveWindow;
/**
 * One series, fed a value at a time and read on demand. It needs either `size` or `span`.
 * @example const prices = liveWindow({ size: 20 }); prices.add(price); prices.mean();
 */
export function liveWindow<Given extends LiveWindowOptions = LiveWindowOptions>(
  options: WithOneOf<LiveWindowOptions, 'size' | 'span'> | LeftOpen<Given, 'size' | 'span'>,
): LiveWindow;
export function liveWindow(options: unknown): LiveWindow {
  const settings = readOptions(FN, options, OPTIONS);
  if ((settings.size === undefined) === (settings.span === undefined))
    throw new TypeError(`${FN}: give either size, for the last so many values, or span, for a stretch of time`);
  const size = settings.size === undefined ? undefined : positive(FN, 'size', settings.size);
  const length = fixedLength(FN, 'span', orElse(settings.span, 0));
  const span = numberThat(FN, 'span', length, 'a number of at least 0', (value) => value >= 0);
  return new Window(size, span, integer(FN, 'minPeriods', orElse(settings.minPeriods, 1), 1, size));
}
