// Times that are written out, or that a local clock showed, as moments.
import type { Grouping } from '../array/groups.js';
import { ISO_EXAMPLES, parseIso } from '../calendar/iso.js';
import { MOST_MILLISECONDS, type Zone } from '../calendar/zone.js';
import { wrongKind, wrongValue } from '../check/describe.js';
import { dateAsNumber } from '../check/values.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import type { View } from '../layout/view.js';
import { nearestTick, type Ambiguous, type Clock, type Time } from './clock.js';

/** int64 counts nanoseconds for this many milliseconds, which is to the year 2262. */
const RANGE_OF_NANOSECONDS = 9.2e12;

/** Turns the local time of a row into its moment. */
function localize(times: Float64Array, row: number, zone: Zone, ambiguous: Ambiguous[]): void {
  const local = times[row];
  const { at, before, after } = zone.changeAfterLocal(local);
  if (after < before && local >= at + after) ambiguous.push({ row, changeAt: at, setback: before - after });
  times[row] = local - before;
}

/** A new float64 list of local times, which this changes in place. */
export function localClock(times: View, zone: Zone): Clock {
  const list = times.base as Float64Array;
  const ambiguous: Ambiguous[] = [];
  for (let row = 0; row < list.length && !zone.isUtc; row++)
    if (Math.abs(list[row]) <= MOST_MILLISECONDS) localize(list, row, zone, ambiguous);
  return { times, ambiguous };
}

/** As float64, the last microsecond of a day could pass for midnight. So digits below milliseconds get int64 ticks. */
function inTicks(fn: string, name: string, milliseconds: Float64Array, nanoseconds: Int32Array): Clock {
  const ticks = milliseconds.some((time) => Math.abs(time) > RANGE_OF_NANOSECONDS) ? 1e3 : 1e6;
  const times = allocate(fn, 'int64', [milliseconds.length]);
  let nulls: Uint8Array | undefined;
  milliseconds.forEach((time, row) => {
    if (Number.isNaN(time)) return void ((nulls ??= new Uint8Array(milliseconds.length))[row] = 1);
    if (Math.abs(time) > MOST_MILLISECONDS) throw wrongValue(fn, `${name}[${row}]`, 'within the range of a Date', time);
    times.base[row] = (nearestTick(time, ticks) as bigint) + BigInt(Math.floor(nanoseconds[row] / (1e6 / ticks)));
  });
  return { times, ticks, nulls };
}

/** A list with ISO strings, among which there may be milliseconds, dates and gaps. */
export function writtenClock(fn: string, name: string, given: readonly unknown[], zone: Zone): Clock {
  const times = allocateUnset(fn, 'float64', [given.length]);
  const list = times.base as Float64Array;
  const ambiguous: Ambiguous[] = [];
  let nanoseconds: Int32Array | undefined;
  for (let row = 0; row < list.length; row++) {
    const item = given[row];
    if (typeof item !== 'string') {
      const time = dateAsNumber(item ?? NaN);
      if (typeof time !== 'number') throw wrongKind(fn, `${name}[${row}]`, 'a string, number or Date', item);
      list[row] = time;
      continue;
    }
    const written = parseIso(item);
    if (written === undefined) throw wrongValue(fn, `${name}[${row}]`, ISO_EXAMPLES, item);
    list[row] = written.milliseconds;
    if (written.isLocal) localize(list, row, zone, ambiguous);
    if (written.nanoseconds > 0) (nanoseconds ??= new Int32Array(list.length))[row] = written.nanoseconds;
  }
  return { ...(nanoseconds ? inTicks(fn, name, list, nanoseconds) : { times }), ambiguous, given };
}

/**
 * For rows that are in order of time within their groups, moves those of a repeated hour's second pass to their later
 * moments. That pass begins at the first row whose clock falls, or if none does at the first that repeats the one before.
 */
export function findSecondPasses({ times, ticks, ambiguous = [] }: Clock, { offsets, sorting }: Grouping): void {
  const list = times.base as unknown as Time[];
  const placeOf = ({ row }: Ambiguous): number => sorting?.places[row] ?? row;
  const rows = [...ambiguous].sort((a, b) => placeOf(a) - placeOf(b));
  for (let first = 0, stop = 0, group = 0; first < rows.length; first = stop) {
    const { changeAt, setback } = rows[first];
    while (offsets[group + 1] <= placeOf(rows[first])) group++;
    let fall: number | undefined;
    let repeat: number | undefined;
    while (rows[++stop]?.changeAt === changeAt && placeOf(rows[stop]) < offsets[group + 1]) {
      const [before, time] = [list[rows[stop - 1].row], list[rows[stop].row]];
      if (time < before) fall ??= stop;
      if (time === before) repeat ??= stop;
    }
    for (let i = fall ?? repeat ?? stop; i < stop; i++)
      (list[rows[i].row] as number) += nearestTick(setback, ticks) as number;
  }
}
