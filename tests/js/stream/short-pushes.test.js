// Short chunks are reduced from saved states, and long ones read their windows again. Here the two take turns.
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

function tableOf({ texture, seed, rarity, columns }, rows = ROWS) {
  const values = Float64Array.from({ length: rows * columns }, hostileValues(texture, seed, rarity));
  return array(values, { shape: columns === 1 ? [rows] : [rows, columns] });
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
    size: among([5, 130, 161, 400]),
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
    span: among([0, 2.5, 11, 400, 900]),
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

test('dilated windows that are long enough to save states agree with rolling', () => {
  const geometry = {
    columns: among([5, 8]),
    size: between(600, 700),
    step: among([1, 2, 3, 4]),
    dilation: among([2, 3, 4]),
    outside: among([{}, { fill: 7 }, { boundary: 'reflect' }]),
    name: among(['count', 'var', 'first', 'argmin']),
  };
  forAll(
    fields({ ...common, ...geometry }),
    (drawn) => {
      const { name, size, step, dilation, outside, lengths } = drawn;
      const options = { step, dilation, pad: 'start', ...outside, minPeriods: 2 };
      const x = tableOf(drawn, 3200);
      expectSameResults(name, feed(rollingStream(size, name, options), x, lengths), rolling(x, size, options));
    },
    20,
  );
});

test('a table of more columns than the core takes at once agrees with rolling', () => {
  const x = tableOf({ texture: 'noise', seed: 1, rarity: 400, columns: 1027 }, 400);
  expectSameResults(
    'max',
    feed(rollingStream(170, 'max', { minPeriods: 1 }), x, [1, 2]),
    rolling(x, 170, { minPeriods: 1 }),
  );
});

test('integers stay exact', () => {
  const drawn = {
    name: among(['sum', 'min', 'max', 'first', 'last']),
    dtype: among(['int64', 'uint64', 'int16']),
    size: between(1, 280),
    seed: anySeed,
  };
  forAll(
    fields(drawn),
    ({ name, dtype, size, seed }) => {
      const random = randomSource(seed);
      const x = array(
        BigInt64Array.from(
          { length: 600 },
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

test('a failed push leaves nothing behind', () => {
  const stream = rollingStream(3, 'sum', { pad: 'none', dtype: 'int32' });
  stream.push([1, 2, 3]);
  expectError(() => stream.push([100, 100, NaN]), RangeError, 'NaN');
  expect([4, 5, 6].map((value) => stream.push(value).get(0))).toEqual([9, 12, 15]);

  const timed = rollingByStream(10, 'sum');
  timed.push([1, 2], [0, 1]);
  expectError(() => timed.push([100, 100, 100], [2, 3, 0]), RangeError, 'got 0 at row 4, after 3');
  expect([3, 4, 5].map((value) => timed.push(value, value).get(0))).toEqual([6, 10, 15]);
});

describe.each([
  ['rollingStream', (name, options) => rollingStream(200, name, { minPeriods: 1, ...options })],
  ['rollingByStream', (name, options) => rollingByStream(200, name, options)],
])('the saved states of a %s', (_, open) => {
  /** The result of each value, pushed alone at the times from `first` on. */
  const pushEach = (stream, values, first = 0) => values.map((value, i) => stream.push([value], first + i).get(0));
  const ramp = Array.from({ length: 300 }, (_, row) => row);

  test('keep nothing of a result that was refused', () => {
    const [stream, untroubled] = [open('sum', { dtype: 'int32' }), open('sum', { dtype: 'int32' })];
    for (const each of [stream, untroubled]) pushEach(each, ramp);
    expectError(() => stream.push([5, 2 ** 40], [300, 301]), RangeError, 'int32');
    expect(pushEach(stream, ramp, 300)).toEqual(pushEach(untroubled, ramp, 300));
  });

  test('follow integers that become float64 at a null', () => {
    const stream = open('sum', { dtype: 'int32' });
    stream.push(Int16Array.of(0), -1);
    pushEach(stream, ramp);
    expect(pushEach(stream, [null, 1], 300)).toEqual([39_800, 39_700]);
  });

  test('give way to pivots at an integer that float64 would round', () => {
    const stream = open('argmax');
    const values = ramp.map((row) => 2n ** 53n - 250n + BigInt(row));
    expect(pushEach(stream, values)).toEqual(ramp);
  });

  test('are dropped by reset', () => {
    const stream = open('sum');
    pushEach(
      stream,
      ramp.map((row) => -row),
    );
    stream.reset();
    expect(pushEach(stream, ramp)).toEqual(pushEach(open('sum'), ramp));
  });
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
