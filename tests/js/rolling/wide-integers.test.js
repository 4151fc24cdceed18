// 64-bit integers beyond 2^53, whose distances a reducer must take before it rounds them.
import fc from 'fast-check';
import {
  array,
  buckets,
  concatenate,
  ewm,
  expanding,
  rolling,
  rollingBy,
  rollingByStream,
  rollingStream,
} from 'ndwindow';
import { among, anySeed, between, fields, forAll, maybe } from '../support/arbitraries.js';
import { upTo } from '../support/tensor.js';
import { randomSource } from '../support/values.js';

const NAMES = ['argmin', 'argmax', 'rank', 'var', 'std', 'skew', 'kurt', 'mad', 'cov', 'corr'];
const OFFSETS = { int64: [2n ** 60n, -(2n ** 63n) + 99n, 0n, 2n ** 53n], uint64: [2n ** 64n - 99n, 2n ** 63n, 99n] };
const COLUMNS = 3;

/** Small whole numbers, and the same with an offset of its own for each group and column. One value is missing. */
function tableOf({ dtype, rows, seed }, groups, salt) {
  const random = randomSource(seed + salt);
  const small = upTo(rows).map(() => upTo(COLUMNS).map(() => (random() < 0.1 ? NaN : Math.floor(random() * 9))));
  const offsetAt = (row, column) =>
    OFFSETS[dtype][(seed + salt + column + (groups?.[row] ?? 0)) % OFFSETS[dtype].length];
  const wide = small.map((values, row) =>
    values.map((value, k) => (Number.isNaN(value) ? 55n : offsetAt(row, k) + BigInt(value))),
  );
  return { small: array(small), wide: array(wide, { dtype }) };
}

function expectAlike(name, got, wanted) {
  const near = (value) => (Number.isFinite(value) ? expect.closeTo(value, 7) : value);
  expect([name, ...got.data]).toEqual([name, ...Array.from(wanted.data, near)]);
}

const anyTable = { dtype: among(['int64', 'uint64']), rows: between(1, 40), seed: anySeed };
const timesOf = (x) => upTo(x.shape[0]);
const KINDS = {
  rolling: (x, options) => rolling(x, 5, { minPeriods: 1, pad: 'center', ...options }),
  'rolling with a boundary': (x, options) => rolling(x, 5, { minPeriods: 1, boundary: 'wrap', ...options }),
  rollingBy: (x, options) => rollingBy(x, timesOf(x).reverse(), 9, { sort: true, ...options }),
  buckets: (x, options) => buckets(x, timesOf(x), { every: 11, ...options }),
  expanding: (x, options) => expanding(x, options),
  ewm: (x, options) => ewm(x, { alpha: 0.25, ...options }),
};
const LACKS = { 'rolling with a boundary': /^arg/, expanding: /^mad/, ewm: /^(arg|rank|skew|kurt|mad)/ };

test.each(Object.entries(KINDS))('%s ignores the offset of each series', (kind, over) => {
  forAll(
    fields({ ...anyTable, groupCount: maybe(between(1, 3)) }),
    (drawn) => {
      const groups = drawn.groupCount && upTo(drawn.rows).map((row) => row % drawn.groupCount);
      const [x, y] = [0, 1].map((salt) => tableOf(drawn, groups, salt));
      for (const name of NAMES.filter((name) => !LACKS[kind]?.test(name))) {
        const resultOf = (side) =>
          over(x[side], { groups, missing: 55n })[name](...(/^co/.test(name) ? [y[side]] : []));
        expectAlike(name, resultOf('wide'), resultOf('small'));
      }
    },
    25,
  );
});

test('windows of two axes ignore it', () => {
  const x = upTo(4).map((i) => upTo(5).map((j) => (i * 7 + j * j) % 5));
  const wide = x.map((row) => row.map((value) => 2n ** 62n + BigInt(value)));
  expectAlike('var', rolling(wide, [2, 3], { minPeriods: 2 }).var(), rolling(x, [2, 3], { minPeriods: 2 }).var());
});

test('a boundary for each axis ignores it, with a fill too', () => {
  const x = upTo(4).map((i) => upTo(5).map((j) => (i * 7 + j * j) % 5));
  const wide = x.map((row) => row.map((value) => 2n ** 62n + BigInt(value)));
  for (const boundary of [
    ['missing', 'constant'],
    ['constant', 'wrap'],
    ['reflect', 'missing'],
  ]) {
    const varianceOf = (input, fill) => rolling(input, [3, 3], { boundary, fill, minPeriods: 2 }).var();
    expectAlike('var', varianceOf(wide, 2n ** 62n + 9n), varianceOf(x, 9));
  }
});

test('a fill is at its own distance from each series', () => {
  const [a, b] = [2n ** 60n, 2n ** 61n];
  const x = [
    [a + 1n, b + 1n],
    [a + 3n, b + 2n],
    [a + 2n, b + 4n],
  ];
  const near = rolling(x, 2, { fill: a + 2n });
  expect(near.argmax().toArray()).toEqual([
    [-1, 0],
    [1, 1],
    [1, 2],
  ]);
  expect(near.var().toArray()).toEqual([
    [0.5, 2 ** 119],
    [2, 0.5],
    [0.5, 2],
  ]);
  expect(
    rolling([a + 1n, a + 3n], 2, { fill: 0 })
      .cov([0, 4])
      .toArray(),
  ).toEqual([0, 4]);
  expect(
    rolling([a, b + 1n, a + 1n, b], 2, { fill: 0, groups: [0, 1, 0, 1] })
      .rank()
      .toArray(),
  ).toEqual([2, 2, 2, 1]);
});

test('a series that spans more than 2^53 keeps its small values apart', () => {
  expect(
    rolling([2n ** 62n, 1n, 3n, 2n], 2, { pad: 'none' })
      .var()
      .toArray()
      .slice(1),
  ).toEqual([2, 0.5]);
});

test('the streams ignore it, a row at a time or in chunks', () => {
  forAll(
    fields({ ...anyTable, chunk: among([1, 7]), name: among(NAMES.slice(0, -2)), isTimed: fc.boolean() }),
    ({ chunk, name, isTimed, ...drawn }) => {
      const { small, wide } = tableOf(drawn, undefined, 0);
      const rows = upTo(drawn.rows).filter((row) => !small.at(row).toArray().includes(NaN));
      const resultOf = (x) => {
        const stream = isTimed ? rollingByStream(5, name) : rollingStream(5, name, { minPeriods: 1 });
        const parts = upTo(Math.ceil(rows.length / chunk)).map((k) => rows.slice(k * chunk, (k + 1) * chunk));
        return concatenate([
          ...parts.map((some) =>
            stream.push(
              some.map((row) => x.at(row)),
              some,
            ),
          ),
          stream.flush(),
        ]);
      };
      expectAlike(name, resultOf(wide), resultOf(small));
    },
    80,
  );
});
