// Slow twins of centred and unsorted windows of time, and of buckets: each asks of every row whether it belongs.
import { array } from 'ndwindow';
import { upTo } from '../support/tensor.js';
import { randomSource } from '../support/values.js';
import { labelsOf, seriesOf, timesOf } from './series.js';
import { tabulate, windowsOver } from './twin-windows.js';

const { floor } = Math;

/** Nanoseconds since 1970, where float64 tells only every 256th apart. */
const NOW = 1_700_000_000_000_000_001n;

/** Ways to give whole times: as a list, one of them, and a length of time. Some have no way to be missing. */
export const CLOCKS = {
  numbers: { list: (times) => times.map((time) => (Number.isNaN(time) ? null : time)), at: Number, length: Number },
  quarters: { list: (times) => Float64Array.from(times, (t) => t / 4), at: (t) => t / 4, length: (d) => d / 4 },
  dates: { list: (times) => times.map((t) => new Date(1.7e12 + t)), at: (t) => 1.7e12 + t, length: Number },
  strided: { list: (times) => array(times.toReversed()).slice([null, null, -1]), at: Number, length: BigInt },
  int32: { list: (times) => Int32Array.from(times), at: Number, length: Number, isWhole: true },
  bigints: {
    list: (times) => BigInt64Array.from(times, (t) => NOW + BigInt(t)),
    at: (t) => NOW + BigInt(t),
    length: BigInt,
    isWhole: true,
  },
  uint64: {
    list: (times) => BigUint64Array.from(times, (t) => 2n ** 63n + BigInt(t)),
    at: (t) => 2n ** 63n + BigInt(t),
    length: Number,
    isWhole: true,
  },
};

/** A drawn series with its times and options. With `sort` the times are shuffled, and some may be NaN. */
export function timedSeries({ data, shape, axis, grouping, clock, sort, marks }) {
  axis %= shape.length;
  const rows = shape[axis];
  const { x, values } = seriesOf(data, shape, 6, axis);
  const groups = grouping && labelsOf(grouping, rows);
  const origins = [...new Set(groups)];
  // Each group has a clock of its own, so the times ascend only within groups.
  let times = timesOf(data.seed, rows).map((time, row) => time - 7 * origins.indexOf(groups?.[row]));
  const random = randomSource(data.seed);
  if (sort) times = times.map(() => (random() < 0.1 && !CLOCKS[clock].isWhole ? NaN : times[floor(random() * rows)]));
  const missing = marks ? values[0] : undefined;
  const marked = Array.from(values, (value) => (value === missing ? NaN : value));
  const inOrder = upTo(rows).filter((row) => !Number.isNaN(times[row]));
  inOrder.sort((a, b) => times[a] - times[b]);
  return { x, marked, times, inOrder, groups, options: { axis, groups, sort, missing } };
}

/** Windows with these rows along the series' axis. */
function windowsWith({ x, marked, options }, count, rowsAt, ranksOwnRow = false) {
  const windowAt = (i) => {
    const rows = rowsAt(i);
    return { positions: rows, sources: rows, ranked: ranksOwnRow ? rows.indexOf(i) : -1 };
  };
  return windowsOver(marked, x.shape, [options.axis], [{ count, windowAt }], NaN);
}

export function timeWindows(series, span, { closed = 'right', pad, ties, minPeriods = 1 }) {
  const { times, inOrder, groups } = series;
  const ahead = pad === 'center' ? span / 2 : 0;
  const holds = (i, row) =>
    groups?.[row] === groups?.[i] &&
    (['left', 'both'].includes(closed)
      ? times[row] >= times[i] + ahead - span
      : times[row] > times[i] + ahead - span) &&
    (['right', 'both'].includes(closed) ? times[row] <= times[i] + ahead : times[row] < times[i] + ahead) &&
    (pad === 'center' || ties === 'all' || times[row] < times[i] || row <= i);
  return {
    ...windowsWith(series, times.length, (i) => inOrder.filter((row) => holds(i, row)), pad === 'center'),
    minPeriods,
  };
}

const isBetween = (time, start, end, closed) =>
  closed === 'right' ? start < time && time <= end : start <= time && time < end;

/** The edges, `every` apart, of the buckets from that of the earliest time to that of the latest. */
export function evenEdges({ times, inOrder }, every, origin, closed) {
  if (inOrder.length === 0) return [origin];
  const [first, last] = [inOrder[0], inOrder.at(-1)].map((row) => {
    let start = origin - 1000 * every;
    while (!isBetween(times[row], start, start + every, closed)) start += every;
    return start;
  });
  return tabulate((last - first) / every + 2, (k) => first + k * every);
}

const rowsIn = ({ times, inOrder, groups }, label, { start, end }, closed) =>
  inOrder.filter((row) => groups?.[row] === label && isBetween(times[row], start, end, closed));

const labelsIn = ({ groups }) => (groups ? [...new Set(groups)] : [undefined]);

/** The `start` and `end` of the windows that end at each edge but the first. */
export const stretchesOf = (edges, span) =>
  edges.slice(1).map((end, k) => ({ start: span === undefined ? edges[k] : end - span, end }));

/** Group after group, the stretches that hold a row, each with its `label` and `rows`. */
export const heldBuckets = (series, stretches, closed) =>
  labelsIn(series)
    .flatMap((label) =>
      stretches.map((stretch) => ({ ...stretch, label, rows: rowsIn(series, label, stretch, closed) })),
    )
    .filter(({ rows }) => rows.length > 0);

/** The same for sessions. */
export function sessionsOf(series, gap) {
  const { times, inOrder, groups } = series;
  return labelsIn(series).flatMap((label) => {
    const sessions = [];
    for (const row of inOrder.filter((other) => groups?.[other] === label)) {
      if (!(times[row] - sessions.at(-1)?.end <= gap)) sessions.push({ start: times[row], label, rows: [] });
      sessions.at(-1).end = times[row];
      sessions.at(-1).rows.push(row);
    }
    return sessions;
  });
}

export const listedWindows = (series, list, { minPeriods = 1 }) => ({
  ...windowsWith(series, list.length, (k) => list[k].rows),
  minPeriods,
  isUnbounded: true,
});

export function bucketWindows(series, stretches, { closed, minPeriods = 1 }) {
  const { groups } = series;
  const windowsOf = (label) =>
    windowsWith(series, stretches.length, (k) => rowsIn(series, label, stretches[k], closed));
  const { shape, size, at } = windowsOf(undefined);
  if (groups === undefined) return { shape, size, at, minPeriods, isUnbounded: true };
  const each = [...new Set(groups)].map(windowsOf);
  return {
    shape: [each.length, ...shape],
    size: each.length * size,
    at: (i) => each[floor(i / size)].at(i % size),
    minPeriods,
    isUnbounded: true,
  };
}
