import { array, fold, windows, zeros } from 'ndwindow';
import { anySeed, anyShape, anyWindowing, fields, forAll, withFields } from '../support/arbitraries.js';
import { scattered } from '../support/blend.js';
import { testRefusals } from '../support/errors.js';
import { BOUNDARIES, windowCut } from '../support/geometry.js';
import { layOut, LAYOUTS } from '../support/layouts.js';
import { expectTensor, toTensor } from '../support/tensor.js';
import { tameTensor } from '../support/values.js';
import { anyBlend, dot, optionsFor, toleranceFor, valuesFor } from './blends.js';

const anyCut = withFields(fields({ shape: anyShape({ minLength: 1, maxLength: 6 }), seed: anySeed }), ({ shape }) => ({
  windowing: anyWindowing(shape.length),
}));

function expectLikeTwin(shape, sizes, geometry, blend) {
  const cut = windowCut(shape, sizes, geometry);
  const w = valuesFor(blend, cut.shape);
  const [options, twinOptions] = optionsFor(blend, sizes);
  const expected = scattered(w, cut, shape, { ...geometry, ...twinOptions });
  expectTensor(fold(layOut(w, blend.layout), shape, { ...geometry, ...options }), expected, toleranceFor(w.dtype));
}

describe('fold', () => {
  test('combines what lands on each cell, for any geometry, dtype, layout, reduce and weights', () => {
    forAll(
      fields({ cut: anyCut, blend: anyBlend }),
      ({ cut: { shape, windowing }, blend }) => expectLikeTwin(shape, windowing.sizes, windowing.geometry, blend),
      500,
    );
  });

  test('by mean gives back x wherever a window covers it', () => {
    forAll(anyCut, ({ shape, seed, windowing: { sizes, geometry } }) => {
      const x = tameTensor('float64', shape, seed);
      const cut = windowCut(shape, sizes, geometry);
      const cover = scattered(toTensor(zeros(cut.shape)), cut, shape, { ...geometry, reduce: 'max', empty: 1 });
      const values = x.values.map((value, i) => (cover.values[i] === 0 ? value : NaN));
      expectTensor(
        fold(windows(layOut(x), sizes, geometry), shape, { ...geometry, reduce: 'mean' }),
        { ...x, values },
        1e-14,
      );
    });
  });

  test.each(BOUNDARIES)("is the adjoint of windows under '%s'", (boundary) => {
    forAll(
      anyCut,
      ({ shape, seed, windowing }) => {
        const geometry = { ...windowing.geometry, boundary };
        const x = layOut(tameTensor('float64', shape, seed));
        const cut = windows(x, windowing.sizes, geometry);
        const w = layOut(tameTensor('float64', cut.shape, seed + 1));
        expect(dot(fold(w, shape, geometry).data, x.data)).toBe(dot(w.data, cut.toTypedArray()));
      },
      50,
    );
  });

  test.each([
    ['float32', [40003], [401], { step: 160, pad: 'center', boundary: 'reflect' }, 'mean', 'array', 'row-major'],
    ['float64', [20011], [3], { dilation: 2, pad: 'end', boundary: 'wrap' }, 'sum', 'none', 'reversed'],
    ['int16', [30011], [17001], { step: 9001, pad: 'cover', boundary: 'edge' }, 'max', 'none', 'strided'],
    [
      'uint8',
      [83, 67, 3],
      [3, 3],
      { step: [1, 2], pad: 'same', boundary: 'symmetric' },
      'mean',
      'gaussian',
      'row-major',
    ],
    ['float32', [2, 131, 127], [2, 2], { axis: [2, 1], step: [3, 1], pad: 1 }, 'min', 'none', 'scattered'],
  ])(
    '%s into shape %j, by size %j, is right across tile seams',
    (dtype, shape, sizes, geometry, reduce, weighting, layout) => {
      expectLikeTwin(shape, sizes, geometry, { dtype, seed: 1, reduce, weighting, layout: LAYOUTS[layout] });
    },
  );

  test.each(['constant', 'edge'])("takes steps, dilations and widths far beyond 2^32 under '%s'", (boundary) => {
    const far = 2 ** 40;
    for (const geometry of [
      { step: far, pad: far },
      { dilation: far, pad: 'center' },
      { step: far + 1, dilation: far, pad: { before: 2 * far, after: far } },
    ]) {
      expectLikeTwin(
        [5],
        [3],
        { ...geometry, boundary },
        { dtype: 'float64', seed: 1, reduce: 'sum', weighting: 'array' },
      );
    }
  });

  test('rebuilds an array that is too large to be added up in one piece', () => {
    const x = array(
      new Float32Array(1203 * 1001).map((_, i) => i % 1009),
      { shape: [1203, 1001] },
    );
    const geometry = { step: 2, pad: 'center', boundary: 'wrap' };
    const back = fold(windows(x, [3, 3], geometry), x.shape, { ...geometry, reduce: 'mean' }).data;
    expect(x.data.findIndex((value, i) => value !== back[i])).toBe(-1);
  });

  const pairs = [
    [1, 2],
    [4, NaN],
  ];

  test('sums by default, and gives cells that nothing covers 0 for a sum and else NaN', () => {
    expect(fold(pairs, 3).toArray()).toEqual([1, 6, NaN]);
    expect(fold(pairs, 5, { step: 3 }).toArray()).toEqual([1, 2, 0, 4, NaN]);
    expect(fold(pairs, 5, { step: 3, reduce: 'max' }).toArray()).toEqual([1, 2, NaN, 4, NaN]);
    expect(fold(zeros([0, 4]), 2, { reduce: 'mean', empty: 7 }).toArray()).toEqual([7, 7]);
    expect(fold(zeros([0, 4]), 0).shape).toEqual([0]);
  });

  test('empty stands for any NaN in an integer result, and only for uncovered cells in a float one', () => {
    expect(fold(pairs, 5, { step: 3, empty: 9 }).toArray()).toEqual([1, 2, 9, 4, NaN]);
    expect(fold(pairs, 5, { step: 3, empty: 9, dtype: 'int8' }).toArray()).toEqual([1, 2, 9, 4, 9]);
  });

  test('an integer result is rounded half to even and saturated', () => {
    const w = [
      [300, 2],
      [3, -5],
    ];
    expect(fold(w, 3, { reduce: 'mean', dtype: 'uint8', overflow: 'clamp' }).toArray()).toEqual([255, 2, 0]);
  });

  test('the weights of a window with several axes may be flat', () => {
    expect(
      fold(
        [
          [
            [
              [1, 1],
              [1, 1],
            ],
          ],
        ],
        [2, 2],
        { weights: [1, 2, 3, 4] },
      ).toArray(),
    ).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  testRefusals([
    ['NaN in an integer result', () => fold(pairs, 3, { dtype: 'int32' }), RangeError, 'give empty'],
    ['an empty that does not fit', () => fold(pairs, 3, { dtype: 'uint8', empty: -1 }), RangeError, 'to fit uint8'],
    ['a count that the geometry does not give', () => fold(pairs, 4), RangeError, 'have shape [3, 2]'],
    ['windows without an axis of their own', () => fold([1, 2], 2), RangeError, 'one more axis'],
    ['more axes than w has sizes', () => fold(zeros([1, 2, 2]), [2, 2], { axis: [0, 1] }), RangeError, 'rank 4'],
    ['a window of no cells', () => fold(zeros([3, 0]), 2), RangeError, 'at least 1'],
    ['complex input', () => fold(zeros([1, 2], { dtype: 'complex64' }), 2), TypeError, 'w must be real'],
    ['an unknown reduce', () => fold(pairs, 3, { reduce: 'median' }), RangeError, "'max' or 'wola', got 'median'"],
    ['weights of another size', () => fold(pairs, 3, { weights: [1] }), RangeError, "the window's size, [2]"],
    [
      'unknown weights',
      () => fold(pairs, 3, { weights: 'hamming' }),
      RangeError,
      "'gaussian' or 'hann', got 'hamming'",
    ],
    [
      'weights for a maximum',
      () => fold(pairs, 3, { weights: [1, 1], reduce: 'max' }),
      TypeError,
      "'sum', 'mean' or 'wola'",
    ],
    ['a boundary without a pad', () => fold(pairs, 3, { boundary: 'wrap' }), TypeError, 'without pad'],
  ]);
});
