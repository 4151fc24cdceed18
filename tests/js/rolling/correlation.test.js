import fc from 'fast-check';
import { buckets, ewm, expanding, rolling, rollingBy, zeros } from 'ndwindow';
import { between, listOf, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import * as any from './arbitraries.js';
import { forDraws, periodsFor } from './arbitraries.js';
import { labelsOf, seriesOf } from './series.js';
import { deviationsOf, sumOfProducts } from './twin-statistics.js';
import { rollingWindows, tabulate } from './twin-windows.js';

/** `{cov, corr}` of two windows, each as `[value, error]`. */
function twin(xs, ys, minPeriods, ddof = 1) {
  const hasBoth = (_, j) => !Number.isNaN(xs[j]) && !Number.isNaN(ys[j]);
  const [x, y] = [xs, ys].map((cells) => deviationsOf(cells.filter(hasBoth)));
  const spread = x.length < minPeriods ? NaN : Math.sqrt(sumOfProducts(x, x) * sumOfProducts(y, y));
  if (!Number.isFinite(spread)) return { cov: [NaN, 0], corr: [NaN, 0] };
  const divisor = x.length > ddof ? x.length - ddof : NaN;
  return {
    cov: [sumOfProducts(x, y) / divisor, (1e-9 * spread) / divisor],
    corr: [sumOfProducts(x, y) / spread, 1e-9],
  };
}

test('cov and corr use the cells where both have a value, with a y of the shape of x or one series', () => {
  const model = {
    data: any.data(),
    other: any.data(),
    shape: listOf(between(1, 24), 1, 2),
    axis: between(-1, 0),
    size: between(1, 12),
    geometry: any.geometries(1),
    grouping: maybe(any.groupings()),
    isSeries: fc.boolean(),
    share: any.shares,
    ddof: maybe(between(0, 2)),
  };
  forDraws(300, model, ({ data, other, shape, axis, size, geometry, grouping, isSeries, share, ddof }) => {
    const rows = shape.at(axis);
    const { x, values } = seriesOf(data, shape);
    const y = seriesOf(other, isSeries ? [rows] : shape);
    const rowOf = (i) => (axis === -1 ? i % rows : Math.floor((i * rows) / x.size));
    const ys = isSeries ? tabulate(x.size, (i) => y.values[rowOf(i)]) : y.values;
    const placement = grouping ? { groups: labelsOf(grouping, rows), fill: geometry.fill } : geometry;
    const options = { ...placement, axis, minPeriods: periodsFor(share, size) };
    const [xWindows, yWindows] = [values, ys].map((cells) => rollingWindows(cells, shape, size, options));
    const windows = rolling(x, size, options);
    const got = {
      cov: windows.cov(y.x, { ddof, dtype: 'float64' }).data,
      corr: windows.corr(y.x, { dtype: 'float64' }).data,
    };
    expect(got.cov).toHaveLength(xWindows.size);
    for (let i = 0; i < xWindows.size; i++) {
      const wanted = twin(xWindows.at(i).cells, yWindows.at(i).cells, xWindows.minPeriods, ddof);
      for (const [name, [value, error]] of Object.entries(wanted)) {
        if (!(Math.abs(got[name][i] - value) <= error) && !Object.is(got[name][i], value))
          expect([name, i, got[name][i]]).toEqual([name, i, value]);
      }
    }
  });
});

test('a correlation never leaves [-1, 1], and its dtype follows x', () => {
  const x = Float64Array.from({ length: 500 }, (_, i) => 1e9 + Math.sin(i));
  const results = rolling(x, 7, { pad: 'none' }).corr(x.map((value) => -3 * (value - 1e9))).data;
  expect(results.every((value) => value >= -1 && value < -1 + 1e-9)).toBe(true);
  expect(rolling(Float32Array.of(1, 2), 2).corr([1, 3]).dtype).toBe('float32');
});

test('missing applies to y in its own dtype, and not to the fill', () => {
  const [x, y] = [Float32Array.of(1, 2, -9, 4), Int16Array.of(-9, 0, 5, 18)];
  const options = { missing: -9, minPeriods: 1 };
  const all = [rolling(x, 4, options), expanding(x, options), rollingBy(x, [0, 1, 2, 3], 9, options)];
  expect(all.map((windows) => windows.cov(y).get(3))).toEqual([18, 18, 18]);
  expect(
    buckets(x, [0, 1, 2, 3], { every: 9, ...options })
      .cov(y)
      .toArray(),
  ).toEqual([18]);
  expect(
    ewm(x, { alpha: 0.5, ...options })
      .cov(y)
      .toArray(),
  ).toEqual(ewm([1, 2, NaN, 4], { alpha: 0.5 }).cov([NaN, 0, 5, 18], { dtype: 'float32' }).toArray());
  expect(rolling([1, 3], 2, { missing: 5, fill: 5 }).cov([2, 6]).toArray()).toEqual([6, 4]);
  const most = 2n ** 63n - 1n;
  expect(rolling([1, 2, 3], 3, { missing: most, minPeriods: 1 }).cov([most, 0n, 4n]).get(2)).toBe(2);
  expect(rolling([1, 0, 3], 2, { missing: null }).sum().toArray()).toEqual([NaN, 1, 3]);
});

const shared = new Float64Array(3);
testRefusals([
  ['a y of another length', () => rolling([1, 2], 2).cov([1]), RangeError, 'y must have the shape of x, [2], got [1]'],
  ['one series for two axes', () => rolling(zeros([2, 2]), [2, 2]).corr([1, 2]), RangeError, 'shape of x'],
  ['no y', () => rolling([1, 2], 2).corr(), TypeError, 'y must be'],
  ['y as out', () => rolling([1, 2, 3], 2).corr(shared, { out: shared }), RangeError, 'overlaps'],
]);
