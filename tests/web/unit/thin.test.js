import { load } from './load.js';

const { thinned } = load('series/thin.ts');

const rows = (length) => new Float64Array(length).map((_, i) => i);

test('a million rows become at most two points a pixel, with every spike and gap kept', () => {
  const values = new Float64Array(1e6).fill(NaN, 300_000, 310_000);
  [values[123_457], values[999_999]] = [9, -7];
  const [xs, line] = thinned(rows(1e6), [values], 0, 999_999, 800);
  expect(xs.length).toBeLessThanOrEqual(2 * 800 + 2);
  expect(xs).toEqual(xs.toSorted((a, b) => a - b));
  expect(new Set(line)).toEqual(new Set([0, 9, -7, null]));
});

test('zoomed in, every row is kept, and one beyond each edge', () => {
  expect(thinned(rows(100), [rows(100).map((x) => -x)], 10.5, 13.5, 800)).toEqual([
    [10, 11, 12, 13, 14],
    [-10, -11, -12, -13, -14],
  ]);
});

test('infinities are gaps, and rows that share the last time all count', () => {
  expect(thinned(Float64Array.of(0, 1, 1, 1), [Float64Array.of(Infinity, 2, 5, 1)], 0, 1, 10)).toEqual([
    [0, 1, 1],
    [null, 5, 1],
  ]);
});
