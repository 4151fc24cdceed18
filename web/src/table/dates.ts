// Luxon reads the dates. This file only tells it, from a cell's shape, which format to use.
import { DateTime, Info, Settings, type TokenParser } from 'luxon';

export const DAY_MS = 86_400_000;
export const MINUTE_MS = 60_000;
Settings.twoDigitCutoffYear = 68;

/** Luxon's formats for a day, with a space for any separator, and what the page calls them. `yy` takes 2024 too. */
export const DAY_FORMATS: Record<string, string> = {
  'd M yy': 'Day, month, year',
  'M d yy': 'Month, day, year',
  'yy M d': 'Year, month, day',
  'yyyy M': 'Year, month',
  'M yyyy': 'Month, year',
  'd MMM yy': '31 Jan 2024',
  'MMM d yy': 'Jan 31, 2024',
  'yyyy MMM d': '2024 Jan 31',
  'MMM yy': 'Jan 2024',
  'yyyy MMM': '2024 Jan',
  yyyyMMdd: '20240131',
};

/** Dates that count from a moment: the milliseconds in a step, the count at 1970, and the counts that are likely. */
export const COUNTS: Record<string, { ms: number; at1970?: number; from: number; to: number }> = {
  'Spreadsheet days': { ms: DAY_MS, at1970: 25_569, from: 2e4, to: 8e4 },
  'Unix seconds': { ms: 1000, from: 3e8, to: 5e9 },
  'Unix milliseconds': { ms: 1, from: 3e11, to: 5e12 },
  'Unix microseconds': { ms: 1e-3, from: 3e14, to: 5e15 },
  'Unix nanoseconds': { ms: 1e-6, from: 3e17, to: 5e18 },
};

/** Hours ahead of UTC. Names that several zones share, such as CST and IST, are left for the user to settle. */
const ZONES: Record<string, number> = {
  ...{ Z: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, CEST: 2, MEZ: 1, MESZ: 2, EET: 2, EEST: 3, JST: 9 },
  ...{ EST: -5, EDT: -4, MST: -7, MDT: -6, PST: -8, PDT: -7 },
};
const CLOCK =
  /(?:^|T|,? +)(\d\d?:\d\d)(:\d\d)?(?:(?<=:\d\d:\d\d)[.,](\d+))?\s*(?:([ap])\.?m\.?)?\s*([a-z]{1,5})?([-+]\d\d(?::?\d\d)?)?$/i;
const DECORATION = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th)\b|[年月日]/gi;
const MONTHS = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv'].flatMap((locale) => Info.months('long', { locale }));

/** The English for a month's name or first letters. Excel's German writes March as Mrz. */
function inEnglish(word: string): string {
  const start = word.toLowerCase().replace('mrz', 'mär');
  const found = new Set(MONTHS.flatMap((name, i) => (name.toLowerCase().startsWith(start) ? [i % 12] : [])));
  return start.length >= 3 && found.size === 1 ? MONTHS[[...found][0]].slice(0, 3) : '?';
}

const parsers: Record<string, TokenParser> = {};

/** The zone that a cell names: in Luxon's words, or `'unknown'`, or undefined if it names none. */
export function zoneOf(cell: string, [, , , , , name, offset]: string[] = CLOCK.exec(cell) ?? []): string | undefined {
  if (offset) return `UTC${offset.slice(0, 3)}:${offset.slice(3).replace(':', '') || '00'}`;
  const hours = ZONES[name?.toUpperCase()];
  return name && (hours === undefined ? 'unknown' : `UTC${hours < 0 ? '' : '+'}${hours}`);
}

/** Milliseconds since 1970, or NaN, and the minutes that the clock is ahead of UTC. `zone` is for cells without one. */
export function readDate(cell: string, dayFormat: string, zone = 'UTC'): [time: number, offset: number] {
  const clock = CLOCK.exec(cell);
  const [, minutes, seconds = ':00', fraction = '0', half] = clock ?? ['', '0:00'];
  const parts = cell
    .slice(0, clock?.index)
    .replace(DECORATION, ' ')
    .replace(/\p{L}+/gu, (word) => ` ${inEnglish(word)} `);
  // Numbers with only a space or a comma between them are a list, not a date.
  const day = /^\d+ \d+( \d+)?$|^[-\d/.]+,\d/.test(cell) ? '' : parts.replace(/[-/., ]+/g, ' ').trim();
  const format = `${dayFormat} ${half ? 'h:mm:ss a' : 'H:mm:ss'}`;
  const named = zoneOf(cell, clock ?? []);
  const date = DateTime.fromFormatParser(
    `${day} ${minutes}${seconds}${half ? ` ${half}m` : ''}`,
    (parsers[format] ??= DateTime.buildFormatParser(format, { locale: 'en-US' })),
    { locale: 'en-US', zone: named && named !== 'unknown' ? named : zone },
  );
  // Luxon takes years of three digits, which are version numbers and the like, and drops microseconds.
  const isSound = date.year >= 1000 && !(half && parseInt(minutes) > 12);
  return [isSound ? date.toMillis() + Number(`${fraction}e${3 - fraction.length}`) : NaN, date.offset];
}

export const hasClock = (cell: string): boolean => CLOCK.test(cell);

/** Milliseconds since midnight for a time of day without a date, or NaN. */
export const readClock = (cell: string): number =>
  CLOCK.exec(cell)?.index === 0 ? readDate(`19700101 ${cell}`, 'yyyyMMdd')[0] : NaN;

export const fits = (cell: string, format: string): boolean => !Number.isNaN(readDate(cell, format)[0]);
