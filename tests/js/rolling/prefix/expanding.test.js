import { array, expanding, rolling } from 'ndwindow';
import * as any from '../arbitraries.js';
import { labelsOf, seriesOf } from '../series.js';
import { among, between, listOf, maybe } from '../../support/arbitraries.js';
import { testRefusals } from '../../support/errors.js';
import { repeated } from '../../support/layouts.js';
import { upTo } from '../../support/tensor.js';
import { expectWithin, scattered, seriesIn } from './twin-series.js';

const { abs, sqrt } = Math;
const PICKED = ['count', 'min', 'max', 'argmin', 'argmax', 'first', 'last', 'median', 'quantile', 'rank'];
const ROUNDED = ['sum', 'mean', 'rms', 'var', 'std', 'skew', 'kurt', 'cov', 'corr'];

function reduce(reducers, name, y, { ddof, q, method, ties, pct }) {
  const dtype = 'float64';
  const given = {
    var: [{ dtype, ddof }],
    std: [{ dtype, ddof }],
    cov: [y, { dtype, ddof }],
    corr: [y, { dtype }],
    quantile: [q, { dtype, method }],
    rank: [{ dtype, ties, pct }],
  };
  return reducers[name](...(given[name] ?? [{ dtype }])).data;
}

/** Each series on its own goes through `rolling`, which has its own twins, with a window that holds all of it. */
function check({ data, other, shape, axis: given, grouping, minPeriods, missing, parameters, ties, pct }) {
  const axis = given % shape.length;
  const groups = grouping && labelsOf(grouping, shape.at(axis));
  const [{ x, values }, y] = [data, other].map((kind) =>
    seriesOf(kind, shape, 6, (axis + shape.length) % shape.length),
  );
  const settings = { ...parameters, ties, pct };
  const reducers = expanding(x, { axis, groups, minPeriods, missing });
  const results = [...PICKED, ...ROUNDED].map((name) => [name, reduce(reducers, name, y.x, settings)]);

  for (const { rows, positions } of seriesIn(shape, axis, groups)) {
    const xs = positions.map((at) => (values[at] === missing ? NaN : values[at]));
    const ys = positions.map((at) => (y.values[at] === missing ? NaN : y.values[at]));
    const over = (list) => rolling(list, rows.length + 5, { minPeriods: minPeriods ?? 1 });
    const magnitudes = over(xs.map(abs)).sum().data;
    const spreads = [xs, ys].map(
      (list) =>
        over(list).cov(
          list.map((value, i) => (Number.isNaN(xs[i] + ys[i]) ? NaN : value)),
          { ddof: settings.ddof },
        ).data,
    );
    for (const [name, got] of results) {
      reduce(over(xs), name, ys, settings).forEach((value, i) => {
        const wanted = name.startsWith('arg') ? (rows[value] ?? NaN) : value;
        const errors = {
          sum: 1e-12 * magnitudes[i],
          mean: 1e-12 * magnitudes[i],
          cov: 2e-9 * sqrt(spreads[0][i] * spreads[1][i]),
          corr: 2e-9,
          skew: 2e-8 * (1 + abs(wanted)),
          kurt: 2e-8 * (1 + abs(wanted)),
        };
        const error = PICKED.includes(name) ? 0 : (errors[name] ?? 2e-9 * wanted);
        expectWithin(`${name} at ${positions[i]}`, got[positions[i]], [wanted, error]);
      });
    }
  }
}

const common = {
  data: any.data(),
  other: any.data(),
  axis: between(-3, 2),
  grouping: maybe(any.groupings()),
  minPeriods: maybe(between(1, 5)),
  missing: maybe(among([0, 2])),
  parameters: any.parameters,
  ties: maybe(among(['average', 'min', 'max'])),
  pct: maybe(among([false, true])),
};

describe('every reducer of expanding equals a rolling window as long as the series', () => {
  test('for every minPeriods, missing and groups', () => {
    any.forDraws(120, { ...common, shape: listOf(between(0, 80), 1) }, check);
  });

  test('on any axis of a table', () => {
    any.forDraws(30, { ...common, shape: listOf(between(1, 6), 2, 3) }, check);
  });
});

test('a long run far from 0 keeps its digits', () => {
  const values = scattered(1e6);
  const n = BigInt(values.length);
  const tallies = new Int32Array(1000);
  for (const value of values) tallies[value]++;
  const sumOf = (term) => upTo(1000).reduce((sum, value) => sum + BigInt(tallies[value]) * term(BigInt(value)), 0n);
  const total = sumOf((value) => value);
  const [m2, m3, m4] = [2n, 3n, 4n].map((k) => Number(sumOf((value) => (n * value - total) ** k)) / 1e6 ** Number(k));
  const far = expanding(values.map((value) => 1e15 + value));
  expectWithin('the mean', far.mean().get(-1), [1e15 + Number(total) / 1e6, 0.125]);
  expectWithin('the variance', far.var().get(-1), [m2 / (1e6 - 1), 1e-7]);
  expectWithin('the skewness', far.skew().get(-1), [(1e6 * sqrt(1e6 - 1) * m3) / ((1e6 - 2) * m2 ** 1.5), 1e-11]);
  const excess = ((1e6 - 1) / ((1e6 - 2) * (1e6 - 3))) * ((1e6 * (1e6 + 1) * m4) / m2 ** 2 - 3 * (1e6 - 1));
  expectWithin('the kurtosis', far.kurt().get(-1), [excess, 1e-11]);
  expect(
    expanding(repeated([1e6], Float64Array.of(0.1)))
      .sum()
      .get(-1),
  ).toBe(100_000);
});

test('equal values have exactly their mean', () => {
  expect(new Set(expanding(Array(500).fill(0.1)).mean().data)).toEqual(new Set([0.1]));
});

test('a result that float64 can hold is right', () => {
  expect(expanding([1e154, -5e153, 1e154, -5e153]).var().get(3) / 7.5e307).toBeCloseTo(1, 14);
  expect(expanding([1e-170, 3e-170]).std().get(1) / 1e-170).toBeCloseTo(Math.SQRT2, 14);
  expect(expanding([1.2e308, 1.6e308]).mean().get(1) / 1.4e308).toBeCloseTo(1, 14);
  expect(expanding([1e308, 1e308, -1e308, -1e308, 5]).sum().toArray()).toEqual([1e308, Infinity, 1e308, 0, 5]);
  expect(expanding([3e-200, -4e-200, 3e300]).rms().toArray().map(Math.log10)).toEqual(
    [3e-200, sqrt(12.5) * 1e-200, sqrt(3) * 1e300].map((value) => expect.closeTo(Math.log10(value), 12)),
  );
  const x = [1, 5, 2, 9, -30, 4];
  for (const factor of [2 ** -1070, 2 ** 1019]) {
    const scaled = expanding(x.map((value) => value * factor));
    expect(scaled.kurt().toArray()).toEqual(expanding(x).kurt().toArray());
    expect(scaled.corr(x).get(-1)).toBeCloseTo(1, 14);
  }
});

test('64-bit integers into an integer dtype are exact', () => {
  const big = 2n ** 60n;
  const reducers = expanding(BigInt64Array.of(big + 7n, big + 1n, big + 2n, -big), { missing: big + 7n });
  const of = (name) => reducers[name]({ dtype: 'int64', empty: -1n }).toArray();
  expect(of('sum')).toEqual([-1n, big + 1n, 2n * big + 3n, big + 3n]);
  expect(of('max')).toEqual([-1n, big + 1n, big + 2n, big + 2n]);
  expect(of('first')).toEqual([-1n, big + 1n, big + 1n, big + 1n]);
  expect(of('last')).toEqual([-1n, big + 1n, big + 2n, -big]);
});

test('one series of y serves every column, in groups too', () => {
  const table = array([
    [1, 2, 4, 8],
    [3, 1, 0, 7],
  ]);
  const covariance = expanding(table, { axis: 1, groups: [0, 1, 0, 1] }).cov([0, 1, 2, 5]);
  expect(covariance.toArray()).toEqual([
    [NaN, NaN, 3, 12],
    [NaN, NaN, -3, 12],
  ]);
});

const x = [1, 2, 3];
testRefusals([
  ['a minPeriods of 0', () => expanding(x, { minPeriods: 0 }), RangeError, 'minPeriods must be a positive integer'],
  ['too few labels', () => expanding(x, { groups: [1] }), RangeError, 'groups'],
  ['an axis that x lacks', () => expanding(x, { axis: 1 }), RangeError, 'axis'],
  [
    'a median of too long a series',
    () => expanding(repeated([2 ** 24 + 1])).median({ dtype: 'uint8' }),
    RangeError,
    'a series of 16777217 rows is over the limit',
  ],
]);

test('a count of float32 values is float64, and so goes on past 2^24', () => {
  const x = array(Float32Array.of(1), { shape: [2 ** 24 + 1], strides: [0] });
  expect(expanding(x).count().get(-1)).toBe(2 ** 24 + 1);
});

test('it has no reducer that needs a window of bounded size', () => {
  expect(['mad', 'mode', 'apply'].filter((name) => name in expanding(x))).toEqual([]);
});
