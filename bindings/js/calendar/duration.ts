// Lengths of time in words, such as '5 minutes'.
import { wrongValue } from '../check/describe.js';

export const DAY = 86_400_000;

const MILLISECONDS: Record<string, number> = {
  millisecond: 1,
  second: 1000,
  minute: 60_000,
  hour: 3_600_000,
  day: DAY,
  week: 604_800_000,
};
const MONTHS: Record<string, number> = { month: 1, quarter: 3, year: 12 };

/** Exactly one of `milliseconds` and `months` is a number, and `months` is never 0. */
export interface Duration {
  /** Without its s. */
  readonly unit: string;
  /** Where a day has 24 hours. */
  readonly milliseconds?: number;
  readonly months?: number;
}

/** Whether it counts days or longer units, which follow the calendar where there is one. */
export const isOfDays = ({ unit }: Duration): boolean => !(MILLISECONDS[unit] < DAY);

export function readDuration(fn: string, name: string, text: string): Duration {
  const [, digits = '1', unit] = /^(?:(\d+) )?([a-z]+?)s?$/.exec(text) ?? [];
  const units = [...Object.keys(MILLISECONDS), ...Object.keys(MONTHS)];
  if (!units.includes(unit))
    throw wrongValue(
      fn,
      name,
      `a whole count and a unit, such as '5 minutes'; the units are ${units.join(', ')}`,
      text,
    );
  const count = Number(digits);
  if (count * (MILLISECONDS[unit] ?? MONTHS[unit] * 31 * DAY) > Number.MAX_SAFE_INTEGER)
    throw wrongValue(fn, name, 'shorter than 2^53 milliseconds', text);
  if (count > 0 && unit in MONTHS) return { unit, months: count * MONTHS[unit] };
  return { unit, milliseconds: count && count * MILLISECONDS[unit] };
}

/** A duration in words as its milliseconds, where a day has 24 hours and months have no length; anything else as it is. */
export function fixedLength(fn: string, name: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const { milliseconds } = readDuration(fn, name, value);
  if (milliseconds === undefined) throw wrongValue(fn, name, 'a fixed length here, in weeks at most', value);
  return milliseconds;
}
