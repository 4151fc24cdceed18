import { wrongKind } from '../check/describe.js';
import { dateAsNumber, finite } from '../check/values.js';

/** One value of a live series, with NaN for a missing one. */
export function readValue(fn: string, value: unknown): number {
  if (typeof value === 'number') return value;
  if (value !== null) throw wrongKind(fn, 'value', 'a number or null', value);
  return NaN;
}

/** The time of one value. A string is refused, since a live series has no time zone to read it in. */
export function readTime(fn: string, time: unknown): number {
  if (typeof time === 'string') throw wrongKind(fn, 'time', 'a number or a Date, such as new Date(text)', time);
  return finite(fn, 'time', dateAsNumber(time));
}
