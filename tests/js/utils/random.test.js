import { typedRandn, typedRandom, typedUniform } from 'ndwindow/utils';
import { INEXACT_DTYPES, isComplex } from '../support/dtypes.js';
import { testRefusals } from '../support/errors.js';

const COUNT = 50_000;
const mean = (values, term) => values.reduce((sum, value, i) => sum + term(value, i), 0) / values.length;

/** Expects the mean of a term to lie within five standard errors. */
function expectMean(values, term, expected) {
  const deviation = Math.sqrt(mean(values, (value, i) => (term(value, i) - expected) ** 2));
  expect(Math.abs(mean(values, term) - expected)).toBeLessThan((5 * deviation) / Math.sqrt(values.length));
}

/** Each with its mean, variance, fourth central moment and range. */
const GENERATORS = [
  ['typedRandom', typedRandom, 1 / 2, 1 / 12, 1 / 80, 0, 1],
  ['typedRandn', typedRandn, 0, 1, 3, -7, 7],
  ['typedUniform', typedUniform, 0, 1 / 3, 1 / 5, -1, 1],
  ['typedUniform on [3, 9)', (dtype, shape, options) => typedUniform(dtype, shape, 3, 9, options), 6, 3, 81 / 5, 3, 9],
];

describe.each(GENERATORS)('%s', (_, generate, centre, variance, fourth, low, high) => {
  const centred = (dtype, seed) =>
    Float64Array.from(generate(dtype, COUNT, { seed }).data).map((value) => value - centre);

  test.each(INEXACT_DTYPES)('has the right range and moments in %s, in each part', (dtype) => {
    const all = centred(dtype, 1);
    expect(all.every((value) => value >= low - centre && value < high - centre)).toBe(true);
    for (const values of isComplex(dtype) ? [0, 1].map((part) => all.filter((_, i) => i % 2 === part)) : [all]) {
      expectMean(values, (value) => value, 0);
      expectMean(values, (value) => value * value, variance);
      expectMean(values, (value) => value * value * value, 0);
      expectMean(values, (value) => value * value * value * value, fourth);
    }
  });

  test('has no correlation between parts, neighbours, tiles or neighbouring seeds', () => {
    const values = centred('complex128', 2);
    const others = [1, 2, 8192].map((lag) => values.subarray(lag));
    for (const other of [...others, centred('complex128', 3), centred('complex128', 2 + 2 ** 32)]) {
      expectMean(other, (value, i) => value * values[i], 0);
      expectMean(other, (value, i) => value * value * values[i] * values[i], variance * variance);
    }
  });

  test('is column-major, repeats with a seed, and differs without one', () => {
    const x = generate('float32', [2, 3, 4], { seed: -5 });
    expect([x.dtype, x.shape, x.strides]).toEqual(['float32', [2, 3, 4], [1, 2, 6]]);
    const out = new Float32Array(24);
    expect(generate('float32', [2, 3, 4], { seed: -5, out }).base).toBe(out);
    expect(out).toEqual(x.base);
    expect(generate('float64', 4).data).not.toEqual(generate('float64', 4).data);
  });
});

describe('typedUniform', () => {
  test('never rounds to high, and spans the widest range', () => {
    expect(new Set(typedUniform('float32', 999, 1, 1 + 2 ** -22, { seed: 1 }).data)).toEqual(
      new Set([1, 1 + 2 ** -23]),
    );
    const wide = typedUniform('float64', 999, -Number.MAX_VALUE, Number.MAX_VALUE, { seed: 1 }).data;
    expect([
      wide.every(Number.isFinite),
      wide.some((value) => value > 1e308),
      wide.some((value) => value < -1e308),
    ]).toEqual([true, true, true]);
  });

  testRefusals([
    ['an integer dtype', () => typedUniform('int32', 1), RangeError, 'typedUniform: dtype must be'],
    ['a high that is not above low', () => typedUniform('float64', 1, 2), RangeError, 'above low, 2, got 1'],
    [
      'a range without a float32',
      () => typedUniform('float32', 1, 1 + 1e-9, 1 + 2e-9),
      RangeError,
      'no finite float32',
    ],
    ['a fractional seed', () => typedUniform('float64', 1, { seed: 0.5 }), RangeError, 'seed must be an integer'],
  ]);
});

test('a seed gives the same numbers in every release', () => {
  expect(typedRandom('float64', 2, { seed: 1 }).toArray()).toEqual([0.7497482413580301, 0.37239342287916577]);
  expect(typedRandn('float64', 2, { seed: 1 }).toArray()).toEqual([1.3542313964276624, -0.6919321320864439]);
});
