import { arange, array, concatenate, pad, patches, ragged, raggedWindows, roll, windows, zeros } from 'ndwindow';
import {
  anyLayout,
  anySeed,
  anyTensor,
  between,
  fields,
  forAll,
  listOf,
  maybe,
  realDType,
  targetFor,
  withFields,
} from '../support/arbitraries.js';
import { convert, DTYPES, floatFor, INEXACT_DTYPES, isComplex, STORAGE } from '../support/dtypes.js';
import { testRefusals } from '../support/errors.js';
import { bytesOf, layOut, LAYOUTS, repeated } from '../support/layouts.js';
import { converted, expectTensor, tensor, upTo, valueAt } from '../support/tensor.js';
import { EDGE_VALUES, tameTensor, wildTensor } from '../support/values.js';

const targetsOf = (dtype) => DTYPES.filter((target) => isComplex(target) || !isComplex(dtype));

/** Copies into a view, and expects all else in its storage to stay as it was. */
function expectCopyInto(source, expected, layout) {
  const out = layOut(tameTensor(expected.dtype, expected.shape), layout);
  expectTensor(source.copy({ out, overflow: 'clamp' }), expected);
  const wanted = layOut(expected, layout).base;
  expect(out.base.findIndex((entry, i) => entry !== wanted[i] && entry === entry)).toBe(-1);
}

describe('copy', () => {
  test('gives a new row-major array from any layout, converted if asked, and leaves its input as it was', () => {
    const cases = withFields(fields({ x: anyTensor({ minRank: 0, maxRank: 4 }), layout: anyLayout }), ({ x }) => ({
      dtype: maybe(targetFor(x.dtype)),
    }));
    forAll(cases, ({ x, layout, dtype }) => {
      const source = layOut(x, layout);
      const copy = source.copy({ dtype, overflow: 'clamp' });
      expectTensor(copy, converted(x, dtype));
      expect(copy.data).toBe(copy.base);
      expect(copy.base).not.toBe(source.base);
      expectTensor(source, x);
    });
  });

  test('into an out of any layout writes its elements and nothing else', () => {
    const inputs = fields({ x: anyTensor({ maxLength: 19, maxRank: 3 }), from: anyLayout, to: anyLayout });
    forAll(
      withFields(inputs, ({ x }) => ({ dtype: maybe(targetFor(x.dtype)) })),
      ({ x, from, to, dtype }) => expectCopyInto(layOut(x, from), converted(x, dtype), to),
    );
  });

  test.each(DTYPES)('of %s is right for every tail length, forwards, backwards and transposed', (dtype) => {
    for (let length = 0; length <= 35; length++) {
      const x = wildTensor(dtype, [1 + ((5 * length) % 19), length], length);
      for (const from of [{ lead: length % 5 }, LAYOUTS.reversed, LAYOUTS.transposed])
        expectCopyInto(layOut(x, from), x, LAYOUTS.offset);
    }
  });

  test.each([
    ['uint8', [401, 403], 'transposed', 'uint8'],
    ['uint8', [151, 149, 3], 'scattered', 'float32'],
    ['int16', [70001], 'reversed', 'int16'],
    ['float32', [131, 257], 'transposed', 'float64'],
    ['float64', [20011], 'offset', 'uint8'],
    ['uint16', [3, 33001], 'strided', 'int64'],
    ['complex128', [67, 131], 'transposed', 'complex64'],
  ])('of %s, shape %j, %s, to %s is right across tile seams', (dtype, shape, layout, target) => {
    const x = wildTensor(dtype, shape);
    const expected = converted(x, target);
    expectTensor(layOut(x, LAYOUTS[layout]).copy({ dtype: target, overflow: 'clamp' }), expected);
    expectCopyInto(layOut(x), expected, LAYOUTS[layout]);
  });

  test('works at rank 16', () => {
    const x = arange(2 ** 16).reshape(Array(16).fill(2));
    const reverseBits = (i) => parseInt([...i.toString(2).padStart(16, '0')].reverse().join(''), 2);
    expect(
      x
        .transpose()
        .copy()
        .data.findIndex((value, i) => value !== reverseBits(i)),
    ).toBe(-1);
  });
});

describe('moving data', () => {
  test.each(INEXACT_DTYPES)('keeps every bit of %s, signalling NaNs too', (dtype) => {
    const storage = new STORAGE[dtype](isComplex(dtype) ? 80 : 40);
    // Each float has all exponent bits set, a clear quiet bit, and a payload of its own.
    const isSingle = storage.BYTES_PER_ELEMENT === 4;
    const words = new Uint32Array(storage.buffer);
    words.forEach((_, i) => (words[i] = (isSingle ? 0x7f800001 : 0xfff00001) + i));
    const x = array(storage, { interleaved: isComplex(dtype) });
    const backwards = [null, null, -1];
    for (const moved of [
      x.slice(backwards).copy().slice(backwards),
      x.reshape([5, 8]).transpose().copy().transpose(),
      roll(roll(x, 7), -7),
      pad(x, 3, { boundary: 'reflect' }).slice([3, -3]),
      windows(x, 3, { pad: 'end', boundary: 'wrap' }).copy().pick(null, 0),
      patches(x, upTo(40), 1),
      concatenate([x.slice([0, 9]), x.slice([9])]),
      raggedWindows(ragged(x, [0, 8, 40]), 4, { step: 4 }).windows,
    ]) {
      expect(bytesOf(moved.toTypedArray()).toString('hex')).toBe(bytesOf(storage).toString('hex'));
    }
  });
});

describe('converting', () => {
  test.each(DTYPES)('from %s to each dtype is right for the edge values, in vector lanes and in tails', (dtype) => {
    const x = converted({ shape: [EDGE_VALUES.length], values: EDGE_VALUES }, dtype);
    const source = layOut(x);
    for (const target of targetsOf(dtype)) {
      const expected = converted(x, target);
      expectTensor(source.copy({ dtype: target, overflow: 'clamp' }), expected);
      const oneByOne = x.values.map((_, i) => source.slice([i, i + 1]).copy({ dtype: target, overflow: 'clamp' }));
      expectTensor(concatenate(oneByOne), expected);
    }
  });

  test('to uint8 agrees with Uint8ClampedArray', () => {
    const values = Float64Array.from([...upTo(1100).map((i) => i / 4 - 10), NaN, Infinity, -Infinity]);
    expect([...array(values, { dtype: 'uint8', overflow: 'clamp' }).data]).toEqual([...Uint8ClampedArray.from(values)]);
  });

  testRefusals([
    ['complex to real by dtype', () => array([{ re: 1, im: 0 }], { dtype: 'float64' }), TypeError, 'imaginary parts'],
    ['complex to real by out', () => array([{ re: 1, im: 0 }]).copy({ out: zeros(1) }), TypeError, 'imaginary parts'],
  ]);
});

describe('copy with scale and bias', () => {
  /** For each axis: left out (only leading ones can be), of length 1, or whole. */
  const anyOperand = (shape) =>
    maybe(
      fields({
        skipped: between(0, shape.length),
        ones: listOf(between(0, 1), shape.length),
        dtype: realDType,
        seed: anySeed,
      }),
    ).map(
      (drawn) =>
        drawn &&
        tameTensor(
          drawn.dtype,
          shape.map((length, axis) => (drawn.ones[axis] ? 1 : length)).slice(drawn.skipped),
          drawn.seed,
        ),
    );
  const broadcastAt = (operand, index) =>
    Number(
      valueAt(
        operand,
        operand.shape.map((length, axis) => index.at(axis - operand.shape.length) % length),
      ),
    );

  function expectScaled({ x, layout, scale, bias, dtype }) {
    const target = dtype ?? floatFor(x.dtype);
    const expected = tensor(target, x.shape, (index, at) =>
      convert(
        Number(x.values[at]) * (scale ? broadcastAt(scale, index) : 0.5) + (bias ? broadcastAt(bias, index) : -0),
        target,
      ),
    );
    const options = {
      scale: scale ? layOut(scale, layout) : 0.5,
      bias: bias && layOut(bias, layout),
      dtype,
      overflow: 'clamp',
    };
    expectTensor(layOut(x, layout).copy(options), expected);
  }

  test('gives x · scale + bias, with both broadcast as in NumPy', () => {
    const inputs = fields({ x: anyTensor({ dtype: realDType, fill: tameTensor }), layout: anyLayout });
    const cases = withFields(inputs, ({ x }) => ({
      scale: anyOperand(x.shape),
      bias: anyOperand(x.shape),
      dtype: maybe(targetFor(x.dtype)),
    }));
    forAll(cases, expectScaled, 300);
  });

  test.each([
    ['uint8', [101, 103, 3], [3], [3]],
    ['float32', [61, 401], [401], [61, 1]],
    ['float64', [2, 9001], [2, 9001], []],
  ])('of %s, shape %j, is right across tile seams', (dtype, shape, scale, bias) => {
    expectScaled({
      x: tameTensor(dtype, shape),
      scale: tameTensor('float32', scale, 2),
      bias: tameTensor('int8', bias, 3),
    });
  });

  test('a bias alone scales by 1, and the result may go into a view', () => {
    const out = zeros(4, { dtype: 'uint8' });
    array([1, 300]).copy({ bias: 0.5, overflow: 'clamp', out: out.slice([null, null, -2]) });
    expect(out.toArray()).toEqual([0, 255, 0, 2]);
  });

  const shared = zeros(2);
  testRefusals([
    ['a scale that does not broadcast', () => zeros([2, 3]).copy({ scale: [1, 2] }), RangeError, 'does not broadcast'],
    ['a bias of higher rank', () => zeros(2).copy({ bias: [[1, 2]] }), RangeError, 'does not broadcast'],
    ['scaling a complex array', () => zeros(1, { dtype: 'complex64' }).copy({ scale: 2 }), TypeError, 'must be real'],
    ['an out that is the scale', () => zeros(2).copy({ scale: shared, out: shared }), RangeError, 'overlaps an input'],
    [
      'a strided out of another shape',
      () => zeros(6).copy({ out: zeros([2, 3]).transpose() }),
      RangeError,
      'of shape [6]',
    ],
    [
      'an out of overlapping windows',
      () => zeros([2, 2]).copy({ out: windows(zeros(3), 2) }),
      RangeError,
      'overlaps itself',
    ],
    [
      'an out of one repeated element',
      () => repeated([2 ** 50]).copy({ out: repeated([2 ** 50]) }),
      RangeError,
      'overlaps itself',
    ],
  ]);
});
