import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { buckets, ewm, expanding, rolling, rollingBy, zeros } from 'ndwindow';
import { among, anySeed, between, listOf, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { product, upTo } from '../support/tensor.js';
import * as any from './arbitraries.js';
import { forDraws, periodsFor } from './arbitraries.js';
import { labelsOf, seriesOf, timesOf } from './series.js';
import { deviationsOf, sumOfProducts } from './twin-statistics.js';
import { rollingWindows, tabulate } from './twin-windows.js';

const { abs, sqrt } = Math;
const { isFinite, isNaN } = Number;
const FLOAT64 = { dtype: 'float64' };

/** Each gives `[value, error]` for the values of the cells that have both. */
const TWINS = {
  slope(xs, ys) {
    const [x, y] = [xs, ys].map(deviationsOf);
    const [xx, yy] = [sumOfProducts(x, x), sumOfProducts(y, y)];
    return isFinite(xx + yy) && yy > 0 ? [sumOfProducts(x, y) / yy, 1e-9 * sqrt(xx / yy)] : [NaN, 0];
  },
  mean(xs, ys) {
    const ones = ys.map(() => 1);
    const [total, size] = [ys, ys.map(abs)].map((weights) => sumOfProducts(weights, ones));
    if (size === 0 || !isFinite(size)) return [NaN, 0];
    // Huge weights of both signs leave their total in doubt.
    if (abs(total) < 1e-11 * size) return undefined;
    const value = sumOfProducts(xs, ys) / total;
    return [value, (1e-12 * (sumOfProducts(xs.map(abs), ys.map(abs)) + abs(value) * size)) / abs(total)];
  },
};

/** `cellsAt(i)` gives the two inputs of result i. */
function expectLikeTwin(name, got, count, minPeriods, cellsAt) {
  expect(got.data).toHaveLength(count);
  for (let i = 0; i < count; i++) {
    const [xs, ys] = cellsAt(i);
    const [x, y] = [xs, ys].map((cells) => cells.filter((_, j) => !isNaN(xs[j]) && !isNaN(ys[j])));
    const wanted = x.length < minPeriods ? [NaN, 0] : TWINS[name](x, y);
    if (wanted === undefined || Object.is(got.data[i], wanted[0])) continue;
    if (!(abs(got.data[i] - wanted[0]) <= wanted[1])) expect([name, i, got.data[i]]).toEqual([name, i, wanted[0]]);
  }
}

const common = { data: any.data(), other: any.data(), missing: maybe(among([0, 1])), share: any.shares };

test('on one axis of rolling they take y as cov does, and places count on through the padding', () => {
  const model = {
    ...common,
    shape: listOf(between(1, 24), 1, 2),
    axis: between(-1, 0),
    size: between(1, 12),
    geometry: any.geometries(1),
    lag: maybe(between(-5, 5)),
    grouping: maybe(any.groupings()),
    isSeries: fc.boolean(),
  };
  forDraws(400, model, ({ data, other, shape, size, geometry, grouping, isSeries, share, ...rest }) => {
    const rows = shape.at(rest.axis);
    const { x, values } = seriesOf(data, shape);
    const y = seriesOf(other, isSeries ? [rows] : shape);
    const rowOf = (i) => (rest.axis === -1 ? i % rows : Math.floor((i * rows) / x.size));
    const ys = isSeries ? tabulate(x.size, (i) => y.values[rowOf(i)]) : y.values;
    const grouped = grouping && { groups: labelsOf(grouping, rows), step: undefined, pad: 'center' };
    const options = { ...geometry, ...grouped, ...rest, minPeriods: periodsFor(share, size) };
    const [xWindows, yWindows] = [values, ys].map((cells) => rollingWindows(cells, shape, size, options));
    const places = upTo(size).map((j) => j * [geometry.dilation ?? 1].flat()[0]);
    const windows = rolling(x, size, options);
    const check = (name, given, secondAt) =>
      expectLikeTwin(name, windows[name]({ ...given, ...FLOAT64 }), xWindows.size, xWindows.minPeriods, (i) => [
        xWindows.at(i).cells,
        secondAt(i),
      ]);
    check('mean', { by: y.x }, (i) => yWindows.at(i).cells);
    check('slope', { against: y.x }, (i) => yWindows.at(i).cells);
    check('slope', {}, () => places);
  });
});

test('mean({by}) takes several axes, a boundary for each, and a footprint', () => {
  const model = {
    ...common,
    shape: listOf(between(1, 10), 2, 3),
    size: listOf(between(1, 4), 2),
    geometry: any.geometries(2),
    hasFootprint: fc.boolean(),
  };
  forDraws(150, model, ({ data, other, shape, size, geometry, hasFootprint, missing, share }) => {
    const [x, y] = [data, other].map((kind) => seriesOf(kind, shape));
    const flags = upTo(product(size)).map((j) => Number(!hasFootprint || j % 3 !== 1));
    const minPeriods = periodsFor(share, flags.filter(Boolean).length);
    const options = { ...geometry, missing, minPeriods, footprint: hasFootprint ? flags : undefined };
    const both = [x, y].map(({ values }) => rollingWindows(values, shape, size, options));
    const got = rolling(x.x, size, options).mean({ by: y.x, ...FLOAT64 });
    expectLikeTwin('mean', got, both[0].size, both[0].minPeriods, (i) => both.map((windows) => windows.at(i).cells));
  });
});

test('a slope with a footprint keeps the places of the cells that are left', () => {
  const slopes = rolling([1, 50, 50, 7], 4, { footprint: [1, 0, 0, 1] }).slope();
  expect(slopes.get(3)).toBe(2);
});

/** Each gives its reducers, and for each row of a result the rows that it holds. `own(row)` lists that row's group. */
const KINDS = {
  rollingBy: (x, times, own, options) => [
    rollingBy(x, times, 9, options),
    times.map((time, row) => own(row).filter((other) => other <= row && times[other] > time - 9)),
  ],
  expanding: (x, times, own, options) => [
    expanding(x, options),
    times.map((_, row) => own(row).filter((other) => other <= row)),
  ],
  buckets(x, times, own, options) {
    const bars = buckets(x, times, { every: 9, ...options });
    const members = bars.labels?.map((label) => own(options.groups.indexOf(label))) ?? [own(0)];
    const within = (rows, start) => rows.filter((row) => times[row] >= start && times[row] < start + 9);
    return [bars, members.flatMap((rows) => Array.from(bars.starts, (start) => within(rows, start)))];
  },
};

test.each(Object.keys(KINDS))('%s has both, and missing does not apply to its times or places', (kind) => {
  const model = {
    ...common,
    rows: between(1, 60),
    columns: between(1, 3),
    grouping: maybe(any.groupings()),
    start: among([0, 20, 1.7e12]),
    seed: anySeed,
  };
  forDraws(120, model, ({ data, other, missing, share, rows, columns, grouping, start, seed }) => {
    const [x, y] = [data, other].map((texture) => seriesOf(texture, [rows, columns]));
    const times = timesOf(seed, rows).map((time) => start + time);
    const groups = grouping && labelsOf(grouping, rows);
    const own = (row) => upTo(rows).filter((other) => groups?.[other] === groups?.[row]);
    const minPeriods = periodsFor(share, 4) ?? 1;
    const [reducers, held] = KINDS[kind](x.x, times, own, { groups, missing, minPeriods });
    const cellsOf = ({ values }, i) =>
      held[Math.floor(i / columns)]
        .map((row) => values[row * columns + (i % columns)])
        .map((value) => (value === missing ? NaN : value));
    const check = (name, given, secondAt) =>
      expectLikeTwin(name, reducers[name]({ ...given, ...FLOAT64 }), held.length * columns, minPeriods, (i) => [
        cellsOf(x, i),
        secondAt(i),
      ]);
    check('mean', { by: y.x }, (i) => cellsOf(y, i));
    check('slope', { against: y.x }, (i) => cellsOf(y, i));
    check('slope', {}, (i) =>
      held[Math.floor(i / columns)].map((row, place) => (kind === 'expanding' ? place : times[row])),
    );
  });
});

describe('a slope against 64-bit times', () => {
  const NOW = 1_700_000_000_000_000_001n;
  const YEAR = 31_536_000_000_000_000n;
  const x = [5, 8, 14, 1, 3, 7, 9, 8, 6];
  const steps = [0n, 1n, 3n];
  const bursts = [0n, NOW, NOW + 3n * YEAR].flatMap((start) => steps.map((step) => start + step));
  const lastOfEach = (slopes) => [2, 5, 8].map((row) => slopes.get(row));
  const near = (values) => values.map((value) => expect.closeTo(value, 6));

  test.each([BigInt64Array, BigUint64Array])(
    'keeps single ticks of %p, however many years the series spans',
    (List) => {
      const times = List.from(bursts, (time) => (List === BigUint64Array ? time + 2n ** 63n - 2n : time));
      expect(lastOfEach(rollingBy(x, times, 10n).slope())).toEqual(near([3, 2, -1]));
      const wide = x.map((value) => 2n ** 60n + BigInt(value));
      expect(lastOfEach(rollingBy(wide, times, 10n, { missing: times[1] }).slope())).toEqual(near([3, 2, -1]));
    },
  );

  test("is per millisecond for Arrow's ticks, and leaves out rows without a time", () => {
    const ticks = [...bursts.toReversed(), 0n];
    const times = arrow.makeVector(
      arrow.makeData({
        type: new arrow.TimestampNanosecond(),
        length: ticks.length,
        data: BigInt64Array.from(ticks),
        nullBitmap: arrow.util.packBools(ticks.map((_, row) => row < bursts.length)),
      }),
    );
    const values = [...x.toReversed(), 99];
    const slopes = rollingBy(values, times, 1, { sort: true }).slope();
    expect([6, 3, 0, 9].map((row) => slopes.get(row))).toEqual([...near([3e6, 2e6, -1e6]), NaN]);
    const bars = buckets(values, times, { edges: [0, 1e12, 1.75e12, 2e12], sort: true });
    expect(bars.slope().toArray()).toEqual(near([3e6, 2e6, -1e6]));
  });

  test('takes the distances of an explicit against in integers', () => {
    const against = steps.map((step) => NOW + step);
    for (const windows of [rolling([5, 8, 14], 3), expanding([5, 8, 14]), rollingBy([5, 8, 14], [0, 1, 2], 9)])
      expect(windows.slope({ against }).get(2)).toBeCloseTo(3, 9);
  });
});

describe.each([
  ['rolling', (x) => rolling(x, x.length, { minPeriods: 1 })],
  ['rollingBy', (x) => rollingBy(x, upTo(x.length), 99)],
  ['buckets', (x) => buckets(x, upTo(x.length), { every: 99 })],
  ['expanding', (x) => expanding(x)],
])('in %s', (_, over) => {
  const meanBy = (x, by) => over(x).mean({ by }).get(-1);

  test('both are right wherever float64 can hold the result', () => {
    const scaled = (values, scale) => values.map((value) => value * scale);
    for (const a of [1e-300, 1e-160, 1, 1e160, 1e300]) {
      for (const b of [1e-300, 1e-160, 1, 1e160, 1e300]) {
        expect(meanBy(scaled([1, 2, 6], a), scaled([2, 1, 1], b)) / a).toBeCloseTo(2.5, 11);
        const slope = over(scaled([1, 3, 7], a))
          .slope({ against: scaled([4, 5, 7], b) })
          .get(-1);
        if (a / b === 0 || a / b === Infinity) expect(slope).toBe(a / b);
        else if (a / b > 1e-305) expect(slope / (a / b)).toBeCloseTo(2, 9);
      }
    }
  });

  test('a value without weight costs the others nothing, and weights that add up to 0 give NaN', () => {
    expect(meanBy([1e300, 1e-300, 3e-300], [0, 1, 1]) / 1e-300).toBeCloseTo(2, 11);
    expect([meanBy([1, 2], [0, 0]), meanBy([1, 2], [3, -3]), meanBy([1, 2], [3, -2])]).toEqual([NaN, NaN, -1]);
  });

  test('an infinite value is that mean, and an infinite weight spoils it', () => {
    expect([meanBy([1, -Infinity, 2], [1, 2, 3]), meanBy([1, 2, 3], [1, Infinity, 1])]).toEqual([-Infinity, NaN]);
  });
});

const shared = new Float64Array(3);
const x = [1, 2, 3];
testRefusals([
  ['a by of another length', () => expanding(x).mean({ by: [1] }), RangeError, 'by must have the shape of x, [3]'],
  ['an against of another length', () => rolling(x, 2).slope({ against: [1] }), RangeError, 'against must have'],
  ['by with weights', () => rolling(x, 2).mean({ by: x, weights: [1, 1] }), TypeError, 'by or weights, not both'],
  ['by in ewm', () => ewm(x, { alpha: 0.5 }).mean({ by: x }), TypeError, "unknown option 'by'"],
  ['a slope on two axes', () => rolling(zeros([3, 3]), [2, 2]).slope(), RangeError, 'slope needs one windowed axis'],
  ['by as out', () => rolling(x, 2).mean({ by: shared, out: shared }), RangeError, 'overlaps'],
  ['against as out', () => expanding(x).slope({ against: shared, out: shared }), RangeError, 'overlaps'],
  ['the times as out', () => rollingBy(x, shared, 1).slope({ out: shared }), RangeError, 'overlaps'],
]);
