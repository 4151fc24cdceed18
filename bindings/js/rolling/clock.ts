// Times as they are compared, and lengths of time in their unit.
import { isArrow, storedColumn } from '../array/arrow-column.js';
import { holdsIntegers, inMilliseconds, numbersOf, ticksPerMillisecond } from '../array/arrow.js';
import { realView } from '../array/input.js';
import { copyOf } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import { checkPlainSize } from '../array/nested.js';
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { dateAsNumber, isObject } from '../check/values.js';
import { isBig } from '../layout/dtype.js';
import type { View } from '../layout/view.js';

/** A number, bigint or `Date` (which counts in milliseconds) for each row. */
export type Times = ArrayInput | readonly (Date | number | null | undefined)[] | readonly (bigint | null | undefined)[];

export type Time = number | bigint;

export interface Clock {
  readonly times: View;
  /**
   * For Arrow's times, how many of these make a millisecond, in which lengths and other times are then given. Above 1
   * the times are int64.
   */
  readonly ticks?: number;
  /** 64-bit integers have no NaN, so for those this is 1 at each row that has no time. Absent where all have one. */
  readonly nulls?: Uint8Array;
}

export const SORT_ADVICE = '; with sort: true, times may be missing or out of order';

const isAbsent = (time: unknown): boolean => time === null || time === undefined;

function plainClock(fn: string, name: string, list: unknown[]): Clock {
  checkPlainSize(fn, [list.length]);
  const text = list.findIndex((time) => typeof time === 'string');
  if (text !== -1) throw wrongKind(fn, `${name}[${text}]`, 'a number, bigint or Date', list[text]);
  if (typeof list.find((time) => !isAbsent(time)) !== 'bigint' || list.findIndex(isAbsent) === -1)
    return { times: realView(fn, name, list.some(isObject) ? list.map(dateAsNumber) : list) };
  const filled = Array.from(list, (time) => time ?? 0n);
  return { times: realView(fn, name, filled), nulls: Uint8Array.from(list, (time) => Number(isAbsent(time))) };
}

/** Times of any shape, with all their digits. */
export function anyClock(fn: string, name: string, input: unknown): Clock {
  let clock: Clock;
  if (isArrow(input)) {
    const stored = storedColumn(fn, name, input.type, input.data);
    const ticks = ticksPerMillisecond(input.type);
    const isExact = ticks === undefined ? holdsIntegers(input) && isBig(stored.values.dtype) : ticks > 1;
    if (isExact) return { times: stored.values, ticks, nulls: stored.nulls };
    clock = { times: numbersOf(fn, name, input.type, stored, false), ticks: ticks && 1 };
  } else {
    clock = Array.isArray(input) ? plainClock(fn, name, input) : { times: realView(fn, name, input) };
  }
  return clock.times.dtype === 'float16' ? { times: copyOf(fn, clock.times, 'float32') } : clock;
}

/** A time for each row. */
export function readClock(fn: string, input: unknown, rows: number): Clock {
  const clock = anyClock(fn, 'times', input);
  const { shape } = clock.times;
  if (shape.length === 1 && shape[0] === rows) return clock;
  throw new RangeError(`${fn}: times must have shape [${rows}], a time for each row, got ${describe(shape)}`);
}

/** Refuses the nulls of 64-bit times, as the core does NaN. `firstRow` is the number of the first time. */
export function checkNoNulls(fn: string, name: string, { nulls }: Clock, advice = '', firstRow = 0): void {
  if (nulls !== undefined)
    throw new RangeError(`${fn}: ${name} must be finite, got null at row ${firstRow + nulls.indexOf(1)}${advice}`);
}

/** The times in the unit in which users give them: Arrow's ticks become milliseconds. */
export const withoutTicks = (fn: string, { times, ticks = 1 }: Clock): View =>
  ticks > 1 ? inMilliseconds(fn, times, ticks) : times;

/** The nearest tick of a clock that has `ticks` to a millisecond, for a time that counts `from` to one. */
export function nearestTick(time: Time, ticks: number | undefined, from = 1): Time {
  if (ticks === undefined || (typeof time === 'number' && !Number.isFinite(time))) return time;
  if (typeof time === 'number') {
    if (ticks === 1) return Math.round(time);
    // The product of all of it could pass 2^53.
    const whole = Math.trunc(time);
    return BigInt(whole) * BigInt(ticks) + BigInt(Math.round((time - whole) * ticks));
  }
  if (from <= ticks) return time * BigInt(ticks / from);
  const divisor = BigInt(from / ticks);
  const raised = time + divisor / 2n;
  return raised / divisor - (raised % divisor < 0n ? 1n : 0n);
}

/** A length of time that has been given in milliseconds, or else in the unit of the times, as `nearestTick` has it. */
export function lengthInTicks(fn: string, name: string, length: Time, ticks: number | undefined): Time {
  const rounded = nearestTick(length, ticks);
  if (length > 0 && Number(rounded) === 0)
    throw wrongValue(
      fn,
      name,
      `long enough not to round to 0, as the times have ticks of ${1 / (ticks ?? 1)} ms`,
      length,
    );
  return rounded;
}
