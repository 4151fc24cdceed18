// The rules of docs/calendars.md in terms of Temporal, which reads a zone's offsets in another way than the package does.
import { Temporal } from '@js-temporal/polyfill';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Zones, each with a day on which its clock changed. */
export const CHANGES = [
  ['America/New_York', '2024-03-10'],
  ['America/New_York', '2024-11-03'],
  ['America/New_York', '1883-11-18'], // From local mean time, 4:56:02 behind.
  ['Europe/Berlin', '1945-05-24'],
  ['Europe/London', '1968-02-18'],
  ['Australia/Lord_Howe', '2010-04-04'], // Back by half an hour,
  ['Australia/Lord_Howe', '2010-10-03'], // and forward.
  ['Asia/Kathmandu', '1986-01-01'], // From +05:30 to +05:45.
  ['America/St_Johns', '2006-10-29'], // Back across midnight, at 00:01.
  ['America/Sao_Paulo', '2018-11-04'], // No midnight.
  ['America/Havana', '2023-11-05'], // Two midnights.
  ['Pacific/Apia', '2011-12-30'], // No such day.
  ['Pacific/Kwajalein', '1969-09-30'], // Back by 23 hours.
  ['America/Recife', '2000-10-15'], // Summer time for one week.
  ['Asia/Kolkata', '2024-03-31'], // No change, but the end of a long month after a short one.
  ['UTC', '1900-03-01'],
];

export const zoned = (moment, zone) => Temporal.Instant.fromEpochMilliseconds(moment).toZonedDateTimeISO(zone);
export const localOf = (moment, zone) => zoned(moment, zone).toPlainDateTime();
export const momentOf = (local, zone, disambiguation = 'compatible') =>
  Temporal.PlainDateTime.from(local).toZonedDateTime(zone, { disambiguation }).epochMilliseconds;

/** A duration in words as so many times itself, for Temporal. */
function times(words, factor) {
  const [, count = 1, unit] = /^(?:(\d+) )?(.+?)s?$/.exec(words);
  return unit === 'quarter' ? { months: 3 * count * factor } : { [`${unit}s`]: count * factor };
}

const isOfDays = (words) => /day|week|month|quarter|year/.test(words);

/** The moment at which the clock skipped a local time. The polyfill's own search overlooks a week of summer time. */
function skipOf(local, zone) {
  let [before, after] = ['earlier', 'later'].map((which) => momentOf(local, zone, which));
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (zoned(middle, zone).offset === zoned(before, zone).offset) before = middle;
    else after = middle;
  }
  return after;
}

const isShown = (local, zone) => localOf(momentOf(local, zone), zone).equals(local);

/** The edges from the last one before `from` to the first one after `to`, and some beyond. `origin` is a local time. */
export function edgesAround(from, to, every, origin, zone) {
  const start = Temporal.PlainDateTime.from(origin ?? (/week/.test(every) ? '1969-12-29' : '1970-01-01'));
  const localAt = (number) => start.add(times(every, number));
  const isBefore = (number, moment) => Temporal.PlainDateTime.compare(localAt(number), localOf(moment, zone)) < 0;
  const meanLength = start.until(localAt(48), { largestUnit: 'hours' }).total('milliseconds') / 48;
  let number = Math.floor((from - momentOf(start, 'UTC')) / meanLength);
  const margin = isOfDays(every) || meanLength > 2 * HOUR ? DAY : 2 * HOUR;
  while (!isBefore(number + 1, from - margin)) number -= 8;
  const edges = new Set();
  for (; isBefore(number - 2, to + margin); number++) {
    const local = localAt(number);
    if (!isShown(local, zone)) edges.add(skipOf(local, zone));
    else
      for (const which of isOfDays(every) ? ['earlier'] : ['earlier', 'later']) edges.add(momentOf(local, zone, which));
  }
  return [...edges].sort((a, b) => a - b);
}

/** Where the spans that end at these rising moments start. */
export function startsOf(ends, span, zone) {
  let latest = -Infinity;
  return ends.map((end) => {
    const local = localOf(end, zone).subtract(times(span, 1));
    const start = isOfDays(span) ? momentOf(local, zone) : zoned(end, zone).subtract(times(span, 1)).epochMilliseconds;
    return (latest = Math.max(latest, start < end ? start : skipOf(local, zone)));
  });
}
