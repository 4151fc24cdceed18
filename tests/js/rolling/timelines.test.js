// What `rollingBy` and `buckets` share: groups, `sort`, `missing` and every reducer.
import fc from 'fast-check';
import { array, buckets, rollingBy } from 'ndwindow';
import { among, between, fields, listOf, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { withTileBytes } from '../support/tiles.js';
import * as any from './arbitraries.js';
import { forDraws } from './arbitraries.js';
import { expectResults, reduceAll, REDUCERS, without } from './compare.js';
import {
  bucketWindows,
  CLOCKS,
  evenEdges,
  heldBuckets,
  listedWindows,
  sessionsOf,
  stretchesOf,
  timedSeries,
  timeWindows,
} from './twin-times.js';

const NAMES = without(REDUCERS, 'dot');

const common = {
  data: any.data(),
  shape: fc.oneof(listOf(between(0, 70), 1), listOf(between(1, 7), 2, 3)),
  axis: between(0, 2),
  grouping: maybe(any.groupings()),
  clock: among(Object.keys(CLOCKS)),
  sort: fc.boolean(),
  marks: fc.boolean(),
  parameters: any.parameters,
  tileBytes: among([256, 2048, 131072]),
};

/** Σ(x − x̄)(y − ȳ) / (n − 1) where y is x + 1 is the variance, if y's rows stay with those of x. */
function expectCovarianceOfShifted(reducers, x) {
  const [got, wanted] = [reducers.cov(x.copy({ dtype: 'float64', bias: 1 })), reducers.var()];
  expect(got.shape).toEqual(wanted.shape);
  expect([...got.data]).toEqual(Array.from(wanted.data, (v) => (Number.isNaN(v) ? v : expect.closeTo(v, 6))));
}

/** Holds buckets that come in one list against the twin's. */
function expectListed(bars, series, list, { clock, windows, parameters }) {
  const { at } = CLOCKS[clock];
  expect([[...bars.starts], [...bars.ends]]).toEqual([
    list.map(({ start }) => at(start)),
    list.map(({ end }) => at(end)),
  ]);
  expect(bars.labels).toEqual(series.groups && list.map(({ label }) => label));
  expectResults(reduceAll(bars, NAMES, parameters), listedWindows(series, list, windows), series.x.dtype, parameters);
}

describe('every reducer equals its twin', () => {
  test('over trailing and centred windows, sorted or not', () => {
    const windows = fields({
      closed: maybe(among(['right', 'left', 'both', 'neither'])),
      pad: maybe(among(['start', 'center', 'center'])),
      ties: maybe(among(['all'])),
      minPeriods: maybe(between(1, 4)),
    });
    forDraws(300, { ...common, span: between(0, 30), windows }, (drawn) => {
      const { span, parameters } = drawn;
      const series = timedSeries(drawn);
      const { list, length } = CLOCKS[drawn.clock];
      // The count of a row without a time is NaN, which the twin of count does not give.
      const names = series.times.includes(NaN) ? without(NAMES, 'count') : NAMES;
      const results = withTileBytes(drawn.tileBytes, () => {
        const reducers = rollingBy(series.x, list(series.times), length(span), { ...series.options, ...drawn.windows });
        return reduceAll(reducers, names, parameters);
      });
      expectResults(results, timeWindows(series, span, drawn.windows), series.x.dtype, parameters);
    });
  });

  test('over buckets by every or by edges, and hopping windows, all or those that hold a row', () => {
    const model = {
      ...common,
      every: between(1, 60),
      origin: between(-70, 70),
      span: maybe(between(1, 150)),
      skipEmpty: fc.boolean(),
      given: maybe(fc.uniqueArray(between(-50, 150), { minLength: 1, maxLength: 12 })),
      windows: fields({ closed: maybe(among(['left', 'right'])), minPeriods: maybe(between(1, 3)) }),
    };
    forDraws(450, model, (drawn) => {
      const { every, origin, given, windows, parameters, skipEmpty } = drawn;
      const span = given ? undefined : drawn.span;
      const series = timedSeries(drawn);
      const { list, at, length } = CLOCKS[drawn.clock];
      const edges = given?.toSorted((a, b) => a - b) ?? evenEdges(series, every, origin, windows.closed);
      const stretches = stretchesOf(edges, span);
      const cuts = given
        ? { edges: list(edges) }
        : { every: length(every), origin: at(origin), span: span && length(span) };
      withTileBytes(drawn.tileBytes, () => {
        const bars = buckets(series.x, list(series.times), { ...series.options, ...windows, ...cuts, skipEmpty });
        if (skipEmpty) return expectListed(bars, series, heldBuckets(series, stretches, windows.closed), drawn);
        expect([...bars.starts]).toEqual(stretches.map(({ start }) => at(start)));
        expect([...bars.ends]).toEqual(stretches.map(({ end }) => at(end)));
        expect(bars.labels).toEqual(series.groups && [...new Set(series.groups)]);
        const results = reduceAll(bars, NAMES, parameters);
        expectResults(results, bucketWindows(series, stretches, windows), series.x.dtype, parameters);
      });
    });
  });

  test('over sessions', () => {
    const model = { ...common, gap: between(0, 12), windows: fields({ minPeriods: maybe(between(1, 3)) }) };
    forDraws(150, model, (drawn) => {
      const series = timedSeries(drawn);
      const { list, length } = CLOCKS[drawn.clock];
      withTileBytes(drawn.tileBytes, () => {
        const options = { ...series.options, ...drawn.windows, gap: length(drawn.gap) };
        expectListed(buckets(series.x, list(series.times), options), series, sessionsOf(series, drawn.gap), drawn);
      });
    });
  });

  test('with a y that is sorted along with x', () => {
    const data = any.data({ dtype: among(['float64']), texture: among(['noise']), hazards: fc.subarray(['holes']) });
    forDraws(60, { ...common, data }, (drawn) => {
      const { x, times, options } = timedSeries({ ...drawn, clock: 'numbers' });
      expectCovarianceOfShifted(rollingBy(x, times, 9, options), x);
      expectCovarianceOfShifted(buckets(x, times, { ...options, every: 9 }), x);
    });
  });
});

describe('over ranges', () => {
  const pairs = (x) => [rollingBy(x, [0, 1], 2), buckets(x, [0, 1], { every: 2 })];

  test('extreme magnitudes give results that float64 can hold', () => {
    for (const windows of pairs([1.2e308, 1.6e308])) expect(windows.mean().get(-1) / 1.4e308).toBeCloseTo(1, 14);
    for (const windows of pairs([1e-170, 3e-170])) expect(windows.std().get(-1) / 1e-170).toBeCloseTo(Math.SQRT2, 12);
    for (const windows of pairs([1e200, 3e200])) expect(windows.corr([5e-200, 1e-200]).get(-1)).toBeCloseTo(-1, 9);
  });

  test('integers of 64 bits stay exact, beside a missing value too', () => {
    const big = 2n ** 61n;
    const x = BigInt64Array.of(big + 1n, big + 3n, big + 2n, big + 3n, big);
    const bars = buckets(x, [0, 0, 0, 0, 0], { every: 1, missing: big });
    const results = ['first', 'last', 'min', 'mode'].map((name) => bars[name]({ dtype: 'int64' }).get(0) - big);
    expect(results).toEqual([1n, 3n, 1n, 3n]);
  });

  test('one series as y serves every column', () => {
    const table = [1, 2, 4].map((value) => [value, -value]);
    const options = { every: 9, sort: true };
    expect(buckets(table, [2, 0, 1], options).cov([3, 6, 12]).toArray()).toEqual([[7, -7]]);
  });

  test('a row without a time gives NaN, or empty', () => {
    const windows = rollingBy([1, 2, 4], [1, null, 0], 5, { sort: true });
    expect(windows.count().toArray()).toEqual([2, NaN, 1]);
    expect(windows.sum({ dtype: 'int32', empty: -1 }).toArray()).toEqual([5, -1, 4]);
  });

  test('a time may be missing among bigints, which keep all their digits', () => {
    const t = 2n ** 60n;
    const x = [1, 2, 4, 8, 16, 32];
    const times = [null, t + 2n, t, undefined, t + 1n, t + 1n];
    const options = { sort: true, groups: [...'abaabb'] };
    expect(rollingBy(x, times, 2, options).sum().toArray()).toEqual([NaN, 50, 4, NaN, 16, 48]);
    const bars = buckets(x, times, { ...options, every: 2 });
    expect(bars.starts).toEqual(BigInt64Array.of(t, t + 2n));
    expect(bars.sum().toArray()).toEqual([
      [4, NaN],
      [48, 2],
    ]);
    expect(rollingBy([1, 2], [t, null], 2, { sort: true }).sum().toArray()).toEqual([1, NaN]);
    expect(() => rollingBy(x, times, 2)).toThrow('times must be finite, got null at row 0; with sort: true');
  });
});

describe('buckets', () => {
  test('a time within rounding of an edge lies on it', () => {
    // 3 · 0.1 is above 0.3, and 43 · 0.1 is 4.3 although 4.3 / 0.1 is below 43.
    expect([...buckets([1], [0.3], { every: 0.1 }).starts]).toEqual([3 * 0.1]);
    expect([...buckets([1], [4.3], { every: 0.1 }).starts]).toEqual([4.3]);
  });

  test('at 10 Hz a span of 0.3 holds three rows, and a gap of 0.1 is no pause', () => {
    for (const start of [0, -50, 17e9]) {
      const times = Array.from({ length: 200 }, (_, i) => (start + i) / 10);
      for (const skipEmpty of [false, true]) {
        for (const closed of ['left', 'right']) {
          const counts = buckets(times, times, { every: 0.1, span: 0.3, closed, skipEmpty }).count().toArray();
          expect(counts).toEqual([1, 2, ...Array(198).fill(3)]);
        }
      }
      expect(buckets(times, times, { gap: 0.1 }).count().toArray()).toEqual([200]);
    }
  });

  test('long hopping windows give the sums and means of their rows', () => {
    forDraws(
      40,
      { rows: between(500, 3000), every: between(20, 90), span: between(20, 700) },
      ({ rows, every, span }) => {
        const times = Array.from({ length: rows }, (_, i) => (i < rows / 2 ? i : i + 300));
        const hops = buckets(times, times, { every, span });
        const within = Array.from(hops.ends, (end) => times.filter((time) => time >= end - span && time < end));
        const sums = within.map((cells) => (cells.length === 0 ? NaN : cells.reduce((sum, cell) => sum + cell)));
        expect([hops.sum().toArray(), hops.mean().toArray()]).toEqual([
          sums,
          sums.map((sum, k) => sum / within[k].length),
        ]);
      },
    );
  });

  test('skipEmpty leaps over more buckets than a number can count', () => {
    const times = [-(2n ** 62n), 2n ** 62n + 1n];
    const bars = buckets([1, 2], times, { every: 1, span: 2, skipEmpty: true });
    expect([...bars.ends]).toEqual([times[0] + 1n, times[0] + 2n, times[1] + 1n]);
    expect(bars.sum().toArray()).toEqual([1, 1, 2]);
  });

  test('a span shorter than rounding holds no row, and an infinite gap holds all', () => {
    expect(
      buckets([1, 2], [1e9, 1e9 + 1], { every: 1, span: 1e-20 })
        .count()
        .toArray(),
    ).toEqual([0, 0]);
    expect(buckets([1, 2], [-1e308, 1e308], { gap: Infinity }).sum().toArray()).toEqual([3]);
  });

  test('starts are bigints for bigint times', () => {
    expect(buckets([1, 2], [-1n, 5n], { every: 5 }).starts).toEqual(BigInt64Array.of(-5n, 0n, 5n));
    expect(buckets([1, 2], [-1, 5], { every: 5n }).starts).toEqual(Float64Array.of(-5, 0, 5));
  });

  test('infinite edges take in everything beyond the others', () => {
    const bars = buckets([1, 2, 4], [-1e300, 0, 1e300], { edges: [-Infinity, 0, Infinity] });
    expect(bars.sum().toArray()).toEqual([1, 6]);
  });

  test('a group without a time keeps its place', () => {
    const bars = buckets([1, 2], [null, 0], { every: 1, groups: ['a', 'b'], sort: true });
    expect([bars.labels, bars.count().toArray()]).toEqual([
      ['a', 'b'],
      [[0], [1]],
    ]);
  });

  test('long ones give their first and last values, where some are empty and some end in NaN', () => {
    const model = { rows: between(200, 3000), every: between(40, 400), holes: listOf(between(0, 2999), 0, 60) };
    forDraws(40, { ...model, Storage: among([Float64Array, Float32Array]), step: among([1, -1, 3]) }, (drawn) => {
      const { rows, every, holes, Storage, step } = drawn;
      const times = Array.from({ length: rows }, (_, i) => (i < rows / 2 ? i : i + 1000));
      const values = times.map((time, i) => (holes.includes(i) ? NaN : time / 2));
      const offset = step < 0 ? rows - 1 : 0;
      const data = new Storage(3 * rows);
      values.forEach((value, i) => (data[offset + i * step] = value));
      const bars = buckets(array(data, { shape: [rows], strides: [step], offset }), times, { every });
      const within = (start) => values.filter((value) => 2 * value >= start && 2 * value < start + every);
      const ends = (index) => Array.from(bars.starts, (start) => within(start).at(index) ?? NaN);
      expect([bars.first().toArray(), bars.last().toArray()]).toEqual([ends(0), ends(-1)]);
    });
  });

  const cut =
    (options, times = [0, 1]) =>
    () =>
      buckets(new Float64Array(times.length), times, options);
  testRefusals([
    ['neither every nor edges', cut({}), TypeError, 'give either every'],
    ['both every and edges', cut({ every: 1, edges: [0, 1] }), TypeError, 'give either every'],
    ['an origin with edges', cut({ origin: 1, edges: [0, 1] }), TypeError, 'origin goes with every'],
    ['both every and gap', cut({ every: 1, gap: 1 }), TypeError, 'or gap, for sessions'],
    ['a span with edges', cut({ span: 1, edges: [0, 1] }), TypeError, 'span goes with every, not with edges'],
    ['closed sessions', cut({ gap: 1, closed: 'left' }), TypeError, 'closed goes with every or edges, not with gap'],
    ['a negative gap', cut({ gap: -1 }), RangeError, /gap must be .* at least 0.*got -1/],
    ['a span of 0', cut({ every: 1, span: 0 }), RangeError, 'span must be above 0 and finite, got 0'],
    ['a span below int64', cut({ every: 1, span: 2n ** 64n }, [0n, 1n]), RangeError, 'must all fit int64'],
    ['endless hops', cut({ every: 1, span: 1e12, skipEmpty: true }, [0, 1e11]), RangeError, 'a shorter span'],
    ['a fall with skipEmpty', cut({ every: 1, skipEmpty: true }, [0, 5, NaN, 6]), RangeError, 'got NaN at row 2'],
    ['a fall in a session', cut({ gap: 9 }, [0, 5, 4, 6]), RangeError, 'got 4 at row 2, after 5'],
    ['an every of 0', cut({ every: 0 }), RangeError, 'every must be above 0 and finite, got 0'],
    ['an every in shorthand', cut({ every: '5m' }), RangeError, /every must be a whole count and a unit.*got '5m'/],
    ['an invalid origin', cut({ every: 1, origin: new Date('never') }), RangeError, 'origin must be finite, got NaN'],
    ['a fraction with bigints', cut({ every: 0.5 }, [0n, 1n]), RangeError, 'every must be a whole number'],
    ['edges that repeat', cut({ edges: [0, 2, 2] }), RangeError, 'edges[2] must be a time after 2, got 2'],
    ['a missing edge', cut({ edges: [null, 2] }), RangeError, 'edges[0] must be a time, got NaN'],
    ['no edge', cut({ edges: [] }), RangeError, 'at least one time'],
    ['edges beyond 64 bits', cut({ every: 2n ** 64n }, [0n, 1n]), RangeError, 'must all fit int64'],
    ['years of milliseconds', cut({ every: 1 }, [0, 1e11]), RangeError, /100000000001 buckets .* larger every/],
    ['too many for the groups', cut({ every: 1, groups: [0, 1] }, [0, 2e9]), RangeError, 'for each of 2 groups'],
    ['an every below rounding', cut({ every: 1, origin: 1e300 }, [1e300, 1e300]), RangeError, 'tell edges apart'],
    ['falling times', cut({ every: 1 }, [1, 0]), RangeError, /ascending, got 0 at row 1, after 1.*sort: true/],
    ['a fall between good ends', cut({ every: 1 }, [0, 5, 4, 6]), RangeError, 'got 4 at row 2, after 5'],
    ['a fall beyond the edges', cut({ edges: [0, 1] }, [0, 5, 4, 6]), RangeError, 'got 4 at row 2, after 5'],
    [
      'a fall below uint64',
      cut({ edges: BigUint64Array.of(0n, 2n ** 63n) }, BigInt64Array.of(0n, -5n, 3n)),
      RangeError,
      'at row 1',
    ],
    ['an infinite time', cut({ every: 1, sort: true }, [Infinity, 0]), RangeError, 'finite, got Infinity at row 0'],
    ['both ends closed', cut({ every: 1, closed: 'both' }), RangeError, "closed must be 'left' or 'right'"],
  ]);
});

testRefusals([
  [
    'earlier ties in a centred window',
    () => rollingBy([1], [0], 1, { pad: 'center', ties: 'earlier' }),
    RangeError,
    "ties must be 'all'",
  ],
  ['a pad at the end', () => rollingBy([1], [0], 1, { pad: 'end' }), RangeError, "pad must be 'start' or 'center'"],
]);
