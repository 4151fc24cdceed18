import fc from 'fast-check';
import { array, rolling, rollingBy } from 'ndwindow';
import { among, between, listOf } from '../support/arbitraries.js';
import { RANGES, STORAGE } from '../support/dtypes.js';
import { upTo } from '../support/tensor.js';
import { forDraws, periodsFor } from './arbitraries.js';
import * as any from './arbitraries.js';
import { tabulate, rollingWindows } from './twin-windows.js';

const distinct = (result) => [...new Set(result.data)];

/** Full windows of `size` rows, as each of the two functions gives them. */
const FULL_WINDOWS = [
  ['rolling', (x, size) => rolling(x, size)],
  ['rollingBy', (x, size) => rollingBy(x, upTo(x.length), size, { minPeriods: size })],
];

describe.each(FULL_WINDOWS)('in %s', (_, over) => {
  test('nothing drifts after a huge value or an infinity has passed', () => {
    for (const intruder of [1e20, -1e300, Infinity, -Infinity, NaN]) {
      const windows = over([1, 2, intruder, 3, 4, 5, 6, 7], 3);
      expect(windows.sum().toArray().slice(5)).toEqual([12, 15, 18]);
      expect(windows.mean().toArray().slice(5)).toEqual([4, 5, 6]);
      expect(windows.var().toArray().slice(5)).toEqual([1, 1, 1]);
    }
  });

  test.each([0.1, 1 / 3, 1e9 + 0.1, -1e300, Number.MAX_VALUE, Number.MIN_VALUE])(
    'equal values of %d have exactly that mean and median, and variance 0',
    (value) => {
      for (const size of [2, 3, 10, 49, 1000]) {
        const windows = over(new Float64Array(2 * size + 5).fill(value), size);
        const full = (result) => distinct(result.slice([size - 1]));
        expect([windows.mean(), windows.median(), windows.var()].map(full)).toEqual([[value], [value], [0]]);
      }
    },
  );

  test('sums of whole numbers are exact up to 2^53', () => {
    const x = tabulate(40, (i) => (i % 4 === 0 ? 2 ** 53 - 200 : i));
    const sums = tabulate(37, (i) => x[i] + x[i + 1] + x[i + 2] + x[i + 3]);
    expect(over(x, 4).sum().toArray().slice(3)).toEqual(sums);
  });

  test('an infinity is a value', () => {
    const windows = over([1, Infinity, -Infinity, 2], 2);
    expect(windows.count().toArray()).toEqual([1, 2, 2, 2]);
    expect(windows.mean().toArray()).toEqual([NaN, Infinity, NaN, -Infinity]);
    expect(windows.std().toArray()).toEqual([NaN, NaN, NaN, NaN]);
    expect(windows.quantile(0.25).toArray()).toEqual([NaN, Infinity, NaN, -Infinity]);
    expect(windows.quantile(0).toArray()).toEqual([NaN, 1, -Infinity, -Infinity]);
  });

  test('the median of the largest numbers does not overflow', () => {
    expect(over([Number.MAX_VALUE, -Number.MAX_VALUE], 2).median().get(1)).toBe(0);
  });

  test('a mean halfway between two bytes goes to the even one', () => {
    for (const size of [2, 6, 10, 14, 98]) {
      const x = Uint8Array.from(tabulate(254 * size, (i) => Math.floor(i / size) + (i % 2)));
      const means = over(x, size).mean({ dtype: 'uint8', empty: 0 });
      expect(means.slice([size - 1, null, size]).toArray()).toEqual(tabulate(254, (low) => low + (low % 2)));
    }
  });
});

describe('with an integer dtype', () => {
  const EXACT = {
    sum: (a, b) => a + b,
    min: (a, b) => (a < b ? a : b),
    max: (a, b) => (a > b ? a : b),
  };
  const integers = among(['int64', 'int64', 'uint64', 'int32', 'uint32', 'uint8', 'int16']);

  test('sum, min and max of integers are exact, and saturate', () => {
    const drawn = {
      input: fc.tuple(integers, among([1n, 16n])).chain(([dtype, divisor]) => {
        const [min, max] = RANGES[dtype].map((limit) => limit / divisor);
        return fc.tuple(fc.constant(dtype), listOf(fc.bigInt({ min, max }), 24));
      }),
      dtype: integers,
      size: listOf(between(1, 6), 2),
      shape: among([
        [24, 1],
        [6, 4],
      ]),
      geometry: any.geometries(2, { outside: any.outsidesOf(2, [0, 7]) }),
      share: any.shares,
    };
    forDraws(300, drawn, ({ input: [from, values], dtype, size, shape, geometry, share }) => {
      const options = { ...geometry, minPeriods: periodsFor(share, size[0] * size[1]) };
      const x = array(STORAGE[from].from(values, from.endsWith('64') ? BigInt : Number), { shape });
      const windows = rollingWindows(values, shape, size, options);
      const [least, most] = RANGES[dtype];
      for (const [name, merge] of Object.entries(EXACT)) {
        const wanted = tabulate(windows.size, (i) => {
          const present = windows.at(i).cells.filter((cell) => !Number.isNaN(cell));
          if (present.length < windows.minPeriods) return 99n;
          return EXACT.min(EXACT.max(present.map(BigInt).reduce(merge), least), most);
        });
        expect(
          Array.from(rolling(x, size, options)[name]({ dtype, empty: 99, overflow: 'clamp' }).data, BigInt),
        ).toEqual(wanted);
      }
    });
  });

  test('int64 sums stay exact across tile seams and in groups', () => {
    const x = BigInt64Array.from(tabulate(30_000, (i) => 2n ** 60n + BigInt(i)));
    const sums = rolling(x, 3, { groups: tabulate(30_000, (i) => i % 2) }).sum({ dtype: 'int64', empty: -1n }).data;
    expect(sums.findIndex((sum, i) => sum !== (i < 4 ? -1n : x[i] + x[i - 2] + x[i - 4]))).toBe(-1);
  });
});
