// Times and lengths in the unit of a clock, which for Arrow's times may be finer than the milliseconds that users give.
import { wrongValue } from '../check/describe.js';

export type Time = number | bigint;

/** Both are numbers, or both bigints. */
export const plus = (a: Time, b: Time): Time => (a as number) + (b as number);
export const minus = (a: Time, b: Time): Time => (a as number) - (b as number);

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
