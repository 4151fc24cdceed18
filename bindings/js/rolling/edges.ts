// The edges of `buckets`, in the dtype in which times are compared with them: float64, or 64-bit integers for bigints.
import { nthElement } from '../array/elements.js';
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, type Options } from '../check/options.js';
import { MAX_INT32 } from '../check/values.js';
import { allocateUnset } from '../layout/allocate.js';
import { integerRange } from '../layout/scalar.js';
import type { View } from '../layout/view.js';
import { dateAsNumber, timesView } from './timed.js';

type Time = number | bigint;

/** What the edges depend on. */
export interface Stretch {
  /** The earliest and the latest time, or nothing where there is no row. */
  readonly ends: readonly Time[];
  readonly isBig: boolean;
  readonly holdsEnd: boolean;
  /** How many groups share the buckets. */
  readonly groups: number;
}

/** The quotient finds a time's bucket to within this many, unless rounding has made neighbouring edges equal. */
const MOST_CORRECTIONS = 2;

/** A gigabyte of edges. More come from a stray time or a wrong unit, and would get the process killed for its memory. */
const MOST_BUCKETS = 2 ** 27;

/** A time of the kind that `times` has. */
function timeLike(fn: string, name: string, value: unknown, isBig: boolean): Time {
  if (typeof value !== 'number' && typeof value !== 'bigint') throw wrongKind(fn, name, 'a number or bigint', value);
  if (!isBig) return Number(value);
  if (typeof value === 'number' && !Number.isInteger(value))
    throw wrongValue(fn, name, 'a whole number, as the times are bigints', value);
  return BigInt(value);
}

/** Room for the edges of `count` buckets, from `first` to `last`. */
function edgeList(fn: string, count: number, first: Time, last: Time, { ends, isBig, groups }: Stretch): View {
  if (count > MOST_BUCKETS || count * groups >= MAX_INT32) {
    const each = groups > 1 ? ` for each of ${groups} groups` : '';
    throw new RangeError(
      `${fn}: ${count} buckets from ${first} to ${last}${each} are over the limit of ${count > MOST_BUCKETS ? '2^27' : '2^31 - 2'}; give a larger every, or fewer edges`,
    );
  }
  if (!isBig) return allocateUnset(fn, 'float64', [count + 1]);
  const [, most] = integerRange('int64');
  const dtype = last > most || ends[1] > most ? 'uint64' : 'int64';
  const range = integerRange(dtype);
  if (first < range[0] || ends[0] < range[0] || last > range[1])
    throw new RangeError(`${fn}: the times and the edges from ${first} to ${last} must all fit int64, or all uint64`);
  return allocateUnset(fn, dtype, [count + 1]);
}

function givenEdges(fn: string, input: unknown, stretch: Stretch): View {
  const given = timesView(fn, 'edges', input);
  const [length] = given.shape;
  if (given.shape.length !== 1 || length === 0)
    throw new RangeError(`${fn}: edges must be a list of at least one time, got shape ${describe(given.shape)}`);
  const edgeAt = (i: number): Time => timeLike(fn, `edges[${i}]`, nthElement(given, i), stretch.isBig);
  const edges = edgeList(fn, length - 1, edgeAt(0), edgeAt(length - 1), stretch);
  for (let i = 0, before: Time = NaN; i < length; i++) {
    const edge = edgeAt(i);
    if (Number.isNaN(edge) || edge <= before)
      throw wrongValue(fn, `edges[${i}]`, i === 0 ? 'a time' : `a time after ${before}`, edge);
    edges.base[i] = before = edge;
  }
  return edges;
}

function wholeEdges(fn: string, every: bigint, origin: bigint, stretch: Stretch): View {
  const [first, last] = (stretch.ends as bigint[]).map((time) => {
    const inside = stretch.holdsEnd ? time - 1n : time;
    return inside - ((((inside - origin) % every) + every) % every);
  });
  const edges = edgeList(fn, Number((last - first) / every) + 1, first, last + every, stretch);
  for (let i = 0, edge = first; i < edges.shape[0]; i++, edge += every) edges.base[i] = edge;
  return edges;
}

function realEdges(fn: string, every: number, origin: number, stretch: Stretch): View {
  const edgeAt = (k: number): number => origin + k * every;
  const [first, last] = (stretch.ends as number[]).map((time) => {
    const isPast = (k: number): boolean => (stretch.holdsEnd ? time > edgeAt(k) : time >= edgeAt(k));
    let k = Math.floor((time - origin) / every);
    for (let tries = 0; tries <= MOST_CORRECTIONS && Number.isSafeInteger(k); tries++) {
      if (isPast(k) && !isPast(k + 1)) return k;
      k += isPast(k) ? 1 : -1;
    }
    throw wrongValue(fn, 'every', `large enough to tell edges apart at time ${time}, from origin ${origin}`, every);
  });
  const edges = edgeList(fn, last - first + 1, edgeAt(first), edgeAt(last + 1), stretch);
  const list = edges.base as Float64Array;
  for (let i = 0; i < list.length; i++) list[i] = origin + (first + i) * every;
  return edges;
}

/** There is one edge more than there are buckets. */
export function readEdges(fn: string, settings: Options<'every' | 'origin' | 'edges'>, stretch: Stretch): View {
  if ((settings.every === undefined) === (settings.edges === undefined))
    throw new TypeError(`${fn}: give either every, the length of a bucket, or edges`);
  if (settings.every === undefined) {
    if (settings.origin !== undefined) throw new TypeError(`${fn}: origin goes with every, not with edges`);
    return givenEdges(fn, settings.edges, stretch);
  }
  const every = timeLike(fn, 'every', settings.every, stretch.isBig);
  const origin = timeLike(fn, 'origin', dateAsNumber(orElse(settings.origin, 0)), stretch.isBig);
  if (!(every > 0 && every < Infinity)) throw wrongValue(fn, 'every', 'above 0 and finite', settings.every);
  if (!Number.isFinite(Number(origin))) throw wrongValue(fn, 'origin', 'finite', origin);
  if (stretch.ends.length === 0) return givenEdges(fn, [0], stretch);
  return typeof every === 'bigint'
    ? wholeEdges(fn, every, origin as bigint, stretch)
    : realEdges(fn, every, origin as number, stretch);
}
