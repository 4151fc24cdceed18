// Dates as people write them. Date.parse will not do: it guesses, and it depends on the browser and its time zone.
export type DateOrder = 'day' | 'month';

export const DAY_MS = 86_400_000;
/** Two-digit years from this one on are in the 1900s, as POSIX has it. */
const PIVOT_YEAR = 69;
const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];

const CLOCK =
  /(?:^|T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/;
const YEAR_AND_MONTH = /^(\d{4})[-/](\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?(\p{L}+)\.?,?[- /]?(\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(\p{L}+)\.?[- ](?:(\d\d?)(?:st|nd|rd|th)?,?[- ])?(\d{4})$/u;

let monthNames: [name: string, month: number][] | undefined;

/** From 1 to 12 for a month's name or its first letters, or NaN. */
function monthOf(word: string): number {
  monthNames ??= MONTH_LANGUAGES.flatMap((language) => {
    const names = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, i): [string, number] => [
      names.format(Date.UTC(2000, i)).toLowerCase(),
      i + 1,
    ]);
  });
  const start = word.toLowerCase();
  return start.length < 3 ? NaN : (monthNames.find(([name]) => name.startsWith(start))?.[1] ?? NaN);
}

function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length === 4 ? year : year + (year < PIVOT_YEAR ? 2000 : 1900);
}

/** NaN for a day that the calendar does not have. */
export function midnight(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  return year >= 100 && month >= 1 && month <= 12 && day >= 1 && time < Date.UTC(year, month) ? time : NaN;
}

function readDay(text: string, order: DateOrder): number {
  let match = YEAR_FIRST.exec(text) ?? YEAR_AND_MONTH.exec(text);
  if (match) return midnight(+match[1], +match[2], +(match[3] ?? 1));
  if ((match = YEAR_LAST.exec(text))) {
    // Nobody who writes dates with points puts the month first.
    const [day, month] = order === 'day' || match[2] === '.' ? [match[1], match[3]] : [match[3], match[1]];
    return midnight(fullYear(match[4]), +month, +day);
  }
  const named = text.replace(WEEKDAY, '');
  if ((match = DAY_THEN_NAME.exec(named))) return midnight(fullYear(match[3]), monthOf(match[2]), +match[1]);
  if ((match = NAME_THEN_DAY.exec(named))) return midnight(+match[3], monthOf(match[1]), +(match[2] ?? 1));
  return NaN;
}

function sinceMidnight([
  ,
  hours,
  minutes,
  seconds = '0',
  half,
  ,
  sign,
  zoneHours = '0',
  zoneMinutes = '0',
]: string[]): number {
  const second = Number(seconds.replace(',', '.'));
  if (+hours > (half ? 12 : 24) || +minutes > 59 || second >= 61) return NaN;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours;
  const zone = (sign === '-' ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes);
  return (hour * 60 + +minutes - zone) * 60_000 + Math.round(second * 1e6) / 1000;
}

/** Milliseconds since 1970, or NaN. A date that names no time zone is taken as UTC, so its clock time is kept. */
export function readDate(cell: string, order: DateOrder): number {
  const clock = CLOCK.exec(cell);
  return clock ? readDay(cell.slice(0, clock.index), order) + sinceMidnight(clock) : readDay(cell, order);
}

/** Milliseconds since midnight for a time of day without a date, or NaN. */
export function readClock(cell: string): number {
  const clock = CLOCK.exec(cell);
  return clock?.index === 0 ? sinceMidnight(clock) : NaN;
}

export function namesZone(cell: string): boolean {
  const clock = CLOCK.exec(cell);
  return (clock?.[5] ?? clock?.[6]) !== undefined;
}
