// The edges of `buckets`, as something to walk along, since with `skipEmpty` most are never listed.
import type { LocalEdges } from '../../calendar/local-edges.js';
import { wrongValue } from '../../check/describe.js';
import { countUpTo } from '../../source/search.js';
import { minus, plus, type Time } from '../clock.js';
import type { TimeScale } from '../time-scale.js';

/** Rising edges, of which one is at hand. */
export interface Grid {
  readonly edge: Time;
  /** As `TimeScale.boundOf` gives it. */
  readonly bound: Time;
  /** Goes to the first edge of the bucket that holds a time. */
  seek(time: Time): void;
  /** Goes to the next edge. */
  step(): void;
}

/** Edges that lie `every` apart, for times that are 64-bit integers. */
export class WholeGrid implements Grid {
  edge = 0n;
  readonly #every: bigint;
  readonly #origin: bigint;
  readonly #scale: TimeScale;

  constructor(every: bigint, origin: bigint, scale: TimeScale) {
    this.#every = every;
    this.#origin = origin;
    this.#scale = scale;
  }

  get bound(): Time {
    return this.#scale.boundOf(this.edge, 0, 0);
  }

  seek(time: Time): void {
    const every = this.#every;
    const inside = (time as bigint) - (this.#scale.passesEqual ? 1n : 0n);
    this.edge = inside - ((((inside - this.#origin) % every) + every) % every);
  }

  step(): void {
    this.edge += this.#every;
  }
}

/** The quotient finds a time's bucket to within this many, unless rounding has made neighbouring edges equal. */
const MOST_CORRECTIONS = 2;

/** The same for floats. Each edge is worked out from its number, so that no error adds up. */
export class RealGrid implements Grid {
  edge = NaN;
  bound = NaN;
  #number = 0;
  readonly #fn: string;
  readonly #every: number;
  readonly #origin: number;
  readonly #scale: TimeScale;

  constructor(fn: string, every: number, origin: number, scale: TimeScale) {
    this.#fn = fn;
    this.#every = every;
    this.#origin = origin;
    this.#scale = scale;
  }

  seek(time: Time): void {
    const scale = this.#scale;
    let number = Math.floor(((time as number) - this.#origin) / this.#every);
    for (let tries = 0; tries <= MOST_CORRECTIONS && Number.isSafeInteger(number); tries++) {
      this.#goTo(number + 1);
      const isLater = scale.isPast(time, this.bound);
      this.#goTo(number);
      const isEarlier = !scale.isPast(time, this.bound);
      if (!isEarlier && !isLater) return;
      number += isEarlier ? -1 : 1;
    }
    const allowed = `large enough to tell edges apart at time ${time}, from origin ${this.#origin}`;
    throw wrongValue(this.#fn, 'every', allowed, this.#every);
  }

  step(): void {
    const { bound } = this;
    this.#goTo(this.#number + 1);
    if (this.bound < bound) this.bound = bound;
  }

  #goTo(number: number): void {
    const distance = number * this.#every;
    const edge = this.#origin + distance;
    const magnitude = Math.max(Math.abs(edge), Math.abs(this.#origin), Math.abs(distance));
    this.#number = number;
    this.edge = edge;
    this.bound = this.#scale.boundOf(edge, magnitude, this.#every) as number;
  }
}

/** Edges on a local clock. All of them are later by `phase`, which is what the origin has below a millisecond. */
export class CalendarGrid implements Grid {
  edge: Time = NaN;
  bound: Time = NaN;
  #moment = NaN;
  readonly #edges: LocalEdges;
  readonly #phase: Time;
  readonly #scale: TimeScale;

  constructor(edges: LocalEdges, phase: Time, scale: TimeScale) {
    this.#edges = edges;
    this.#phase = phase;
    this.#scale = scale;
  }

  seek(time: Time): void {
    const scale = this.#scale;
    // A float may lie within rounding of the next millisecond, so the search starts there.
    let moment = scale.millisecondOf(minus(time, this.#phase)) + 2;
    do this.#goTo((moment = this.#edges.atOrBefore(moment - 1)));
    while (!scale.isPast(time, scale.isWhole ? this.edge : this.bound));
  }

  step(): void {
    this.#goTo(this.#edges.after(this.#moment));
  }

  #goTo(moment: number): void {
    this.#moment = moment;
    this.edge = plus(this.#scale.fromMilliseconds(moment), this.#phase);
    this.bound = this.#scale.boundOf(this.edge, Math.abs(moment), 1);
  }
}

/** The edges that the user listed. A time before them all belongs to the first, and one after them to the last. */
export class ListedGrid implements Grid {
  #place = 0;
  readonly #edges: readonly Time[];
  readonly #bounds: readonly Time[];
  readonly #scale: TimeScale;

  constructor(edges: readonly Time[], scale: TimeScale) {
    this.#edges = edges;
    this.#scale = scale;
    this.#bounds = edges.map((edge, i) => {
      if (typeof edge === 'bigint') return scale.boundOf(edge, 0, 0);
      const neighbour = edges[scale.passesEqual ? i + 1 : i - 1] ?? Infinity;
      return scale.boundOf(edge, Math.abs(edge), Math.abs(Number(neighbour) - edge));
    });
  }

  get edge(): Time {
    return this.#edges[this.#place];
  }

  get bound(): Time {
    return this.#bounds[this.#place];
  }

  seek(time: Time): void {
    const bounds = this.#bounds;
    let place = countUpTo(bounds, time) - 1;
    while (place > 0 && !this.#scale.isPast(time, bounds[place])) place--;
    this.#place = Math.max(place, 0);
  }

  step(): void {
    this.#place++;
  }
}
