// Luxon reads the dates: by the user's pattern, or by a format that goes with a cell's shape.
import { DateTime, Info, Settings, type TokenParser } from 'luxon';
import { inEnglish, monthOf, WORD } from './words.js';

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
  yyyy: '2024',
};

/** The formats that a cell can show by itself. A year alone is as well a number. */
export const DAY_SHAPES = Object.keys(DAY_FORMATS).filter((format) => format !== 'yyyy');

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
  /(?:^|T|,? +)(\d\d?:\d\d)(:\d\d)?(?:(?<=:\d\d:\d\d)[.,](\d+))?\s*(?:([ap])\.?m\.?)?\s*([a-z]{1,5})? ?(?:([-+])(\d\d?):?(\d\d)?(?: \(.*\))?)?$/i;

/**
 * What a clock showed, as milliseconds since 1970 or NaN, and the minutes that it was ahead of UTC. Those are absent if
 * the cell names no zone, and NaN if it names an unknown one.
 */
export type Stamp = [clock: number, offset?: number];

const parsers: Record<string, TokenParser> = {};

function parse(text: string, format: string, locale = 'en-US'): DateTime {
  const parser = (parsers[`${locale} ${format}`] ??= DateTime.buildFormatParser(format, { locale }));
  return DateTime.fromFormatParser(text, parser, { locale, zone: 'UTC', setZone: true });
}

export function readDate(cell: string, dayFormat: string, language?: string): Stamp {
  const clock = CLOCK.exec(cell);
  const [, hours, seconds = ':00', fraction = '0', half, zone, sign, ahead, minutes = 0] = clock ?? ['', '0:00'];
  // Numbers with only a space or a comma between them are a list, not a date.
  const day = /^\d+ \d+( \d+)?$|^[-\d/.]+,\d/.test(cell) ? '' : inEnglish(cell.slice(0, clock?.index), language);
  const date = parse(
    `${day} ${hours}${seconds}${half ? ` ${half}m` : ''}`,
    `${dayFormat} ${half ? 'h:mm:ss a' : 'H:mm:ss'}`,
  );
  // Luxon takes years of three digits, which are version numbers and the like, and drops microseconds.
  const isSound = date.year >= 1000 && !(half && parseInt(hours) > 12);
  return [
    isSound ? date.toMillis() + Number(`${fraction}e${3 - fraction.length}`) : NaN,
    sign ? Number(`${sign}${Number(ahead) * 60 + Number(minutes)}`) : zone ? ZONES[zone.toUpperCase()] * 60 : undefined,
  ];
}

/** A pattern's letters, less those that it quotes. */
export const tokensOf = (pattern: string): string => pattern.replace(/'[^']*'/g, '');

export function readByPattern(cell: string, pattern: string, locale = 'en-US'): Stamp {
  // Luxon knows one way to shorten each month, and spreadsheets have others.
  const respelt = (word: string): string =>
    Info.monthsFormat(pattern.includes('MMMM') ? 'long' : 'short', { locale })[monthOf(word, locale)]?.replace(
      '.',
      '',
    ) ?? word;
  const first = parse(cell, pattern, locale);
  const date = first.isValid ? first : parse(cell.replace(WORD, respelt), pattern, locale);
  return [date.toMillis() + date.offset * MINUTE_MS, /z/i.test(tokensOf(pattern)) ? date.offset : undefined];
}

export const hasClock = (cell: string): boolean => CLOCK.test(cell);

/** Milliseconds since midnight for a time of day without a date, or NaN. */
export const readClock = (cell: string): number =>
  CLOCK.exec(cell)?.index === 0 ? readDate(`19700101 ${cell}`, 'yyyyMMdd')[0] : NaN;

export const fits = (cell: string, format: string, language?: string): boolean =>
  !Number.isNaN(readDate(cell, format, language)[0]);
