// ISO strings and Arrow's dates, which are read on a zone's clock.
import { Temporal } from '@js-temporal/polyfill';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { buckets, ewm, rollingBy } from 'ndwindow';
import { among, between, fields, forAll, listOf } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { CHANGES, HOUR, localOf, momentOf } from './twin.js';

/** The moment of each row, in any order. */
function momentsOf(times, options) {
  const rows = Array.from(times, (_, row) => row);
  const sessions = buckets(rows, times, { gap: 0, ...options });
  const moments = [];
  let k = 0;
  sessions.apply((cells) => {
    for (const row of cells) moments[row] = sessions.starts[k];
    return k++;
  });
  return moments;
}

const digits = (least, most, width = 2) => between(least, most).map((value) => String(value).padStart(width, '0'));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const optional = (part) => fc.oneof(fc.constant(''), part, part);
const offsets = fc.oneof(
  fc.constant('Z'),
  joined(among(['+', '-']), digits(0, 23), optional(joined(among([':', '']), digits(0, 59)))),
);
const seconds = joined(':', digits(0, 59), optional(joined(among(['.', ',']), fc.stringMatching(/^\d{1,3}$/))));
const clock = joined(among(['T', ' ']), digits(0, 23), ':', digits(0, 59), optional(seconds), optional(offsets));
const written = joined(digits(0, 9999, 4), '-', digits(1, 12), '-', digits(1, 31), optional(clock));

/** What Temporal makes of the text, or undefined. */
function twinOf(text) {
  for (const read of [() => Temporal.Instant.from(text).epochMilliseconds, () => momentOf(text, 'UTC')]) {
    try {
      return read();
    } catch {
      // It may be of the other kind.
    }
  }
}

test('every form of ISO string, in any year, is read as Temporal reads it', () => {
  forAll(
    written,
    (text) => {
      const wanted = twinOf(text);
      if (wanted === undefined) expectError(() => momentsOf([text]), RangeError, `got '${text}'`);
      else expect(momentsOf([text])).toEqual([wanted]);
    },
    1500,
  );
});

test('a damaged string is refused, or else means what it does to Temporal', () => {
  const model = { text: written, at: between(0, 30), removed: between(0, 2), added: among([...'0 9-:+TZ.z٣\n', '']) };
  forAll(
    fields(model),
    ({ text, at, removed, added }) => {
      const damaged = text.slice(0, at) + added + text.slice(at + removed);
      let got;
      try {
        [got] = momentsOf([damaged]);
      } catch (error) {
        return expect([error.name, error.message]).toEqual(['RangeError', expect.stringContaining(`got '${damaged}'`)]);
      }
      expect(Math.floor(got)).toBe(twinOf(damaged));
    },
    1500,
  );
});

test('with sort, a local time that was skipped moves on by the gap, and one shown twice is the earlier', () => {
  for (const [timeZone, day] of CHANGES) {
    const start = Temporal.PlainDateTime.from(day).subtract({ hours: 26 });
    const texts = Array.from({ length: 220 }, (_, k) => start.add({ minutes: 15 * k }).toString());
    expect(momentsOf(texts, { timeZone, sort: true })).toEqual(texts.map((text) => momentOf(text, timeZone)));
  }
});

test("a log of local times keeps its order through a repeated hour, in each group's own rows", () => {
  const model = { change: among(CHANGES), steps: listOf(among([5, 10, 15]), 1, 3), isInterleaved: fc.boolean() };
  forAll(
    fields(model),
    ({ change: [timeZone, day], steps, isInterleaved }) => {
      // The setback of 1883 is shorter than a step, so no clock in this log would fall.
      fc.pre(!day.startsWith('1883'));
      const start = momentOf(day, timeZone) - 3 * HOUR;
      const log = steps.flatMap((minutes, group) =>
        Array.from({ length: (31 * 60) / minutes }, (_, k) => ({ group, moment: start + k * minutes * 60_000 })),
      );
      if (isInterleaved) log.sort((a, b) => a.moment - b.moment);
      const texts = log.map(({ moment }) => localOf(moment, timeZone).toString());
      const groups = log.map(({ group }) => group);
      expect(momentsOf(texts, { timeZone, groups })).toEqual(log.map(({ moment }) => moment));
    },
    25,
  );
});

describe('in the hour that Berlin showed twice', () => {
  const timeZone = 'Europe/Berlin';
  const minutesOf = (clocks, options) =>
    momentsOf(
      clocks.map((time) => `2024-10-27T02:${time}`),
      { timeZone, ...options },
    ).map((moment) => (moment - Date.parse('2024-10-27T00:00Z')) / 60_000);

  test('the second pass begins where the clock falls, or else where it first repeats', () => {
    expect(minutesOf(['10', '10', '50', '05', '05'])).toEqual([10, 10, 50, 65, 65]);
    expect(minutesOf(['00', '00'])).toEqual([0, 60]);
    expect(minutesOf(['10', '50'])).toEqual([10, 50]);
    expect(minutesOf(['00', '00'], { groups: ['a', 'b'] })).toEqual([0, 0]);
    expect(minutesOf(['30:00.000001', '30:00'])[1]).toBe(90);
  });

  test('a second fall is an error that quotes the strings', () => {
    const text = "got '2024-10-27T02:05' at row 2, after '2024-10-27T02:10'";
    expectError(() => minutesOf(['50', '10', '05']), RangeError, text);
  });

  test('ewm takes the two passes an hour apart', () => {
    const times = ['2024-10-27 02:00', '2024-10-27 02:00'];
    expect(ewm([3, 9], { times, timeZone, halfLife: HOUR }).mean().toArray()).toEqual([3, 7]);
  });
});

test('digits below milliseconds are kept, so the end of a day stays in that day', () => {
  for (const year of ['1969', '2024', '2099', '9999']) {
    const { starts } = buckets([1], [`${year}-12-31T23:59:59.9999999999`], { every: 'day' });
    expect([...starts]).toEqual([Date.parse(`${year}-12-31`)]);
  }
  const times = ['2024-01-01T00:00:00.000000001Z', null, '2024-01-01T00:00:00.000000002Z', new Date('2024-01-01')];
  expect(rollingBy([1, 2, 4, 8], times, 2e-6, { sort: true }).sum().toArray()).toEqual([9, NaN, 5, 8]);
});

test("Arrow's dates and strings are local, and its timestamps are not", () => {
  const timeZone = 'America/New_York';
  const days = ['2024-03-01', '2024-07-01'];
  const dates = days.map((day) => new Date(day));
  const local = days.map((day) => momentOf(day, timeZone));
  for (const type of [new arrow.DateDay(), new arrow.DateMillisecond()])
    expect(momentsOf(arrow.vectorFromArray([...dates, null], type), { timeZone, sort: true })).toEqual(local);
  for (const type of [new arrow.Utf8(), undefined])
    expect(momentsOf(arrow.vectorFromArray(days, type), { timeZone })).toEqual(local);
  const timestamps = arrow.vectorFromArray(dates, new arrow.TimestampMillisecond());
  expect(momentsOf(timestamps, { timeZone })).toEqual(dates.map(Number));
});

test('edges may be strings, among dates and numbers', () => {
  const edges = [-Infinity, '2024-03-01', new Date('2024-04-01')];
  const bars = buckets([1, 2], ['2024-03-01T04:59Z', '2024-03-01T05:00Z'], { edges, timeZone: 'America/New_York' });
  expect(bars.sum().toArray()).toEqual([1, 2]);
});

testRefusals([
  ...['03/01/2024', '2023-02-29', '2024-04-00', '2024-03', '20240301', '2024-03-01T24:00', '2024-03-01Z', ''].map(
    (text) => [
      `the time '${text}'`,
      () => rollingBy([1, 2], [null, text], 1, { sort: true }),
      RangeError,
      `times[1] must be an ISO 8601 time, such as '2024-03-01' or '2024-03-01T10:20:30Z', got '${text}'`,
    ],
  ),
  ['a bigint among strings', () => rollingBy([1, 2], ['2024-03-01', 5n], 1), TypeError, 'times[1] must be a string'],
  ['a bad origin', () => buckets([1], [0], { every: 1, origin: 'Monday' }), RangeError, "got 'Monday'"],
  [
    'edges that fall',
    () => buckets([1], [0], { edges: ['2024-03-02', '2024-03-01'] }),
    RangeError,
    "edges[1] must be a time after '2024-03-02', got '2024-03-01'",
  ],
]);
