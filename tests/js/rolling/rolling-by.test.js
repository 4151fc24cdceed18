import fc from 'fast-check';
import { runInNewContext } from 'node:vm';
import { array, rollingBy } from 'ndwindow';
import { among, between, fields, listOf, maybe } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { forDraws } from './arbitraries.js';
import * as any from './arbitraries.js';
import { expectResults, reduceAll, REDUCERS, without } from './compare.js';
import { labelsOf, seriesOf, timesOf } from './series.js';
import { tabulate, rollingByWindows } from './twin-windows.js';

/** Nanoseconds since 1970, where float64 tells only every 256th apart. */
const NOW = 1_700_000_000_000_000_001n;

/** Ways to give the same times and span. */
const CLOCKS = {
  numbers: (times, span) => [times, span],
  int32: (times, span) => [Int32Array.from(times), span],
  quarters: (times, span) => [Float64Array.from(times, (time) => time / 4), span / 4],
  dates: (times, span) => [times.map((time) => new Date(1.7e12 + 1000 * time)), 1000 * span],
  bigints: (times, span) => [times.map((time) => NOW + BigInt(time)), BigInt(span)],
  uint64: (times, span) => [BigUint64Array.from(times, (time) => 2n ** 63n + BigInt(time)), span],
  strided: (times, span) => [array(times.toReversed()).slice([null, null, -1]), BigInt(span)],
};

function check({ data, shape, span, options, grouping, clock, parameters }, budget) {
  const axis = (options.axis ?? 0) % shape.length;
  const rows = shape.at(axis);
  const groups = grouping && labelsOf(grouping, rows);
  // Each group has a clock of its own, so the times ascend only within groups.
  const origins = [...new Set(groups)];
  const times = timesOf(data.seed, rows).map((time, row) => time - 50 * origins.indexOf(groups?.[row]));
  const { x, values } = seriesOf(data, shape, span + 1, (axis + shape.length) % shape.length);
  const settings = { ...options, axis, groups };
  const reducers = rollingBy(x, ...CLOCKS[clock](times, span), settings);
  const windows = { ...rollingByWindows(values, shape, times, span, settings), cells: span / 2 + 1 };
  expectResults(reduceAll(reducers, without(REDUCERS, 'dot'), parameters), windows, x.dtype, parameters, budget);
}

const common = {
  data: any.data(),
  parameters: any.parameters,
  clock: among(Object.keys(CLOCKS)),
  grouping: maybe(any.groupings()),
  options: fields({
    closed: maybe(among(['right', 'left', 'both', 'neither'])),
    ties: maybe(among(['earlier', 'all'])),
    minPeriods: maybe(between(1, 5)),
    axis: maybe(between(-3, 2)),
  }),
};

describe('every reducer of rollingBy equals its twin', () => {
  test('for every closed, ties, minPeriods, groups and kind of time', () => {
    forDraws(400, { ...common, shape: listOf(between(0, 60), 1), span: between(0, 40) }, check);
  });

  test('on any axis of a table', () => {
    forDraws(120, { ...common, shape: listOf(between(1, 9), 2, 3), span: between(0, 12) }, check);
  });

  test('across tile seams', () => {
    const drawn = { shape: among([[20_001], [6000, 3]]), span: fc.oneof(between(1, 30), among([100, 300])) };
    forDraws(8, { ...common, ...drawn }, (drawn) => check(drawn, 40_000));
  });

  test.each(['float64', 'float32', 'uint8'])('with %s windows longer than a tile', (dtype) => {
    const { x, values } = seriesOf({ dtype, texture: 'flats', hazards: ['gaps', 'spikes'], rarity: 30 }, [40_000], 200);
    const times = timesOf(1, 40_000);
    const results = reduceAll(rollingBy(x, times, 30_000), without(REDUCERS, 'dot', 'apply'), { q: 0.9 });
    const windows = { ...rollingByWindows(values, x.shape, times, 30_000, {}), cells: 12_000 };
    expectResults(results, windows, dtype, { q: 0.9 });
  });
});

describe('rollingBy', () => {
  const sums = (...args) =>
    rollingBy([1, 2, 4, 8], ...args)
      .sum()
      .toArray();

  test('never holds a later row, unless ties is all', () => {
    expect(sums([0, 1, 1, 2], 2)).toEqual([1, 3, 7, 14]);
    expect(sums([0, 1, 1, 2], 2, { ties: 'all' })).toEqual([1, 7, 7, 14]);
  });

  test('with an infinite span gives expanding windows', () => {
    expect(sums([0, 1, 5, 1e300], Infinity)).toEqual([1, 3, 7, 15]);
    expect(sums([-(2n ** 63n), 0n, 1n, 2n ** 63n - 1n], Infinity)).toEqual([1, 3, 7, 15]);
  });

  test('takes a fractional span over integer times', () => {
    expect(sums([0n, 1n, 2n, 4n], 1.5)).toEqual([1, 3, 6, 8]);
  });

  test('takes Dates from another realm', () => {
    expect(sums(runInNewContext('[0, 1, 2, 9].map((time) => new Date(time))'), 2)).toEqual([1, 3, 6, 8]);
  });

  test('keeps sums, minima and maxima of int64 exact', () => {
    const x = BigInt64Array.from(tabulate(4, (i) => 2n ** 61n + BigInt(i)));
    const windows = rollingBy(x, [0, 1, 2, 9], 2);
    expect(windows.sum({ dtype: 'int64' }).toArray()).toEqual([x[0], x[0] + x[1], x[1] + x[2], x[3]]);
    expect(windows.min({ dtype: 'int64' }).toArray()).toEqual([x[0], x[0], x[1], x[3]]);
    expect(windows.max({ dtype: 'int64' }).toArray()).toEqual([...x]);
  });

  test('has no dot', () => {
    expect(rollingBy([1], [0], 1).dot).toBeUndefined();
  });

  test.each([
    [[[0, 2, 1, 3], 1], RangeError, /times must be ascending, got 1 at row 2, after 2/],
    [[[5, 0, 4, 1], 1, { groups: [0, 1, 0, 1] }], RangeError, /ascending within each group, got 4 at row 2, after 5/],
    [[[0, NaN, 2, 3], 1], RangeError, /times must be finite, got NaN at row 1/],
    [[[0, 1, new Date('never'), 3], 1], RangeError, /times must be finite, got NaN at row 2/],
    [[[0, 1, 2], 1], RangeError, /times must have shape \[4\].*got \[3\]/],
    [[['1 January', 1, 2, 3], 1], RangeError, /times\[0\] must be an ISO 8601 time/],
    [[[0, 1, 2, 3], '7d'], RangeError, /span must be a whole count and a unit.*'7d'/],
    [[[0, 1, 2, 3], -1], RangeError, /span must be .*at least 0.*-1/],
    [[[0, 1, 2, 3], NaN], RangeError, /span must be .*NaN/],
    [[[0, 1, 2, 3], 1, { closed: 'open' }], RangeError, /closed must be 'right', 'left', 'both' or 'neither'/],
    [[[0, 1, 2, 3], 1, { minPeriods: 0 }], RangeError, /minPeriods must be a positive integer, got 0/],
    [[[0, 1, 2, 3], 1, { axis: 1 }], RangeError, /axis must be/],
    [[[0, 1, 2, 3], 1, { step: 2 }], TypeError, /unknown option 'step'/],
  ])('refuses %j', (args, kind, message) => {
    expectError(() => sums(...args), kind, message);
  });
});
