// The rows that samples are drawn from, and splitting them.
import { checkPlainSize } from '../array/nested.js';
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { integer, isList, numberThat } from '../check/values.js';
import { allocate } from '../layout/allocate.js';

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
  readonly firstInput: number;
  readonly start: number;
  readonly stop: number;
}

/** Stretches of rows in ascending order. There may be one for each of millions of groups, so they lie in a typed array. */
export class PartList {
  length = 0;
  readonly #numbers: Float64Array;

  constructor(fn: string, capacity: number) {
    this.#numbers = allocate(fn, 'float64', [capacity, 3]).base as Float64Array;
  }

  push({ firstInput, start, stop }: PartRows): void {
    const at = 3 * this.length++;
    this.#numbers[at] = firstInput;
    this.#numbers[at + 1] = start;
    this.#numbers[at + 2] = stop;
  }

  at(index: number): PartRows {
    const at = 3 * index;
    return { firstInput: this.#numbers[at], start: this.#numbers[at + 1], stop: this.#numbers[at + 2] };
  }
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

/** What is left of some rows after each cut in turn. */
export function rowsAfter(cuts: readonly Cut[], { firstInput, start, stop }: PartRows): PartRows {
  for (const { from, to, context } of cuts) {
    const length = stop - start;
    stop = start + Math.min(Math.round(to * length), length);
    start = Math.min(start + Math.round(from * length), stop);
    if (!context) firstInput = start;
  }
  return { firstInput, start, stop };
}

/** The `ranges` option, for an input of this many rows. */
export function readRanges(fn: string, value: unknown, rows: number): PartList {
  if (!Array.isArray(value)) throw wrongKind(fn, 'ranges', 'a list of [start, stop] pairs', value);
  checkPlainSize(fn, [value.length, 2]);
  const ranges = new PartList(fn, value.length);
  for (let i = 0, reached = 0; i < value.length; i++) {
    const pair: unknown = value[i];
    const name = `ranges[${i}]`;
    if (!isList(pair) || pair.length !== 2) throw wrongKind(fn, name, 'a [start, stop] pair', pair);
    const start = integer(fn, `${name}[0]`, pair[0], 0, rows);
    if (start < reached) {
      throw new RangeError(
        `${fn}: ranges must ascend and not overlap, but ${name} starts at ${start}, and the one before stops at ${reached}`,
      );
    }
    reached = integer(fn, `${name}[1]`, pair[1], start, rows);
    ranges.push({ firstInput: start, start, stop: reached });
  }
  return ranges;
}

/** The pieces into which groups cut the ranges. `offsets` has each group's first row, and then the end of the last. */
export function cutAtGroups(fn: string, ranges: PartList, offsets: ArrayLike<number>): PartList {
  const pieces = new PartList(fn, ranges.length + offsets.length);
  for (let i = 0, group = 0; i < ranges.length; i++) {
    const { firstInput, start, stop } = ranges.at(i);
    if (start === stop) pieces.push({ firstInput: start, start, stop });
    for (; group + 1 < offsets.length; group++) {
      const [from, to] = [Math.max(start, offsets[group]), Math.min(stop, offsets[group + 1])];
      if (from < to) pieces.push({ firstInput: Math.max(firstInput, offsets[group]), start: from, stop: to });
      // The rest of this group may hold the next range.
      if (offsets[group + 1] >= stop) break;
    }
  }
  return pieces;
}
