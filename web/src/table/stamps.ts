// Reads a column of dates whole, or asks.
import { quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { cellAt, TOTAL, type TextColumn } from './cells.js';
import { COUNTS, DAY_SHAPES, fits, readByPattern, readDate, tokensOf, type Stamp } from './dates.js';
import { question, type Reading } from './table.js';

const YEAR_LAST = ['d M yy', 'M d yy'];
const PROGRESS_ROWS = 20_000;
/** The moments that a Date can hold lie within so many milliseconds of 1970. */
const FARTHEST_MS = 8.6e15;

/** What each row's clock showed, and how many minutes ahead of UTC it was: NaN where the cell does not say. */
export interface Stamps {
  clocks: Float64Array;
  offsets: Float64Array;
}

function readCell(column: TextColumn, i: number, format: string | undefined, given: Reading): Stamp {
  const [cell, { pattern, language }] = [column.cells[i], given];
  if (pattern) return readByPattern(cell, pattern, language);
  const stamp: Stamp = format ? readDate(cell, format, language) : [NaN];
  if (!Number.isNaN(stamp[0]) || cell === '') return stamp;
  // A stray cell in another format counts if it has just one reading, and does not swap the day and the month.
  const others = DAY_SHAPES.filter((other) => fits(cell, other, language));
  const swaps = YEAR_LAST.includes(format!) && others.some((other) => YEAR_LAST.includes(other));
  if (swaps && !given.format)
    throw question('format', `${cellAt(column, i)} is not written like the other dates. Which format is meant?`);
  return !swaps && others.length === 1 && /\d{4}|\p{L}{3}/u.test(cell) ? readDate(cell, others[0], language) : stamp;
}

export function readStamps(column: TextColumn, format: string | undefined, given: Reading, progress: Progress): Stamps {
  const { cells } = column;
  const { pattern, language } = given;
  // Luxon would take the present year.
  if (pattern && !/[ykDfF]/.test(tokensOf(pattern)))
    throw question('pattern', 'The pattern needs a year, such as yyyy.');
  const [clocks, offsets] = [new Float64Array(cells.length), new Float64Array(cells.length)];
  for (const [i, cell] of cells.entries()) {
    if (i % PROGRESS_ROWS === 0) progress('Reading times', i / cells.length);
    const [clock, offset] = readCell(column, i, format, given);
    [clocks[i], offsets[i]] = [clock, offset ?? NaN];
    if (!Number.isNaN(clock)) {
      if (Number.isNaN(offset) && !given.zone) throw question('zone', `Which zone is ${cellAt(column, i)} in?`);
    } else if (/\p{Nd}/u.test(cell) && !TOTAL.test(cell) && !given.unreadDates) {
      const trouble = pattern ? `does not fit ${quoted(pattern)}` : 'is not understood as a date';
      const ways =
        'Choose its “Language”, type a “Date pattern”, or leave “Unread dates” out. If these are no dates, choose no “Time column”.';
      throw question(language || pattern ? 'pattern' : 'language', `${cellAt(column, i)} ${trouble}. ${ways}`);
    }
  }
  return { clocks, offsets };
}

/** A spreadsheet counts by the clock, to the second, and Unix counts in UTC. Other counts stay as they are. */
export function countedStamps(counts: Float64Array, format: string, zone?: string): Stamps {
  const offsets = new Float64Array(counts.length).fill(NaN);
  if (!(format in COUNTS)) return { clocks: counts, offsets };
  const { ms, at1970 } = COUNTS[format];
  const clocks = counts
    .map((count) => (at1970 ? Math.round(((count - at1970) * ms) / 1000) * 1000 : count * ms))
    .map((clock) => (Math.abs(clock) < FARTHEST_MS ? clock : NaN));
  return { clocks, offsets: zone && !at1970 ? offsets.fill(0) : offsets };
}
