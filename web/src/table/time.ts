// The time column: which format it is in, and its rows' times.
import { DateTime } from 'luxon';
import type { Progress } from '../work/progress.js';
import { cellAt, type TextColumn } from './cells.js';
import { COUNTS, DAY_FORMATS, DAY_MS, fits, readDate, zoneOf } from './dates.js';
import { MARKS, readNumber } from './numbers.js';
import { question, type Reading, type TimeColumn } from './table.js';

export const TIME_NAME = /(^|[^a-z])(date|datum|fecha|datetime|timestamp|time|zeit|ts|epoch)([^a-z]|$)/i;
const DATE_NAME = /(^|[^a-z])(date|datum|fecha|datetime|timestamp|month|monat|mois|mes|period)([^a-z]|$)/i;
const YEAR_LAST = ['d M yy', 'M d yy'];
const PROGRESS_ROWS = 20_000;

/** The format of dates that look like numbers. Only the column's name, or the zero of 01.2024, tells them apart. */
export function numericFormat({ name, sample }: TextColumn): string | undefined {
  const all = (test: (cell: string) => boolean): boolean => sample.length > 0 && sample.every(test);
  if (DATE_NAME.test(name) || sample.some((cell) => /^0\d\./.test(cell))) {
    const shapes = {
      'M yyyy': /^\d\d?\.(19|20)\d\d$/,
      'yyyy M': /^(19|20)\d\d\.\d\d$/,
      yyyyMMdd: /^(18|19|2[01])\d{6}$/,
    };
    const found = Object.entries(shapes).find(([format, shape]) =>
      all((cell) => shape.test(cell) && fits(cell, format)),
    );
    if (found) return found[0];
  }
  return Object.entries(COUNTS).find(
    ([, { ms, from, to }]) =>
      (ms === DAY_MS ? DATE_NAME : TIME_NAME).test(name) &&
      all((cell) => MARKS.some((mark) => readNumber(cell, mark) >= from && readNumber(cell, mark) < to)),
  )?.[0];
}

const skipsYears = (times: number[]): boolean => times.some((time, i) => Math.abs(time - times[i - 1]) >= 365 * DAY_MS);

/** The formats that read the most of the sample, less those that its cells speak against. */
function likelyFormats({ sample }: TextColumn): string[] {
  const tried = Object.keys(DAY_FORMATS).map((format) => ({
    format,
    times: sample.map((cell) => readDate(cell, format)[0]).filter(Number.isFinite),
  }));
  const most = Math.max(...tried.map(({ times }) => times.length));
  const best = tried.filter(({ times }) => times.length === most);
  const spanOf = (times: number[]): number => Math.max(...times) - Math.min(...times);
  const isDotted = /^\d+\./.test(sample[0]);
  // Dates with points have no month first. 13/01/24 has its year last, unless that spreads the rows further apart.
  const isUnusual = ({ format, times }: (typeof best)[number]): boolean =>
    format === 'yy M d'
      ? spanOf(times) >= spanOf(best[0].times) || (isDotted && !skipsYears(best[0].times))
      : format === 'M d yy' && isDotted;
  return best.filter((each, i) => i === 0 || !isUnusual(each)).map(({ format }) => format);
}

/** The one format that the cells allow. Throws where that would be a guess. */
export function findFormat(column: TextColumn): string {
  let formats = likelyFormats(column);
  if (
    formats[0] === 'MMM yy' &&
    !/\d{4}/.test(column.sample[0]) &&
    skipsYears(column.sample.map((cell) => readDate(cell, 'MMM yy')[0]))
  )
    throw question('format', `Does ${cellAt(column, 0)} end in a year? If it is a day, choose no time column.`);
  let doubt = -1;
  for (let i = 0; i < column.cells.length && formats.length > 1; i++) {
    const times = formats.map((format) => readDate(column.cells[i], format)[0]);
    if (doubt < 0 && new Set(times).size > 1) doubt = i;
    if (times.some(Number.isFinite)) formats = formats.filter((_, at) => Number.isFinite(times[at]));
  }
  if (formats.length === 1 || doubt < 0) return formats[0];
  const cell = column.cells[doubt];
  const inWords = (format: string): string =>
    DateTime.fromMillis(readDate(cell, format)[0], {
      zone: zoneOf(cell)?.replace('unknown', 'UTC') ?? 'UTC',
      locale: 'en',
    }).toFormat('d MMMM y');
  throw question('format', `Is ${cellAt(column, doubt)} ${[...new Set(formats.map(inWords))].join(' or ')}?`);
}

export function readTimes(column: TextColumn, format: string, reading: Reading, progress: Progress): TimeColumn {
  const { name, cells } = column;
  const [values, offsets] = [new Float64Array(cells.length), new Float64Array(cells.length)];
  let isZoned = reading.zone !== undefined;
  for (const [i, cell] of cells.entries()) {
    if (i % PROGRESS_ROWS === 0) progress('Reading times', i / cells.length);
    [values[i], offsets[i]] = readDate(cell, format, reading.zone);
    if (Number.isNaN(values[i]) && cell !== '') {
      // A stray cell in another format counts if it has just one reading, and does not swap the day and the month.
      const others = Object.keys(DAY_FORMATS).filter((other) => fits(cell, other));
      const swaps = YEAR_LAST.includes(format) && others.some((other) => YEAR_LAST.includes(other));
      if (swaps && !reading.format)
        throw question('format', `${cellAt(column, i)} is not written like the other dates. Which format is meant?`);
      if (!swaps && others.length === 1 && /\d{4}|\p{L}{3}/u.test(cell))
        [values[i], offsets[i]] = readDate(cell, others[0], reading.zone);
    }
    const zone = Number.isNaN(values[i]) ? undefined : zoneOf(cell);
    if (zone === 'unknown' && !reading.zone) throw question('zone', `Which zone is ${cellAt(column, i)} in?`);
    isZoned ||= zone !== undefined;
  }
  return { name, values, isDate: true, offsets: isZoned ? offsets : undefined };
}

/** Dates that are one of `COUNTS`. A spreadsheet counts by the clock, to the second, and Unix counts in UTC. */
export function countedTimes(name: string, counts: Float64Array, format: string, zone?: string): TimeColumn {
  const { ms, at1970 = 0 } = COUNTS[format];
  const values = counts.map((count) => (at1970 ? Math.round(((count - at1970) * ms) / 1000) * 1000 : count * ms));
  const offsets = zone === undefined ? undefined : new Float64Array(values.length);
  values.forEach((time, i) => {
    const date = DateTime.fromMillis(time, { zone: 'UTC' }).setZone(zone ?? 'UTC', { keepLocalTime: at1970 > 0 });
    values[i] = at1970 || !date.isValid ? date.toMillis() : time;
    if (offsets) offsets[i] = date.offset;
  });
  return { name, values, isDate: true, offsets };
}
