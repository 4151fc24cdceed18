// Inputs that describe their own layout, from the real npyjs and geotiff.
import { fromArrayBuffer, writeArrayBuffer } from 'geotiff';
import { array, patches, rolling, toNpy, windows } from 'ndwindow';
import { parse } from 'npyjs';
import { among, anyTensor, fields, forAll } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { layOut, LAYOUTS } from '../support/layouts.js';
import { upTo } from '../support/tensor.js';

const contentsOf = (x) => ({ dtype: x.dtype, shape: x.shape, values: x.reshape(-1).toArray() });

test('a result of npyjs is the array that was saved, in either order', () => {
  const check = ({ tensor, layout }) => {
    expect(contentsOf(array(parse(toNpy(layOut(tensor, layout)).buffer)))).toEqual(tensor);
  };
  forAll(fields({ tensor: anyTensor({ maxLength: 4 }), layout: among([{}, LAYOUTS.transposed]) }), check, 100);
});

test.each([
  [true, 'float32'],
  [false, 'float16'],
])("npyjs's float16 has its values with convertFloat16: %s", (convertFloat16, dtype) => {
  const loaded = parse(toNpy(array([1.5, -2], { dtype: 'float16' })).buffer, { convertFloat16 });
  expect(contentsOf(array(loaded))).toEqual({ dtype, shape: [2], values: [1.5, -2] });
});

describe("geotiff's rasters", () => {
  async function rastersOf(bands, options) {
    const file = writeArrayBuffer(upTo(6 * bands), { height: 2, width: 3 });
    return contentsOf(array(await (await (await fromArrayBuffer(file)).getImage()).readRasters(options)));
  }

  test('are [bands, height, width]', async () => {
    expect(await rastersOf(1)).toMatchObject({ shape: [1, 2, 3], values: upTo(6) });
    const values = [0, 1, 2].flatMap((band) => upTo(6).map((pixel) => 3 * pixel + band));
    expect(await rastersOf(3)).toMatchObject({ shape: [3, 2, 3], values });
  });

  test('are [height, width, bands] when interleaved', async () => {
    expect(await rastersOf(3, { interleave: true })).toMatchObject({ shape: [2, 3, 3], values: upTo(18) });
  });
});

test('a list of rows that knows its width and height keeps its shape', () => {
  expect(array(Object.assign([upTo(3), upTo(3)], { width: 3, height: 2 })).shape).toEqual([2, 3]);
});

test("sharp's bytes are pixels of their depth", () => {
  const data = Buffer.from(Uint16Array.of(1, 300, 65535, 4).buffer);
  const info = { format: 'raw', width: 2, height: 1, channels: 2, depth: 'ushort', size: 8 };
  const wanted = { dtype: 'uint16', shape: [1, 2, 2], values: [1, 300, 65535, 4] };
  expect(contentsOf(array({ data, info }))).toEqual(wanted);
  expect(contentsOf(array({ data, ...info }))).toEqual(wanted);
});

test("plain data takes the dtype beside it, and other libraries' names are ignored", () => {
  expect(array({ data: [1, 2], shape: [2], dtype: 'int16' }).dtype).toBe('int16');
  expect(array({ data: [1, 2], shape: [2], dtype: 'array' }).dtype).toBe('float64');
  expect(array({ data: new Uint8Array(2), shape: [2], dtype: 'bool' }).dtype).toBe('uint8');
});

const bytes = new Uint8Array(12);

testRefusals([
  [
    'twice the bytes that the channels need',
    () => array({ data: bytes, width: 2, height: 1, channels: 3 }),
    RangeError,
    'channels] [1, 2, 3] does not fit',
  ],
  [
    'a dtype beside data of another',
    () => array({ data: bytes, shape: [12], dtype: 'float16' }),
    TypeError,
    "input.dtype is 'float16', but its data is a Uint8Array",
  ],
  ['the same in an image', () => array({ data: bytes, width: 3, height: 1, dtype: 'float32' }), TypeError, "'float32'"],
  [
    'plain data beyond its dtype',
    () => array({ data: [300], shape: [1], dtype: 'uint8' }),
    RangeError,
    '300 does not fit uint8',
  ],
  [
    'a fraction said to be whole',
    () => array({ data: [1, 1.5], shape: [2], dtype: 'int32' }),
    RangeError,
    '1.5 does not fit int32',
  ],
  ['bands of another size', () => array(Object.assign([bytes], { width: 5, height: 2 })), RangeError, 'bands, height'],
  [
    'misaligned pixels',
    () => array({ data: bytes.subarray(1, 3), width: 1, height: 1, depth: 'ushort' }),
    RangeError,
    'byteOffset',
  ],
  [
    'a fortranOrder that is text',
    () => array({ data: bytes, shape: [3, 4], fortranOrder: 'False' }),
    TypeError,
    'fortranOrder',
  ],
]);

test("geotiff's bands are cut along height and width, unless axis or the size says otherwise", () => {
  const bands = Object.assign([Uint8Array.of(1, 2, 3, 4), Uint8Array.of(5, 6, 7, 8)], { width: 2, height: 2 });
  const sums = (size, axis) => rolling(bands, size, { axis, pad: 'none' }).sum().toArray();
  expect([sums([2, 2]), sums([2, 2], [0, 1]), sums(2)]).toEqual([
    [[[10]], [[26]]],
    [[[16, 20]]],
    [
      [
        [6, 8],
        [10, 12],
      ],
    ],
  ]);
  expect(windows(bands, [1, 2]).shape).toEqual([2, 2, 1, 1, 2]);
  expect(patches(bands, [[1, 0]], 1).toArray()).toEqual([[[[3]], [[7]]]]);
  const pixels = Object.assign(array(bands).toArray(), { width: 2, height: 2 });
  expect(patches(pixels, [[1, 0]], 1).toArray()).toEqual([[[[5, 6]]]]);
});
