import { array, concatenate, fold, foldStream, windows, windowStream } from 'ndwindow';
import { between, fields, forAll } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { expectTensor, toTensor } from '../support/tensor.js';
import { anyBlend, optionsFor, toleranceFor, valuesFor } from '../fold/blends.js';
import { feed, feeds } from './chunks.js';

test('gives the rows of fold, each as soon as no later frame can reach it, and again after a flush', () => {
  const drawn = { ...feeds, n: between(1, 20), size: between(1, 9), step: between(1, 11), blend: anyBlend };
  forAll(fields(drawn), ({ n, row, lengths, reuse, size, step, blend }) => {
    const [options] = optionsFor(blend, [size]);
    const stream = foldStream(size, { ...options, step, reuse });
    for (const count of [n, 1 + (n % 3)]) {
      const frames = layOut(valuesFor(blend, [count, size, ...row]), blend.layout);
      const { results, totals } = feed(stream, frames, lengths);
      const wanted = fold(frames, [(count - 1) * step + size, ...row], { ...options, step });
      expectTensor(concatenate(results), toTensor(wanted), toleranceFor(wanted.dtype));
      let given = 0;
      expect(totals.map((_, i) => (given += results[i].shape[0]))).toEqual(
        totals.map((total) => (total - 1) * step + Math.min(step, size)),
      );
    }
  });
});

test('undoes a windowStream whose frames were tapered', () => {
  const [size, overlap] = [64, 48];
  const hann = fold([new Array(size).fill(1)], size, { weights: 'hann' });
  const signal = array(Float32Array.from({ length: 1024 }, (_, i) => Math.sin(i * i)));
  const cut = windowStream(size, { overlap, pad: { before: overlap, after: overlap } });
  const join = foldStream(size, { overlap, weights: 'hann', reduce: 'wola' });
  const pieces = feed(cut, signal, [100, 7]).results.map((frames) => join.push(frames.copy({ scale: hann })));
  expectTensor(concatenate([...pieces, join.flush()]).slice([overlap, -overlap]), toTensor(signal), 1e-5);
});

test('Hann weights are periodic, and wola divides by their squares', () => {
  expect(fold([[8, 8, 8, 8]], 4, { weights: 'hann' }).toArray()).toEqual([0, 4, 8, 4]);
  const frames = windows([1, 2, 3, 4, 5, 6], 4, { step: 2 }).copy({ scale: [0, 0.5, 1, 0.5] });
  expect(fold(frames, 6, { step: 2, weights: 'hann', reduce: 'wola', empty: -1 }).toArray()).toEqual([
    -1, 2, 3, 4, 5, 6,
  ]);
});

test('keeps its own copy of the weights', () => {
  const weights = Float64Array.of(1, 2);
  const stream = foldStream(2, { step: 2, weights });
  weights.fill(0);
  expect(stream.push([[5, 5]]).toArray()).toEqual([5, 10]);
});

test.each([
  [
    RangeError,
    'NaN',
    [
      [100, 100, 100],
      [NaN, 100, 100],
    ],
  ],
  [RangeError, 'rows have shape [3]', [[1, 2]]],
  [RangeError, 'rows have shape [3]', [1, 2, 3]],
])('a %p that says "%s" changes nothing', (Kind, message, frames) => {
  const stream = foldStream(3, { step: 2, dtype: 'int32' });
  stream.push([[1, 2, 3]]);
  expectError(() => stream.push(frames), Kind, message);
  expect([stream.push([]), stream.push([[10, 20, 30]]), stream.flush()].map((rows) => rows.toArray())).toEqual([
    [],
    [13, 20],
    [30],
  ]);
});

test.each([
  [RangeError, 'frames must have shape [n, 3, ...], got [1, 2]', () => foldStream(3).push([[1, 2]])],
  [RangeError, 'frames must have shape [n, 3, ...], got [3]', () => foldStream(3).push([1, 2, 3])],
  [TypeError, "reduce 'wola' needs weights", () => foldStream(3, { reduce: 'wola' })],
  [RangeError, "weights must have the window's size", () => foldStream(3, { weights: [1, 2] })],
  [TypeError, 'give step or overlap, not both', () => foldStream(3, { step: 1, overlap: 1 })],
  [TypeError, "unknown option 'pad'", () => foldStream(3, { pad: 'center' })],
])('a %p says "%s"', (Kind, message, call) => {
  expectError(call, Kind, message);
});
