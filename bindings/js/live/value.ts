import { wrongKind } from '../check/describe.js';

/** One value of a live series, with NaN for a missing one. */
export function readValue(fn: string, value: unknown): number {
  if (typeof value === 'number') return value;
  if (value !== null) throw wrongKind(fn, 'value', 'a number or null', value);
  return NaN;
}
