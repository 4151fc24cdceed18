// The rows that samples are drawn from, and splitting them.
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { isList, numberThat } from '../check/values.js';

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
