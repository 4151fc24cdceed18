// Every kind of list of times, as a Clock.
import { isArrow, storedColumn, STRING_TYPES, TYPE, valueTypeOf, type Column } from '../array/arrow-column.js';
import { holdsIntegers, numbersOf, ticksPerMillisecond } from '../array/arrow.js';
import { realView } from '../array/input.js';
import { copyOf } from '../array/move.js';
import { checkPlainSize } from '../array/nested.js';
import { UTC, type Zone } from '../calendar/zone.js';
import { describe } from '../check/describe.js';
import { dateAsNumber, isObject } from '../check/values.js';
import { isBig } from '../layout/dtype.js';
import type { Clock } from './clock.js';
import { localClock, writtenClock } from './local-times.js';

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
