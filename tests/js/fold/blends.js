// What the tests of `fold` and `stitch` share.
import fc from 'fast-check';
import { among, anyLayout, anySeed, between, fields, maybe, realDType } from '../support/arbitraries.js';
import { gaussian, hann } from '../support/blend.js';
import { isInteger } from '../support/dtypes.js';
import { layOut } from '../support/layouts.js';
import { tensor } from '../support/tensor.js';
import { randomSource, tameTensor } from '../support/values.js';

export const REDUCES = ['sum', 'mean', 'min', 'max'];

/** The values to put back, and how. */
export const anyBlend = fields({
  dtype: realDType,
  seed: anySeed,
  layout: anyLayout,
  hasHoles: fc.boolean(),
  reduce: among([...REDUCES, 'wola']),
  weighting: among(['none', 'gaussian', 'hann', 'array']),
  empty: maybe(between(-5, 5)),
});

/** Values of this shape; with `hasHoles`, a few of the floats are NaN or infinite. */
export function valuesFor({ dtype, seed, hasHoles }, shape) {
  const w = tameTensor(dtype, shape, seed);
  if (!hasHoles || isInteger(dtype)) return w;
  const random = randomSource(seed + 1);
  return { ...w, values: w.values.map((value) => [NaN, 1 / 0, -1 / 0][Math.floor(random() * 60)] ?? value) };
}

/** The options for the library, and those for the twin. */
export function optionsFor({ reduce, empty, seed, layout, ...drawn }, sizes) {
  const weighting = reduce === 'wola' && drawn.weighting === 'none' ? 'hann' : drawn.weighting;
  const options = { reduce, empty };
  if (weighting === 'none' || reduce === 'min' || reduce === 'max') return [options, options];
  const random = randomSource(seed + 2);
  const weights =
    weighting === 'array'
      ? tensor('float32', sizes, () => Math.floor(1 + 8 * random()) / 4)
      : { gaussian, hann }[weighting](sizes);
  return [
    { ...options, weights: weighting === 'array' ? layOut(weights, layout) : weighting },
    { ...options, weights, fillsHoles: weighting === 'hann' && reduce === 'mean' },
  ];
}

export const toleranceFor = (dtype) => (dtype === 'float32' ? 1e-6 : 1e-11);

export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
