import { arange, arena, array, ewm, expanding, liveEwm } from 'ndwindow';
import * as any from '../arbitraries.js';
import { labelsOf, seriesOf, timesOf } from '../series.js';
import { among, between, fields, listOf, maybe } from '../../support/arbitraries.js';
import { testRefusals } from '../../support/errors.js';
import { decays } from './decays.js';
import { ewmTwin, expectWithin, scattered, seriesIn } from './twin-series.js';

/** Nanoseconds since 1970, where float64 tells only every 256th apart. */
const NOW = 1_700_000_000_000_000_001n;

/** Ways to give the same times and half-life. */
const CLOCKS = {
  numbers: (times, halfLife) => ({ times, halfLife }),
  dates: (times, halfLife) => ({
    times: times.map((time) => new Date(1.7e12 + 1000 * time)),
    halfLife: 1000 * halfLife,
  }),
  bigints: (times, halfLife) => ({ times: times.map((time) => NOW + BigInt(time)), halfLife: BigInt(halfLife) }),
  uint64: (times, halfLife) => ({ times: BigUint64Array.from(times, (time) => 2n ** 63n + BigInt(time)), halfLife }),
};

function check({ data, other, shape, axis: given, grouping, decay, clock, sharesY }) {
  const axis = given % shape.length;
  const length = shape.at(axis);
  const groups = grouping && labelsOf(grouping, length);
  // Each group has a clock of its own, so the times ascend only within groups.
  const origins = [...new Set(groups)];
  const times = clock && timesOf(data.seed, length).map((time, row) => time - 50 * origins.indexOf(groups?.[row]));
  const along = (axis + shape.length) % shape.length;
  const { x, values } = seriesOf(data, shape, 6, along);
  const y = sharesY ? seriesOf(other, [length], 6) : seriesOf(other, shape, 6, along);
  const weighted = ewm(x, { ...decay, axis, groups, ...(clock && CLOCKS[clock](times, decay.halfLife)) });
  const result = { dtype: 'float64' };
  const alone = ['mean', 'var', 'std'].map((name) => [name, weighted[name](result).data]);
  const paired = ['cov', 'corr'].map((name) => [name, weighted[name](y.x, result).data]);

  for (const { rows, positions } of seriesIn(shape, axis, groups)) {
    const xs = positions.map((at) => values[at]);
    const ys = (sharesY ? rows : positions).map((at) => y.values[at]);
    const options = { ...decay, times: times && rows.map((row) => times[row]) };
    for (let i = rows.length - 1; i >= 0; i -= 1 + (i >> 3)) {
      for (const [results, partner] of [
        [alone, xs],
        [paired, ys],
      ]) {
        const twin = ewmTwin(xs.slice(0, i + 1), partner, options);
        for (const [name, got] of results) expectWithin(`${name} at ${positions[i]}`, got[positions[i]], twin[name]);
      }
    }
  }
}

const common = {
  data: any.data(),
  other: any.data(),
  axis: between(-3, 2),
  grouping: maybe(any.groupings()),
  sharesY: among([false, true]),
};

describe('every statistic of ewm equals its twin', () => {
  test('for every rate, start, minPeriods and groups', () => {
    any.forDraws(200, { ...common, shape: listOf(between(0, 70), 1), decay: decays }, check);
  });

  test('on any axis of a table', () => {
    any.forDraws(60, { ...common, shape: listOf(between(1, 7), 2, 3), decay: decays }, check);
  });

  test('for every kind of time', () => {
    const decay = fields({ halfLife: among([2, 9, 1e6]), minPeriods: maybe(between(1, 3)) });
    any.forDraws(
      80,
      { ...common, shape: listOf(between(0, 25), 1, 2), decay, clock: among(Object.keys(CLOCKS)) },
      check,
    );
  });

  test('over series long enough for the vector paths', () => {
    const decay = fields({ span: among([10, 20, 100, 5000]), start: among(['weighted', 'first', 'mean']) });
    any.forDraws(25, { ...common, grouping: among([undefined]), shape: listOf(between(900, 1100), 1), decay }, check);
  });
});

describe("with times and start: 'first'", () => {
  test('each value moves the mean by the time since the last value', () => {
    const model = {
      data: any.data({ texture: among(['noise']), hazards: among([[], ['holes']]) }),
      halfLife: among([2, 9, 1e9]),
    };
    any.forDraws(60, { ...model, length: between(0, 300) }, ({ data, halfLife, length }) => {
      const { x, values } = seriesOf(data, [length], 6);
      const times = timesOf(data.seed, length);
      const got = ewm(x, { halfLife, times, start: 'first' }).mean({ dtype: 'float64' }).data;
      let [mean, last, largest] = [NaN, NaN, 0];
      values.forEach((value, row) => {
        if (!Number.isNaN(value)) {
          mean = Number.isNaN(mean) ? value : mean + (value - mean) * (1 - 2 ** ((last - times[row]) / halfLife));
          [last, largest] = [times[row], Math.max(largest, Math.abs(value))];
        }
        expectWithin(`row ${row}`, got[row], [mean, 1e-12 * largest]);
      });
    });
  });

  test('even times give every statistic as the rows alone do', () => {
    const [x, y] = [scattered(50), scattered(51).subarray(1)];
    const [byRow, byTime] = [{}, { times: arange(50) }].map((more) => ewm(x, { halfLife: 3, start: 'first', ...more }));
    for (const [name, ...args] of [['mean'], ['var'], ['corr', y]]) {
      const wanted = byRow[name](...args).data;
      byTime[name](...args).data.forEach((got, i) => expectWithin(name, got, [wanted[i], 1e-9 * Math.abs(wanted[i])]));
    }
  });

  test('ties, gaps and minPeriods give what liveEwm gives', () => {
    const rows = listOf(fields({ value: among([1, 2, 7, -30, NaN, Infinity]), step: among([0, 0, 1, 5]) }), 0, 12);
    any.forDraws(200, { rows, minPeriods: between(1, 4) }, (drawn) => {
      const options = { halfLife: 2, start: 'first', minPeriods: drawn.minPeriods };
      let time = 0;
      const times = drawn.rows.map(({ step }) => (time += step));
      const all = ewm(
        drawn.rows.map(({ value }) => value),
        { ...options, times },
      );
      const live = liveEwm(options);
      drawn.rows.forEach(({ value }, row) => {
        live.add(value, times[row]);
        for (const name of ['mean', 'var']) expectWithin(name, all[name]().get(row), [live[name](), 1e-9]);
      });
    });
  });

  test('a value at the time of the last does not move the mean', () => {
    expect(
      ewm([2, 100, 4], { halfLife: 1, times: [0, 0, 1], start: 'first' })
        .mean()
        .toArray(),
    ).toEqual([2, 2, 3]);
  });
});

test('with sort, results are those of the sorted rows, and a row without a time gives NaN or empty', () => {
  const options = { halfLife: 1, times: [1, null, 0, null, 5], groups: [...'aaabc'], sort: true };
  const weighted = ewm([9, 100, 3, 7, 5], options);
  expect(weighted.mean().toArray()).toEqual([7, NaN, 3, NaN, 5]);
  expect(weighted.mean({ dtype: 'int8', empty: -1 }).toArray()).toEqual([7, -1, 3, -1, 5]);
  expect(weighted.cov([18, 0, 6, 0, 0]).toArray()).toEqual([expect.closeTo(36, 9), NaN, NaN, NaN, NaN]);
  expect(
    ewm([1], { halfLife: 1, times: [null], sort: true })
      .mean()
      .toArray(),
  ).toEqual([NaN]);
});

test('equal values have exactly their mean and no variance', () => {
  const flat = ewm(new Float64Array(3000).fill(0.1), { span: 7 });
  expect(new Set(flat.mean().data)).toEqual(new Set([0.1]));
  expect(new Set(flat.var().data)).toEqual(new Set([NaN, 0]));
});

test('an infinity stays in the mean, also once its weight has underflowed, unless alpha is 1', () => {
  const x = [1, Infinity, ...Array(3000).fill(NaN), 2, 3];
  expect(ewm(x, { alpha: 0.5 }).mean().get(-1)).toBe(Infinity);
  expect(ewm(x, { alpha: 0.5 }).var().get(-1)).toBeNaN();
  expect(
    ewm([...x, -Infinity], { alpha: 0.5 })
      .mean()
      .get(-1),
  ).toBeNaN();
  expect(ewm([1, Infinity, 2], { alpha: 1 }).mean().toArray()).toEqual([1, Infinity, 2]);
});

test('after a gap of any length the variance is that of the old values against the new one', () => {
  for (const gap of [100, 1e4, 1e300]) {
    const weighted = ewm([1, 3, 10], { halfLife: 1, times: [0, 0, gap] });
    expect(weighted.mean().get(2)).toBe(10);
    expect(weighted.var().get(2)).toBeCloseTo((81 + 49) / 4, 12);
  }
});

describe('extreme magnitudes', () => {
  const x = scattered(1500).map((value) => value - 500);
  const y = x.map((value, i) => value + (i % 17) * 20);
  const times = (values, factor) => values.map((value) => value * factor);

  test.each([-1000, -540, 520, 1015])('data times 2^%i gives the same digits', (power) => {
    const factor = 2 ** power;
    const [plain, scaled] = [x, times(x, factor)].map((values) => ewm(values, { span: 9 }));
    const wanted = plain.mean().data;
    scaled.mean().data.forEach((mean, i) => expectWithin('the mean', mean / factor, [wanted[i], 5e-10]));
    expect(scaled.std().data).toEqual(times(plain.std().data, factor));
    expect(scaled.cov(times(y, 1 / factor)).data).toEqual(plain.cov(y).data);
    expect(scaled.corr(y).data).toEqual(plain.corr(y).data);
  });

  test('a variance that has overflowed comes back as the spike decays', () => {
    const calm = scattered(3000);
    const variance = ewm([1e300, ...calm], { alpha: 0.5 }).var();
    expect(variance.get(1)).toBe(Infinity);
    expect(variance.get(1000) / 1e298).toBeCloseTo((1.5 * (1e300 * 2 ** -1001) * 1e300) / 1e298, 8);
    expect(variance.get(-1)).toBeCloseTo(ewm(calm, { alpha: 0.5 }).var().get(-1), 6);
  });

  test('over equal values the deviation decays through the whole range, and ends at 0', () => {
    const deviation = ewm([1, ...Array(3000).fill(0), 4], { alpha: 0.5, start: 'first' }).std();
    expect(deviation.get(2000) / 2 ** -1000).toBeCloseTo(Math.sqrt(1.5), 12);
    expect(deviation.get(-2)).toBe(0);
    expect(deviation.get(-1)).toBeCloseTo(Math.sqrt(6), 12);
  });
});

test('a slow decay stays accurate far from 0', () => {
  const [length, alpha] = [1e6, 1e-6];
  const step = new Float64Array(length).fill(1e9 + 1).fill(1e9, 0, 1);
  const weighted = ewm(step, { alpha, start: 'first' });
  const left = Math.exp((length - 1) * Math.log1p(-alpha));
  expectWithin('the mean', weighted.mean().get(-1), [1e9 + 1 - left, 2e-7]);
  const divisor = 1 - left ** 2 - (alpha / (2 - alpha)) * (1 - left ** 2);
  expectWithin('the variance', weighted.var().get(-1), [(left * (1 - left)) / divisor, 1e-10]);
});

test('a total weight that has all but settled is not held up by its rounding', () => {
  const [alpha, before, after] = [1e-5, 3e6, 1e5];
  const step = new Float64Array(before + after).fill(1, before);
  const lost = (rows) => -Math.expm1(rows * Math.log1p(-alpha));
  const timed = { halfLife: -Math.LN2 / Math.log1p(-alpha), times: arange(step.length) };
  for (const decay of [{ alpha }, timed])
    expectWithin('the mean', ewm(step, decay).mean().get(-1), [lost(after) / lost(step.length), 1e-13]);
});

test('a missing row repeats the result before it to the last bit', () => {
  const x = scattered(5000).map((value) => (value < 300 ? NaN : value / 7));
  const means = ewm(x, { span: 200 }).mean().data;
  expect(means.filter((mean, i) => i > 0 && Number.isNaN(x[i]) && mean !== means[i - 1])).toHaveLength(0);
});

test('dtype, out and empty are as for rolling', () => {
  const weighted = ewm(Float32Array.of(3, 9), { span: 3, minPeriods: 2 });
  expect(weighted.mean().dtype).toBe('float32');
  const out = new Int16Array(2);
  weighted.mean({ out, empty: -1 });
  expect(out).toEqual(Int16Array.of(-1, 7));
});

test('arrays of an arena give the same results, and nothing beside out is written', () => {
  const values = scattered(40_001);
  const memory = arena(1 << 20);
  const [x, room] = [memory.array(values), memory.zeros([values.length + 1]).data];
  const out = room.subarray(0, -1);
  ewm(x, { span: 5 }).mean({ out });
  expect(out).toEqual(ewm(values, { span: 5 }).mean().data);
  expanding(x).max({ out });
  expect(out).toEqual(expanding(values).max().data);
  expect(room.at(-1)).toBe(0);
});

const x = [1, 2, 3];
const shared = new Float64Array(3);
testRefusals([
  ['no rate', () => ewm(x), TypeError, 'exactly one of span, alpha and halfLife, got none'],
  ['two rates', () => ewm(x, { span: 3, alpha: 0.5 }), TypeError, 'got span and alpha'],
  ['a span below 1', () => ewm(x, { span: 0.5 }), RangeError, 'span must be a finite number of at least 1, got 0.5'],
  ['an infinite span', () => ewm(x, { span: Infinity }), RangeError, 'span'],
  ['an alpha of 0', () => ewm(x, { alpha: 0 }), RangeError, 'alpha must be'],
  ['a half-life of NaN', () => ewm(x, { halfLife: NaN }), RangeError, 'halfLife must be'],
  ["pandas' spelling", () => ewm(x, { halflife: 2 }), TypeError, 'write halfLife'],
  ['an unknown start', () => ewm(x, { span: 2, start: 'sma' }), RangeError, 'start must be'],
  ['times with a span', () => ewm(x, { span: 2, times: x }), TypeError, 'times needs halfLife'],
  [
    'times with another start',
    () => ewm(x, { halfLife: 2, times: x, start: 'mean' }),
    TypeError,
    "'weighted' or 'first'",
  ],
  ['a sort without times', () => ewm(x, { halfLife: 2, sort: true }), TypeError, 'sort needs times'],
  ['a zone without times', () => ewm(x, { halfLife: 2, timeZone: 'UTC' }), TypeError, 'timeZone needs times'],
  ['a duration without times', () => ewm(x, { halfLife: 'hour' }), TypeError, 'a halfLife in words needs times'],
  [
    'a duration with bigints',
    () => ewm(x, { halfLife: 'hour', times: [1n, 2n, 3n] }),
    TypeError,
    'unknown for bigints',
  ],
  ['too few times', () => ewm(x, { halfLife: 2, times: [1] }), RangeError, 'times must have shape [3]'],
  ['a missing time', () => ewm(x, { halfLife: 2, times: [1, NaN, 3] }), RangeError, 'finite, got NaN at row 1'],
  [
    'a time that falls in its group',
    () => ewm(x, { halfLife: 2, times: [5, 0, 4], groups: ['a', 'b', 'a'] }),
    RangeError,
    'within each group, got 4 at row 2, after 5',
  ],
  ['a ddof', () => ewm(x, { span: 2 }).var({ ddof: 0 }), TypeError, "ewm.var: unknown option 'ddof'"],
  ['a y of another shape', () => ewm(x, { span: 2 }).cov([1]), RangeError, 'y must have the shape of x'],
  ['an out over y', () => ewm(x, { span: 2 }).corr(shared, { out: shared }), RangeError, 'overlaps'],
  ['NaN in integers', () => ewm(x, { span: 2 }).var({ dtype: 'int32' }), RangeError, 'give empty'],
  ['complex x', () => ewm(array(x, { dtype: 'complex64' }), { span: 2 }), TypeError, 'complex'],
]);
