import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { array, NDArray, pad, ragged, raggedWindows, windows } from 'ndwindow';
import {
  among,
  anyLayout,
  anyShape,
  anyTensor,
  between,
  fields,
  forAll,
  listOf,
  withFields,
} from '../support/arbitraries.js';
import { REAL_DTYPES, STORAGE } from '../support/dtypes.js';
import { testRefusals } from '../support/errors.js';
import { detach, layOut } from '../support/layouts.js';
import { addressOf, expectTensor, nested, tensor, upTo } from '../support/tensor.js';

/** The CommonJS build is a second copy of the package. */
const other = createRequire(import.meta.url)('ndwindow');

/** Reads through the core, and not only through the view. */
const viaCore = (input) => array(input).copy().toArray();

describe('a typed array', () => {
  test.each(REAL_DTYPES)('of %s is wrapped, not copied', (dtype) => {
    const storage = new STORAGE[dtype](3);
    const x = array(storage);
    expect([x.dtype, x.shape, x.strides, x.offset]).toEqual([dtype, [3], [1], 0]);
    expect(x.base).toBe(storage);
  });

  const filled = (storage) => Object.assign(storage, [1, 2, 3]);
  test.each([
    ['a Uint8ClampedArray', 'uint8', () => new Uint8ClampedArray(3)],
    ['a Buffer within a larger one', 'uint8', () => Buffer.alloc(9, 7).subarray(5, 8)],
    ['a subarray', 'float64', () => new Float64Array(9).subarray(5, 8)],
    ['from another realm', 'int16', () => runInNewContext('new Int16Array(3)')],
    ['a subclass', 'float32', () => new (class extends Float32Array {})(3)],
    ['over a SharedArrayBuffer', 'int32', () => new Int32Array(new SharedArrayBuffer(16), 4)],
    ['over a resizable buffer', 'uint16', () => new Uint16Array(new ArrayBuffer(6, { maxByteLength: 64 }))],
    ['over WebAssembly memory', 'uint32', () => new Uint32Array(new WebAssembly.Memory({ initial: 1 }).buffer, 8, 3)],
  ])('may be %s, as input and as out', (_, dtype, make) => {
    expect(array(make()).dtype).toBe(dtype);
    expect(array(filled(make())).slice([null, null, -1]).copy().toArray()).toEqual([3, 2, 1]);
    const out = make();
    pad([5], { after: 2 }, { out, fill: 6 });
    expect([...out]).toEqual([5, 6, 6]);
  });

  test('that grows later leaves its NDArray as it was', () => {
    const storage = filled(new Uint8Array(new ArrayBuffer(3, { maxByteLength: 64 })));
    const x = array(storage);
    storage.buffer.resize(64);
    expect([...x.data]).toEqual([1, 2, 3]);
  });
});

describe('a plain array', () => {
  test('of numbers, bigints or complex values is read in any shape', () => {
    const dtype = among(['float64', 'int64', 'complex128']);
    forAll(anyTensor({ dtype, minLength: 1, maxRank: 4 }), (x) => expectTensor(array(nested(x)), x));
  });

  test.each([
    ['nothing', [], 'float64', []],
    ['empty rows', [[], []], 'float64', [[], []]],
    ['booleans', [true, false], 'uint8', [1, 0]],
    ['booleans among numbers', [true, 2.5], 'float64', [1, 2.5]],
    ['null, undefined and holes', Object.assign([null, undefined], { 3: 1 }), 'float64', [NaN, NaN, NaN, 1]],
    ['null among booleans', [true, null], 'float64', [1, NaN]],
    ['whole numbers among bigints', [1, 2n], 'int64', [1n, 2n]],
    [
      'numbers among complex values',
      [1, { re: 2, im: 3 }],
      'complex128',
      [
        { re: 1, im: 0 },
        { re: 2, im: 3 },
      ],
    ],
    [
      'typed rows',
      [Int8Array.of(1, 2), Int8Array.of(3, 4)],
      'int8',
      [
        [1, 2],
        [3, 4],
      ],
    ],
    ['typed rows of two dtypes', [Int8Array.of(1), Float32Array.of(0.5)], 'float64', [[1], [0.5]]],
    ['a typed row after a plain one', [[1], Int8Array.of(2)], 'float64', [[1], [2]]],
    [
      'NDArrays',
      [...windows(Int16Array.of(1, 2, 3), 2)],
      'int16',
      [
        [1, 2],
        [2, 3],
      ],
    ],
    [
      'an NDArray after a plain row',
      [[1, 2], array([3, 4])],
      'float64',
      [
        [1, 2],
        [3, 4],
      ],
    ],
    ['rows from another realm', runInNewContext('[[1], [2]]'), 'float64', [[1], [2]]],
  ])('of %s is read', (_, input, dtype, expected) => {
    expect([array(input).dtype, array(input).toArray()]).toEqual([dtype, expected]);
  });

  test('keeps every bit of bigints beyond int64 when a dtype can hold them, and saturates when it cannot', () => {
    expect(array([2n ** 64n - 1n], { dtype: 'uint64' }).toArray()).toEqual([2n ** 64n - 1n]);
    expect(array({ data: [2n ** 64n - 1n], dims: [1], type: 'uint64' }).toArray()).toEqual([2n ** 64n - 1n]);
    expect(array([BigInt64Array.of(2n ** 60n + 1n), Int8Array.of(1)], { dtype: 'int64' }).get(0, 0)).toBe(
      2n ** 60n + 1n,
    );
    expect(array([2n ** 70n, -5n], { dtype: 'uint64', overflow: 'clamp' }).toArray()).toEqual([2n ** 64n - 1n, 0n]);
    expect(array([2n ** 70n], { dtype: 'float64' }).toArray()).toEqual([2 ** 70]);
  });

  testRefusals([
    ['an uneven row', () => array([[1, 2], [3]]), RangeError, /input\[1\] is a list of 1.*use ragged/],
    ['an uneven typed row', () => array([new Int8Array(2), new Int8Array(1)]), RangeError, 'use ragged'],
    ['a number among rows', () => array([[1], 2]), RangeError, 'input[1] is 2'],
    ['a row among numbers', () => array([1, [2]]), RangeError, 'input[1] is a list of 1'],
    ['a string entry', () => array([[1, '2']]), TypeError, /input\[0\]\[1\] must be a number, got '2'.*tokenize/],
    ['a string', () => windows('text', 2), TypeError, 'tokenize'],
    ['a Date entry', () => array([new Date(0)]), TypeError, 'got a Date'],
    ['a fraction among bigints', () => array([1n, 0.5]), TypeError, 'among bigints'],
    ['a bigint beyond int64', () => array([2n ** 63n]), RangeError, 'does not fit int64'],
  ]);
});

describe('an object with data', () => {
  const data = Float32Array.from(upTo(6));

  test('may have a shape, with strides or stride and an offset, and shares its memory', () => {
    expect(viaCore({ data, shape: [2, 3] })).toEqual([
      [0, 1, 2],
      [3, 4, 5],
    ]);
    expect(viaCore({ data, shape: [2, 2], strides: [1, 3], offset: 1 })).toEqual([
      [1, 4],
      [2, 5],
    ]);
    expect(viaCore({ data: [1, 2, 3], shape: [2], stride: [-2], offset: 2 })).toEqual([3, 1]);
    expect(array({ data, shape: [6] }).base).toBe(data);
  });

  test('may have dims and a type, where bool is uint8', () => {
    expect(viaCore({ data, dims: [3, 2], type: 'float32' })).toEqual([
      [0, 1],
      [2, 3],
      [4, 5],
    ]);
    expect(array({ data: Uint8Array.of(1), dims: [], type: 'bool' }).dtype).toBe('uint8');
    expect(array({ data: [1, 2], dims: [2], type: 'int64' }).toArray()).toEqual([1n, 2n]);
  });

  test('may have a width and a height, and as many channels as that leaves', () => {
    expect(array({ data: new Uint8ClampedArray(24), width: 3, height: 2 }).shape).toEqual([2, 3, 4]);
    expect(array({ data, width: 3, height: 2 }).shape).toEqual([2, 3, 1]);
  });

  testRefusals([
    ['int4', () => array({ data: new Uint8Array(1), dims: [1], type: 'int4' }), TypeError, "got 'int4'"],
    ['a tensor of strings', () => array({ data: ['a'], dims: [1], type: 'string' }), TypeError, "got 'string'"],
    ['a type that the data is not', () => array({ data, dims: [6], type: 'int32' }), TypeError, 'a Float32Array'],
    ['dims that leave data over', () => array({ data, dims: [5] }), RangeError, 'input.dims [5] does not fit the 6'],
    ['an image with broken channels', () => array({ data, width: 2, height: 2 }), RangeError, 'does not fit'],
    ['data that is a method', () => array({ data() {}, shape: [1] }), TypeError, 'dataSync()'],
    ['nested data', () => array({ data: [[1]], shape: [1] }), TypeError, 'must be flat'],
    ['data alone', () => array({ data }), TypeError, '{data, shape}'],
    ['an NDArray that was posted', () => array(structuredClone(array(data))), TypeError, 'to post an NDArray'],
    ['a bare buffer', () => array(data.buffer), TypeError, 'got an ArrayBuffer'],
    ['a DataView', () => array(new DataView(data.buffer)), TypeError, 'got a DataView'],
    ['a Ragged', () => windows(ragged([[1]]), 1), TypeError, 'use raggedWindows'],
    ['a detached buffer', () => array(detach(new Int8Array(1))), TypeError, 'detached'],
  ]);
});

describe('another copy of the package', () => {
  test('has NDArrays that are read in any dtype and layout, and pass instanceof', () => {
    expect(other.NDArray).not.toBe(NDArray);
    forAll(fields({ x: anyTensor({ minRank: 0 }), layout: anyLayout }), ({ x, layout }) => {
      const foreign = other.array(layOut(x, layout));
      expect(foreign).toBeInstanceOf(NDArray);
      expectTensor(array(foreign).copy(), x);
    });
  });

  test('has overlapping windows, outs and ragged rows that are read too', () => {
    expect(viaCore(other.windows([1, 2, 3], 2))).toEqual([
      [1, 2],
      [2, 3],
    ]);
    const out = other.zeros(2);
    array([1, 2]).copy({ out });
    expect(out.toArray()).toEqual([1, 2]);
    expect(raggedWindows(other.ragged([[1], [2, 3]]), 2).windows.toArray()).toEqual([[2, 3]]);
  });
});

describe('array', () => {
  test('takes exactly the strides and offsets that stay within the storage', () => {
    const storage = Int32Array.from(upTo(30));
    const cases = withFields(
      fields({ shape: anyShape({ minLength: 1, maxLength: 4 }), offset: between(0, 32) }),
      ({ shape }) => ({
        strides: listOf(between(-6, 6), shape.length),
      }),
    );
    forAll(cases, (layout) => {
      const addresses = tensor('int32', layout.shape, (index) => addressOf(layout.strides, layout.offset, index));
      if (addresses.values.every((address) => address in storage))
        expectTensor(array(storage, layout).copy(), addresses);
      else expect(() => array(storage, layout)).toThrow(/^array: .* reaches element -?\d+, but there are 30$/);
    });
  });

  test('works out one -1 in the shape, and counts an offset from the start of its input', () => {
    expect(array(upTo(6), { shape: [-1, 2] }).shape).toEqual([3, 2]);
    expect(array(array(upTo(6)).slice([2]), { offset: 1 }).toArray()).toEqual([3, 4, 5]);
  });

  test('copies only for another dtype', () => {
    const storage = Float32Array.of(1.5, 2.5);
    expect(array(storage, { dtype: 'float32' }).base).toBe(storage);
    expect(array(storage, { dtype: 'int8' }).toArray()).toEqual([2, 2]);
  });

  test('reads interleaved floats as complex pairs, with strides and offset in pairs', () => {
    const storage = Float32Array.of(1, 2, 3, 4, 5, 6);
    const z = array(storage, { interleaved: true, shape: [2], strides: [-2], offset: 2 });
    expect([z.dtype, z.toArray()]).toEqual([
      'complex64',
      [
        { re: 5, im: 6 },
        { re: 1, im: 2 },
      ],
    ]);
    expect(z.base).toBe(storage);
    expect(array([1, 2], { interleaved: true }).dtype).toBe('complex128');
  });

  testRefusals([
    ['a shape of another size', () => array(upTo(6), { shape: [4, -1] }), RangeError, 'does not fit the 6 elements'],
    ['a second -1', () => array(upTo(6), { shape: [-1, -1] }), RangeError, 'at most one -1'],
    ['strides without a shape', () => array(upTo(6), { strides: [2] }), TypeError, 'strides needs shape'],
    ['too few strides', () => array(upTo(6), { shape: [2, 3], strides: [1] }), RangeError, 'a list of 2'],
    ['strides over a strided view', () => array(windows(upTo(6), 2), { offset: 1 }), TypeError, 'row-major input'],
    ['an unknown dtype', () => array([1], { dtype: 'float' }), RangeError, "or 'complex128', got 'float'"],
    ['interleaved integers', () => array(new Int8Array(2), { interleaved: true }), TypeError, 'float32 or float64'],
    ['half a pair', () => array([1, 2, 3], { interleaved: true }), RangeError, 'even length'],
    ['calling the constructor', () => new NDArray([1]), TypeError, 'array()'],
  ]);
});
