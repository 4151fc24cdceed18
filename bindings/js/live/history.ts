// The values of a live window, and their times.
import { allocate } from '../layout/allocate.js';
import type { Series } from './two-stacks.js';

/** A ring of values is made whole at once up to this size, and a larger one grows as it fills. */
const LARGEST_FIRST_RING = 2 ** 17;
const FIRST_TIMED_RING = 16;
/** A larger ring is let go once a burst has passed and it is mostly unused. */
const LARGEST_KEPT_RING = 2 ** 17;

export const doubles = (length: number): Float64Array =>
  allocate('liveWindow', 'float64', [length]).base as Float64Array;

/** Makes room at `entry` by moving the entries from there up to the `free` one, round the end if need be. */
function insertInRing(ring: Float64Array, entry: number, free: number, item: number): void {
  const wraps = free < entry;
  if (wraps) ring.copyWithin(1, 0, free).copyWithin(0, -1);
  ring.copyWithin(entry + 1, entry, wraps ? -1 : free)[entry] = item;
}

/** A ring. Positions count from the first value ever added, in order of time. */
export class History implements Series {
  start = 0;
  stop = 0;
  /** How many values the ring has room for. */
  capacity = 0;
  readonly followers: Series['followers'] = [];
  readonly #size: number = 0;
  declare protected values: Float64Array;
  #times: Float64Array | undefined;
  /** The position of the value in entry 0, at most `start` and less than a ring before it. */
  #origin = 0;
  #hasHadLateValue = false;

  /** `size` is the most values that it will hold. Without it, it keeps their times too. */
  constructor(size = Infinity) {
    this.#size = size;
    this.capacity = size === Infinity ? FIRST_TIMED_RING : Math.min(size, LARGEST_FIRST_RING);
    this.values = doubles(this.capacity);
    this.#times = size === Infinity ? doubles(FIRST_TIMED_RING) : undefined;
  }

  get length(): number {
    return this.stop - this.start;
  }

  at(position: number): number {
    return this.values[this.entryOf(position)];
  }

  timeAt(position: number): number {
    return (this.#times as Float64Array)[this.entryOf(position)];
  }

  /**
   * A late value that lands in the older stack has the stacks built again. So once there has been one, that stack takes
   * only half the window: a value that still lands in it has moved the other half already, at about the same cost.
   */
  nextSplit(): number {
    return this.stop - 1 - (this.#hasHadLateValue ? Math.floor(this.length / 2) : 0);
  }

  replaceLast(value: number): void {
    this.values[this.entryOf(this.stop - 1)] = value;
  }

  /** Lets `append` or `insert` follow, once a full window has dropped its oldest value. Only this can fail. */
  makeRoom(): void {
    const { length, capacity } = this;
    const size = this.#size;
    if (length === capacity ? length < size : capacity > LARGEST_KEPT_RING && capacity > 8 * length)
      this.#resize(Math.min(2 * length + 1, size));
  }

  append(value: number, time: number): void {
    const entry = this.entryOf(this.stop++);
    this.values[entry] = value;
    if (this.#times !== undefined) this.#times[entry] = time;
  }

  /** Puts a value that is older than the newest after all of its time or before, and gives its position. */
  insert(value: number, time: number): number {
    let position = this.start;
    for (let latest = this.stop - 1; position < latest;) {
      const middle = Math.floor((position + latest) / 2);
      if (this.timeAt(middle) > time) latest = middle;
      else position = middle + 1;
    }
    const entry = this.entryOf(position);
    const free = this.entryOf(this.stop++);
    insertInRing(this.values, entry, free, value);
    insertInRing(this.#times as Float64Array, entry, free, time);
    this.#hasHadLateValue = true;
    for (const follower of this.followers) follower.noteInserted(position);
    return position;
  }

  /** Appends to a ring without times, in place of the oldest value of a full window. False if it has to grow first. */
  slide(value: number): boolean {
    const { start, stop } = this;
    if (stop - start === this.#size) {
      this.values[start - this.#origin] = value;
      this.dropOldest();
    } else if (stop < this.capacity) {
      this.values[stop] = value;
    } else {
      return false;
    }
    this.stop = stop + 1;
    return true;
  }

  dropOldest(): void {
    if (++this.start - this.#origin === this.capacity) this.#origin = this.start;
  }

  /** The values or the times, oldest first, at the start of a new array. */
  copy(which: 'values' | 'times', capacity = this.length): Float64Array {
    const ring = which === 'values' ? this.values : (this.#times as Float64Array);
    const first = this.entryOf(this.start);
    const older = ring.subarray(first, first + this.length);
    const copy = doubles(capacity);
    copy.set(older);
    copy.set(ring.subarray(0, this.length - older.length), older.length);
    return copy;
  }

  protected entryOf(position: number): number {
    const entry = position - this.#origin;
    return entry < this.capacity ? entry : entry - this.capacity;
  }

  #resize(capacity: number): void {
    const values = this.copy('values', capacity);
    this.#times &&= this.copy('times', capacity);
    this.values = values;
    this.capacity = capacity;
    this.#origin = this.start;
  }
}
