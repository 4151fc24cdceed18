// The labels of `groups`, and fixed windows over many groups.
import { Dictionary, Int32, TimestampMillisecond, Utf8, vectorFromArray } from 'apache-arrow';
import fc from 'fast-check';
import { array, buckets, rolling, rollingBy, samples } from 'ndwindow';
import { among, between, fields, maybe } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { withTileBytes } from '../support/tiles.js';
import * as any from './arbitraries.js';
import { forDraws } from './arbitraries.js';
import { checkRolling } from './compare.js';
import { labelsOf } from './series.js';

const X = [1, 2, 4, 8, 16];
const totals = (groups) => {
  const whole = buckets(X, [0, 0, 0, 0, 0], { every: 1, groups });
  return [whole.labels, whole.sum().toArray().flat()];
};

describe('labels', () => {
  const BIG = 2n ** 60n;

  test.each([
    ['null and undefined', [null, 'a', undefined, 'a', null], [null, 'a']],
    ['booleans', [true, false, true, false, true], [true, false]],
    ['a boolean and a number', [true, 1, true, 1, true], [true, 1]],
    ['NaN and null', [NaN, null, NaN, null, NaN], [NaN, null]],
    ['fractions', Float64Array.of(0.5, 0, 0.5, -0, 0.5), [0.5, 0]],
    ['close integers', Int16Array.of(7, -3, 7, -3, 7), [7, -3]],
    ['distant integers', [2e9, -2e9, 2e9, -2e9, 2e9], [2e9, -2e9]],
    ['integers beyond int32', Uint32Array.of(3e9, 4e9, 3e9, 4e9, 3e9), [3e9, 4e9]],
    ['neighbouring bigints', BigInt64Array.of(BIG, BIG + 1n, BIG, BIG + 1n, BIG), [BIG, BIG + 1n]],
    ['float16', array([2.5, 1, 2.5, 1, 2.5], { dtype: 'float16' }), [2.5, 1]],
    [
      'an Arrow dictionary',
      vectorFromArray(['b', null, 'b', null, 'b'], new Dictionary(new Utf8(), new Int32())),
      ['b', null],
    ],
  ])('%s make groups in order of first appearance', (_, groups, labels) => {
    expect(totals(groups)).toEqual([labels, [21, 10]]);
  });

  test('null beside undefined is one group where groups must be adjacent', () => {
    expect(
      samples(X, { inputLength: 2, groups: [null, undefined, null, true, true] })
        .at(0)
        .x.toArray(),
    ).toEqual([[1, 2]]);
  });

  test('strings count as their numbers do, whether they come in runs, in turn or in no order', () => {
    const stretch = fields({ length: between(1, 9), period: between(1, 4), first: between(0, 3) });
    forDraws(200, { stretches: fc.array(stretch, { maxLength: 12 }) }, ({ stretches }) => {
      const numbers = stretches.flatMap(({ length, period, first }) =>
        Array.from({ length }, (_, i) => first + (i % period)),
      );
      const sums = (groups) =>
        rolling(
          numbers.map((_, row) => row),
          2,
          { groups },
        )
          .sum()
          .toArray();
      expect(sums(numbers.map(String))).toEqual(sums(numbers));
    });
  });

  test('an object is no label', () => {
    expectError(
      () => totals([1, 1, new Date(0), 1, 1]),
      TypeError,
      'groups[2] must be a number, string, boolean or null',
    );
  });
});

test('times may be an Arrow vector', () => {
  const times = vectorFromArray([2000, null, 0, 1000, 5000], new TimestampMillisecond());
  expect(rollingBy(X, times, 2000, { sort: true }).sum().toArray()).toEqual([9, NaN, 4, 12, 16]);
});

test('rolling over small and large groups equals its twin, whichever fit a tile together', () => {
  const model = {
    data: any.data(),
    shape: among([[300], [300], [100, 3]]),
    grouping: any.groupings(90),
    size: between(1, 25),
    outside: any.outsides(),
    options: fields({
      pad: among(['start', 'center', 'end']),
      dilation: maybe(between(1, 3)),
      lag: maybe(between(-12, 12)),
      minPeriods: maybe(among([1])),
    }),
    parameters: any.parameters,
    tileBytes: among([512, 4096, 131072]),
  };
  forDraws(120, model, ({ grouping, outside, options, tileBytes, ...rest }) => {
    const groups = labelsOf(grouping, rest.shape[0]);
    withTileBytes(tileBytes, () =>
      checkRolling({ ...rest, options: { ...options, ...outside, groups }, budget: 1500 }),
    );
  });
});

test('a window far longer than its groups needs no room for its length', () => {
  const windows = rolling(X, 2 ** 40, { groups: [0, 0, 1, 1, 1], minPeriods: 1 });
  expect(windows.sum().toArray()).toEqual([1, 3, 4, 12, 28]);
});
