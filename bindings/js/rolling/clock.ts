// Times as they are compared, and lengths of time in their unit.
import { inMilliseconds } from '../array/arrow.js';
import type { ArrayInput } from '../array/ndarray.js';
import { wrongKind, wrongValue } from '../check/describe.js';
import type { View } from '../layout/view.js';

/** A number, bigint, `Date` or ISO 8601 string for each row. Dates and strings count in milliseconds. */
export type Times =
  ArrayInput | readonly (Date | string | number | null | undefined)[] | readonly (bigint | null | undefined)[];

/** A length of time: in the unit of the times, or in words, such as `'month'` or `'5 minutes'`. */
export type TimeLength = number | bigint | string;

export type Time = number | bigint;

/** Both are numbers, or both bigints. */
export const plus = (a: Time, b: Time): Time => (a as number) + (b as number);
export const minus = (a: Time, b: Time): Time => (a as number) - (b as number);

/** A row whose local time was shown twice. Its time is the earlier moment. */
export interface Ambiguous {
  readonly row: number;
  /** The moment at which the clock was put back, and by how many milliseconds. */
  readonly changeAt: number;
  readonly setback: number;
}

export interface Clock {
  readonly times: View;
  /**
   * For Arrow's times, how many of these make a millisecond, in which lengths and other times are then given. Above 1
   * the times are int64.
   */
  readonly ticks?: number;
  /** 64-bit integers have no NaN, so for those this is 1 at each row that has no time. Absent where all have one. */
  readonly nulls?: Uint8Array;
  /** Bigints and Arrow's integers, which may count anything. Other numbers are taken for milliseconds beside a calendar. */
  readonly isUnitless?: boolean;
  readonly ambiguous?: readonly Ambiguous[];
  /** A list that holds strings, for errors to quote. */
  readonly given?: readonly unknown[];
}

export const SORT_ADVICE = '; with sort: true, times may be missing or out of order';

/** Refuses the nulls of 64-bit times, as the core does NaN. `firstRow` is the number of the first time. */
export function checkNoNulls(fn: string, name: string, { nulls }: Clock, advice = '', firstRow = 0): void {
  if (nulls !== undefined)
    throw new RangeError(`${fn}: ${name} must be finite, got null at row ${firstRow + nulls.indexOf(1)}${advice}`);
}

/** Refuses a duration or a time in words beside times whose unit is unknown. */
export function checkUnit(fn: string, name: string, value: unknown, { isUnitless }: Pick<Clock, 'isUnitless'>): void {
  if (isUnitless && typeof value === 'string')
    throw wrongKind(fn, name, "in the unit of the times, which is unknown for bigints and Arrow's integers", value);
}

/** The times in the unit in which users give them: Arrow's ticks become milliseconds. */
export const withoutTicks = (fn: string, { times, ticks = 1 }: Clock): View =>
  ticks > 1 ? inMilliseconds(fn, times, ticks) : times;

/** The nearest tick of a clock that has `ticks` to a millisecond, for a time that counts `from` to one. */
export function nearestTick(time: Time, ticks: number | undefined, from = 1): Time {
  if (ticks === undefined || (typeof time === 'number' && !Number.isFinite(time))) return time;
  if (typeof time === 'number') {
    if (ticks === 1) return Math.round(time);
    // The product of all of it could pass 2^53.
    const whole = Math.trunc(time);
    return BigInt(whole) * BigInt(ticks) + BigInt(Math.round((time - whole) * ticks));
  }
  if (from <= ticks) return time * BigInt(ticks / from);
  const divisor = BigInt(from / ticks);
  const raised = time + divisor / 2n;
  return raised / divisor - (raised % divisor < 0n ? 1n : 0n);
}

/** A length of time that has been given in milliseconds, or else in the unit of the times, as `nearestTick` has it. */
export function lengthInTicks(fn: string, name: string, length: Time, ticks: number | undefined): Time {
  const rounded = nearestTick(length, ticks);
  if (length > 0 && Number(rounded) === 0)
    throw wrongValue(
      fn,
      name,
      `long enough not to round to 0, as the times have ticks of ${1 / (ticks ?? 1)} ms`,
      length,
    );
  return rounded;
}
