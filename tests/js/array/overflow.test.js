import { array } from 'ndwindow';
import { among, anyLayout, anyTensor, fields, forAll, realDType } from '../support/arbitraries.js';
import { convert, RANGES } from '../support/dtypes.js';
import { expectError, testRefusals } from '../support/errors.js';
import { layOut } from '../support/layouts.js';

const strictly = (dtype) => ({ dtype, overflow: 'error' });

function fits(value, dtype) {
  if (typeof value === 'number' && !Number.isFinite(value)) return false;
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  const whole = isWhole ? BigInt(value) : convert(value, 'int64');
  return whole >= RANGES[dtype][0] && whole <= RANGES[dtype][1];
}

test('array and copy refuse the first value that would be clamped, and else convert as ever', () => {
  const tensor = anyTensor({ dtype: realDType, minRank: 0, maxRank: 2, maxLength: 3 });
  const check = ({ tensor, layout, dtype }) => {
    const x = layOut(tensor, layout);
    const misfit = tensor.values.find((value) => !fits(value, dtype));
    for (const call of [() => array(x, strictly(dtype)), () => x.copy(strictly(dtype))]) {
      if (misfit === undefined) expect(call().toArray()).toEqual(x.copy({ dtype }).toArray());
      else expectError(call, RangeError, `holds ${misfit}${typeof misfit === 'bigint' ? 'n' : ''}, which`);
    }
  };
  forAll(fields({ tensor, layout: anyLayout, dtype: among(Object.keys(RANGES)) }), check, 400);
});

test('values are rounded first, and only those that are written count', () => {
  expect(array([-0.5, 255.4], strictly('uint8')).toArray()).toEqual([0, 255]);
  expect(array([1, 999, 2], { shape: [2], strides: [2], ...strictly('uint8') }).toArray()).toEqual([1, 2]);
  expect(
    array([1000])
      .copy({ scale: 0.25, ...strictly('uint8') })
      .toArray(),
  ).toEqual([250]);
  expect(array([1e300], strictly('float32')).toArray()).toEqual([Infinity]);
});

test('a refusal leaves out as it was', () => {
  const out = Uint8Array.of(7, 7);
  expectError(() => array([1, 100]).copy({ scale: 3, out, overflow: 'error' }), RangeError, 'holds 300,');
  expect([...out]).toEqual([7, 7]);
});

testRefusals([
  ['a tie that rounds beyond the range', () => array([255.5], strictly('uint8')), RangeError, 'uint8 (0 to 255)'],
  ['a plain bigint beyond uint64', () => array([2n ** 64n], strictly('uint64')), RangeError, 'input[0] holds'],
  [
    'a negative among mixed rows',
    () => array([Int8Array.of(-1), Uint8Array.of(1)], strictly('uint64')),
    RangeError,
    '-1',
  ],
  ['an unknown rule', () => array([1], { overflow: 'wrap' }), RangeError, "overflow must be 'clamp' or 'error'"],
]);
