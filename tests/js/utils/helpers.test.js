import { arange, array, windows, zeros } from 'ndwindow';
import { dtype2token, dtypeC2r, dtypeR2c, maskedConcatenate, scan2csc, takeSlice, tupleProd } from 'ndwindow/utils';
import { among, anySeed, between, fields, forAll, listOf, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { layOut, LAYOUTS } from '../support/layouts.js';
import { expectTensor, forEachIndex, positionOf, product, toTensor, upTo } from '../support/tensor.js';
import { tameTensor } from '../support/values.js';

describe('takeSlice', () => {
  test('gives the view that slice does, on any axis', () => {
    const x = arange(24).reshape([2, 3, 4]);
    expectTensor(takeSlice(x, [null, 0, -2], -1), toTensor(x.slice(null, null, [null, 0, -2])));
    expectTensor(takeSlice(x, [1], 1), toTensor(x.slice(null, [1])));
    expect(takeSlice(x, null, 0).base).toBe(x.base);
  });

  testRefusals([
    ['a missing axis', () => takeSlice([1], [0, 1]), TypeError, 'takeSlice: axis'],
    ['a bare number', () => takeSlice([1], 0, 0), TypeError, '[start, stop, step]'],
  ]);
});

describe('tupleProd', () => {
  test('multiplies the values, and gives 1 for none', () => {
    expect([tupleProd([2, 3, 0.5]), tupleProd(Int8Array.of(100, 100)), tupleProd([])]).toEqual([3, 10000, 1]);
  });

  testRefusals([
    ['a string among the values', () => tupleProd([1, '2']), TypeError, "values[1] must be a number, got '2'"],
  ]);
});

describe('maskedConcatenate', () => {
  test('joins the chosen arrays on axis 0, whatever the others are like', () => {
    const joined = maskedConcatenate([[[1, 2]], arange(5), [[3, 4]]], [true, 0, 1]);
    expectTensor(joined, { dtype: 'float64', shape: [2, 2], values: [1, 2, 3, 4] });
  });

  test("with none chosen gives shape [0] and the first array's dtype", () => {
    expectTensor(maskedConcatenate([zeros([2, 2], { dtype: 'complex64' })], [false]), {
      dtype: 'complex64',
      shape: [0],
      values: [],
    });
    expect(maskedConcatenate([], []).shape).toEqual([0]);
  });

  testRefusals([
    ['a mask of another length', () => maskedConcatenate([[1]], []), RangeError, 'each of the 1 arrays, got 0'],
    ['a mask entry of 2', () => maskedConcatenate([[1]], [2]), RangeError, 'mask[0]'],
    [
      'mixed dtypes',
      () => maskedConcatenate([[1], [2], [3n]], [0, 1, 1]),
      TypeError,
      'arrays[2] is int64 and arrays[1]',
    ],
  ]);
});

describe('the dtype names', () => {
  test('are the BLAS letters, and pair each complex dtype with its parts', () => {
    expect(['float32', 'float64', 'complex64', 'complex128'].map(dtype2token)).toEqual(['s', 'd', 'c', 'z']);
    expect(['complex64', 'complex128'].map(dtypeC2r)).toEqual(['float32', 'float64']);
    expect(['float32', 'float64'].map(dtypeR2c)).toEqual(['complex64', 'complex128']);
  });

  testRefusals([
    ['the token of an integer dtype', () => dtype2token('int32'), RangeError, 'dtype2token: dtype must be'],
    ['the parts of a real dtype', () => dtypeC2r('float32'), RangeError, "got 'float32'"],
    ['a complex dtype made complex', () => dtypeR2c('complex64'), RangeError, "got 'complex64'"],
  ]);
});

describe('scan2csc', () => {
  /** Shapes that the strides divide. */
  const anyScan = fields({
    axes: listOf(fields({ size: between(1, 4), step: between(1, 3), count: between(1, 4) }), 1, 3),
    boundary: among(['P', 'O']),
    order: maybe(among(['F', 'C'])),
    base: maybe(between(0, 1)),
    seed: anySeed,
  }).map(({ axes, ...rest }) => ({
    ...rest,
    kernel: axes.map(({ size }) => size),
    strides: axes.map(({ step }) => step),
    outShape: axes.map(({ count }) => count),
    shape: axes.map(({ size, step, count }) => (rest.boundary === 'P' ? count * step : (count - 1) * step + size)),
  }));

  function expectLikeTwin({ kernel, shape, strides, outShape, boundary, order, base }) {
    const [lengths, sizes, steps, counts] = [shape, kernel, strides, outShape].map((list) =>
      order === 'C' ? list : list.toReversed(),
    );
    const indices = [];
    forEachIndex(counts, (window) =>
      forEachIndex(sizes, (cell) =>
        indices.push(
          positionOf(
            lengths,
            cell.map((j, a) => (window[a] * steps[a] + j) % lengths[a]),
          ),
        ),
      ),
    );
    const based = (list) => ({
      dtype: 'int32',
      shape: [list.length],
      values: list.map((entry) => entry + (base ?? 0)),
    });
    const pattern = scan2csc(kernel, shape, strides, boundary, { order, base });
    expect(pattern.outShape).toEqual(outShape);
    expectTensor(array(pattern.indptr), based(upTo(product(counts) + 1).map((column) => column * product(sizes))));
    expectTensor(array(pattern.indices), based(indices));
  }

  test("lists each window's cells, in either order and from either base", () => forAll(anyScan, expectLikeTwin));

  test('is right across tile seams', () => {
    expectLikeTwin({ kernel: [3, 2], shape: [131, 134], strides: [1, 2], outShape: [131, 67], boundary: 'P', base: 1 });
    expectLikeTwin({ kernel: [17001], shape: [17003], strides: [2], outShape: [2], boundary: 'O' });
  });

  test('convolves as windows does', () => {
    forAll(
      anyScan,
      ({ kernel, shape, strides, boundary, seed }) => {
        const image = layOut(tameTensor('float64', shape, seed), LAYOUTS.transposed);
        const weights = layOut(tameTensor('float64', kernel, seed + 1), LAYOUTS.transposed);
        const { indptr, indices, outShape } = scan2csc(kernel, shape, strides, boundary);
        const sums = upTo(product(outShape)).map((column) =>
          indices
            .subarray(indptr[column], indptr[column + 1])
            .reduce((sum, cell, j) => sum + image.base[cell] * weights.base[j], 0),
        );
        const cut = windows(image, kernel, { step: strides, pad: boundary === 'P' ? 'end' : 'none', boundary: 'wrap' });
        const flat = weights.toTypedArray();
        const expected = cut
          .reshape([-1, flat.length])
          .toArray()
          .map((cells) => cells.reduce((sum, value, j) => sum + value * flat[j], 0));
        expect([...array(sums, { shape: outShape.toReversed() }).transpose().toTypedArray()]).toEqual(expected);
      },
      100,
    );
  });

  testRefusals([
    [
      'a periodic stride with a remainder',
      () => scan2csc([2], [5], [2], 'P'),
      RangeError,
      'does not divide the length 5',
    ],
    ['an open stride with a remainder', () => scan2csc([2], [5], [2], 'O'), RangeError, 'less the kernel 2'],
    ['an open kernel longer than its axis', () => scan2csc([6], [5], [1], 'O'), RangeError, 'longer than the image'],
    ['a kernel of another rank', () => scan2csc([2], [4, 4], 1, 'P'), RangeError, 'a list of 2'],
    ['an unknown boundary', () => scan2csc([2], [4], 1, 'wrap'), RangeError, "'P' or 'O'"],
    ['a pattern beyond int32', () => scan2csc([3, 3], [20000, 20000], 1, 'P'), RangeError, '2^31 - 1'],
  ]);
});
