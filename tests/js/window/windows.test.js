import fc from 'fast-check';
import { arange, array, windows, zeros } from 'ndwindow';
import {
  anyElement,
  anyLayout,
  anyTensor,
  anyWindowing,
  fields,
  forAll,
  maybe,
  withFields,
} from '../support/arbitraries.js';
import { DTYPES } from '../support/dtypes.js';
import { testRefusals } from '../support/errors.js';
import { BOUNDARIES, gathered, PAD_NAMES, windowCut } from '../support/geometry.js';
import { layOut, LAYOUTS, repeated } from '../support/layouts.js';
import { expectTensor, toTensor } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';

const twin = (x, sizes, geometry) => gathered(x, windowCut(x.shape, sizes, geometry), geometry);

describe('windows', () => {
  test('holds the cells that the geometry names, for any dtype, layout and axes, as a view and as its copy', () => {
    const cases = withFields(fields({ x: anyTensor({ minLength: 1, maxLength: 6 }), layout: anyLayout }), ({ x }) => ({
      windowing: anyWindowing(x.shape.length),
      fill: maybe(anyElement(x.dtype)),
    }));
    forAll(
      cases,
      ({ x, layout, windowing: { sizes, geometry }, fill }) => {
        const view = windows(layOut(x, layout), sizes, { ...geometry, fill });
        const expected = twin(x, sizes, { ...geometry, fill });
        expectTensor(view, expected);
        expectTensor(view.copy(), expected);
      },
      500,
    );
  });

  test.each(PAD_NAMES)("pad '%s' is right under every boundary, for every short length, size and step", (pad) => {
    for (let n = 0; n <= 5; n++) {
      const x = toTensor(arange(1, n + 1));
      for (const boundary of BOUNDARIES) {
        for (const [size, step, dilation] of [1, 2, 3, 4, 7].flatMap((size) => [
          [size, 1, 1],
          [size, 2, 3],
          [size, 3, 1],
        ])) {
          const geometry = { pad, boundary, step, dilation };
          expectTensor(windows(layOut(x), size, geometry), twin(x, [size], geometry));
        }
      }
    }
  });

  test.each([
    ['none', [[1, 2, 3, 4]]],
    [
      'start',
      [
        [0, 0, 0, 1],
        [0, 1, 2, 3],
        [2, 3, 4, 5],
      ],
    ],
    [
      'center',
      [
        [0, 0, 1, 2],
        [1, 2, 3, 4],
        [3, 4, 5, 0],
      ],
    ],
    [
      'end',
      [
        [1, 2, 3, 4],
        [3, 4, 5, 0],
        [5, 0, 0, 0],
      ],
    ],
    [
      'same',
      [
        [0, 1, 2, 3],
        [2, 3, 4, 5],
        [4, 5, 0, 0],
      ],
    ],
    [
      'cover',
      [
        [1, 2, 3, 4],
        [3, 4, 5, 0],
      ],
    ],
  ])("pad '%s' cuts 1 to 5 by size 4 and step 2 into %j", (pad, expected) => {
    expect(windows([1, 2, 3, 4, 5], 4, { step: 2, pad }).toArray()).toEqual(expected);
  });

  test("a window's own axes follow the last windowed axis, in the order of axis", () => {
    expect(windows(zeros([10, 4]), 3).shape).toEqual([8, 3, 4]);
    expect(windows(zeros([10, 9, 4]), [3, 2]).shape).toEqual([8, 8, 3, 2, 4]);
    expect(windows(zeros([5, 4, 10, 9]), 3, { axis: [2, 3] }).shape).toEqual([5, 4, 8, 7, 3, 3]);
    expect(windows(zeros([10, 4, 9]), [2, 3], { axis: [-1, 0] }).shape).toEqual([8, 4, 8, 2, 3]);
  });

  test('without a pad it shares the memory of x, and with one it does not', () => {
    const x = Float32Array.of(1, 2, 3, 4);
    windows(x, 2).set(1, 1, 30);
    windows(x, 2, { pad: 'end' }).set(0, 0, 10);
    expect([...x]).toEqual([1, 2, 30, 4]);
  });

  test('a view may have far more elements than memory could hold', () => {
    const view = windows(repeated([2 ** 30]), 2 ** 22);
    expect(view.size).toBe((2 ** 30 - 2 ** 22 + 1) * 2 ** 22);
    expect(view.get(-1, -1)).toBe(1);
  });

  test('a window longer than the data gives no windows, and a huge step or dilation is no harm', () => {
    expect(windows([1, 2], 2 ** 40).copy().shape).toEqual([0, 2 ** 40]);
    expect(
      windows([1, 2, 3], 2, { step: 2 ** 53 - 1 })
        .copy()
        .toArray(),
    ).toEqual([[1, 2]]);
    expect(
      windows([1, 2], 1, { dilation: 2 ** 53 - 1 })
        .copy()
        .toArray(),
    ).toEqual([[1], [2]]);
  });

  test('counts exactly, and finds the last window, on an axis of any length', () => {
    const huge = fc.bigInt({ min: 1n, max: 2n ** 50n });
    forAll(fields({ n: huge, step: huge, dilation: huge }), ({ n, step, dilation }) => {
      const count = n > dilation ? (n - dilation - 1n) / step + 1n : 0n;
      const view = windows(repeated([Number(n)]), 2, { step: Number(step), dilation: Number(dilation) });
      expect(view.shape).toEqual([Number(count), 2]);
      expect([...view.slice([-1]).copy().data]).toEqual(count > 0n ? [1, 1] : []);
    });
  });

  test('widths on an empty axis give windows of the fill', () => {
    expect(windows([], 2, { pad: 1, fill: 7 }).toArray()).toEqual([[7, 7]]);
  });

  test.each(DTYPES)('copies of %s windows are right for every size up to 20 and around 32 and 64', (dtype) => {
    const x = wildTensor(dtype, [70]);
    const input = layOut(x, LAYOUTS.offset);
    for (const size of [...arange(1, 21), 31, 32, 33, 63, 64, 65]) {
      for (const step of [1, 3]) expectTensor(windows(input, size, { step }).copy(), twin(x, [size], { step }));
    }
  });

  test.each([
    ['uint8', [135001], [2], { pad: 'center', boundary: 'reflect' }, 'reversed'],
    ['int32', [20011], [6], { pad: 'end', boundary: 'wrap' }, 'offset'],
    ['float32', [20011], [401], { step: 160, pad: 'same', boundary: 'symmetric' }, 'row-major'],
    ['float64', [30011], [9001], { step: 7001, pad: 'cover', boundary: 'edge' }, 'strided'],
    ['uint8', [101, 67, 3], [3, 3], { step: [1, 2], pad: 'center', boundary: 'reflect' }, 'row-major'],
    ['complex128', [67, 71], [2, 3], { dilation: 2, pad: 2, fill: { re: 1, im: 2 } }, 'transposed'],
    ['int16', [3, 131, 127], [2, 2], { axis: [1, 2], step: 2, pad: 'same', fill: -1 }, 'scattered'],
  ])('%s of shape %j, by size %j, is right across tile seams', (dtype, shape, sizes, geometry, layout) => {
    const x = wildTensor(dtype, shape);
    expectTensor(windows(layOut(x, LAYOUTS[layout]), sizes, geometry).copy(), twin(x, sizes, geometry));
  });

  const x = arange(6);
  const grid = zeros([4, 4]);
  testRefusals([
    ['a size of 0', () => windows(x, 0), RangeError, 'windows: size must be a positive integer, got 0'],
    ['a size that is a string', () => windows(x, '3'), TypeError, "size must be a positive integer, got '3'"],
    [
      'a step of 0 on one axis',
      () => windows(grid, [2, 2], { step: [1, 0] }),
      RangeError,
      'step[1] must be a positive',
    ],
    ['a step list of the wrong length', () => windows(x, 2, { step: [1, 1] }), RangeError, 'a list of 1'],
    ['an empty size', () => windows(x, []), RangeError, 'at least one axis'],
    ['more sizes than axes', () => windows(x, [2, 2]), RangeError, 'rank 2 or more, got rank 1'],
    ['an axis named twice', () => windows(grid, 2, { axis: [1, -1] }), RangeError, 'distinct axes'],
    ['an axis that is not there', () => windows(x, 2, { axis: 1 }), RangeError, 'from -1 to 0, got 1'],
    ['an unknown pad', () => windows(x, 2, { pad: 'valid' }), RangeError, "'same' or 'cover', or widths, got 'valid'"],
    ['a negative width', () => windows(x, 2, { pad: { after: -1 } }), RangeError, 'pad.after'],
    ['an unknown side', () => windows(x, 2, { pad: { left: 1 } }), TypeError, "unknown option 'left' in pad"],
    ['a boundary without a pad', () => windows(x, 2, { boundary: 'wrap' }), TypeError, 'does nothing without pad'],
    ['a fill without a pad', () => windows(x, 2, { fill: 1 }), TypeError, 'fill does nothing without pad'],
    ['an unknown boundary', () => windows(x, 2, { pad: 1, boundary: 'mirror' }), RangeError, "or 'wrap', got 'mirror'"],
    ['a fill that the dtype cannot hold', () => windows(x, 2, { pad: 1, fill: NaN }), RangeError, 'to fit int32'],
    ['wrapping an empty axis', () => windows([], 1, { pad: 1, boundary: 'wrap' }), RangeError, 'empty axis'],
    ["another library's stride", () => windows(x, 2, { stride: 2 }), TypeError, "option 'stride'; write step"],
    ["another library's mode", () => windows(x, 2, { mode: 'wrap' }), TypeError, 'write boundary'],
    ["another library's center", () => windows(x, 2, { center: true }), TypeError, "write pad: 'center'"],
    ["another library's padding", () => windows(x, 2, { padding: 1 }), TypeError, 'write pad'],
    ['a step in place of the options', () => windows(x, 2, 2), TypeError, 'options must be a plain object, got 2'],
    ['a rank above 16', () => windows(zeros(Array(16).fill(1)), 1), RangeError, 'rank 17, and the limit is 16'],
    ['a view of 2^53 elements', () => windows(repeated([2 ** 40]), 2 ** 20), RangeError, '2^53 - 1'],
    ['a padded copy over the limit', () => windows(x, 2, { pad: 2 ** 40 }), RangeError, 'samples or the streams'],
    ['an array of rank 0', () => windows(array([1], { shape: [] }), 1), RangeError, 'got rank 0'],
  ]);

  test('an option set to undefined counts as absent, known or not', () => {
    expect(windows(x, 6, { step: undefined, boundary: undefined, stride: undefined }).shape).toEqual([1, 6]);
  });
});

test('overlapping windows of a part of an array become lists of their own, in either order', () => {
  const x = Float32Array.from({ length: 20 }, (_, i) => i / 2);
  const wanted = Array.from({ length: 10 }, (_, i) => [...x.subarray(3 + i, 9 + i)]);
  const view = windows({ data: x, shape: [15], offset: 3 }, 6);
  expect(view.toArray()).toEqual(wanted);
  expect(view.slice([null, null, -1]).toArray()).toEqual(wanted.toReversed());
});
