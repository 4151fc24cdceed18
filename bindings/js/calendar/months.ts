// The Gregorian calendar, for any year. Months count from January 1970, and times are milliseconds of a clock without
// a zone.
import { DAY } from './duration.js';

/** The mean length of a month, in days. */
export const DAYS_IN_MEAN_MONTH = 146_097 / 4800;

export function monthStart(month: number): number {
  // In a year that begins with March, the leap day comes last, and the months' lengths repeat every five.
  const sinceMarch = month - 2;
  const years = Math.floor(sinceMarch / 12);
  const year = 1970 + years;
  const leapDays = Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
  return (365 * year + leapDays + Math.floor((153 * (sinceMarch - 12 * years) + 2) / 5) - 719_468) * DAY;
}

export function monthOf(time: number): number {
  const guess = Math.floor(time / (DAYS_IN_MEAN_MONTH * DAY));
  return time < monthStart(guess) ? guess - 1 : time < monthStart(guess + 1) ? guess : guess + 1;
}

/** The time so long after the start of a month. Where the month lacks that day, it is the same time of its last day. */
export function timeInMonth(month: number, sinceStart: number): number {
  const time = monthStart(month) + sinceStart;
  const end = monthStart(month + 1);
  return time < end ? time : end - DAY + (sinceStart % DAY);
}
