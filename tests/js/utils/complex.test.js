import fc from 'fast-check';
import { array, zeros } from 'ndwindow';
import { complexBackward, fsign } from 'ndwindow/utils';
import { among, anyLayout, anySeed, anyShape, anyTensor, fields, forAll } from '../support/arbitraries.js';
import { convert, INEXACT_DTYPES, isComplex } from '../support/dtypes.js';
import { testRefusals } from '../support/errors.js';
import { layOut, LAYOUTS } from '../support/layouts.js';
import { converted, expectTensor, tensor } from '../support/tensor.js';
import { tameTensor, wildTensor } from '../support/values.js';

const { abs, hypot, max, sign } = Math;

const ZERO = { re: 0, im: 0 };
const plus = (a, b) => ({ re: a.re + b.re, im: a.im + b.im });
const times = (a, b) => ({ re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re });
const conj = ({ re, im }) => ({ re, im: -im });

describe('complexBackward', () => {
  function expectLikeTwin({ shape, dtypes, layout, seed, asFunction }) {
    const [dz, dzc, dy] = dtypes.map((dtype, k) => dtype && tameTensor(dtype, shape, seed + k));
    const isSingle = dtypes.every((dtype) => [null, 'float32', 'complex64'].includes(dtype));
    const hasComplex = dtypes.some((dtype) => dtype && isComplex(dtype));
    const dtype = hasComplex ? (isSingle ? 'complex64' : 'complex128') : isSingle ? 'float32' : 'float64';
    const at = (operand, i) => (operand ? convert(operand.values[i], 'complex128') : ZERO);
    const expected = tensor(dtype, shape, (_, i) => {
      const value = plus(times(at(dz, i), at(dy, i)), conj(times(at(dzc, i), at(dy, i))));
      return hasComplex ? value : value.re;
    });
    const given = (operand) => operand && (asFunction ? () => layOut(operand, layout) : layOut(operand));
    expectTensor(complexBackward(given(dz), given(dzc))([0, 0], layOut(dy, layout)), expected, 0);
  }

  test('gives dz · dy + conj(dzc · dy), complex if any operand is and double if any is', () => {
    const term = among([null, 'int16', ...INEXACT_DTYPES]);
    const dtypes = fc.tuple(term, term, among(INEXACT_DTYPES)).filter(([dz, dzc]) => dz || dzc);
    forAll(
      fields({ shape: anyShape({ minRank: 0 }), dtypes, layout: anyLayout, seed: anySeed, asFunction: fc.boolean() }),
      expectLikeTwin,
    );
  });

  test('is right across tile seams', () => {
    expectLikeTwin({
      shape: [67, 131],
      dtypes: ['complex64', 'float64', 'complex128'],
      layout: LAYOUTS.transposed,
      seed: 1,
    });
  });

  test('agrees with finite differences', () => {
    // y = z² · conj(z), and the cost is Re(dy · y), whose gradient is ∂/∂re − i · ∂/∂im.
    const forward = (z) => times(times(z, z), conj(z));
    const backward = complexBackward(
      (x) => x.map((z) => times(plus(z, z), conj(z))),
      (x) => x.map((z) => times(z, z)),
    );
    const draw = (seed) => tameTensor('complex128', [8], seed).values.map((z) => times(z, { re: 0.02, im: 0 }));
    forAll(
      anySeed,
      (seed) => {
        const [x, dy] = [draw(seed), draw(seed + 1)];
        const h = 1e-5;
        const slope = (i, re, im) =>
          (times(dy[i], forward(plus(x[i], { re, im }))).re -
            times(dy[i], forward(plus(x[i], { re: -re, im: -im }))).re) /
          (2 * h);
        const expected = tensor('complex128', [8], ([i]) => ({ re: slope(i, h, 0), im: -slope(i, 0, h) }));
        expectTensor(backward([x, x.map(forward)], dy), expected, 1e-7);
      },
      50,
    );
  });

  test('hands x and y to the functions as they were given', () => {
    const [x, y] = [[2], [5]];
    expect(
      complexBackward(
        (a) => (a === x ? a : []),
        (_, b) => (b === y ? b : []),
      )([x, y], [10]).toArray(),
    ).toEqual([70]);
  });

  testRefusals([
    ['null for both derivatives', () => complexBackward(null, null), TypeError, 'cannot both be null'],
    [
      'a derivative of another shape',
      () => complexBackward([1], null)([0, 0], [1, 2]),
      RangeError,
      'the shape of dy, [2]',
    ],
    ['x without y', () => complexBackward([1], null)(zeros(2), [1]), TypeError, 'the pair [x, y]'],
    [
      'a function that gives no array',
      () => complexBackward(null, () => 1)([0, 0], [1]),
      TypeError,
      'the result of dzc',
    ],
  ]);
});

describe('fsign', () => {
  function signOf(value, dtype) {
    if (!isComplex(dtype)) return convert(sign(Number(value)), dtype);
    const scale = max(abs(value.re), abs(value.im));
    const [re, im] = [value.re / scale, value.im / scale];
    return scale === 0 ? ZERO : { re: re / hypot(re, im), im: im / hypot(re, im) };
  }

  function expectLikeTwin({ x, layout }) {
    const isFinite = (value) => !isComplex(x.dtype) || Number.isFinite(value.re - value.im);
    const values = x.values.map((value) => (isFinite(value) ? value : ZERO));
    const expected = { ...x, values: values.map((value) => signOf(value, x.dtype)) };
    expectTensor(
      fsign(layOut({ ...x, values }, layout)),
      expected,
      x.dtype === 'complex64' ? 1e-7 : x.dtype === 'complex128' ? 1e-15 : x.dtype[0] === 'f' ? 0 : undefined,
    );
  }

  test('gives x / |x| in the dtype of x, and 0 at 0', () => {
    forAll(fields({ x: anyTensor({ minRank: 0 }), layout: anyLayout }), expectLikeTwin);
  });

  test.each(['int8', 'complex64'])('of %s is right across tile seams', (dtype) => {
    expectLikeTwin({ x: wildTensor(dtype, [131, 133]), layout: LAYOUTS.scattered });
  });

  test.each([
    ['complex128', 4e307],
    ['complex128', 5e-324],
    ['complex64', 2 ** 125],
    ['complex64', 2 ** -149],
  ])('neither overflows nor underflows for %s near %s', (dtype, unit) => {
    const expected = converted({ shape: [1], values: [{ re: 0.6, im: -0.8 }] }, dtype);
    expectTensor(fsign(array([{ re: 3 * unit, im: -4 * unit }], { dtype })), expected, 1e-7);
  });
});
