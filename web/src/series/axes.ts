// The ticks and labels of the chart. None of it depends on the viewer's time zone.
import { utcTicks } from 'd3-time';
import { DAY_MS, MINUTE_MS } from '../table/dates.js';
import { clockText } from './series.js';

/** What float64 holds for certain. Digits beyond these come from adding up steps. */
const SURE_DIGITS = 15;
const [SMALLEST_PLAIN, LARGEST_PLAIN] = [1e-5, 1e12];

/** Labels with every digit that tells one tick from the next. */
export function numberLabels(ticks: number[]): string[] {
  const largest = Math.max(...ticks.map(Math.abs));
  const notation = largest >= LARGEST_PLAIN || (largest > 0 && largest < SMALLEST_PLAIN) ? 'scientific' : 'standard';
  const format = new Intl.NumberFormat('en-US', { notation, maximumSignificantDigits: SURE_DIGITS });
  return ticks.map((tick) => format.format(tick || 0));
}

/** About `count` times that are round on a clock `offset` minutes ahead of UTC. */
export function timeTicks(min: number, max: number, offset: number, count: number): number[] {
  const shift = offset * MINUTE_MS;
  const ticks = (most: number): Date[] => utcTicks(new Date(Math.ceil(min + shift)), new Date(max + shift), most);
  // d3 may give twice as many as it is asked for.
  const fitting = ticks(count).length > count ? ticks(count / 2) : ticks(count);
  return fitting.map((date) => date.getTime() - shift);
}

/** Two lines for each tick: what tells it from its neighbours, and under that the day or year where it changes. */
export function timeLabels(ticks: number[], offset: number): string[] {
  const times = ticks.map((tick) => tick + offset * MINUTE_MS);
  const allWhole = (unit: number): boolean => times.every((time) => time % unit === 0);
  const written = (time: number, parts: Intl.DateTimeFormatOptions): string =>
    new Date(time).toLocaleDateString('en-US', { ...parts, timeZone: 'UTC' });
  const areMonths = times.every((time) => new Date(time).getUTCDate() === 1);
  const lines = times.map((time) => {
    if (allWhole(DAY_MS))
      return [
        written(time, { month: 'short', day: areMonths ? undefined : 'numeric' }),
        written(time, { year: 'numeric' }),
      ];
    const clock = clockText(time).split(' ')[1];
    return [allWhole(MINUTE_MS) ? clock.slice(0, 5) : clock, written(time, { dateStyle: 'medium' })];
  });
  return lines.map(([near, far], i) => (far === lines[i - 1]?.[1] ? near : `${near}\n${far}`));
}
