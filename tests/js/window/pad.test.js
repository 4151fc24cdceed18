import { arange, pad, roll, zeros } from 'ndwindow';
import {
  among,
  anyAxes,
  anyBoundaries,
  anyElement,
  anyLayout,
  anyTensor,
  anyWidths,
  between,
  fields,
  forAll,
  maybe,
  perAxis,
  targetFor,
  withFields,
} from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { axesFor, BOUNDARIES, entryOf, gathered, windowCut } from '../support/geometry.js';
import { layOut, LAYOUTS } from '../support/layouts.js';
import { converted, expectTensor } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';

const anyInput = (minLength) =>
  withFields(fields({ x: anyTensor({ minLength }), layout: anyLayout }), ({ x }) => ({
    axis: between(1, x.shape.length).chain((count) => anyAxes(x.shape.length, count)),
    dtype: maybe(targetFor(x.dtype)),
    overflow: among(['clamp']),
  }));

/** Padding is windows of one cell. */
function padded(x, widths, options) {
  const axes = axesFor(options.axis, 1, x.shape.length);
  const cut = windowCut(
    x.shape,
    axes.map(() => 1),
    { axis: axes, pad: widths },
  );
  return {
    ...gathered(converted(x, options.dtype), cut, options),
    shape: cut.shape.toSpliced(Math.max(...axes) + 1, axes.length),
  };
}

function rolled(x, shift, { axis, dtype }) {
  const axes = axesFor(axis, 1, x.shape.length);
  const cell = (index) => index.map((i, a) => (axes.includes(a) ? i - entryOf(shift, axes.indexOf(a)) : i));
  return gathered(converted(x, dtype), { shape: x.shape, axes, cell }, { boundary: 'wrap' });
}

describe('pad', () => {
  test('adds the cells that the boundary names, at any distance, for any dtype, layout and conversion', () => {
    const cases = withFields(anyInput(1), ({ x, axis, dtype }) => ({
      widths: anyWidths(axis.length, axis.length > 2 ? 4 : 12),
      boundary: maybe(anyBoundaries(axis.length)),
      fill: maybe(anyElement(dtype ?? x.dtype)),
    }));
    forAll(
      cases,
      ({ x, layout, widths, ...options }) =>
        expectTensor(pad(layOut(x, layout), widths, options), padded(x, widths, options)),
      400,
    );
  });

  test.each([
    ['constant', '0000123000'],
    ['edge', '1111123333'],
    ['reflect', '1232123212'],
    ['symmetric', '3321123321'],
    ['wrap', '3123123123'],
  ])("'%s' extends 123 to %s", (boundary, expected) => {
    expect(pad([1, 2, 3], { before: 4, after: 3 }, { boundary }).data.join('')).toBe(expected);
  });

  test.each(BOUNDARIES)("'%s' is right across tile seams", (boundary) => {
    for (const [x, widths, axis, layout] of [
      [wildTensor('float64', [9001]), { before: 19001, after: 8 }, 0, LAYOUTS.reversed],
      [wildTensor('int32', [37]), { after: 17001 }, 0, LAYOUTS.offset],
      [wildTensor('uint8', [149, 151, 3]), [2, 5], [0, 1], LAYOUTS['row-major']],
    ]) {
      expectTensor(pad(layOut(x, layout), widths, { axis, boundary }), padded(x, widths, { axis, boundary }));
    }
  });

  test('an empty axis can be padded with the constant, or by nothing', () => {
    expect(pad([], 1, { fill: 4 }).toArray()).toEqual([4, 4]);
    expect(pad([], 0, { boundary: 'wrap' }).shape).toEqual([0]);
    expect(pad(zeros([0, 2]), 1, { axis: 1, boundary: 'edge' }).shape).toEqual([0, 4]);
    expect(pad(zeros([0, 1]), 1, { axis: [0, 1], boundary: ['constant', 'wrap'], fill: 7 }).data.join('')).toBe(
      '777777',
    );
  });

  test('a fill may be any number, bigint or complex value that the result holds', () => {
    expect(pad([1n], { after: 1 }, { fill: -(2n ** 63n) }).get(1)).toBe(-(2n ** 63n));
    expect(pad([1n], { after: 1 }, { fill: 2 ** 60 }).get(1)).toBe(2n ** 60n);
    expect(pad([1], { after: 1 }, { fill: 3n }).get(1)).toBe(3);
    expect(pad(arange(1), { after: 1 }, { fill: NaN, dtype: 'float32' }).get(1)).toBeNaN();
    expect(pad([{ re: 1, im: 1 }], { after: 1 }, { fill: 2 }).get(1)).toEqual({ re: 2, im: 0 });
  });

  testRefusals([
    ['no axis above rank 1', () => pad([[1]], 1), TypeError, 'pad: axis is required'],
    ["NumPy's pair", () => pad([1], [1, 2]), RangeError, 'write {before, after}'],
    ["NumPy's list of pairs", () => pad([1], [[1, 2]]), TypeError, 'write {before, after}'],
    ['a named pad', () => pad([1], 'same'), TypeError, 'widths must be a non-negative integer'],
    ['too many boundaries', () => pad([1], 1, { boundary: ['wrap', 'edge'] }), RangeError, 'a name or a list of 1'],
    ['a hole among the boundaries', () => pad([1], 1, { boundary: [undefined] }), TypeError, 'boundary[0] must be'],
    ['a missing outside', () => pad([1], 1, { boundary: ['missing'] }), RangeError, "or 'wrap', got 'missing'"],
    ['reflecting an empty axis', () => pad([], 1, { boundary: 'reflect' }), RangeError, 'empty axis'],
    ['a fractional fill for integers', () => pad(arange(1), 1, { fill: 0.5 }), RangeError, 'to fit int32'],
    ['a fill beyond int64', () => pad([1n], 1, { fill: 2 ** 63 }), RangeError, 'to fit int64'],
    ['a fill beyond float32', () => pad(new Float32Array(1), 1, { fill: 1e39 }), RangeError, 'range of float32'],
    ['a complex fill for reals', () => pad([1], 1, { fill: { re: 1, im: 1 } }), TypeError, 'fill must be a number'],
  ]);
});

describe('roll', () => {
  test('moves each cell on by the shift, round the end, for any dtype, layout and conversion', () => {
    const cases = withFields(anyInput(0), ({ axis }) => ({ shift: perAxis(between(-20, 20), axis.length) }));
    forAll(cases, ({ x, layout, shift, ...options }) =>
      expectTensor(roll(layOut(x, layout), shift, options), rolled(x, shift, options)),
    );
  });

  test('is right across tile seams, and for the largest shifts', () => {
    const x = wildTensor('float32', [40009]);
    for (const shift of [1, -16385]) expectTensor(roll(layOut(x, LAYOUTS.strided), shift), rolled(x, shift, {}));
    expect(roll([1, 2, 3], 2 ** 53 - 1).toArray()).toEqual([3, 1, 2]);
    expect(roll([1, 2, 3], 1 - 2 ** 53).toArray()).toEqual([2, 3, 1]);
  });

  testRefusals([
    ['no axis above rank 1', () => roll([[1]], 1), TypeError, 'roll: axis is required'],
    ['a fractional shift', () => roll([1], 0.5), RangeError, 'shift must be an integer, got 0.5'],
    ['more shifts than axes', () => roll([1], [1, 1]), RangeError, 'a list of 1'],
  ]);
});
