// Spans of time, and on which clock they are measured.
import { DAY_MS, MINUTE_MS } from '../table/dates.js';
import type { TimeColumn } from '../table/table.js';

const HOUR_MS = 60 * MINUTE_MS;
/** Months and longer have no one length. */
const UNIT_MS = {
  seconds: 1000,
  minutes: MINUTE_MS,
  hours: HOUR_MS,
  days: DAY_MS,
  weeks: 7 * DAY_MS,
  months: Infinity,
  quarters: Infinity,
  years: Infinity,
};

export type Unit = keyof typeof UNIT_MS;
export const UNITS = Object.keys(UNIT_MS) as Unit[];

export interface Span {
  /** As the library takes it: in words for dates, and else in the unit of the times. */
  length: number | string;
  /** Infinity for months and longer. */
  ms: number;
  isWholeDays: boolean;
}

export function spanOf(count: number, unit: Unit, { isDate }: TimeColumn): Span {
  if (!isDate) return { length: count, ms: count, isWholeDays: false };
  const ms = Math.round(count * UNIT_MS[unit]);
  if (Number.isInteger(count))
    return { length: `${count} ${count === 1 ? unit.slice(0, -1) : unit}`, ms, isWholeDays: UNIT_MS[unit] >= DAY_MS };
  if (ms === Infinity) throw new Error(`A span in ${unit} must be a whole number.`);
  return { length: `${ms} milliseconds`, ms, isWholeDays: false };
}

/** A whole count and a unit that come near the time that `rows` rows take. */
export function suggestedSpan({ values, isDate }: TimeColumn, rows: number): [count: number, unit: Unit] {
  const span = ((values.at(-1)! - values[0]) * rows) / (values.length - 1) || 1;
  const unit = UNITS.findLast((each) => UNIT_MS[each] <= Math.min(span, DAY_MS)) ?? 'seconds';
  return [Math.max(1, Math.round(isDate ? span / UNIT_MS[unit] : span)), unit];
}

/**
 * A file with offsets names no zone, so it has no calendar but what its rows' clocks show. Up to an hour, buckets go by
 * the moments instead, which keeps apart the two rounds of an hour that comes twice.
 */
export const goesByClock = ({ offsets }: TimeColumn, { ms }: Span, isBucket: boolean): boolean =>
  offsets !== undefined && (isBucket ? ms > HOUR_MS : ms === Infinity);

/** Where the hours of a clock such as India's start, if not on those of UTC. */
export const hourOrigin = ({ offsets }: TimeColumn): number | undefined =>
  -((offsets?.[0] ?? 0) % 60) * MINUTE_MS || undefined;
