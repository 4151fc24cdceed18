// From a moment to the same local time some days or months earlier.
import { DAY, type Duration } from './duration.js';
import { monthOf, monthStart, timeInMonth } from './months.js';
import { localEndOf, type Zone } from './zone.js';

/** Where a span that ends at some moment starts. It holds for later moments too, up to and without `until`. */
export interface WayBack {
  readonly start: number;
  /** Whether the start stays where it is. Otherwise it keeps its distance. */
  readonly isFixed: boolean;
  readonly until: number;
}

/** The days that every month has. */
const SURE_DAYS = 28 * DAY;

/** Going back gives an earlier start than it did for an earlier moment only within this long of that moment. */
export const LONGEST_FALL = 5 * DAY;

export function goBack(moment: number, { milliseconds, months }: Duration, zone: Zone): WayBack {
  const next = zone.changeAfter(moment);
  const local = moment + next.before;
  let earlier = local - (milliseconds ?? 0);
  let steady = next.at - moment;
  if (months !== undefined) {
    const month = monthOf(local);
    const inMonth = local - monthStart(month);
    earlier = timeInMonth(month - months, inMonth);
    steady = Math.min(steady, inMonth < SURE_DAYS ? SURE_DAYS - inMonth : DAY - (inMonth % DAY));
  }
  const change = zone.changeAfterLocal(earlier);
  const start = earlier - change.before;
  const isFixed = start >= moment;
  return {
    start: isFixed ? change.at : start,
    isFixed,
    until: moment + Math.min(steady, localEndOf(change) - earlier),
  };
}
