import { array, fromNpy, toNpy } from 'ndwindow';
import { anyLayout, anyTensor, between, fields, forAll } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { bytesOf, layOut, LAYOUTS, repeated } from '../support/layouts.js';
import { expectTensor } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';
import { dict, fileOf } from './files.js';

describe('toNpy', () => {
  const square = array(
    [
      [1, 2],
      [3, 4],
    ],
    { dtype: 'uint8' },
  );

  test.each([
    [dict("'<i2'", '(2,)'), Int16Array.of(1, -2), '0100feff'],
    [dict("'<f8'", '()'), array([1], { shape: [] }), '000000000000f03f'],
    [dict("'<c8'", '(1,)'), array([{ re: 1, im: -2 }], { dtype: 'complex64' }), '0000803f000000c0'],
    [dict("'<u8'", '(0, 3)'), { data: new BigUint64Array(0), shape: [0, 3] }, ''],
    [dict("'|u1'", '(2, 2)', 'True'), square.transpose(), '01020304'],
    [dict("'|u1'", '(2, 2)'), square.slice([null, null, -1]), '03040102'],
  ])('writes %s, padded to 128 bytes, and then the data', (text, x, hex) => {
    expect(bytesOf(toNpy(x)).toString('latin1')).toBe(fileOf(text.padEnd(117), hex).toString('latin1'));
  });

  testRefusals([['a file over the limit', () => toNpy(repeated([2 ** 40])), RangeError, 'over the limit']]);
});

describe('fromNpy', () => {
  test('gives back what toNpy wrote, row-major, wherever the bytes lie in their buffer', () => {
    forAll(
      fields({ x: anyTensor({ minRank: 0, maxRank: 4 }), layout: anyLayout, lead: between(0, 9) }),
      ({ x, layout, lead }) => {
        const back = fromNpy(Buffer.concat([Buffer.alloc(lead), toNpy(layOut(x, layout))]).subarray(lead));
        expectTensor(back, x);
        expect(back.data).toBe(back.base);
      },
    );
  });

  test.each(['row-major', 'transposed'])('reads a large %s file across tile seams', (layout) => {
    const x = wildTensor('float32', [131, 257]);
    expectTensor(fromNpy(toNpy(layOut(x, LAYOUTS[layout]))), x);
  });

  test('takes an ArrayBuffer or a DataView, and keeps no hold on it', () => {
    const bytes = toNpy([7]);
    const read = [fromNpy(bytes.buffer), fromNpy(new DataView(bytes.buffer))];
    bytes.fill(0);
    expect(read.map((x) => x.toArray())).toEqual([[7], [7]]);
  });

  test.each([
    ['big-endian integers', fileOf(dict("'>i2'", '(2,)'), '0001fffe'), 'int16', [1, -2]],
    ['big-endian complex parts', fileOf(dict("'>c8'", '(1,)'), '3f800000c0000000'), 'complex64', [{ re: 1, im: -2 }]],
    ['bool', fileOf(dict("'|b1'", '(2,)'), '0100'), 'uint8', [1, 0]],
    ['float16', fileOf(dict("'<f2'", '(5,)'), '003c0080010000fc007e'), 'float32', [1, -0, 2 ** -24, -Infinity, NaN]],
    [
      'Fortran order',
      fileOf(dict("'|i1'", '(2, 3)', 'True'), '010203040506'),
      'int8',
      [
        [1, 3, 5],
        [2, 4, 6],
      ],
    ],
    ['version 2 with a long header', fileOf(dict("'|u1'", '(1,)').padEnd(70000), '07', 2), 'uint8', [7]],
    ['version 3', fileOf(dict("'|u1'", '(1,)'), '07', 3), 'uint8', [7]],
    ["another writer's header", fileOf('{"shape":(1L,1L),"fortran_order":False,"descr":"u1"}', '07'), 'uint8', [[7]]],
    ['a file with more after its data', fileOf(dict("'|u1'", '(1,)'), '0708'), 'uint8', [7]],
  ])('reads %s', (_, bytes, dtype, expected) => {
    expect([fromNpy(bytes).dtype, fromNpy(bytes).toArray()]).toEqual([dtype, expected]);
  });

  test('says of a file that is cut short anywhere that it is truncated', () => {
    const bytes = toNpy([1, 2]);
    for (let length = 0; length < bytes.length; length++)
      expectError(() => fromNpy(bytes.subarray(0, length)), RangeError, 'truncated');
  });

  const reading =
    (...parts) =>
    () =>
      fromNpy(fileOf(...parts));
  const claimingHeader = (length) => Buffer.from(`\x93NUMPY\x02\0${length}{}`, 'latin1');
  testRefusals([
    ['a path', () => fromNpy('x.npy'), TypeError, "fromNpy: bytes must be a Uint8Array or an ArrayBuffer, got 'x.npy'"],
    ['another kind of file', () => fromNpy(Buffer.from('<!doctype html>')), RangeError, 'not a .npy file'],
    ['an .npz', () => fromNpy(Buffer.from('PK\x03\x04\x14\0\0\0\0\0')), RangeError, '.npz'],
    ['version 4', reading(dict("'|u1'", '(0,)'), '', 4), RangeError, 'versions 1 to 3'],
    [
      'a header that claims more data',
      reading(dict("'<f8'", '(1000000000000,)')),
      RangeError,
      '8000000000000 bytes of data, but there are 0',
    ],
    [
      'a header that claims to be 4 GB',
      () => fromNpy(claimingHeader('\xff\xff\xff\xff')),
      RangeError,
      'ends within its header',
    ],
    ['a header of megabytes', reading(' '.repeat(2 ** 21), '', 2), RangeError, 'over the limit of 2^20'],
    ['a shape that overflows', reading(dict("'|u1'", '(4294967296, 4294967296)')), RangeError, 'too large'],
    ['an empty shape that overflows', reading(dict("'|u1'", '(0, 4294967296, 4294967296)')), RangeError, 'too large'],
    ['rank 17', reading(dict("'|u1'", `(${'1,'.repeat(17)})`), '00'), RangeError, 'rank 16'],
    ['a negative length', reading(dict("'|u1'", '(-1,)')), RangeError, 'malformed'],
    ['a missing key', reading("{'descr': '|u1', 'shape': (0,)}"), RangeError, 'malformed'],
    ['the object dtype', reading(dict("'|O'", '(1,)')), TypeError, "object dtype '|O'"],
    ['a structured dtype', reading(dict("[('a', '<i4')]", '(1,)')), TypeError, 'structured dtype'],
    ['a string dtype', reading(dict("'<U3'", '(1,)')), TypeError, "dtype '<U3'"],
    ['a date dtype', reading(dict("'<M8[ns]'", '(1,)')), TypeError, "dtype '<M8[ns]'"],
    ['a long double', reading(dict("'<f16'", '(1,)')), TypeError, "dtype '<f16'"],
  ]);
});
