// The time column: which it is, and which format it is in.
import { DateTime } from 'luxon';
import { cellAt, type TextColumn } from './cells.js';
import { COUNTS, DAY_MS, DAY_SHAPES, fits, readDate } from './dates.js';
import { MARKS, readNumber } from './numbers.js';
import { question } from './table.js';
import { inEnglish } from './words.js';

const nameWith = (words: string): RegExp =>
  new RegExp(`(^|[^a-z])(date|datum|fecha|datetime|timestamp|дата|日付|日期|날짜|${words})([^a-z]|$)`, 'i');
export const TIME_NAME = nameWith('time|zeit|ts|epoch');
const DATE_NAME = nameWith('month|monat|mois|mes|period');
const YEAR_NAME = /^(year|jahr|année|año|anno|ano|jaar|år|год|年)$/i;
/** In the words of `inEnglish`: a year, a word or a number between two short numbers, a month. */
const DATE_LIKE = /(^| )(19|20)\d\d([01]\d[0-3]\d)?( |$)|(^| )1?\d\d? (\?|\d\d?) \d\d( |$)|\d [A-Z]|[a-z] \d/;
/** As written: a day with no year, one counted in 月 or 年, a year in other digits than these. */
const DAY_LIKE = /^\d\d[./]\d\d\.?$|\d[年月]|[^\P{Nd}\d]{4}/u;
/** Such as INV-2024-001. */
const CODE = /^[A-Z]{2,}-\d+-\d+$/;
const LONGEST_DATE = 50;

/** The format of dates that look like numbers. Only the column's name, or the zero of 01.2024, tells them apart. */
export function numericFormat({ name, sample }: TextColumn): string | undefined {
  const all = (test: (cell: string) => boolean): boolean => sample.length > 0 && sample.every(test);
  const isNamed = DATE_NAME.test(name) || sample.some((cell) => /^0\d\./.test(cell));
  const steps = new Set(sample.slice(1).map((cell, i) => Math.sign(Number(cell) - Number(sample[i]))));
  // A table with its newest rows first needs a time column, even one of plain numbers.
  const falls = steps.has(-1) && !steps.has(1);
  const shapes = {
    'M yyyy': isNamed && /^\d\d?\.(19|20)\d\d$/,
    'yyyy M': isNamed && /^(19|20)\d\d\.\d\d$/,
    yyyyMMdd: (isNamed || falls) && /^(18|19|2[01])\d{6}$/,
    yyyy: YEAR_NAME.test(name) && (falls || (steps.has(1) && steps.size === 1)) && /^[12]\d{3}$/,
  };
  const shaped = Object.entries(shapes).find(
    ([format, shape]) => shape && all((cell) => shape.test(cell) && fits(cell, format)),
  );
  const counted = Object.entries(COUNTS).find(
    ([, { ms, from, to }]) =>
      (ms === DAY_MS ? DATE_NAME : TIME_NAME).test(name) &&
      all((cell) => MARKS.some((mark) => readNumber(cell, mark) >= from && readNumber(cell, mark) < to)),
  );
  return (shaped ?? counted)?.[0] ?? (falls && DATE_NAME.test(name) ? 'Numbers' : undefined);
}

/** Whether a column that no format reads may well hold dates, so that its rows cannot be taken as they stand. */
export function seemsDated({ name, sample, kind, units }: TextColumn): boolean {
  const isDateLike = (cell: string): boolean => {
    if (!/\p{Nd}/u.test(cell) || cell.length > LONGEST_DATE) return false;
    // 5 Jan has been taken for a number with a unit.
    if (kind) return !units.has('') && /[a-z]/.test(inEnglish(cell));
    return DATE_NAME.test(name) || DAY_LIKE.test(cell) || (!CODE.test(cell) && DATE_LIKE.test(inEnglish(cell)));
  };
  return sample.filter(isDateLike).length > sample.length / 2;
}

/** The position of the time column, or -1. */
export function findTimeColumn(texts: TextColumn[]): number {
  const tests = [({ kind }: TextColumn) => kind === 'date', numericFormat, seemsDated];
  return tests.map((test) => texts.findIndex(test)).find((at) => at >= 0) ?? -1;
}

const skipsYears = (times: number[]): boolean => times.some((time, i) => Math.abs(time - times[i - 1]) >= 365 * DAY_MS);

/** The one format that the cells allow. Throws where that would be a guess. */
export function findFormat(column: TextColumn, language?: string): string | undefined {
  const { cells, sample } = column;
  const read = (cell: string, format: string): number => readDate(cell, format, language)[0];
  const tried = DAY_SHAPES.map((format) => ({
    format,
    times: sample.map((cell) => read(cell, format)).filter(Number.isFinite),
  }));
  const most = Math.max(1, ...tried.map(({ times }) => times.length));
  const best = tried.filter(({ times }) => times.length === most);
  if (best[0]?.format === 'MMM yy' && !/\d{4}/.test(sample[0]) && skipsYears(best[0].times))
    throw question('format', `Does ${cellAt(column, 0)} end in a year? If it is a day, choose no time column.`);

  const spanOf = (times: number[]): number => Math.max(...times) - Math.min(...times);
  const isDotted = /^\D*\d+\./.test(sample[0]);
  // Dates with points have no month first. 13/01/24 has its year last, unless that spreads the rows further apart.
  const isUnusual = ({ format, times }: (typeof best)[number]): boolean =>
    format === 'yy M d'
      ? spanOf(times) >= spanOf(best[0].times) || (isDotted && !skipsYears(best[0].times))
      : format === 'M d yy' && isDotted;
  let formats = best.filter((each, i) => i === 0 || !isUnusual(each)).map(({ format }) => format);
  let doubt = -1;
  for (let i = 0; i < cells.length && formats.length > 1; i++) {
    const times = formats.map((format) => read(cells[i], format));
    if (doubt < 0 && new Set(times).size > 1) doubt = i;
    if (times.some(Number.isFinite)) formats = formats.filter((_, at) => Number.isFinite(times[at]));
  }
  if (formats.length === 1 || doubt < 0) return formats[0];
  const inWords = (format: string): string =>
    DateTime.fromMillis(read(cells[doubt], format), { zone: 'UTC', locale: 'en' }).toFormat('d MMMM y');
  throw question('format', `Is ${cellAt(column, doubt)} ${[...new Set(formats.map(inWords))].join(' or ')}?`);
}
