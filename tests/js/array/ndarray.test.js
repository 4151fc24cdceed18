import { inspect } from 'node:util';
import fc from 'fast-check';
import { arange, array, windows, zeros } from 'ndwindow';
import {
  anyLayout,
  anyPermutation,
  anyTensor,
  between,
  fields,
  forAll,
  listOf,
  withFields,
} from '../support/arbitraries.js';
import { convert, DTYPES, fits, isInteger } from '../support/dtypes.js';
import { expectError, testRefusals } from '../support/errors.js';
import { detach, layOut, repeated } from '../support/layouts.js';
import {
  addressOf,
  expectTensor,
  forEachIndex,
  nested,
  product,
  tensor,
  toTensor,
  upTo,
  valueAt,
} from '../support/tensor.js';
import { EDGE_VALUES } from '../support/values.js';

const anyArray = (limits) => fields({ x: anyTensor({ maxLength: 5, ...limits }), layout: anyLayout });
const orNull = (arbitrary) => fc.option(arbitrary, { freq: 3 });
const grid = () => arange(6).reshape([2, 3]);

/** A view has the right elements, shares its source's storage, and is read rightly by the core. */
function expectView(view, source, expected) {
  expectTensor(view, expected);
  expectTensor(view.copy(), expected);
  expect(view.base).toBe(source.base);
}

describe('an NDArray', () => {
  test('has read-only fields', () => {
    const x = grid();
    expect([x.dtype, x.shape, x.ndim, x.size, x.strides, x.offset]).toEqual(['int32', [2, 3], 2, 6, [3, 1], 0]);
    for (const key of ['dtype', 'shape', 'ndim', 'size', 'base', 'strides', 'offset', 'data'])
      expect(Reflect.set(x, key, 1)).toBe(false);
    x.shape.push(9);
    x.strides.fill(9);
    expect(x.toArray()).toEqual([
      [0, 1, 2],
      [3, 4, 5],
    ]);
  });

  test('gives its elements by get, toArray and toTypedArray', () => {
    forAll(anyArray({ minRank: 0 }), ({ x, layout }) => {
      const view = layOut(x, layout);
      const fromEnd = (index) => index.map((i, axis) => i - x.shape[axis]);
      expect(tensor(x.dtype, x.shape, (index, at) => view.get(...(at % 2 ? index : fromEnd(index))))).toEqual(x);
      expect(view.toArray()).toEqual(nested(x));
      expect([...view.toTypedArray()]).toEqual(
        x.values.flatMap((value) => (typeof value === 'object' ? [value.re, value.im] : value)),
      );
    });
  });

  test('has data exactly where its elements are row-major in memory, and it shares that memory', () => {
    forAll(anyArray({ maxLength: 3 }), ({ x, layout }) => {
      const view = layOut(x, layout);
      let isRowMajor = true;
      forEachIndex(x.shape, (index, position) => (isRowMajor &&= addressOf(view.strides, 0, index) === position));
      if (!isRowMajor) return expectError(() => view.data, TypeError, 'use copy()');
      expect(view.data.buffer).toBe(view.base.buffer);
      expect([...view.data]).toEqual([...view.copy().data]);
    });
    expectError(() => windows([1, 2, 3], 2).data, TypeError, 'use copy()');
  });

  test('iterates along axis 0, as at does', () => {
    forAll(anyArray(), ({ x, layout }) => {
      const view = layOut(x, layout);
      const plain = (entry) => (x.shape.length > 1 ? entry.toArray() : entry);
      expect([...view].map(plain)).toEqual(nested(x));
      expect(upTo(x.shape[0]).map((i) => plain(view.at(i - x.shape[0])))).toEqual(nested(x));
    });
  });

  test.each(DTYPES)('of %s rounds what is set, and refuses what it cannot hold', (dtype) => {
    const x = zeros([2, 2], { dtype });
    const set = (value) => x.transpose().set(0, -1, value);
    for (const value of EDGE_VALUES) {
      set(7);
      const isRefused = isInteger(dtype) && !fits(value, dtype);
      if (isRefused) expectError(() => set(value), RangeError, `does not fit ${dtype}`);
      else set(value);
      expect(x.get(1, 0)).toEqual(convert(isRefused ? 7 : isInteger(dtype) ? value : Number(value), dtype));
    }
    expect([x.get(0, 1), x.get(1, 1)]).toEqual([convert(0, dtype), convert(0, dtype)]);
  });

  test('of a complex dtype is set by {re, im}', () => {
    const z = zeros(2, { dtype: 'complex64' });
    z.set(1, { re: 1, im: -2 });
    expect([...z.data]).toEqual([0, 0, 1, -2]);
  });

  test('goes to JSON as nested lists, which array reads back', () => {
    const text = JSON.stringify({ x: array([[1, NaN]]).transpose() });
    expect(text).toBe('{"x":[[1],[null]]}');
    expect(array(JSON.parse(text).x).toArray()).toEqual([[1], [NaN]]);
  });

  test('whose buffer is gone says so', () => {
    const x = grid();
    detach(x.base);
    for (const use of [
      () => x.get(0, 0),
      () => x.set(0, 0, 1),
      () => x.data,
      () => x.copy(),
      () => x.toArray(),
      () => x.toTypedArray(),
    ])
      expectError(use, TypeError, 'detached');
    expect(String(x)).toContain('<detached>');
  });

  testRefusals([
    ['an index past the end', () => grid().get(2, 0), RangeError, 'get: index must be an integer from -2 to 1, got 2'],
    ['too few indices', () => grid().get(1), RangeError, 'takes 2 indices, got 1'],
    ['a set without its value', () => grid().set(1, 1), RangeError, 'takes 2 indices, got 1'],
    ['a complex value in a real array', () => grid().set(0, 0, { re: 1, im: 1 }), TypeError, 'set: value'],
    ['an entry of an empty array', () => zeros(0).at(0), RangeError, 'the length is 0'],
    ['iterating rank 0', () => [...zeros([])], RangeError, 'rank 0'],
    ['a plain array of 2^27 entries', () => repeated([2 ** 27]).toArray(), RangeError, 'use typed arrays'],
    ['a plain array of 2^25 rows', () => zeros([2 ** 25, 0]).toArray(), RangeError, 'use typed arrays'],
    ['a plain array of deeply nested rows', () => repeated([2 ** 23, 1, 1, 1, 1]).toArray(), RangeError, '2^24 rows'],
  ]);
});

describe('slice', () => {
  /** The indices that Python's `range(length)[start:stop:step]` holds. */
  function chosen(length, range) {
    const [start, stop, step] = [0, 1, 2].map((part) => range?.[part] ?? undefined);
    const fromEnd = (bound) => (bound < 0 ? bound + length : bound);
    const all =
      step < 0
        ? upTo(length)
            .reverse()
            .filter((i) => !(i > fromEnd(start)) && !(i <= fromEnd(stop)))
        : upTo(length).slice(start, stop);
    return all.filter((_, k) => k % (step ?? 1) === 0);
  }

  test("gives a view by Python's rules", () => {
    const bound = orNull(between(-8, 8));
    const step = orNull(between(-4, 4).filter((value) => value !== 0));
    const anyRange = orNull(
      fc.tuple(bound, bound, step, between(0, 6)).map((parts) => parts.slice(0, Math.min(parts[3], 3))),
    );
    const cases = withFields(anyArray(), ({ x }) => ({ ranges: listOf(anyRange, 0, x.shape.length) }));
    forAll(
      cases,
      ({ x, layout, ranges }) => {
        const kept = x.shape.map((length, axis) => chosen(length, ranges[axis]));
        const expected = tensor(
          x.dtype,
          kept.map(({ length }) => length),
          (index) =>
            valueAt(
              x,
              index.map((i, axis) => kept[axis][i]),
            ),
        );
        const source = layOut(x, layout);
        expectView(source.slice(...ranges), source, expected);
      },
      500,
    );
  });

  testRefusals([
    ['a bare number', () => arange(9).slice(0, 5), TypeError, 'write slice([start, stop])'],
    ['a step of 0', () => grid().slice([0, 1, 0]), RangeError, 'other than 0'],
    ['too many ranges', () => grid().slice(null, null, null), RangeError, 'got 3 ranges'],
    ['a range of four parts', () => grid().slice([0, 1, 1, 1]), RangeError, '[start, stop, step]'],
  ]);
});

describe('pick and transpose', () => {
  test('pick drops the axes that an integer fixes', () => {
    const cases = withFields(anyArray({ minLength: 1 }), ({ x }) => ({
      picks: fc.tuple(...x.shape.map((length) => orNull(between(-length, length - 1)))),
      count: between(0, x.shape.length),
    }));
    forAll(cases, ({ x, layout, picks, count }) => {
      const isKept = (axis) => axis >= count || picks[axis] === null;
      const expected = tensor(
        x.dtype,
        x.shape.filter((_, axis) => isKept(axis)),
        ([...index]) =>
          valueAt(
            x,
            x.shape.map((length, axis) => (isKept(axis) ? index.shift() : (picks[axis] + length) % length)),
          ),
      );
      const source = layOut(x, layout);
      expectView(source.pick(...picks.slice(0, count)), source, expected);
    });
  });

  test('transpose permutes the axes, and reverses them by default', () => {
    forAll(
      withFields(anyArray({ maxRank: 4 }), ({ x }) => ({ axes: anyPermutation(x.shape.length) })),
      ({ x, layout, axes }) => {
        const expected = tensor(
          x.dtype,
          axes.map((axis) => x.shape[axis]),
          (index) =>
            valueAt(
              x,
              axes.map((_, axis) => index[axes.indexOf(axis)]),
            ),
        );
        const source = layOut(x, layout);
        expectView(source.transpose(axes), source, expected);
        expectView(source.transpose(axes.map((axis) => axis - axes.length).reverse()).transpose(), source, expected);
      },
    );
  });

  testRefusals([
    ['a pick past the end', () => grid().pick(null, 3), RangeError, 'the index on axis 1'],
    ['too many picks', () => grid().pick(0, 0, 0), RangeError, 'got 3 indices'],
    ['a transpose that leaves an axis out', () => grid().transpose([0]), RangeError, 'all 2 axes'],
    ['a transpose that repeats an axis', () => grid().transpose([0, -2]), RangeError, 'distinct axes'],
  ]);
});

describe('reshape', () => {
  test('keeps the row-major order, and copies only where no strides can describe the result', () => {
    const cases = fields({
      input: anyArray({ minLength: 1, maxLength: 6, maxRank: 4 }),
      divisors: listOf(between(1, 6), 0, 4),
    });
    forAll(
      cases,
      ({ input: { x, layout }, divisors }) => {
        const leading = [];
        for (const divisor of divisors) if (x.values.length % (product(leading) * divisor) === 0) leading.push(divisor);
        const shape = [...leading, x.values.length / product(leading)];
        const source = layOut(x, layout);
        const result = source.reshape([...leading, -1]);
        expectTensor(result, { ...x, shape });

        const addresses = tensor('int32', x.shape, (index) => addressOf(source.strides, 0, index)).values;
        const strides = shape.map((length, axis) => (length > 1 ? addresses[product(shape.slice(axis + 1))] : 0));
        const isViewable = tensor(
          'uint8',
          shape,
          (index, at) => addressOf(strides, 0, index) === addresses[at],
        ).values.every(Boolean);
        expect(result.base === source.base).toBe(isViewable);
      },
      500,
    );
  });

  test('goes to and from rank 0, between empty shapes, and over repeated elements', () => {
    expect(array([7]).reshape([]).reshape([1, -1]).toArray()).toEqual([[7]]);
    expect(zeros([0, 3]).transpose().reshape([-1, 5]).shape).toEqual([0, 5]);
    expect(
      toTensor(
        repeated([2 ** 40])
          .reshape([2 ** 20, -1])
          .slice([-1], [-2]),
      ).values,
    ).toEqual([1, 1]);
  });

  testRefusals([
    ['another size', () => grid().reshape([4]), RangeError, 'reshape: shape [4] does not fit the 6 elements'],
    ['a -1 beside a 0', () => zeros(0).reshape([0, -1]), RangeError, 'does not fit'],
  ]);
});

describe('toString', () => {
  test('aligns the columns, and is what console.log shows', () => {
    const x = array([
      [1, -20.5],
      [NaN, 4],
    ]);
    expect(String(x)).toBe('NDArray([[    1, -20.5],\n         [  NaN,     4]], shape=[2, 2], dtype=float64)');
    expect(inspect(x)).toBe(String(x));
  });

  test.each(
    [
      [Float32Array.of(0.1), '[0.1], shape=[1], dtype=float32'],
      [[1 / 3], '[0.33333333], shape=[1], dtype=float64'],
      [[2n ** 62n], '[4611686018427387904], shape=[1], dtype=int64'],
      [[{ re: 1, im: -0.5 }], '[1-0.5j], shape=[1], dtype=complex128'],
      [zeros([]), '0, shape=[], dtype=float64'],
      [zeros([2, 0]), '[], shape=[2, 0], dtype=float64'],
      [arange(1001), '[   0,    1,    2, ...,  998,  999, 1000], shape=[1001], dtype=int32'],
    ].map((row) => row.reverse()),
  )('gives NDArray(%s)', (text, input) => {
    expect(String(array(input))).toBe(`NDArray(${text})`);
  });

  test('keeps its lines and its length short at any size and rank', () => {
    expect(
      Math.max(
        ...String(arange(1000))
          .split('\n')
          .slice(0, -1)
          .map(({ length }) => length),
      ),
    ).toBeLessThanOrEqual(80);
    expect(String(repeated(Array(16).fill(9))).length).toBeLessThan(50_000);
  });
});
