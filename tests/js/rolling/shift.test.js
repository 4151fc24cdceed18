import fc from 'fast-check';
import { arange, arena, array, diff, shift, zeros } from 'ndwindow';
import { among, anyShape, between, maybe } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { product } from '../support/tensor.js';
import * as any from './arbitraries.js';
import { labelsOf, seriesOf } from './series.js';

const CALLS = {
  shift: [shift, {}, (own, earlier) => earlier],
  diff: [diff, {}, (own, earlier) => own - earlier],
  'a relative diff': [diff, { relative: true }, (own, earlier) => (own - earlier) / earlier],
};

/** For each row, the one n rows earlier in its group, if there is one. */
function earlierRows(labels, n) {
  const rows = labels.map((_, row) => row);
  return labels.map((label, row) => {
    const group = rows.filter((other) => labels[other] === label);
    return group[group.indexOf(row) - n];
  });
}

test.each(Object.entries(CALLS))(
  '%s follows its definition on any axis, layout and groups',
  (_, [call, own, define]) => {
    const model = {
      data: any.data(),
      shape: fc.oneof(anyShape(), anyShape({ maxRank: 2, maxLength: 70 })),
      turn: between(0, 2),
      n: fc.oneof(between(-3, 3), between(-80, 80), among([2 ** 53 - 1, -(2 ** 40)])),
      grouping: maybe(any.groupings()),
      missing: maybe(among([0, 2])),
    };
    any.forDraws(200, model, ({ data, shape, turn, n, grouping, missing }) => {
      const axis = turn % shape.length;
      const { x, values } = seriesOf(data, shape, 3, axis);
      const groups = grouping && labelsOf(grouping, shape[axis]);
      const earlier = earlierRows(groups ?? Array(shape[axis]).fill(0), n);
      const inner = product(shape.slice(axis + 1));
      const cells = Array.from(values, (value) => (value === missing ? NaN : value));
      const wanted = cells.map((value, at) => {
        const row = Math.floor(at / inner) % shape[axis];
        return define(value, cells[at + (earlier[row] - row) * inner] ?? NaN);
      });
      const result = call(x, n, { ...own, axis, groups, missing, dtype: 'float64' });
      expect([result.shape, [...result.data]]).toEqual([shape, wanted]);
    });
  },
);

test('the result is float32 for float32 and float16, and float64 for the rest', () => {
  const dtypes = ['float16', 'float32', 'uint8', 'int64'].map((dtype) => diff(zeros(2, { dtype })).dtype);
  expect(dtypes).toEqual(['float32', 'float32', 'float64', 'float64']);
});

describe('64-bit integers', () => {
  const [least, most] = [-(2n ** 63n), 2n ** 64n - 1n];

  test('are subtracted before they are rounded', () => {
    expect(diff(BigUint64Array.of(most, most - 3n, 0n)).toArray()).toEqual([NaN, -3, -(2 ** 64)]);
    expect(diff([least, -least - 1n, -least - 2n]).toArray()).toEqual([NaN, 2 ** 64, -1]);
    expect(diff([least, least + 1n], 1, { relative: true }).get(1)).toBe(-(2 ** -63));
  });

  test('reach an integer result exactly, and are missing only where they equal `missing`', () => {
    const x = BigUint64Array.of(2n, most - 1n, most, 7n);
    const options = { dtype: 'uint64', empty: 9, missing: most };
    expect(shift(x, 1, options).toArray()).toEqual([9n, 2n, most - 1n, 9n]);
    expect(diff(x, 1, options).toArray()).toEqual([9n, most - 3n, 9n, 9n]);
    expect(diff(x, 1, { ...options, groups: [0, 1, 1, 0] }).toArray()).toEqual([9n, 9n, 9n, 5n]);
  });

  test('give a difference that does not fit only by clamping', () => {
    const call = (overflow) => diff([1n, least], 1, { dtype: 'int64', empty: 0, overflow });
    expectError(call, RangeError, `${least - 1n} does not fit`);
    expect(call('clamp').toArray()).toEqual([0n, least]);
  });

  test('with nulls are rounded only on request', () => {
    const column = [2n ** 60n + 1n, null];
    expectError(() => shift(column), RangeError, 'cannot hold');
    expect(shift(column, 1, { dtype: 'float64' }).get(1)).toBe(2 ** 60);
  });
});

test('a value that is shifted out, or across a group, need not fit', () => {
  expect(shift([1, 999, 2, 999], 1, { groups: [0, 0, 1, 1], dtype: 'int8', empty: -1 }).toArray()).toEqual([
    -1, 1, -1, 2,
  ]);
});

test('in an arena it writes its `out`, and nothing after it', () => {
  const room = arena(4096);
  const x = room.array([1, 4, 9, 16, 25]);
  const out = room.array(Array(6).fill(7)).data;
  diff(x, 1, { out: out.subarray(0, 5) });
  expect([[...out], x.toArray()]).toEqual([
    [NaN, 3, 5, 7, 9, 7],
    [1, 4, 9, 16, 25],
  ]);
});

const x = arange(4, { dtype: 'float64' });
testRefusals([
  ['a fraction of a row', () => shift(x, 1.5), RangeError, 'shift: n must be an integer, got 1.5'],
  ['options in place of n', () => diff(x, { axis: 0 }), TypeError, 'diff: n must be an integer, got an object'],
  ['a relative shift', () => shift(x, 1, { relative: true }), TypeError, "unknown option 'relative'"],
  ['an `out` that is x', () => diff(x, 1, { out: x }), RangeError, 'out overlaps an input'],
  ['NaN in an integer result', () => shift(x, 1, { dtype: 'int32' }), RangeError, 'empty'],
  ['a negative difference in uint8', () => diff(x, -1, { dtype: 'uint8', empty: 0 }), RangeError, '-1 does not fit'],
  ['complex values', () => diff(array([{ re: 1, im: 2 }])), TypeError, 'complex'],
  ['too few labels', () => diff(x, 1, { groups: [1] }), RangeError, 'groups'],
]);
