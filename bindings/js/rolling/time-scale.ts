// Edges in the unit of some times, and the bounds that those times are compared with.
import { MOST_MILLISECONDS } from '../calendar/zone.js';
import { wrongKind, wrongValue } from '../check/describe.js';
import { isBig } from '../layout/dtype.js';
import { roundingOf } from '../layout/rounding.js';
import { clamped } from '../layout/scalar.js';
import { MOST_SLACK_OF_WHOLE } from '../schema.generated.js';
import { lengthInTicks, nearestTick, type Clock, type Time } from './clock.js';

/** Its times are bigints where those of the clock are 64-bit integers, and else numbers. */
export class TimeScale {
  readonly isWhole: boolean;
  /** Whether the times are int64 ticks that users count in milliseconds. */
  readonly hasFineTicks: boolean;
  readonly #fn: string;
  readonly #rounding: number;
  readonly #ticks: bigint;

  /** With `passesEqual`, a time on an edge comes before it. */
  constructor(
    fn: string,
    readonly clock: Clock,
    readonly passesEqual: boolean,
  ) {
    this.#fn = fn;
    this.isWhole = isBig(clock.times.dtype);
    this.#ticks = BigInt(clock.ticks ?? 1);
    this.hasFineTicks = this.#ticks > 1;
    this.#rounding = roundingOf(clock.times.dtype);
  }

  /** A time that the user gave, or one that counts `from` ticks to a millisecond. */
  time(name: string, value: unknown, from?: number): Time {
    return nearestTick(this.#suited(name, value), this.clock.ticks, from);
  }

  /** A length that the user gave, which `shown` spells. */
  length(name: string, value: unknown, shown = value): Time {
    const length = this.#suited(name, value);
    if (!(length > 0 && length < Infinity)) throw wrongValue(this.#fn, name, 'above 0 and finite', shown);
    return lengthInTicks(this.#fn, name, length, this.clock.ticks);
  }

  /** A time as users give it. */
  shown(time: Time): Time {
    if (!this.hasFineTicks || typeof time === 'number') return time;
    return Number(time / this.#ticks) + Number(time % this.#ticks) / Number(this.#ticks);
  }

  /** The millisecond in which a time lies, for a calendar. */
  millisecondOf(time: Time): number {
    const ticks = this.#ticks;
    const whole = typeof time === 'number' ? Math.floor(time) : Number(time / ticks) - Number(time % ticks < 0n);
    if (Math.abs(whole) <= MOST_MILLISECONDS) return whole;
    throw wrongValue(this.#fn, 'a time on a calendar', 'milliseconds within the range of a Date', this.shown(time));
  }

  fromMilliseconds(whole: number): Time {
    return this.isWhole && Number.isFinite(whole) ? BigInt(whole) * this.#ticks : whole;
  }

  /**
   * What times are compared with in place of an edge. For floats that lies just beside it, so that a time within rounding
   * counts as on the edge. `magnitude` is the largest among the numbers that gave the edge, and the bound stays less than
   * half of `gap` away.
   */
  boundOf(edge: Time, magnitude: number, gap: number): Time {
    // Edges beyond the years that ticks can count are clamped, which moves none past a time.
    if (this.hasFineTicks) return clamped(edge as bigint, 'int64');
    if (typeof edge === 'bigint') return edge;
    const most = Number.isInteger(edge) ? MOST_SLACK_OF_WHOLE : Infinity;
    const slack = Number.isFinite(edge) ? Math.min(this.#rounding * magnitude, gap / 2, most) : 0;
    return this.passesEqual ? edge + slack : edge - slack;
  }

  /** Whether a time comes after the edge that has this bound. */
  isPast(time: Time, bound: Time): boolean {
    return this.passesEqual ? time > bound : time >= bound;
  }

  /** As a number or bigint to suit the times. For fine ticks it is still milliseconds, with any fraction. */
  #suited(name: string, value: unknown): Time {
    if (typeof value !== 'number' && typeof value !== 'bigint')
      throw wrongKind(this.#fn, name, 'a number, bigint or string', value);
    if (this.hasFineTicks) return value;
    if (!this.isWhole) return Number(value);
    if (typeof value === 'number' && !Number.isInteger(value))
      throw wrongValue(this.#fn, name, 'a whole number, as the times are bigints', value);
    return BigInt(value);
  }
}
