// Times as they are compared.
import { isArrow, storedColumn, TYPE, valueTypeOf, type Column } from '../array/arrow-column.js';
import { holdsIntegers, inMilliseconds, numbersOf, ticksPerMillisecond } from '../array/arrow.js';
import { realView } from '../array/input.js';
import { copyOf } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import { checkPlainSize } from '../array/nested.js';
import { UTC, type Zone } from '../calendar/zone.js';
import { describe, wrongKind } from '../check/describe.js';
import { dateAsNumber, isObject } from '../check/values.js';
import { isBig } from '../layout/dtype.js';
import type { View } from '../layout/view.js';
import { localClock, writtenClock, type Ambiguous } from './local-times.js';

/** A number, bigint, `Date` or ISO 8601 string for each row. Dates and strings count in milliseconds. */
export type Times =
  | ArrayInput
  | readonly (Date | string | number | null | undefined)[]
  | readonly (bigint | null | undefined)[];

/** A length of time: in the unit of the times, or in words, such as `'month'` or `'5 minutes'`. */
export type TimeLength = number | bigint | string;

export interface Clock {
  readonly times: View;
  /**
   * For Arrow's times, how many of these make a millisecond, in which lengths and other times are then given. Above 1
   * the times are int64.
   */
  readonly ticks?: number;
  /** 64-bit integers have no NaN, so for those this is 1 at each row that has no time. Absent where all have one. */
  readonly nulls?: Uint8Array;
  /** Bigints and Arrow's integers, which may count anything. Other numbers are taken for milliseconds beside a calendar. */
  readonly isUnitless?: boolean;
  readonly ambiguous?: readonly Ambiguous[];
  /** A list that holds strings, for errors to quote. */
  readonly given?: readonly unknown[];
}

export const SORT_ADVICE = '; with sort: true, times may be missing or out of order';

const STRING_TYPES = [TYPE.utf8, TYPE.largeUtf8, TYPE.utf8View];

const isAbsent = (time: unknown): boolean => time === null || time === undefined;

function plainClock(fn: string, name: string, list: unknown[], zone: Zone): Clock {
  checkPlainSize(fn, [list.length]);
  if (list.some((time) => typeof time === 'string')) return writtenClock(fn, name, list, zone);
  if (typeof list.find((time) => !isAbsent(time)) !== 'bigint' || list.findIndex(isAbsent) === -1)
    return { times: realView(fn, name, list.some(isObject) ? list.map(dateAsNumber) : list) };
  const filled = Array.from(list, (time) => time ?? 0n);
  return { times: realView(fn, name, filled), nulls: Uint8Array.from(list, (time) => Number(isAbsent(time))) };
}

function arrowClock(fn: string, name: string, vector: Column, zone: Zone): Clock {
  const { type } = vector;
  const { typeId } = valueTypeOf(type);
  if (STRING_TYPES.includes(typeId)) return writtenClock(fn, name, [...vector], zone);
  const stored = storedColumn(fn, name, type, vector.data);
  const ticks = ticksPerMillisecond(type);
  const isUnitless = holdsIntegers(vector);
  if (ticks === undefined ? isUnitless && isBig(stored.values.dtype) : ticks > 1)
    return { times: stored.values, ticks, nulls: stored.nulls, isUnitless };
  const times = numbersOf(fn, name, type, stored, false);
  return typeId === TYPE.date ? localClock(times, zone) : { times, ticks: ticks && 1, isUnitless };
}

/** Times of any shape, with all their digits. Local ones are read in `zone`. */
export function anyClock(fn: string, name: string, input: unknown, zone: Zone): Clock {
  let clock: Clock;
  if (isArrow(input)) {
    clock = arrowClock(fn, name, input, zone);
  } else {
    clock = Array.isArray(input) ? plainClock(fn, name, input, zone) : { times: realView(fn, name, input) };
    if (isBig(clock.times.dtype) && clock.ticks === undefined) clock = { ...clock, isUnitless: true };
  }
  return clock.times.dtype === 'float16' ? { times: copyOf(fn, clock.times, 'float32') } : clock;
}

/** A time for each row. */
export function readClock(fn: string, input: unknown, rows: number, zone = UTC): Clock {
  const clock = anyClock(fn, 'times', input, zone);
  const { shape } = clock.times;
  if (shape.length === 1 && shape[0] === rows) return clock;
  throw new RangeError(`${fn}: times must have shape [${rows}], a time for each row, got ${describe(shape)}`);
}

/** Refuses the nulls of 64-bit times, as the core does NaN. `firstRow` is the number of the first time. */
export function checkNoNulls(fn: string, name: string, { nulls }: Clock, advice = '', firstRow = 0): void {
  if (nulls !== undefined)
    throw new RangeError(`${fn}: ${name} must be finite, got null at row ${firstRow + nulls.indexOf(1)}${advice}`);
}

/** Refuses a duration or a time in words beside times whose unit is unknown. */
export function checkUnit(fn: string, name: string, value: unknown, { isUnitless }: Pick<Clock, 'isUnitless'>): void {
  if (isUnitless && typeof value === 'string')
    throw wrongKind(fn, name, "in the unit of the times, which is unknown for bigints and Arrow's integers", value);
}

/** The times in the unit in which users give them: Arrow's ticks become milliseconds. */
export const withoutTicks = (fn: string, { times, ticks = 1 }: Clock): View =>
  ticks > 1 ? inMilliseconds(fn, times, ticks) : times;
