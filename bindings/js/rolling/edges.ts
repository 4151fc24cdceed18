// The edges of `buckets`.
import { inMilliseconds } from '../array/arrow.js';
import { nthElement } from '../array/elements.js';
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, type Options } from '../check/options.js';
import { dateAsNumber, MAX_INT32 } from '../check/values.js';
import { allocateUnset } from '../layout/allocate.js';
import { isBig, type DType, type TypedArray } from '../layout/dtype.js';
import { roundingOf } from '../layout/rounding.js';
import { clamped, integerRange } from '../layout/scalar.js';
import { narrowed, type View } from '../layout/view.js';
import { MOST_SLACK_OF_WHOLE } from '../schema.generated.js';
import { anyClock, checkNoNulls, lengthInTicks, nearestTick, withoutTicks, type Time } from './clock.js';

/** What the edges depend on. */
export interface Stretch {
  /** The earliest and the latest time, or nothing where there is no row. */
  readonly ends: readonly Time[];
  /** Of the times, as are `ticks`. */
  readonly dtype: DType;
  readonly ticks: number | undefined;
  readonly holdsEnd: boolean;
  /** How many groups share the buckets. */
  readonly groups: number;
}

export interface Edges {
  /** Each bucket's first edge, as users see it. */
  readonly starts: TypedArray;
  /**
   * What times are compared with, one more than there are buckets. They are 64-bit integers for such times, and else
   * float64 that lie just outside the bucket that holds their edge, so that it takes the times within rounding too.
   */
  readonly bounds: View;
}

/** The quotient finds a time's bucket to within this many, unless rounding has made neighbouring edges equal. */
const MOST_CORRECTIONS = 2;

/** A gigabyte of edges. More come from a stray time or a wrong unit, and would get the process killed for its memory. */
const MOST_BUCKETS = 2 ** 27;

/** Whether the times are int64 ticks that users count in milliseconds. */
const hasFineTicks = ({ ticks = 1 }: Stretch): boolean => ticks > 1;

/** A time as users give it. */
function shown(time: Time, { ticks = 1 }: Stretch): Time {
  if (ticks === 1 || typeof time === 'number') return time;
  return Number(time / BigInt(ticks)) + Number(time % BigInt(ticks)) / ticks;
}

/** A given time or length, as a number or bigint to suit the times. In Arrow's ticks it may yet have any fraction. */
function timeLike(fn: string, name: string, value: unknown, stretch: Stretch): Time {
  if (typeof value !== 'number' && typeof value !== 'bigint') throw wrongKind(fn, name, 'a number or bigint', value);
  if (hasFineTicks(stretch)) return value;
  if (!isBig(stretch.dtype)) return Number(value);
  if (typeof value === 'number' && !Number.isInteger(value))
    throw wrongValue(fn, name, 'a whole number, as the times are bigints', value);
  return BigInt(value);
}

/** Room for the bounds of `count` buckets, from `first` to `last`. */
function boundList(fn: string, count: number, first: Time, last: Time, stretch: Stretch): View {
  const { ends, groups } = stretch;
  if (count > MOST_BUCKETS || count * groups >= MAX_INT32) {
    const each = groups > 1 ? ` for each of ${groups} groups` : '';
    throw new RangeError(
      `${fn}: ${count} buckets from ${shown(first, stretch)} to ${shown(last, stretch)}${each} are over the limit of ${count > MOST_BUCKETS ? '2^27' : '2^31 - 2'}; give a larger every, or fewer edges`,
    );
  }
  if (!isBig(stretch.dtype)) return allocateUnset(fn, 'float64', [count + 1]);
  // Edges beyond the years that ticks can count are clamped, which moves none past a time.
  if (hasFineTicks(stretch)) return allocateUnset(fn, 'int64', [count + 1]);
  const [, most] = integerRange('int64');
  const dtype = last > most || ends[1] > most ? 'uint64' : 'int64';
  const range = integerRange(dtype);
  if (first < range[0] || ends[0] < range[0] || last > range[1])
    throw new RangeError(`${fn}: the times and the edges from ${first} to ${last} must all fit int64, or all uint64`);
  return allocateUnset(fn, dtype, [count + 1]);
}

/**
 * The bound of a float edge that was worked out from numbers of up to this `magnitude`. It moves at most halfway to the
 * next edge, which is `gap` away.
 */
function boundOf(edge: number, magnitude: number, gap: number, { dtype, holdsEnd }: Stretch): number {
  const most = Number.isInteger(edge) ? MOST_SLACK_OF_WHOLE : Infinity;
  const slack = Number.isFinite(edge) ? Math.min(roundingOf(dtype) * magnitude, gap / 2, most) : 0;
  return holdsEnd ? edge + slack : edge - slack;
}

function givenEdges(fn: string, input: unknown, stretch: Stretch): Edges {
  const clock = anyClock(fn, 'edges', input);
  const [count] = clock.times.shape;
  if (clock.times.shape.length !== 1 || count === 0)
    throw new RangeError(`${fn}: edges must be a list of at least one time, got shape ${describe(clock.times.shape)}`);
  checkNoNulls(fn, 'edges', clock);
  const [given, from] = hasFineTicks(stretch) ? [clock.times, clock.ticks] : [withoutTicks(fn, clock), 1];
  const edgeAt = (i: number): Time =>
    nearestTick(timeLike(fn, `edges[${i}]`, nthElement(given, i), stretch), stretch.ticks, from);
  const bounds = boundList(fn, count - 1, edgeAt(0), edgeAt(count - 1), stretch);
  const edges = allocateUnset(fn, hasFineTicks(stretch) ? 'float64' : bounds.dtype, [count]).base;
  for (let i = 0, before: Time = NaN; i < count; i++) {
    const edge = edgeAt(i);
    if (Number.isNaN(edge) || edge <= before) {
      const allowed = i === 0 ? 'a time' : `a time after ${shown(before, stretch)}`;
      throw wrongValue(fn, `edges[${i}]`, allowed, shown(edge, stretch));
    }
    edges[i] = shown((before = edge), stretch);
    if (isBig(bounds.dtype)) bounds.base[i] = clamped(edge as bigint, bounds.dtype);
  }
  for (let i = 0; !isBig(bounds.dtype) && i < count; i++) {
    const [edge, next = Infinity] = [edges[i], edges[stretch.holdsEnd ? i + 1 : i - 1]] as number[];
    bounds.base[i] = boundOf(edge, Math.abs(edge), Math.abs(next - edge), stretch);
  }
  return { starts: edges.slice(0, -1), bounds };
}

function wholeEdges(fn: string, every: bigint, origin: bigint, stretch: Stretch): Edges {
  const [first, last] = (stretch.ends as bigint[]).map((time) => {
    const inside = stretch.holdsEnd ? time - 1n : time;
    return inside - ((((inside - origin) % every) + every) % every);
  });
  const count = Number((last - first) / every) + 1;
  const bounds = boundList(fn, count, first, last + every, stretch);
  for (let i = 1, edge = first + every; i < count; i++, edge += every) bounds.base[i] = edge;
  bounds.base[0] = clamped(first, bounds.dtype);
  bounds.base[count] = clamped(last + every, bounds.dtype);
  if (!hasFineTicks(stretch)) return { starts: bounds.base.slice(0, count), bounds };
  const starts = inMilliseconds(fn, narrowed(bounds, 0, count), stretch.ticks as number).base;
  starts[0] = shown(first, stretch);
  return { starts, bounds };
}

function realEdges(fn: string, every: number, origin: number, stretch: Stretch): Edges {
  const edgeAt = (k: number): number => origin + k * every;
  const boundAt = (k: number): number =>
    boundOf(edgeAt(k), Math.max(Math.abs(edgeAt(k)), Math.abs(origin), Math.abs(k * every)), every, stretch);
  const [first, last] = (stretch.ends as number[]).map((time) => {
    const isPast = (k: number): boolean => (stretch.holdsEnd ? time > boundAt(k) : time >= boundAt(k));
    let k = Math.floor((time - origin) / every);
    for (let tries = 0; tries <= MOST_CORRECTIONS && Number.isSafeInteger(k); tries++) {
      if (isPast(k) && !isPast(k + 1)) return k;
      k += isPast(k) ? 1 : -1;
    }
    throw wrongValue(fn, 'every', `large enough to tell edges apart at time ${time}, from origin ${origin}`, every);
  });
  const count = last - first + 1;
  const bounds = boundList(fn, count, edgeAt(first), edgeAt(last + 1), stretch);
  const list = bounds.base as Float64Array;
  const starts = allocateUnset(fn, 'float64', [count]).base as Float64Array;
  for (let i = 0, bound = -Infinity; i <= count; i++) list[i] = bound = Math.max(bound, boundAt(first + i));
  for (let i = 0; i < count; i++) starts[i] = edgeAt(first + i);
  return { starts, bounds };
}

export function readEdges(fn: string, settings: Options<'every' | 'origin' | 'edges'>, stretch: Stretch): Edges {
  if ((settings.every === undefined) === (settings.edges === undefined))
    throw new TypeError(`${fn}: give either every, the length of a bucket, or edges`);
  if (settings.every === undefined) {
    if (settings.origin !== undefined) throw new TypeError(`${fn}: origin goes with every, not with edges`);
    return givenEdges(fn, settings.edges, stretch);
  }
  const length = timeLike(fn, 'every', settings.every, stretch);
  const start = timeLike(fn, 'origin', dateAsNumber(orElse(settings.origin, 0)), stretch);
  if (!(length > 0 && length < Infinity)) throw wrongValue(fn, 'every', 'above 0 and finite', settings.every);
  if (!Number.isFinite(Number(start))) throw wrongValue(fn, 'origin', 'finite', start);
  const [every, origin] = [lengthInTicks(fn, 'every', length, stretch.ticks), nearestTick(start, stretch.ticks)];
  if (stretch.ends.length === 0) return givenEdges(fn, [0], stretch);
  return typeof every === 'bigint'
    ? wholeEdges(fn, every, origin as bigint, stretch)
    : realEdges(fn, every, origin as number, stretch);
}
