import {
  arange,
  array,
  concatenate,
  fold,
  fromNpy,
  pad,
  patches,
  roll,
  stitch,
  stitcher,
  tileCoords,
  toNpy,
  zeros,
} from 'ndwindow';
import { complexBackward, fsign, maskedConcatenate } from 'ndwindow/utils';
import { DTYPES, fits, STORAGE } from '../support/dtypes.js';
import { expectError, testRefusals } from '../support/errors.js';
import { repeated } from '../support/layouts.js';
import { converted, expectTensor, toTensor } from '../support/tensor.js';

/** Each gives four elements. Those with a second parameter read x, which has four float64 elements. */
const MAKERS = {
  arange: (options) => arange(0.5, 400, 100, options),
  zeros: (options) => zeros([2, 2], options),
  tileCoords: (options) => tileCoords([400, 2], [200, 2], options),
  finish: (options) =>
    stitcher(4)
      .add([[1.5, -2, 300, 4]], [2])
      .finish(options),
  fromNpy: (options) =>
    fromNpy(
      toNpy(
        array([
          [1.5, -2],
          [300, 4],
        ]).transpose(),
      ),
      options,
    ),
  copy: (options, x) => array(x).copy(options),
  concatenate: (options, x) => concatenate([x.subarray(2), x.subarray(0, 2)], options),
  roll: (options, x) => roll(x, 1, options),
  pad: (options, x) => pad(x.subarray(1, 3), 1, { boundary: 'wrap', ...options }),
  patches: (options, x) => patches(x, [1, 3], 2, options),
  fold: (options, x) => fold(array(x, { shape: [2, 2] }), 4, { step: 2, ...options }),
  stitch: (options, x) => stitch(array(x, { shape: [2, 2] }), [3, 1], 4, options),
  maskedConcatenate: (options, x) => maskedConcatenate([x, [1]], [true, false], options),
  fsign: (options, x) => fsign(x, options),
  complexBackward: (options, x) => complexBackward([1, 2, 3, 4], null)([0, 0], x, options),
};

describe.each(Object.entries(MAKERS))('the result of %s', (_, maker) => {
  const make = (options) => maker(options, Float64Array.of(1.5, -2, 300, 4));

  test('takes any dtype, from dtype or from an out that then backs it', () => {
    const natural = toTensor(make());
    for (const dtype of DTYPES) {
      expectTensor(make({ dtype, overflow: 'clamp' }), converted(natural, dtype));
      const room = array([7, 7, 7, 7, 7, 7], { dtype });
      const result = make({ out: room.slice([1, 5]), overflow: 'clamp' });
      expectTensor(result, converted(natural, dtype));
      expect(result.base).toBe(room.base);
      expectTensor(room, converted({ shape: [6], values: [7, ...natural.values, 7] }, dtype));
    }
  });

  test('refuses what its dtype or out cannot hold, though a Uint8ClampedArray clamps', () => {
    const natural = toTensor(make());
    const misfit = natural.values.find((value) => !fits(value, 'uint8'));
    for (const options of [
      { dtype: 'uint8' },
      { out: new Uint8Array(4) },
      { out: new Uint8ClampedArray(4), overflow: 'error' },
    ]) {
      if (misfit === undefined) expectTensor(make(options), converted(natural, 'uint8'));
      else
        expectError(
          () => make(options),
          RangeError,
          "does not fit uint8 (0 to 255); give another dtype, or overflow: 'clamp'",
        );
    }
    expect([...make({ out: new Uint8ClampedArray(4) }).data]).toEqual(converted(natural, 'uint8').values);
  });

  test('refuses an out of the wrong size, dtype or kind, and writes nothing to it', () => {
    const out = new Int8Array(5).fill(7);
    expectError(() => make({ out }), RangeError, /out must have 4 elements.*got 5/);
    expectError(() => make({ out: out.subarray(1), dtype: 'uint8' }), TypeError, "out is int8, but dtype is 'uint8'");
    expectError(() => make({ out: out.subarray(1), colour: 1 }), TypeError, "unknown option 'colour'");
    expectError(() => make({ out: [0, 0, 0, 0] }), TypeError, 'out must be a typed array or an NDArray');
    expectError(() => make({ out: zeros([1, 1, 8]).slice(null, null, [0, 8, 2]) }), RangeError, 'must be row-major');
    expect([...out]).toEqual([7, 7, 7, 7, 7]);
  });

  if (maker.length === 2) {
    test('refuses an out that overlaps the input, and takes one right beside it', () => {
      const buffer = new ArrayBuffer(64);
      const x = new Float64Array(buffer, 0, 4).fill(2);
      expectError(() => maker({ out: new Uint8Array(buffer, 21, 4) }, x), RangeError, 'out overlaps an input');
      expect(maker({ out: new Float64Array(buffer, 32, 4) }, x).toArray()).toEqual(maker({}, x).toArray());
    });
  }
});

describe('out', () => {
  const z = array([
    { re: 1, im: 2 },
    { re: 3, im: 4 },
  ]);

  test.each(['complex64', 'complex128'])('may be the interleaved floats of a %s result', (dtype) => {
    const out = new STORAGE[dtype](4);
    expect(roll(z, 1, { out }).dtype).toBe(dtype);
    expect([...out]).toEqual([3, 4, 1, 2]);
    expect(arange(2, { dtype, out }).data).toBe(out);
    expect([...out]).toEqual([0, 0, 1, 0]);
  });

  test('may be an image', () => {
    const image = { data: new Uint8ClampedArray(4), width: 1, height: 1 };
    roll([1, 2, 3, 400], 1, { out: image });
    expect([...image.data]).toEqual([255, 1, 2, 3]);
  });

  const coords = Float64Array.of(0, 1);
  testRefusals([
    [
      'one float for each complex element',
      () => roll(z, 1, { out: new Float64Array(2) }),
      TypeError,
      'imaginary parts',
    ],
    [
      'too many floats for a complex result',
      () => roll(z, 1, { out: new Float64Array(6) }),
      RangeError,
      'have 2 elements',
    ],
    [
      'an out over plain data',
      () => zeros(1, { out: { data: [0], shape: [1] } }),
      TypeError,
      'a typed array or an NDArray',
    ],
    ['an out that is the coordinates', () => patches([1, 2], coords, 1, { out: coords }), RangeError, 'overlaps'],
    ['an out that is the weights', () => fold([[1, 2]], 2, { weights: coords, out: coords }), RangeError, 'overlaps'],
  ]);
});

describe('a new array', () => {
  testRefusals([
    [
      'one of 2^32 elements',
      () => zeros([2 ** 16, 2 ** 16]),
      RangeError,
      /4294967296 elements.*samples or the streams/,
    ],
    ['a copy of a huge view', () => repeated([2 ** 50]).copy(), RangeError, 'over the limit of 2^32 - 1 elements'],
    ['an empty one whose other axes overflow', () => zeros([0, 2 ** 40, 2 ** 40]), RangeError, '2^53 - 1'],
  ]);

  // Later runtimes allow typed arrays this long, and may reserve the memory without using it.
  (parseInt(process.versions.node) === 20 ? test : test.skip)('that Node 20 cannot allocate gives its size', () => {
    expectError(
      () => zeros(2 ** 32 - 1, { dtype: 'complex128' }),
      RangeError,
      /68719476720 bytes.*this runtime can allocate/,
    );
  });
});
