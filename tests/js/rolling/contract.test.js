import { arange, array, rolling, rollingBy, windows, zeros } from 'ndwindow';
import { expectError } from '../support/errors.js';
import { upTo } from '../support/tensor.js';
import { reduceAll, REDUCERS } from './compare.js';

const PARAMETERS = { q: 0.5, weights: [1, 2] };
const x = [3, 1, 4, 1, 5];

describe('rolling', () => {
  test('lines up with x: behind on one axis, centred on several', () => {
    expect(rolling(x, 2).sum().toArray()).toEqual([NaN, 4, 5, 5, 6]);
    const image = arange(9).reshape([3, 3]);
    expect(rolling(image, [3, 3]).sum().data).toEqual(Float64Array.of(NaN, NaN, NaN, NaN, 36, NaN, NaN, NaN, NaN));
  });

  test('moves windows back by lag, and forward when it is negative', () => {
    expect(rolling(x, 1, { lag: 1 }).max().toArray()).toEqual([NaN, 3, 1, 4, 1]);
    expect(rolling(x, 1, { lag: -2 }).max().toArray()).toEqual([4, 1, 5, NaN, NaN]);
    expect(rolling(x, 2, { lag: 1e15 }).count().toArray()).toEqual([0, 0, 0, 0, 0]);
  });

  test('gives positions in padding below 0 and above n - 1', () => {
    expect(rolling(x, 3, { pad: 'center', fill: 9 }).argmax().toArray()).toEqual([-1, 2, 2, 4, 5]);
  });

  test('expands when the window is far longer than the data', () => {
    expect(
      rolling(x, 2 ** 40, { minPeriods: 1 })
        .sum()
        .toArray(),
    ).toEqual([3, 4, 8, 9, 14]);
  });

  test.each([[[0]], [[0, 3]], [[4, 0]]])('gives an empty result for shape %j', (shape) => {
    for (const result of Object.values(reduceAll(rolling(zeros(shape), 2), REDUCERS, PARAMETERS))) {
      expect(result.shape).toEqual(shape);
    }
  });

  test('takes ImageData, and writes into the pixels of another', () => {
    const image = { width: 2, height: 1, data: Uint8ClampedArray.of(1, 20, 3, 255, 10, 2, 30, 255) };
    const out = new Uint8ClampedArray(8);
    rolling(image, [3, 3], { boundary: 'edge' }).max({ out });
    expect([...out]).toEqual([10, 20, 30, 255, 10, 20, 30, 255]);
  });

  test('steps the Game of Life on a torus', () => {
    const blinker = zeros([5, 5], { dtype: 'uint8' });
    for (const column of [4, 0, 1]) blinker.set(0, column, 1);
    const ring = [
      [1, 1, 1],
      [1, 0, 1],
      [1, 1, 1],
    ];
    const neighbours = rolling(blinker, [3, 3], { boundary: 'wrap' }).dot(ring).data;
    const alive = upTo(25).filter((i) => neighbours[i] === 3 || (neighbours[i] === 2 && blinker.data[i] === 1));
    expect(alive).toEqual([0, 5, 20]);
  });

  test('takes groups as a typed array or an NDArray, and tells 1 from "1"', () => {
    for (const groups of [Int8Array.of(1, 0, 1, 0, 1), array([7n, 8n, 7n, 8n, 7n]), [1, '1', 1, '1', 1]]) {
      expect(rolling(x, 2, { groups }).sum().toArray()).toEqual([NaN, NaN, 7, 2, 9]);
    }
  });
});

describe.each([
  ['rolling', (input) => rolling(input, 2)],
  ['rolling in groups', (input) => rolling(input, 2, { groups: [0, 1, 0, 1, 0] })],
  ['rollingBy', (input) => rollingBy(input, upTo(5), 2, { minPeriods: 2 })],
])('each reducer of %s', (_, over) => {
  const calls = Object.keys(over(x)).map((name) => {
    const first = { quantile: [0.5], dot: [[1, 2]], cov: [x], corr: [x], apply: [(cells) => cells[0]] }[name] ?? [];
    return (input, options) => over(input)[name](...first, options);
  });

  test('fills out and nothing around it, and leaves x as it was', () => {
    for (const call of calls) {
      const input = Float64Array.from(x);
      const storage = new Float32Array(7).fill(-7);
      expect(call(input, { out: storage.subarray(1, 6) }).data.buffer).toBe(storage.buffer);
      expect([...storage]).toEqual([-7, ...call(input, { dtype: 'float32' }).data, -7]);
      expect([...input]).toEqual(x);
    }
  });

  test('refuses an out of another size or dtype, or that overlaps x', () => {
    const input = Float64Array.from(x);
    for (const call of calls) {
      expect(() => call(input, { out: new Float64Array(4) })).toThrow(/out must have 5 elements/);
      expect(() => call(input, { out: new Float64Array(5), dtype: 'float32' })).toThrow(/out is float64/);
      expect(() => call(input, { out: input })).toThrow(/out overlaps an input/);
    }
  });

  test('but count needs empty to put NaN in an integer result', () => {
    for (const call of calls.slice(1)) {
      expect(() => call(x, { dtype: 'int32' })).toThrow(/holds NaN.*give empty/);
      expect(call(x, { dtype: 'int32', empty: -1 }).get(0)).toBe(-1);
    }
  });

  test('refuses an x whose buffer has gone since the windows were made', () => {
    for (const name of ['sum', 'apply']) {
      const input = Float64Array.from(x);
      const reducers = over(input);
      structuredClone(input.buffer, { transfer: [input.buffer] });
      expect(() => reduceAll(reducers, [name], {})).toThrow(/detached/);
    }
  });
});

describe('apply', () => {
  test('sees the cells that windows gives, and only windows with enough values', () => {
    const table = arange(12).reshape([3, 4]);
    const seen = [];
    rolling(table, [3, 2], { axis: [1, 0] }).apply((cells) => seen.push([...cells]));
    const wanted = windows(table, [3, 2], { axis: [1, 0] }).reshape([-1, 6]);
    expect(seen.sort()).toEqual(wanted.toArray().sort());
  });

  test('lets the callback change its cells and call the library', () => {
    const sortThenRoll = (cells) => rolling(cells.sort(), 2).mean().get(1);
    expect(rolling(x, 3).apply(sortThenRoll).toArray()).toEqual([NaN, NaN, 2, 1, 2.5]);
    expect(rollingBy(x, upTo(5), 3, { minPeriods: 3 }).apply(sortThenRoll).toArray()).toEqual([NaN, NaN, 2, 1, 2.5]);
  });

  test('passes on what the callback throws, and leaves out as it was', () => {
    const out = new Float64Array(5).fill(7);
    const failOnFive = (cells) => {
      if (cells.includes(5)) throw new SyntaxError('five');
      return 0;
    };
    expect(() => rolling(x, 2).apply(failOnFive, { out })).toThrow(SyntaxError);
    expect([...out]).toEqual([7, 7, 7, 7, 7]);
  });
});

describe('a bad argument is named, and the next call works', () => {
  const table = zeros([4, 4]);
  const groups = [0, 0, 1, 1, 1];

  test.each([
    [/rolling: size must be a positive integer, got 0/, RangeError, () => rolling(x, 0)],
    [/size must be a positive integer, got 2.5/, RangeError, () => rolling(x, 2.5)],
    [/size must be a positive integer, got '3'/, TypeError, () => rolling(x, '3')],
    [/rank 2 or more, got rank 1/, RangeError, () => rolling(x, [2, 2])],
    [/complex/, TypeError, () => rolling(zeros([3], { dtype: 'complex64' }), 2)],
    [/step above 1, pad must be given/, TypeError, () => rolling(x, 2, { step: 2 })],
    [/unknown option 'center'; write pad: 'center'/, TypeError, () => rolling(x, 2, { center: true })],
    [/unknown option 'min_periods'; write minPeriods/, TypeError, () => rolling(x, 2, { min_periods: 1 })],
    [/minPeriods must be an integer from 1 to 2, got 3/, RangeError, () => rolling(x, 2, { minPeriods: 3 })],
    [/minPeriods must be an integer from 1 to 2, got 0/, RangeError, () => rolling(x, 2, { minPeriods: 0 })],
    [/lag needs one windowed axis/, RangeError, () => rolling(table, [2, 2], { lag: 1 })],
    [/groups needs one windowed axis/, RangeError, () => rolling(table, [2, 2], { groups })],
    [/step must be 1 with groups/, RangeError, () => rolling(x, 2, { groups, step: 2, pad: 'start' })],
    [/pad must be 'start', 'center' or 'end' with groups/, RangeError, () => rolling(x, 2, { groups, pad: 'none' })],
    [/each of the 5 rows, got 2/, RangeError, () => rolling(x, 2, { groups: [0, 1] })],
    [/groups\[1\] must be a number/, TypeError, () => rolling(x, 2, { groups: [0, {}, 0, 0, 0] })],
    [/argmax: with groups.*boundary and fill/, TypeError, () => rolling(x, 2, { groups, fill: 0 }).argmax()],
    [/argmin: a position needs one windowed axis/, RangeError, () => rolling(table, [2, 2]).argmin()],
    [/quantile: q must be a number from 0 to 1, got 50/, RangeError, () => rolling(x, 2).quantile(50)],
    [/q must be a number from 0 to 1, got undefined/, TypeError, () => rolling(x, 2).quantile()],
    [/method must be 'linear'/, RangeError, () => rolling(x, 2).quantile(0.5, { method: 'hazen' })],
    [/var: ddof must be a non-negative integer, got -1/, RangeError, () => rolling(x, 2).var({ ddof: -1 })],
    [/mean: unknown option 'ddof'/, TypeError, () => rolling(x, 2).mean({ ddof: 0 })],
    [/weights must have the window's size, \[2\]/, RangeError, () => rolling(x, 2).dot([1, 2, 3])],
    [/fn must be a function/, TypeError, () => rolling(x, 2).apply('mean')],
    [/the result of fn must be a number, got undefined/, TypeError, () => rolling(x, 2).apply(() => {})],
    [/fill must be .* to fit uint8, got 300/, RangeError, () => rolling(x, 2, { fill: 300 }).min({ dtype: 'uint8' })],
    [/empty must be .* to fit uint8, got -1/, RangeError, () => rolling(x, 2).min({ dtype: 'uint8', empty: -1 })],
    [/complex/, TypeError, () => rolling(x, 2).sum({ dtype: 'complex64' })],
    [/holds NaN.*give boundary or minPeriods/, RangeError, () => rolling(table, [3, 3]).median({ dtype: 'uint8' })],
    [/boundary must be a name or a list of 2/, RangeError, () => rolling(table, [2, 2], { boundary: ['missing'] })],
    [/empty axis/, RangeError, () => rolling([], 2, { pad: 2, boundary: 'edge' }).sum()],
    [/over the limit of 2\^24/, RangeError, () => rolling(x, 2 ** 30, { boundary: 'wrap' }).sum()],
  ])('%s', (message, kind, call) => {
    expectError(call, kind, message);
    expect(rolling(x, 2).sum().get(-1)).toBe(6);
  });
});
