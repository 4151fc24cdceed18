// Times keep their digits: Arrow's ticks, and fractions that float64 rounds.
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { arange, buckets, ewm, liveWindow, rollingBy, rollingByStream } from 'ndwindow';
import { among, between, fields, forAll, listOf } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { upTo } from '../support/tensor.js';

const DAY = 86_400_000;
const CLOSED = ['right', 'left', 'both', 'neither'];

/** `null` leaves a row without a time. */
function vectorOf(type, ticks) {
  const data = type.ArrayType.from(ticks, (tick) => (type.ArrayType === Int32Array ? Number(tick) : BigInt(tick ?? 0)));
  const nullBitmap = arrow.util.packBools(ticks.map((tick) => tick !== null));
  return arrow.makeVector(arrow.makeData({ type, length: ticks.length, data, nullBitmap }));
}
const nanoseconds = (ticks) => vectorOf(new arrow.TimestampNanosecond(), ticks);
const microseconds = (ticks) => vectorOf(new arrow.TimestampMicrosecond(), ticks);
const milliseconds = (ticks) => vectorOf(new arrow.TimestampMillisecond(), ticks);

const NOW = 1_700_000_000_000;
/** Ways to give whole steps as times with fractions: as a list, one of them, and a length. Each is rounded. */
const fractions = (divisor, start, List = Float64Array) => ({
  list: (steps) => List.from(steps, (step) => (start + step) / divisor),
  at: (step) => (start + step) / divisor,
  length: (steps) => steps / divisor,
});
const ticks = (type, perMillisecond, start) => ({
  list: (steps) =>
    vectorOf(
      type,
      steps.map((step) => BigInt(start) * BigInt(perMillisecond) + BigInt(step)),
    ),
  at: (step) => start + step / perMillisecond,
  length: (steps) => steps / perMillisecond,
});
const CLOCKS = {
  tenths: fractions(10, 0),
  'negative thousandths': fractions(1000, -40),
  thirtieths: fractions(30, 51),
  'tenths of a second since 1970': fractions(10, 17e9),
  'float32 tenths': fractions(10, 900, Float32Array),
  'Arrow microseconds': ticks(new arrow.TimestampMicrosecond(), 1000, NOW),
  'an Arrow duration in nanoseconds': ticks(new arrow.DurationNanosecond(), 1e6, -3),
  'an Arrow time in milliseconds': ticks(new arrow.TimeMillisecond(), 1, 500),
};

const anySteps = listOf(among([0, 1, 1, 1, 1, 2, 5]), 1, 70).map((gaps) =>
  gaps.map((_, i) => gaps.slice(0, i).reduce((a, b) => a + b, 0)),
);
const valuesFor = (steps) => steps.map((_, i) => i * i + 1);

describe.each(Object.entries(CLOCKS))('with %s', (_, { list, at, length }) => {
  test('rollingBy and its stream give what whole numbers do', () => {
    const model = { steps: anySteps, span: between(0, 9), closed: among(CLOSED), chunk: among([1, 3, 99]) };
    forAll(
      fields(model),
      ({ steps, span, closed, chunk }) => {
        const x = valuesFor(steps);
        const sums = (options) =>
          [rollingBy(x, list(steps), length(span), options), rollingBy(x, steps, span, options)].map((windows) =>
            windows.sum().toArray(),
          );
        for (const more of [{ pad: 'center' }, { ties: 'all' }])
          expect(sums({ closed, ...more })[0]).toEqual(sums({ closed, ...more })[1]);
        const [got, wanted] = sums({ closed });
        expect(got).toEqual(wanted);
        const stream = rollingByStream(length(span), 'sum', { closed });
        const starts = upTo(Math.ceil(x.length / chunk)).map((k) => k * chunk);
        expect(
          starts.flatMap((i) => stream.push(x.slice(i, i + chunk), list(steps.slice(i, i + chunk))).toArray()),
        ).toEqual(wanted);
      },
      50,
    );
  });

  test('buckets give what whole numbers do', () => {
    const model = { steps: anySteps, every: between(1, 7), origin: between(-9, 9), closed: among(['left', 'right']) };
    forAll(
      fields({ ...model, edges: fc.uniqueArray(between(-3, 60), { minLength: 1 }) }),
      ({ steps, every, origin, closed, edges }) => {
        edges.sort((a, b) => a - b);
        const x = valuesFor(steps);
        for (const [given, whole] of [
          [
            { every: length(every), origin: at(origin) },
            { every, origin },
          ],
          [{ edges: edges.map(at) }, { edges }],
          [{ edges: list(edges) }, { edges }],
        ]) {
          const [got, wanted] = [
            buckets(x, list(steps), { ...given, closed }),
            buckets(x, steps, { ...whole, closed }),
          ];
          expect(got.sum().toArray()).toEqual(wanted.sum().toArray());
          got.starts.forEach((start, k) => expect(Math.abs(start - at(wanted.starts[k]))).toBeLessThan(length(1) / 2));
        }
      },
      50,
    );
  });
});

test('a live window of 0.3 holds three rows of 10 Hz', () => {
  const live = liveWindow({ span: 0.3 });
  expect(upTo(200).map((i) => (live.add(1, i / 10), live.count()))).toEqual([1, 2, ...Array(198).fill(3)]);
});

test('a time within rounding of a later one is its tie, and never leaves its own window', () => {
  const times = [0.3, 0.1 + 0.2];
  expect(rollingBy([1, 2], times, 1, { ties: 'all' }).sum().toArray()).toEqual([3, 3]);
  expect(rollingBy([1, 2], times, 1, { closed: 'left' }).count().toArray()).toEqual([0, 0]);
  expect(rollingByStream(1, 'count', { closed: 'left' }).push([1, 2], times).toArray()).toEqual([0, 0]);
  expect(
    rollingBy([1, 2], [1e9, 1e9 + 0.5], 1e-9)
      .sum()
      .toArray(),
  ).toEqual([1, 2]);
  expect(rollingBy([1, 2], times, 1e-18, { closed: 'neither' }).count().toArray()).toEqual([0, 0]);
});

test('whole numbers are compared exactly, however large', () => {
  expect(
    buckets([1, 2], [2 ** 53 - 3, 2 ** 53 - 2], { every: 2 })
      .sum()
      .toArray(),
  ).toEqual([1, 2]);
  expect(
    rollingBy([1, 2], [2 ** 53 - 5, 2 ** 53 - 2], 4)
      .sum()
      .toArray(),
  ).toEqual([1, 3]);
  expect(
    rollingBy([1, 2], Float32Array.of(2 ** 24 - 2, 2 ** 24), 3)
      .sum()
      .toArray(),
  ).toEqual([1, 3]);
  expect(
    buckets([1, 2, 4], [0.2, 0.3 - 1e-12, 0.3], { every: 0.1 })
      .sum()
      .toArray(),
  ).toEqual([3, 4]);
});

test('arange leaves out a last value within rounding of stop', () => {
  forAll(
    fields({ first: between(-50, 50), count: between(1, 60), step: among([1, 3, -1, -7]) }),
    ({ first, count, step }) => expect(arange(first / 10, (first + count * step) / 10, step / 10).size).toBe(count),
  );
  expect([arange(0, 0.31, 0.1).size, arange(2 ** 53 - 2, 2 ** 53 - 1).size]).toEqual([4, 1]);
});

test("a day's last nanosecond is in that day", () => {
  const midnight = 20_000n * BigInt(DAY) * 1_000_000n;
  const days = buckets([1, 2], nanoseconds([midnight - 1n, midnight]), { every: DAY });
  expect([days.starts, days.sum().toArray()]).toEqual([Float64Array.of(19_999 * DAY, 20_000 * DAY), [1, 2]]);
});

test('edges may lie beyond what nanoseconds can count', () => {
  const times = nanoseconds([-5n, 5n]);
  const given = buckets([1, 2], times, { edges: [-Infinity, -1e15, 0, new Date('9999-12-31')] });
  expect([[...given.starts], given.count().toArray()]).toEqual([
    [-Infinity, -1e15, 0],
    [0, 1, 1],
  ]);
  expect([...buckets([1, 2], times, { every: 1e15 }).starts]).toEqual([-1e15, 0]);
});

test('ewm decays by exact ticks', () => {
  const times = nanoseconds([0n, 2n].map((tick) => BigInt(NOW) * 1_000_000n + tick));
  expect(ewm([0, 10], { halfLife: 1e-6, times }).mean().toArray()).toEqual([0, 8]);
});

test('a null among 64-bit times leaves the others exact', () => {
  const ticks = [2n ** 60n + 2n, null, 2n ** 60n + 1n, 2n ** 60n];
  expect(rollingBy([1, 2, 4, 8], vectorOf(new arrow.Int64(), ticks), 2, { sort: true }).sum().toArray()).toEqual([
    5,
    NaN,
    12,
    8,
  ]);
  expect(rollingBy([1, 2, 4, 8], nanoseconds(ticks), 2e-6, { sort: true }).sum().toArray()).toEqual([5, NaN, 12, 8]);
});

test("a stream of Arrow's ticks takes later times in any unit that loses no digit", () => {
  const stream = rollingByStream(1, 'count');
  const counts = [microseconds([1500n]), 2.499, new Date(3), nanoseconds([3_499_000n])].map((time) =>
    stream.push(1, time).get(0),
  );
  expect(counts).toEqual([1, 2, 2, 2]);
  expectError(() => stream.push(1, nanoseconds([4_000_001n])), RangeError, "the first times' ticks of 0.001 ms");
});

testRefusals([
  ['a span below a tick', () => rollingBy([1], microseconds([0n]), 0.0004), RangeError, 'span must be long enough'],
  [
    'a bucket below a tick',
    () => buckets([1], milliseconds([0n]), { every: 0.4 }),
    RangeError,
    'ticks of 1 ms, got 0.4',
  ],
  ['a half-life below a tick', () => ewm([1], { halfLife: 1e-7, times: nanoseconds([0n]) }), RangeError, 'halfLife'],
  ['edges in one tick', () => buckets([1], microseconds([0n]), { edges: [1, 1.0001] }), RangeError, 'a time after 1'],
  ['a null time without sort', () => rollingBy([1, 2], nanoseconds([0n, null]), 1), RangeError, 'null at row 1'],
]);
