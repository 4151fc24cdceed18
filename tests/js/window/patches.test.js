import { arange, array, patches, zeros } from 'ndwindow';
import {
  among,
  anyBoundaries,
  anyElement,
  anyLayout,
  anyTensor,
  between,
  fields,
  forAll,
  listOf,
  maybe,
  targetFor,
  withFields,
} from '../support/arbitraries.js';
import { DTYPES, REAL_DTYPES } from '../support/dtypes.js';
import { expectError, testRefusals } from '../support/errors.js';
import { gathered, patchCut } from '../support/geometry.js';
import { layOut, LAYOUTS, repeated } from '../support/layouts.js';
import { converted, expectTensor } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';
import { anyPlacement, spreadCoords } from './placements.js';

const twin = (x, coords, sizes, options = {}) =>
  gathered(converted(x, options.dtype), patchCut(x.shape, coords, sizes, options), options);

describe('patches', () => {
  test('holds the cells around each coordinate, for any dtype, layout, axes, boundary and conversion', () => {
    const inputs = withFields(fields({ x: anyTensor({ minLength: 1 }), layout: anyLayout }), ({ x }) => ({
      placement: anyPlacement(x.shape.length),
      dtype: maybe(targetFor(x.dtype)),
      coordsDType: among(['int8', 'int32', 'int64', 'float32', 'float64']),
    }));
    forAll(
      withFields(inputs, ({ x, dtype }) => ({ fill: maybe(anyElement(dtype ?? x.dtype)) })),
      ({ x, layout, placement: { coords, sizes, options }, dtype, coordsDType, fill }) => {
        const points = converted({ shape: [coords.length, sizes.length], values: coords.flat() }, coordsDType);
        const all = { ...options, dtype, fill, overflow: 'clamp' };
        expectTensor(patches(layOut(x, layout), layOut(points, layout), sizes, all), twin(x, coords, sizes, all));
      },
      500,
    );
  });

  test('with paired, row i of coords cuts from x.at(i)', () => {
    const inputs = fields({ x: anyTensor({ minRank: 3, maxRank: 4, minLength: 1, maxLength: 5 }), layout: anyLayout });
    const cases = withFields(inputs, ({ x }) => ({
      coords: listOf(listOf(between(-3, 8), 2), x.shape[0]),
      axis: among([undefined, [-1, 1]]),
      boundary: anyBoundaries(2),
    }));
    forAll(cases, ({ x, layout, coords, axis, boundary }) => {
      const options = {
        axis: [0, ...(axis ?? [1, 2])],
        boundary: Array.isArray(boundary) ? ['constant', ...boundary] : boundary,
      };
      const expected = twin(
        x,
        coords.map((row, i) => [i, ...row]),
        [1, 3, 2],
        options,
      );
      const actual = patches(layOut(x, layout), coords, [3, 2], { paired: true, axis, boundary });
      expectTensor(actual, { ...expected, shape: expected.shape.toSpliced(1, 1) });
    });
  });

  test('a patch starts half its size before the coordinate, or at it with anchor corner', () => {
    expect(patches(arange(9), [4], 4).toArray()).toEqual([[2, 3, 4, 5]]);
    expect(patches(arange(9), [4], 4, { anchor: 'corner' }).toArray()).toEqual([[4, 5, 6, 7]]);
  });

  test('a number as size serves every column of coords, and the other axes stay whole', () => {
    const image = { data: new Uint8ClampedArray(10 * 12 * 4), width: 12, height: 10 };
    expect(
      patches(
        image,
        [
          [3, 4],
          [8, 9],
        ],
        3,
      ).shape,
    ).toEqual([2, 3, 3, 4]);
    expect(
      patches(
        zeros([2, 1, 10, 10]),
        [
          [3, 4],
          [8, 9],
        ],
        3,
        { axis: [2, 3], paired: true },
      ).shape,
    ).toEqual([2, 1, 3, 3]);
  });

  test('no coordinates give no patches, and an empty axis gives the fill', () => {
    expect(patches(zeros([5, 5, 4]), [], [3, 2]).shape).toEqual([0, 3, 2, 4]);
    expect(patches([], [0], 2, { fill: 7 }).toArray()).toEqual([[7, 7]]);
  });

  test.each(REAL_DTYPES)('coordinates may be %s', (dtype) => {
    expect(patches(arange(9), array([7, 2], { dtype }), 1).toArray()).toEqual([[7], [2]]);
  });

  test('the boundaries hold at any distance', () => {
    const far = [2 ** 53 - 1, 1 - 2 ** 53];
    const cut = (boundary) => patches([0, 1, 2], far, 3, { boundary, fill: 9, anchor: 'corner' }).toArray();
    const periodic = (cycle) => {
      const period = BigInt(cycle.length);
      return far.map((c) => [0n, 1n, 2n].map((j) => cycle[(((BigInt(c) + j) % period) + period) % period]));
    };
    expect(cut('constant')).toEqual(periodic([9]));
    expect(cut('edge')).toEqual([
      [2, 2, 2],
      [0, 0, 0],
    ]);
    expect(cut('wrap')).toEqual(periodic([0, 1, 2]));
    expect(cut('reflect')).toEqual(periodic([0, 1, 2, 1]));
    expect(cut('symmetric')).toEqual(periodic([0, 1, 2, 2, 1, 0]));
  });

  test('only what the patches touch is read, so x may be larger than memory', () => {
    const cut = patches(
      repeated([2 ** 26, 2 ** 26]),
      [
        [0, 2 ** 25],
        [2 ** 26 - 1, 2 ** 26 - 1],
      ],
      2,
      { anchor: 'corner' },
    );
    expect(cut.toArray()).toEqual([
      [
        [1, 1],
        [1, 1],
      ],
      [
        [1, 0],
        [0, 0],
      ],
    ]);
  });

  test.each(DTYPES)('%s patches of every width up to 35 are right, and write nothing beyond out', (dtype) => {
    const x = wildTensor(dtype, [5, 41]);
    const input = layOut(x, LAYOUTS.offset);
    const coords = [
      [0, 1],
      [2, 20],
      [4, 39],
    ];
    for (let width = 1; width <= 35; width++) {
      const room = zeros(6 * width + 32, { dtype });
      const options = { boundary: width % 2 ? 'reflect' : 'constant' };
      const cut = patches(input, coords, [2, width], { ...options, out: room.slice([1, 1 + 6 * width]) });
      expectTensor(cut, twin(x, coords, [2, width], options));
      expect(room.slice([1 + 6 * width]).data.every((entry) => Number(entry) === 0)).toBe(true);
    }
  });

  test.each([
    ['many small patches of one image', 'uint8', [61, 67, 3], 4100, [3, 3], { boundary: 'reflect' }, 'row-major'],
    ['a few patches of a large image', 'float32', [301, 311], 7, [5, 4], { boundary: 'wrap' }, 'transposed'],
    ['patches larger than a tile', 'float64', [150, 140], 3, [131, 127], { boundary: 'symmetric' }, 'scattered'],
    ['long converted rows', 'uint16', [50021], 3, [35003], { dtype: 'int64', fill: -1n }, 'reversed'],
    ['channels first', 'complex64', [3, 70, 71], 301, [7, 7], { axis: [1, 2], boundary: 'edge' }, 'offset'],
  ])('%s are right across tile seams', (_, dtype, shape, count, sizes, options, layout) => {
    const x = wildTensor(dtype, shape);
    const coords = spreadCoords(
      count,
      sizes.map((_, k) => shape[options.axis?.[k] ?? k]),
    );
    expectTensor(patches(layOut(x, LAYOUTS[layout]), coords, sizes, options), twin(x, coords, sizes, options));
  });

  test('many patches are right from an image too large to fetch at once', () => {
    const side = 2100;
    const image = arange(side * side).reshape([side, side]);
    const coords = spreadCoords(30011, [side, side]);
    const cellOf = (i, k) => (coords[(i / 49) | 0][k] + (k === 0 ? ((i % 49) / 7) | 0 : i % 7) - 3 + side) % side;
    const cut = patches(image, coords, 7, { boundary: 'wrap' }).data;
    expect([cut.length, cut.findIndex((value, i) => value !== cellOf(i, 0) * side + cellOf(i, 1))]).toEqual([
      30011 * 49,
      -1,
    ]);
  });

  test('a bad coordinate, however late, is named before anything is written', () => {
    const coords = new Float64Array(9000);
    coords[8999] = 0.5;
    const out = new Float64Array(9000);
    expectError(() => patches([1], coords, 1, { out }), RangeError, 'got 0.5 in row 8999');
    expect(out.includes(1)).toBe(false);
  });

  const grid = zeros([4, 4]);
  testRefusals([
    ['a coordinate of NaN', () => patches(grid, [[0, NaN]], 2), RangeError, 'patches: coords must be whole numbers'],
    ['a coordinate of 2^53', () => patches(grid, [2n ** 53n], 2), RangeError, 'below 2^53'],
    ['complex coordinates', () => patches(grid, [{ re: 1, im: 0 }], 2), TypeError, 'coords must be real'],
    ['coordinates of rank 3', () => patches(grid, [[[0]]], 2), RangeError, '[n, k] or [n]'],
    [
      'one point without its list',
      () => patches(grid, [1, 2], [2, 2]),
      RangeError,
      /shape \[n, 2\].*2 rows of 1; for one point/,
    ],
    ['more columns than axes', () => patches(grid, [[0, 0, 0]], 2), RangeError, 'got rank 2'],
    ['an unknown anchor', () => patches(grid, [0], 2, { anchor: 'top' }), RangeError, "'center' or 'corner'"],
    ['too few paired rows', () => patches(grid, [0], 2, { paired: true }), RangeError, "each of x's 4, got 1"],
    ['pairing along a windowed axis', () => patches(grid, [0], 2, { paired: true, axis: 0 }), RangeError, 'axis 0'],
    ['the edge of an empty axis', () => patches([], [0], 2, { boundary: 'edge' }), RangeError, 'empty axis'],
    [
      'a fill beyond the result',
      () => patches(grid, [0], 2, { dtype: 'uint8', fill: 256 }),
      RangeError,
      'to fit uint8',
    ],
  ]);
});
