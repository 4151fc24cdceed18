// Short filters of float32 data add in float32 lanes. They are held to the same filter in float64.
import fc from 'fast-check';
import { array, rolling } from 'ndwindow';
import { among, between, listOf, maybe } from '../support/arbitraries.js';
import { product } from '../support/tensor.js';
import * as any from './arbitraries.js';
import { seriesOf } from './series.js';

test('float32 filters are right to 1e-6 of their terms, symmetric or not, and separable or not', () => {
  const model = {
    data: any.data({ dtype: fc.constant('float32') }),
    shape: listOf(between(1, 60), 2),
    size: listOf(between(1, 13), 1, 2),
    kind: among(['gaussian', 'symmetric', 'ramp', 'dot']),
    outside: any.outsides(undefined, [0, 7, NaN]),
    step: among([1, 1, 2]),
    minPeriods: maybe(fc.constant(1)),
  };
  any.forDraws(400, model, ({ data, shape, size, kind, outside, ...options }) => {
    const { x, values } = seriesOf(data, shape, size[0]);
    const cells = product(size);
    const list = Array.from({ length: cells }, (_, j) => 0.1 + (kind === 'ramp' ? j : Math.min(j, cells - 1 - j)) / 3);
    const filter = (input) => {
      const windows = rolling(input, size, { ...outside, ...options, pad: 'center' });
      return (kind === 'dot' ? windows.dot(list) : windows.mean({ weights: kind === 'gaussian' ? kind : list })).data;
    };
    const [got, wanted] = [x, x.copy({ dtype: 'float64' })].map(filter);
    const magnitudes = filter(array(Float64Array.from(values, Math.abs), { shape }));
    const isRight = (value, i) =>
      Object.is(value, Math.fround(wanted[i])) || Math.abs(value - wanted[i]) <= 1e-6 * magnitudes[i];
    expect(got).toBeInstanceOf(Float32Array);
    expect(got.findIndex((value, i) => !isRight(value, i))).toBe(-1);
  });
});

test('a float32 filter does not overflow on the way to a result that float32 holds', () => {
  const huge = new Float32Array(100).fill(3e38);
  expect(
    rolling(huge, 3)
      .mean({ weights: [1, 2, 1] })
      .get(50),
  ).toBe(Math.fround(3e38));
  expect(rolling(huge, 3).dot([1, -1, 1]).get(50)).toBe(Math.fround(3e38));
  expect(rolling(Float32Array.of(2, 2), 2).dot([1e39, -1e39]).get(1)).toBe(0);
});

test('the weighted mean of equal float32 values is that value, exactly', () => {
  const filters = [
    [[9, 9], 'gaussian'],
    [[4, 3], 'gaussian'],
    [
      [2, 3],
      [1, 2, 7, 3, 0, 5],
    ],
  ];
  for (let level = 0; level < 256; level++) {
    const image = { data: new Float32Array(3 * 37).fill(level), shape: [3, 37] };
    for (const [size, weights] of filters)
      expect(new Set(rolling(image, size, { boundary: 'edge' }).mean({ weights }).data)).toEqual(new Set([level]));
  }
});
