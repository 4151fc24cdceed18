// Short chunks are reduced from summaries, and long ones by the core. Here the two take turns, over long windows.
import { array, concatenate, rolling, rollingBy, rollingByStream, rollingStream } from 'ndwindow';
import { expectAgreement, hostileValues, TEXTURE_NAMES } from '../live/agreement.js';
import { timesOf } from '../rolling/series.js';
import { among, anySeed, between, fields, forAll } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { randomSource } from '../support/values.js';
import { feed } from './chunks.js';

const MERGEABLE = 'count sum mean rms var std skew kurt min max first last argmin argmax'.split(' ');
const ROWS = 900;

const common = {
  name: among(MERGEABLE),
  texture: among(TEXTURE_NAMES),
  rarity: among([5, 400, 1e9]),
  seed: anySeed,
  columns: among([1, 1, 3]),
  lengths: among([[1], [2, 0, 5], [1, 1, 1, 300, 1, 7]]),
};

function tableOf({ texture, seed, rarity, columns }) {
  const values = Float64Array.from({ length: ROWS * columns }, hostileValues(texture, seed, rarity));
  return array(values, { shape: columns === 1 ? [ROWS] : [ROWS, columns] });
}

/** `reducers` is the one-shot call, which also lists each window's cells. */
function expectSameResults(name, { results }, reducers) {
  const [got, wanted] = [concatenate(results), reducers[name]()];
  expect(got.shape).toEqual(wanted.shape);
  const needsCells = name === 'sum' || name === 'mean';
  const cells = [];
  const numbers = needsCells ? reducers.apply((window) => cells.push(window.slice()) - 1).data : [];
  got.data.forEach((value, i) => expectAgreement(name, value, wanted.data[i], cells[numbers[i]] ?? []));
}

test('rollingStream agrees with rolling in any geometry', () => {
  const geometry = {
    size: among([5, 64, 65, 140]),
    step: among([1, 1, 2, 3, 200]),
    dilation: among([1, 1, 2, 3]),
    pad: among(['start', 'center', 'cover', 'none', 300]),
    outside: among([{}, {}, { fill: 7 }, { boundary: 'edge' }, { boundary: 'reflect' }, { boundary: 'symmetric' }]),
  };
  forAll(
    fields({ ...common, ...geometry }),
    (drawn) => {
      const { name, size, step, dilation, pad, outside, lengths } = drawn;
      const options = { step, dilation, pad, ...outside, minPeriods: 2 };
      const x = tableOf(drawn);
      expectSameResults(name, feed(rollingStream(size, name, options), x, lengths), rolling(x, size, options));
    },
    150,
  );
});

test('rollingByStream agrees with rollingBy, for numbers and bigints as times', () => {
  const windows = {
    span: among([0, 2.5, 11, 400]),
    closed: among(['right', 'left', 'both', 'neither']),
    isBig: among([false, true]),
  };
  forAll(
    fields({ ...common, ...windows }),
    (drawn) => {
      const { name, span, closed, isBig, seed, lengths } = drawn;
      const times = Array.from(timesOf(seed, ROWS), (time) => (isBig ? 2n ** 60n + BigInt(time) : time));
      const x = tableOf(drawn);
      const fed = feed(rollingByStream(span, name, { closed }), x, lengths, (rows) => times.slice(...rows));
      expectSameResults(name, fed, rollingBy(x, times, span, { closed }));
    },
    100,
  );
});

test('integers stay exact', () => {
  const drawn = {
    name: among(['sum', 'min', 'max', 'first', 'last']),
    dtype: among(['int64', 'uint64', 'int16']),
    size: between(1, 140),
    seed: anySeed,
  };
  forAll(
    fields(drawn),
    ({ name, dtype, size, seed }) => {
      const random = randomSource(seed);
      const x = array(
        BigInt64Array.from(
          { length: 300 },
          () => BigInt(Math.floor(random() * 3 - 1)) * 2n ** 61n + BigInt(Math.floor(random() * 99)),
        ),
      );
      const minPeriods = Math.ceil(size / 2);
      const { results } = feed(rollingStream(size, name, { minPeriods, dtype, empty: 5, overflow: 'clamp' }), x, [1]);
      expect(concatenate(results).toArray()).toEqual(
        rolling(x, size, { minPeriods })[name]({ dtype, empty: 5, overflow: 'clamp' }).toArray(),
      );
    },
    40,
  );
});

test('a failed push leaves nothing in the summaries', () => {
  const stream = rollingStream(3, 'sum', { pad: 'none', dtype: 'int32' });
  stream.push([1, 2, 3]);
  expectError(() => stream.push([100, 100, NaN]), RangeError, 'NaN');
  expect([4, 5, 6].map((value) => stream.push(value).get(0))).toEqual([9, 12, 15]);

  const timed = rollingByStream(10, 'sum');
  timed.push([1, 2], [0, 1]);
  expectError(() => timed.push([100, 100, 100], [2, 3, 0]), RangeError, 'got 0 at row 4, after 3');
  expect([3, 4, 5].map((value) => timed.push(value, value).get(0))).toEqual([6, 10, 15]);
});

test('times of either kind need only fit those before them', () => {
  for (const times of [
    [0n, 5, 7n],
    [0, 5n, 7],
  ]) {
    const stream = rollingByStream(6, 'sum');
    expect(times.map((time, row) => stream.push(2 ** row, time).get(0))).toEqual([1, 3, 6]);
  }
  const [whole, real] = [rollingByStream(6, 'sum'), rollingByStream(6, 'sum')];
  whole.push(1, 0n);
  real.push(1, 0);
  expectError(() => whole.push(1, 0.5), RangeError, 'to fit int64, got 0.5');
  expectError(() => real.push(1, 2n ** 60n + 1n), RangeError, 'exact as a number');
});
