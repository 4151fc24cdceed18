// From what the clocks showed to moments.
import { DateTime } from 'luxon';
import { DAY_MS, MINUTE_MS } from '../table/dates.js';
import type { Stamps } from '../table/stamps.js';
import type { TimeColumn } from '../table/table.js';

/** Clocks change on a quarter of an hour, so one look at a zone serves all the rows in a quarter. */
const QUARTER_MS = 15 * MINUTE_MS;

/** What to add to a clock's time to get the moment: one number, or two where the clock shows that time twice. */
function shiftsOf(clock: number, zone: string): number[] {
  const date = DateTime.fromMillis(clock, { zone: 'UTC' }).setZone(zone, { keepLocalTime: true });
  return date
    .getPossibleOffsets()
    .map((each) => each.toMillis() - clock)
    .sort((a, b) => a - b);
}

/**
 * `zone` is for the rows with no offset. In an hour that comes twice, a group's second round begins as in the library:
 * where its clock falls, or else where it repeats.
 */
export function momentsOf(
  { clocks, offsets }: Stamps,
  zone?: string,
  labels?: string[],
): Pick<TimeColumn, 'values' | 'zone' | 'offsets'> {
  const values = clocks.map((clock, row) => clock - (offsets[row] || 0) * MINUTE_MS);
  if (!zone) return { values, offsets: offsets.every(Number.isNaN) ? undefined : offsets.map((offset) => offset || 0) };
  const shifts = new Map<number, number[]>();
  const doubled: Record<string, { row: number; clock: number; later: number }[]> = {};
  clocks.forEach((clock, row) => {
    if (!Number.isNaN(offsets[row]) || !Number.isFinite(clock)) return;
    const quarter = Math.floor(clock / QUARTER_MS) * QUARTER_MS;
    if (!shifts.has(quarter)) shifts.set(quarter, shiftsOf(quarter, zone));
    const [earlier, later] = shifts.get(quarter)!.map((shift) => clock + shift);
    values[row] = earlier;
    if (later !== undefined)
      (doubled[`${Math.floor(clock / DAY_MS)} ${labels?.[row]}`] ??= []).push({ row, clock, later });
  });
  const isNewestFirst = clocks.reduce((rises, clock, row) => rises + (Math.sign(clock - clocks[row - 1]) || 0), 0) < 0;
  for (const rows of Object.values(doubled)) {
    if (isNewestFirst) rows.reverse();
    const steps = rows.map(({ clock }, i) => Math.sign(clock - rows[i - 1]?.clock));
    const second = steps.indexOf(steps.includes(-1) ? -1 : 0);
    for (const { row, later } of second < 0 ? [] : rows.slice(second)) values[row] = later;
  }
  return { values, zone };
}
