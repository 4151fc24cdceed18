// The rows that samples are drawn from, and splitting them.
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { integer, isList, numberThat } from '../check/values.js';

/** One part of a split, as fractions of each group's rows. */
export interface Cut {
  readonly from: number;
  readonly to: number;
  /** Whether inputs may reach back before the part. */
  readonly context: boolean;
}

/** One group's rows in a part. */
export interface PartRows {
  /** The first row that an input may hold. */
  readonly floor: number;
  readonly start: number;
  readonly stop: number;
}

/** Stretches of rows, as the start and stop of one after another. */
export type RowRanges = readonly number[];

const TOLERANCE = 1e-9;

export function readCuts(fn: string, fractions: unknown, context: boolean): Cut[] {
  if (!isList(fractions)) throw wrongKind(fn, 'fractions', 'a list of numbers', fractions);
  const cuts: Cut[] = [];
  let from = 0;
  for (let i = 0; i < fractions.length; i++) {
    const to =
      from + numberThat(fn, `fractions[${i}]`, fractions[i], 'a number above 0 and at most 1', (f) => f > 0 && f <= 1);
    cuts.push({ from, to: i === fractions.length - 1 ? 1 : to, context });
    from = to;
  }
  if (Math.abs(from - 1) > TOLERANCE)
    throw wrongValue(fn, 'fractions', `a list whose sum is 1, not ${describe(from)}`, fractions);
  return cuts;
}

/** What is left of the rows from `start` to `stop` after each cut in turn. */
export function rowsAfter(cuts: readonly Cut[], start: number, stop: number): PartRows {
  let floor = start;
  for (const { from, to, context } of cuts) {
    const length = stop - start;
    stop = start + Math.min(Math.round(to * length), length);
    start = Math.min(start + Math.round(from * length), stop);
    if (!context) floor = start;
  }
  return { floor, start, stop };
}

/** The `ranges` option, for an input of this many rows. */
export function readRanges(fn: string, value: unknown, rows: number): RowRanges {
  if (!Array.isArray(value)) throw wrongKind(fn, 'ranges', 'a list of [start, stop] pairs', value);
  const ranges: number[] = [];
  for (let i = 0; i < value.length; i++) {
    const pair: unknown = value[i];
    const name = `ranges[${i}]`;
    if (!isList(pair) || pair.length !== 2) throw wrongKind(fn, name, 'a [start, stop] pair', pair);
    const start = integer(fn, `${name}[0]`, pair[0], 0, rows);
    const reached = ranges.at(-1) ?? 0;
    if (start < reached) {
      throw new RangeError(
        `${fn}: ranges must ascend and not overlap, but ${name} starts at ${start}, and the one before stops at ${reached}`,
      );
    }
    ranges.push(start, integer(fn, `${name}[1]`, pair[1], start, rows));
  }
  return ranges;
}

/** The pieces into which groups cut the ranges. `offsets` has each group's first row, and then the end of the last. */
export function cutAtGroups(ranges: RowRanges, offsets: ArrayLike<number>): RowRanges {
  const pieces: number[] = [];
  for (let i = 0, group = 0; i < ranges.length; i += 2) {
    const [start, stop] = [ranges[i], ranges[i + 1]];
    if (start === stop) pieces.push(start, stop);
    for (; group + 1 < offsets.length; group++) {
      const [from, to] = [Math.max(start, offsets[group]), Math.min(stop, offsets[group + 1])];
      if (from < to) pieces.push(from, to);
      // The rest of this group may hold the next range.
      if (offsets[group + 1] >= stop) break;
    }
  }
  return pieces;
}
