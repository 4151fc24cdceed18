// The moments at which a zone's clock shows an origin plus a whole multiple of a duration, all in whole milliseconds.
import { DAY, isOfDays, type Duration } from './duration.js';
import { DAYS_IN_MEAN_MONTH, monthOf, monthStart, timeInMonth } from './months.js';
import type { Zone } from './zone.js';

export class LocalEdges {
  /** From one edge to the next, as a rule or on average. */
  readonly length: number;
  readonly #zone: Zone;
  readonly #origin: number;
  readonly #originMonth: number;
  readonly #months: number | undefined;
  /** Whether a local time that comes twice is an edge both times. */
  readonly #repeats: boolean;

  /** `origin` is a local time. */
  constructor(every: Duration, origin: number, zone: Zone) {
    this.length = every.milliseconds ?? (every.months as number) * DAYS_IN_MEAN_MONTH * DAY;
    this.#zone = zone;
    this.#origin = origin;
    this.#originMonth = monthOf(origin);
    this.#months = every.months;
    this.#repeats = !isOfDays(every);
  }

  /** The first edge after a moment. */
  after(moment: number): number {
    const zone = this.#zone;
    const { at, before, after } = zone.changeAfter(moment);
    const number = this.#numberAt(moment + before) + 1;
    const local = this.#localOf(number);
    if (this.#repeats) {
      if (local - before < at) return local - before;
      const again = this.#localOf(this.#numberAt(at + after - 1) + 1);
      if (again < at + before) return again - after;
    }
    const edge = zone.firstMomentOf(local);
    // The moment may lie in a repeated hour, whose first pass had that edge.
    return edge > moment ? edge : zone.firstMomentOf(this.#localOf(number + 1));
  }

  /** The last edge that is not after a moment. */
  atOrBefore(moment: number): number {
    const zone = this.#zone;
    const offset = zone.offsetAt(moment);
    const local = this.#localOf(this.#numberAt(moment + offset));
    let edge = this.#repeats && zone.offsetAt(local - offset) === offset ? local - offset : zone.firstMomentOf(local);
    // A clock that was put back has shown later times already.
    for (let next; (next = this.after(edge)) <= moment;) edge = next;
    return edge;
  }

  /** The origin plus so many durations. */
  #localOf(number: number): number {
    if (this.#months === undefined) return this.#origin + number * this.length;
    return timeInMonth(this.#originMonth + number * this.#months, this.#origin - monthStart(this.#originMonth));
  }

  /** The last number whose local time is not after this one. */
  #numberAt(local: number): number {
    const months = this.#months;
    const number = Math.floor(
      months === undefined ? (local - this.#origin) / this.length : (monthOf(local) - this.#originMonth) / months,
    );
    return this.#localOf(number) > local ? number - 1 : number;
  }
}
