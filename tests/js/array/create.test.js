import { arange, concatenate, windows, zeros } from 'ndwindow';
import {
  anyDType,
  anyLayout,
  anySeed,
  anyShape,
  between,
  fields,
  forAll,
  listOf,
  withFields,
} from '../support/arbitraries.js';
import { convert, DTYPES } from '../support/dtypes.js';
import { testRefusals } from '../support/errors.js';
import { layOut, LAYOUTS, repeated } from '../support/layouts.js';
import { converted, expectTensor, tensor, valueAt } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';

describe('arange', () => {
  test('counts from start towards stop, in int32 when all three are integers and else in float64', () => {
    const quarters = between(-60, 60).map((count) => count / 4);
    const number = quarters.chain((value) => between(0, 2).map((whole) => (whole ? Math.trunc(value) + 0 : value)));
    forAll(
      fields({ start: number, stop: number, step: number.filter((step) => step !== 0) }),
      ({ start, stop, step }) => {
        const values = [];
        for (let value = start; step > 0 ? value < stop : value > stop; value += step) values.push(value);
        const dtype = [start, stop, step].every(Number.isInteger) ? 'int32' : 'float64';
        expectTensor(arange(start, stop, step), { dtype, shape: [values.length], values });
      },
    );
  });

  test('takes its options after one, two or three numbers', () => {
    const options = { dtype: 'int64' };
    for (const x of [
      arange(2, options),
      arange(0, 2, options),
      arange(0, 2, 1, options),
      arange(0, 2, undefined, options),
    ])
      expect(x.toArray()).toEqual([0n, 1n]);
    expect(arange(2, undefined).toArray()).toEqual([0, 1]);
  });

  test('is exact at the ends of int32, and float64 beyond', () => {
    expect(arange(-(2 ** 31), 2 ** 31 - 1, 2 ** 31 - 1).toArray()).toEqual([-(2 ** 31), -1, 2 ** 31 - 2]);
    expectTensor(arange(2 ** 31 - 1, 2 ** 31 + 1), { dtype: 'float64', shape: [2], values: [2 ** 31 - 1, 2 ** 31] });
    expect(arange(2 ** 53 - 2, 2 ** 53, { dtype: 'uint64' }).toArray()).toEqual([2n ** 53n - 2n, 2n ** 53n - 1n]);
  });

  test('holds start even where the step dwarfs the range', () => {
    expect(arange(0, 1e-300, 1e300).toArray()).toEqual([0]);
  });

  test.each(['int32', 'uint8', 'float32', 'int64'])('in %s is right across tile seams', (dtype) => {
    expectTensor(
      arange(-5, 20000, { dtype, overflow: 'clamp' }),
      tensor(dtype, [20005], ([i]) => convert(i - 5, dtype)),
    );
  });

  testRefusals([
    ['no argument', () => arange(), TypeError, 'arange: stop must be a finite number, got undefined'],
    ['a step of 0', () => arange(0, 1, 0), RangeError, 'other than 0'],
    ['an infinite stop', () => arange(Infinity), RangeError, 'a finite number'],
    ['a dtype in place of the options', () => arange(3, 'int8'), TypeError, "got 'int8'"],
    ['a range over the limit', () => arange(0, 1, 1e-12), RangeError, 'over the limit'],
  ]);
});

describe('zeros', () => {
  test.each(DTYPES)('of %s is all 0', (dtype) => {
    expectTensor(
      zeros([2, 3], { dtype }),
      tensor(dtype, [2, 3], () => convert(0, dtype)),
    );
  });

  test('is float64 unless told, and takes a length, a list or a typed list', () => {
    expect([zeros(2), zeros([]), zeros(Int32Array.of(2, 0))].map(({ dtype, shape }) => [dtype, ...shape])).toEqual([
      ['float64', 2],
      ['float64'],
      ['float64', 2, 0],
    ]);
  });

  testRefusals([
    ['a negative length', () => zeros([2, -1]), RangeError, 'zeros: shape[1] must be a non-negative integer, got -1'],
    ['rank 17', () => zeros(Array(17).fill(1)), RangeError, 'at most 16'],
  ]);
});

describe('concatenate', () => {
  function joined(parts, axis) {
    const entries = parts.flatMap((part) => Array.from({ length: part.shape[axis] }, (_, i) => [part, i]));
    return tensor(parts[0].dtype, parts[0].shape.with(axis, entries.length), (index) => {
      const [part, i] = entries[index[axis]];
      return valueAt(part, index.with(axis, i));
    });
  }

  const anyParts = withFields(fields({ shape: anyShape({ maxLength: 5 }), dtype: anyDType }), ({ shape }) => ({
    axis: between(0, shape.length - 1),
    parts: listOf(fields({ length: between(0, 5), layout: anyLayout, seed: anySeed, own: anyDType }), 1, 4),
  }));

  test('joins arrays of any layout along any axis', () => {
    forAll(anyParts, ({ shape, dtype, axis, parts }) => {
      const tensors = parts.map(({ length, seed }) => wildTensor(dtype, shape.with(axis, length), seed));
      const arrays = tensors.map((part, i) => layOut(part, parts[i].layout));
      expectTensor(concatenate(arrays, { axis: axis - shape.length }), joined(tensors, axis));
    });
  });

  test('converts mixed dtypes to the one that is given', () => {
    forAll(anyParts, ({ shape, axis, parts }) => {
      const tensors = parts.map(({ length, seed, own }) => wildTensor(own, shape.with(axis, length), seed));
      const dtype = tensors.find((part) => part.dtype.startsWith('complex'))?.dtype ?? tensors[0].dtype;
      const arrays = tensors.map((part, i) => layOut(part, parts[i].layout));
      expectTensor(
        concatenate(arrays, { axis, dtype, overflow: 'clamp' }),
        joined(
          tensors.map((part) => converted(part, dtype)),
          axis,
        ),
      );
    });
  });

  test('interleaves long columns across tile seams', () => {
    const parts = [wildTensor('uint8', [46003, 3]), wildTensor('uint8', [46003, 1], 2)];
    expectTensor(concatenate([layOut(parts[0]), layOut(parts[1], LAYOUTS.reversed)], { axis: 1 }), joined(parts, 1));
  });

  test('takes any iterable, an array of rows too', () => {
    expect(concatenate(new Set([[1], [2, 3]])).toArray()).toEqual([1, 2, 3]);
    expect(concatenate(windows([1, 2, 3], 2)).toArray()).toEqual([1, 2, 2, 3]);
  });

  testRefusals([
    ['no arrays', () => concatenate([]), RangeError, 'at least one array'],
    ['mixed dtypes', () => concatenate([[1], arange(1)]), TypeError, 'arrays[1] is int32 and arrays[0] is float64'],
    ['another shape', () => concatenate([zeros([1, 2]), zeros([1, 3])]), RangeError, 'may differ only on axis 0'],
    ['another rank', () => concatenate([[1], [[1]]]), RangeError, 'arrays[1] has shape [1, 1]'],
    ['arrays of rank 0', () => concatenate([zeros([])]), RangeError, 'rank 0'],
    ['two arrays without their list', () => concatenate([1], [2]), TypeError, 'options must be a plain object'],
    ['a list of 2^40 arrays', () => concatenate(repeated([2 ** 40, 1])), RangeError, '2^26 entries'],
  ]);
});
