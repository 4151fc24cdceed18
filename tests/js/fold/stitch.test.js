import fc from 'fast-check';
import { array, patches, stitch, stitcher, tileCoords, zeros } from 'ndwindow';
import { among, anySeed, anyShape, between, fields, forAll, listOf, withFields } from '../support/arbitraries.js';
import { scattered } from '../support/blend.js';
import { expectError, testRefusals } from '../support/errors.js';
import { patchCut } from '../support/geometry.js';
import { layOut, LAYOUTS, repeated } from '../support/layouts.js';
import { expectTensor, upTo } from '../support/tensor.js';
import { tameTensor } from '../support/values.js';
import { anyBlend, dot, optionsFor, toleranceFor, valuesFor } from './blends.js';
import { anyPlacement, spreadCoords } from '../window/placements.js';

const anyCase = withFields(fields({ shape: anyShape({ minLength: 1 }), blend: anyBlend }), ({ shape }) => ({
  placement: anyPlacement(shape.length),
}));

/** `put(p, coords, shape, options)` stands for `stitch`. */
function expectLikeTwin(put, { shape, blend, placement: { coords, sizes, options } }) {
  const cut = patchCut(shape, coords, sizes, options);
  const p = valuesFor(blend, cut.shape);
  const [blending, twinBlending] = optionsFor(blend, sizes);
  const expected = scattered(p, cut, shape, { ...options, ...twinBlending });
  expectTensor(
    put(layOut(p, blend.layout), coords, shape, { ...options, ...blending }),
    expected,
    toleranceFor(p.dtype),
  );
}

describe('stitch', () => {
  test('combines what lands on each cell, for any placement, dtype, layout, reduce and weights', () => {
    forAll(anyCase, (drawn) => expectLikeTwin(stitch, drawn), 400);
  });

  test('by sum is the adjoint of patches', () => {
    forAll(anyCase, ({ shape, blend: { seed }, placement: { coords, sizes, options } }) => {
      const x = layOut(tameTensor('float64', shape, seed));
      const cut = patches(x, coords, sizes, options);
      const p = layOut(tameTensor('float64', cut.shape, seed + 1));
      expect(dot(stitch(p, coords, shape, { ...options, reduce: 'sum' }).data, x.data)).toBe(dot(p.data, cut.data));
    });
  });

  test('gives back the image that tiles were cut from', () => {
    const cases = fields({
      shape: fc.tuple(between(1, 20), between(1, 20), between(1, 4)),
      size: listOf(between(3, 9), 2),
      overlap: between(0, 2),
      anchor: among(['center', 'corner']),
      weights: among([undefined, 'gaussian']),
      seed: anySeed,
    });
    forAll(cases, ({ shape, size, overlap, anchor, weights, seed }) => {
      const image = tameTensor('uint8', shape, seed);
      const coords = tileCoords(shape, size, { overlap, anchor });
      const tiles = patches(layOut(image), coords, size, { anchor });
      expectTensor(stitch(tiles, coords, shape, { anchor, weights, dtype: 'uint8' }), image);
    });
  });

  test.each([
    ['many small patches', 'uint8', [61, 67, 3], 2100, [3, 3], 'reflect', 'mean', 'gaussian', 'row-major'],
    ['patches larger than a tile', 'float32', [150, 140], 3, [131, 127], 'wrap', 'sum', 'array', 'transposed'],
    ['long rows', 'float64', [50021], 3, [20011], 'constant', 'min', 'none', 'reversed'],
  ])('%s are right across tile seams', (_, dtype, shape, count, sizes, boundary, reduce, weighting, layout) => {
    expectLikeTwin(stitch, {
      shape,
      blend: { dtype, seed: 1, reduce, weighting, layout: LAYOUTS[layout] },
      placement: { coords: spreadCoords(count, shape.slice(0, sizes.length)), sizes, options: { boundary } },
    });
  });

  test('averages by default, and leaves NaN where no patch lies', () => {
    expect(
      stitch(
        [
          [1, 2],
          [4, 8],
        ],
        [1, 2],
        4,
      ).toArray(),
    ).toEqual([1, 3, 8, NaN]);
    expect(stitch([], [], [2, 1], { empty: 5 }).toArray()).toEqual([[5], [5]]);
    expect(stitch(zeros([1, 0]), [0], 1).toArray()).toEqual([NaN]);
  });

  test('takes the options that the patches were cut with', () => {
    const options = { anchor: 'corner', boundary: 'constant', fill: 9 };
    expect(stitch(patches([1, 2], [0], 3, options), [0], 2, options).toArray()).toEqual([1, 2]);
  });

  test('blends channels-first tiles straight into the colours of an RGBA image', () => {
    const pixels = new Uint8ClampedArray(8).fill(255);
    const rgb = array({ data: pixels, width: 2, height: 1 }).slice(null, null, [0, 3]);
    const planes = stitch([[[[1, 2]], [[3, 4]], [[5, 600]]]], [[0, 0]], [3, 1, 2], { axis: [1, 2], anchor: 'corner' });
    planes.transpose([1, 2, 0]).copy({ out: rgb });
    expect([...pixels]).toEqual([1, 3, 5, 255, 2, 4, 255, 255]);
  });

  testRefusals([
    [
      'an uncovered cell in an integer result',
      () => stitch([[1]], [0], 2, { dtype: 'uint8' }),
      RangeError,
      'give empty',
    ],
    ['more patches than coordinates', () => stitch([[1], [2]], [0], 2), RangeError, 'p must have shape [1, size]'],
    ['other channels', () => stitch(zeros([1, 2, 3]), [0], [5, 4]), RangeError, 'shape [1, size, 4]'],
    ['a fractional coordinate', () => stitch([[1]], [0.5], 2), RangeError, 'stitch: coords must be whole numbers'],
    ['complex input', () => stitch(zeros([1, 2], { dtype: 'complex64' }), [0], 2), TypeError, 'p must be real'],
    ['a patch that no array could hold', () => stitch(repeated([1, 2 ** 45]), [0], 2), RangeError, '2^32 - 1'],
  ]);
});

describe('stitcher', () => {
  test('gives what stitch does, a patch at a time', () => {
    const piecewise = (p, coords, shape, options) =>
      coords.reduce((sum, row, i) => sum.add(p.slice([i, i + 1]), [row]), stitcher(shape, options)).finish();
    forAll(anyCase, (drawn) => expectLikeTwin(piecewise, drawn));
  });

  test('rebuilds a large image from batches of tiles in one reused buffer', () => {
    const shape = [901, 1003, 3];
    const image = array(
      new Uint8Array(901 * 1003 * 3).map((_, i) => i % 251),
      { shape },
    );
    const coords = tileCoords(shape, [256, 256], { overlap: 32 });
    const out = new Float32Array(5 * 256 * 256 * 3);
    const blended = stitcher(shape, { weights: 'gaussian' });
    for (const first of upTo(coords.shape[0] / 5).map((batch) => 5 * batch)) {
      const some = coords.slice([first, first + 5]);
      blended.add(patches(image, some, 256, { out }), some);
    }
    expect(Buffer.compare(blended.finish({ dtype: 'uint8' }).data, image.data)).toBe(0);
  });

  test('may be finished at any time, and added to afterwards', () => {
    const sum = stitcher(2, { reduce: 'sum' });
    expect(sum.finish().toArray()).toEqual([0, 0]);
    const first = sum.add([[1]], [0]).finish();
    expect(
      sum
        .add([[2, 3]], [1])
        .finish()
        .toArray(),
    ).toEqual([3, 3]);
    expect(first.toArray()).toEqual([1, 0]);
  });

  test('gives float32 only if every patch was, not counting empty batches', () => {
    const single = zeros([1, 1], { dtype: 'float32' });
    expect(stitcher(1).add(single, [0]).add([], []).finish().dtype).toBe('float32');
    expect(stitcher(1).add([], []).add(single, [0]).finish().dtype).toBe('float32');
    expect(
      stitcher(1)
        .add([[1]], [0])
        .add(single, [0])
        .finish().dtype,
    ).toBe('float64');
  });

  test('adds nothing from a call that fails, and keeps the weights that it was given', () => {
    const weights = Float64Array.of(2);
    const sum = stitcher(1, { reduce: 'sum', weights }).add([[1]], [0]);
    weights[0] = 100;
    const coords = new Float64Array(5000);
    coords[4999] = NaN;
    expectError(() => sum.add(repeated([5000, 1]), coords), RangeError, 'row 4999');
    expect(
      sum
        .add([[1]], [0])
        .finish()
        .toArray(),
    ).toEqual([4]);
  });

  testRefusals([
    ['a shape over the limit', () => stitcher([2 ** 20, 2 ** 20]), RangeError, '2^32 - 1 elements'],
    ['an unknown boundary in a list', () => stitcher([2, 2], { boundary: ['wrap', 'x'] }), RangeError, 'boundary[1]'],
    [
      'fewer boundaries than axes',
      () => stitcher([2, 2], { axis: [0, 1], boundary: ['wrap'] }),
      RangeError,
      'list of 2',
    ],
    [
      'fewer boundaries than columns of coords',
      () => stitcher([2, 2], { boundary: ['wrap'] }).add([[[1]]], [[0, 0]]),
      RangeError,
      'boundary must be a name or a list of 2',
    ],
    ['a dtype before finish', () => stitcher(2, { dtype: 'uint8' }), TypeError, "unknown option 'dtype'"],
    [
      'a change of axes',
      () =>
        stitcher([2, 2])
          .add([[[1]]], [[0, 0]])
          .add([[[1, 1]]], [0]),
      RangeError,
      '[n, 2]',
    ],
  ]);
});

describe('tileCoords', () => {
  function startsOf(length, size, step) {
    const starts = [];
    for (let start = 0; start + size < length; start += step) starts.push(start);
    return [...starts, Math.max(length - size, 0)];
  }

  test('steps by size less overlap in row-major order, and moves the last tile back to the edge', () => {
    const anyAxis = fields({ length: between(1, 20), step: between(1, 6), overlap: between(0, 4) });
    forAll(fields({ axes: listOf(anyAxis, 1, 3), anchor: among([undefined, 'corner']) }), ({ axes, anchor }) => {
      const sizes = axes.map(({ step, overlap }) => step + overlap);
      let rows = [[]];
      axes.forEach(({ length, step }, k) => {
        const shift = anchor === 'corner' ? 0 : Math.floor(sizes[k] / 2);
        rows = rows.flatMap((row) => startsOf(length, sizes[k], step).map((start) => [...row, start + shift]));
      });
      const coords = tileCoords([...axes.map(({ length }) => length), 3], sizes, {
        overlap: axes.map(({ overlap }) => overlap),
        anchor,
      });
      expectTensor(coords, { dtype: 'int32', shape: [rows.length, axes.length], values: rows.flat() });
    });
  });

  test('a long list is right to its end, and so are coordinates near 2^31', () => {
    expect([...tileCoords(40001, 1).data]).toEqual(upTo(40001));
    expect(tileCoords(2 ** 31 - 1, 2 ** 30).toArray()).toEqual([[2 ** 29], [3 * 2 ** 29 - 1]]);
  });

  testRefusals([
    ['a number as size above rank 1', () => tileCoords([9, 9], 3), TypeError, 'size must be a list'],
    ['an overlap of the whole size', () => tileCoords(9, 3, { overlap: 3 }), RangeError, 'less than the size'],
    ['more sizes than axes', () => tileCoords([9], [3, 3]), RangeError, 'got rank 1'],
    ['an axis beyond int32', () => tileCoords(2 ** 31, 2 ** 30), RangeError, 'below 2^31'],
  ]);
});
