// Dates and times as ISO 8601 writes them. `Date.parse` would take 30 February, and read a local time in the host's zone.
import { DAY } from './duration.js';
import { monthStart } from './months.js';

export const ISO_EXAMPLES = "an ISO 8601 time, such as '2024-03-01' or '2024-03-01T10:20:30Z'";

const FORM =
  /^\d{4}-(?:0[1-9]|1[0-2])-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?:Z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?)?$/;
const MINUTE = 60_000;

export interface WrittenTime {
  /** Whole milliseconds since 1970: in UTC, unless it is local. */
  readonly milliseconds: number;
  /** The digits below those. Any below nanoseconds are dropped. */
  readonly nanoseconds: number;
  /** Whether it has neither `Z` nor an offset. */
  readonly isLocal: boolean;
}

const digitAt = (text: string, at: number): number => text.charCodeAt(at) - 48;
const pairAt = (text: string, at: number): number => 10 * digitAt(text, at) + digitAt(text, at + 1);

/** Gives undefined for text that is no such time. */
export function parseIso(text: string): WrittenTime | undefined {
  if (!FORM.test(text)) return undefined;
  const { length } = text;
  const month = 12 * (100 * pairAt(text, 0) + pairAt(text, 2) - 1970) + pairAt(text, 5) - 1;
  const day = pairAt(text, 8);
  let milliseconds = monthStart(month) + (day - 1) * DAY;
  if (day === 0 || (day > 28 && milliseconds >= monthStart(month + 1))) return undefined;
  let at = Math.min(length, 16);
  if (at > 10) milliseconds += (60 * pairAt(text, 11) + pairAt(text, 14)) * MINUTE;
  let fraction = 0;
  if (at < length && text[at] === ':') {
    milliseconds += 1000 * pairAt(text, 17);
    at = 19;
    // The form allows a point or a comma here, and else a sign or Z.
    if (at < length && (text[at] === '.' || text[at] === ',')) {
      for (
        let unit = 1e8, digit;
        ++at < length && (digit = digitAt(text, at)) >= 0 && digit <= 9;
        unit = (unit / 10) | 0
      )
        fraction += unit * digit;
    }
  }
  if (at + 1 < length) {
    const offset = 60 * pairAt(text, at + 1) + (at + 3 < length ? pairAt(text, length - 2) : 0);
    milliseconds += (text[at] === '-' ? offset : -offset) * MINUTE;
  }
  const whole = (fraction / 1e6) | 0;
  return { milliseconds: milliseconds + whole, nanoseconds: fraction - whole * 1e6, isLocal: at === length };
}
