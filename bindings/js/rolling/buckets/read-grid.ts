// From `every` and `origin`, or from `edges`, to a Grid.
import { nthElement } from '../../array/elements.js';
import { DAY, readDuration } from '../../calendar/duration.js';
import { ISO_EXAMPLES, parseIso } from '../../calendar/iso.js';
import { LocalEdges } from '../../calendar/local-edges.js';
import type { Zone } from '../../calendar/zone.js';
import { describe, wrongValue } from '../../check/describe.js';
import type { Options } from '../../check/options.js';
import { dateAsNumber } from '../../check/values.js';
import { checkNoNulls, checkUnit, minus, plus, withoutTicks, type Time } from '../clock.js';
import { anyClock } from '../read-clock.js';
import type { TimeScale } from '../time-scale.js';
import { CalendarGrid, ListedGrid, RealGrid, WholeGrid, type Grid } from './grids.js';

/** The part of a grid that gives buckets. */
export interface Extent {
  readonly grid: Grid;
  /** The outermost edges. */
  readonly first: Time;
  readonly last: Time;
  /** A time that `seek` takes to the first edge. */
  readonly earliest: Time;
  /** The number of buckets, and the length of one. On a calendar both are estimates. */
  readonly count: number;
  readonly length: number;
  /** The size of the origin, whose rounding is in every edge. */
  readonly originMagnitude: number;
}

/** 1969-12-29. */
const A_MONDAY = -3 * DAY;

function listedExtent(edges: readonly Time[], scale: TimeScale): Extent {
  const count = edges.length - 1;
  const grid = new ListedGrid(edges, scale);
  return { grid, first: edges[0], last: edges[count], earliest: -Infinity, count, length: NaN, originMagnitude: 0 };
}

export function readEdges(fn: string, input: unknown, zone: Zone, scale: TimeScale): Extent {
  const clock = anyClock(fn, 'edges', input, zone);
  const [count] = clock.times.shape;
  if (clock.times.shape.length !== 1 || count === 0)
    throw new RangeError(`${fn}: edges must be a list of at least one time, got shape ${describe(clock.times.shape)}`);
  checkNoNulls(fn, 'edges', clock);
  checkUnit(
    fn,
    'edges',
    clock.given?.find((edge) => typeof edge === 'string'),
    scale.clock,
  );
  const [given, from] = scale.hasFineTicks ? [clock.times, clock.ticks] : [withoutTicks(fn, clock), 1];
  const edges: Time[] = [];
  for (let i = 0; i < count; i++) {
    const edge = (edges[i] = scale.time(`edges[${i}]`, nthElement(given, i), from));
    if (!Number.isNaN(edge) && (i === 0 || edge > edges[i - 1])) continue;
    const shown = (at: number): unknown => clock.given?.[at] ?? scale.shown(edges[at]);
    throw wrongValue(fn, `edges[${i}]`, i === 0 ? 'a time' : `a time after ${describe(shown(i - 1))}`, shown(i));
  }
  return listedExtent(edges, scale);
}

/** `isLocal` says whether the time is one on the zone's clock, or else a moment. */
function readOrigin(fn: string, given: unknown, scale: TimeScale): { time: Time; isLocal: boolean } {
  if (typeof given !== 'string') {
    const time = scale.time('origin', dateAsNumber(given));
    if (!Number.isFinite(Number(time))) throw wrongValue(fn, 'origin', 'finite', time);
    return { time, isLocal: false };
  }
  checkUnit(fn, 'origin', given, scale.clock);
  const written = parseIso(given);
  if (written === undefined) throw wrongValue(fn, 'origin', ISO_EXAMPLES, given);
  const time = plus(scale.fromMilliseconds(written.milliseconds), scale.time('origin', written.nanoseconds / 1e6));
  return { time, isLocal: written.isLocal };
}

function regularGrid(
  fn: string,
  { every, origin: givenOrigin }: Options<'every' | 'origin'>,
  zone: Zone,
  scale: TimeScale,
): Pick<Extent, 'grid' | 'length' | 'originMagnitude'> {
  checkUnit(fn, 'every', every, scale.clock);
  const duration = typeof every === 'string' ? readDuration(fn, 'every', every) : undefined;
  const length = scale.length('every', duration ? (duration.milliseconds ?? duration.months) : every, every);
  const { time, isLocal } =
    givenOrigin === undefined
      ? { time: scale.fromMilliseconds(duration?.unit === 'week' ? A_MONDAY : 0), isLocal: duration !== undefined }
      : readOrigin(fn, givenOrigin, scale);
  if (duration && (duration.months || !zone.isUtc)) {
    const whole = scale.millisecondOf(time);
    const edges = new LocalEdges(duration, isLocal ? whole : whole + zone.offsetAt(whole), zone);
    const grid = new CalendarGrid(edges, minus(time, scale.fromMilliseconds(whole)), scale);
    return { grid, length: edges.length * (scale.clock.ticks ?? 1), originMagnitude: 0 };
  }
  const origin = isLocal
    ? minus(time, scale.fromMilliseconds(zone.changeAfterLocal(scale.millisecondOf(time)).before))
    : time;
  const grid =
    typeof length === 'bigint'
      ? new WholeGrid(length, origin as bigint, scale)
      : new RealGrid(fn, length, origin as number, scale);
  return { grid, length: Number(length), originMagnitude: Math.abs(Number(origin)) };
}

/** `ends` are the earliest and the latest time, or nothing where there is no row. */
export function readEvery(
  fn: string,
  settings: Options<'every' | 'origin'>,
  zone: Zone,
  scale: TimeScale,
  ends: readonly Time[],
): Extent {
  const { grid, length, originMagnitude } = regularGrid(fn, settings, zone, scale);
  if (ends.length === 0) return listedExtent([scale.fromMilliseconds(0)], scale);
  const [first, lastStart] = ends.map((time) => {
    grid.seek(time);
    return grid.edge;
  });
  grid.step();
  const count = Math.round(Number(minus(lastStart, first)) / length) + 1;
  return { grid, first, last: grid.edge, earliest: ends[0], count, length, originMagnitude };
}
