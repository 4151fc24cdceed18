// Edges and spans that follow a local clock, against Temporal.
import { execFileSync } from 'node:child_process';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { buckets, rollingBy, rollingByStream } from 'ndwindow';
import { among, between, fields, forAll, listOf, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { CHANGES, DAY, edgesAround, HOUR, localOf, momentOf, startsOf } from './twin.js';

const QUARTER_HOUR = HOUR / 4;
const NEW_YORK = { timeZone: 'America/New_York' };

const nanoseconds = (ticks) =>
  arrow.makeVector(arrow.makeData({ type: new arrow.TimestampNanosecond(), data: BigInt64Array.from(ticks) }));
const CLOCKS = {
  numbers: (times) => Float64Array.from(times),
  strings: (times) => times.map((time) => new Date(time).toISOString()),
  ticks: (times) => nanoseconds(times.map((time) => BigInt(time) * 1_000_000n)),
};

/** Rising times within `reach` of the start of a day, most of them on a quarter of an hour or a millisecond from one. */
function timesNear([zone, day], reach, draws) {
  const around = momentOf(day, zone) + 2 * HOUR;
  const at = ([share, nudge]) => around + Math.round((share ** 3 * reach) / 1e9 / QUARTER_HOUR) * QUARTER_HOUR + nudge;
  return draws.map(at).sort((a, b) => a - b);
}

const common = {
  change: among(CHANGES),
  draws: listOf(fc.tuple(between(-1000, 1000), among([0, 0, 0, -1, 1, 58_000])), 1, 25),
  clock: among(Object.keys(CLOCKS)),
};
/** The sum of some of these tells which. */
const flagsFor = (times) => times.map((_, row) => 2 ** row);
const flagsOf = (times, holds) => times.reduce((sum, time, row) => sum + (holds(time, row) ? 2 ** row : 0), 0);

test('buckets and hopping windows lie where Temporal puts them', () => {
  // Each with how far the times reach.
  const lengths = [
    ['20 minutes', 6 * HOUR],
    ['hour', 20 * HOUR],
    ['7 hours', 4 * DAY],
    ['24 hours', 9 * DAY],
    ['100 hours', 20 * DAY],
    ['day', 9 * DAY],
    ['3 days', 20 * DAY],
    ['2 weeks', 90 * DAY],
    ['month', 200 * DAY],
    ['quarter', 500 * DAY],
    ['2 years', 2000 * DAY],
  ];
  const model = {
    ...common,
    length: among(lengths),
    origin: maybe(among(['2024-03-10T02:30', '1999-01-31T01:15', '1960-02-29T00:00:30', '2011-12-30T12:00'])),
    span: maybe(among(['90 minutes', 'day', 'week', 'month', 'year'])),
    closed: among(['left', 'right']),
    skipEmpty: fc.boolean(),
  };
  const check = ({ change, draws, clock, length: [every, reach], origin, span, closed, skipEmpty }) => {
    const [timeZone] = change;
    // Its 23 repeated hours are beyond the twin's search among short buckets.
    fc.pre(timeZone !== 'Pacific/Kwajalein' || reach > DAY);
    const times = timesNear(change, reach, draws);
    const isPast = (time, edge) => (closed === 'left' ? time >= edge : time > edge);
    const near = edgesAround(times[0], times.at(-1), every, origin, timeZone);
    const [first, last] = [times[0], times.at(-1)].map((time) => near.findLastIndex((edge) => isPast(time, edge)));
    const ends = near.slice(first + 1, last + 2);
    const starts = span ? startsOf(ends, span, timeZone) : near.slice(first, last + 1);
    const wanted = ends
      .map((end, k) => [starts[k], end, flagsOf(times, (time) => isPast(time, starts[k]) && !isPast(time, end))])
      .filter(([, , flags]) => flags > 0 || !skipEmpty);
    const bars = buckets(flagsFor(times), CLOCKS[clock](times), { every, origin, span, closed, skipEmpty, timeZone });
    expect(bars.sum({ empty: 0 }).map((flags, k) => [bars.starts[k], bars.ends[k], flags])).toEqual(wanted);
  };
  forAll(fields(model), check, 250);
});

test('a span goes back as Temporal does, and its starts never fall', () => {
  const model = {
    ...common,
    span: among(['5 hours', '24 hours', 'day', '2 days', 'week', 'month', 'quarter', 'year']),
    closed: among(['right', 'left', 'both', 'neither']),
    isAhead: fc.boolean(),
  };
  const check = ({ change, draws, clock, span, closed, isAhead }) => {
    const [timeZone] = change;
    // Rows lie near the change, and also near where their windows start, or where the windows end that start there.
    const near = timesNear(change, 3 * DAY, draws);
    const distance = near[0] - startsOf([near[0]], span, timeZone)[0];
    const times = [...near, ...near.map((time) => time + (isAhead ? distance : -distance))].sort((a, b) => a - b);
    const starts = startsOf(times, span, timeZone);
    const holds = (i) => (time, row) =>
      (time > starts[i] || (time === starts[i] && ['left', 'both'].includes(closed))) &&
      (['right', 'both'].includes(closed) ? row <= i : time < times[i]);
    const sums = rollingBy(flagsFor(times), CLOCKS[clock](times), span, { closed, timeZone }).sum({ empty: 0 });
    expect(sums.toArray()).toEqual(times.map((_, i) => flagsOf(times, holds(i))));
  };
  forAll(fields(model), check, 250);
});

test('skipEmpty keeps the start that an empty window before it has raised', () => {
  // A month before 30 March, 01:00, is 28 February, 01:00; but the window that ended on 29 March, 23:00, started later.
  const options = { every: 'hour', span: 'month' };
  const [all, held] = [false, true].map((skipEmpty) =>
    buckets([1, 2], ['2023-01-01', '2023-03-30'], { ...options, skipEmpty }),
  );
  expect([all.starts.at(-1), held.starts.at(-1)]).toEqual(Array(2).fill(Date.parse('2023-02-28T23:00Z')));
});

test('each group goes back from its own rows', () => {
  const times = ['2023-03-29T23:00', '2023-02-28T12:00', '2023-03-30T01:00'];
  expect(
    rollingBy([1, 2, 4], times, 'month', { groups: [...'abb'] })
      .sum()
      .toArray(),
  ).toEqual([1, 2, 6]);
});

test('every midnight of 60 years is where Temporal has it', () => {
  const timeZone = 'America/Sao_Paulo';
  const { starts, ends } = buckets([1, 2], ['1940-01-01', '1999-12-31'], { every: 'day', timeZone });
  expect(starts).toHaveLength(21_915);
  const uneven = [...starts.keys()].filter((k) => ends[k] - starts[k] !== DAY);
  expect(uneven.length).toBeGreaterThan(40);
  for (const k of uneven)
    expect(ends[k]).toBe(momentOf(localOf(starts[k], timeZone).toPlainDate().add({ days: 1 }), timeZone));
});

test('an origin that is a moment counts by the clock that it showed', () => {
  const origin = new Date('2024-01-15T14:30Z');
  const { starts } = buckets([1], ['2024-07-01T12:00'], { every: 'day', origin, ...NEW_YORK });
  expect([...starts]).toEqual([Date.parse('2024-07-01T13:30Z')]);
});

test('beside a number as every, a local origin is read in the zone, and the length is fixed', () => {
  const { starts } = buckets([1], ['2024-07-01T12:00'], { every: DAY, origin: '2024-01-15', ...NEW_YORK });
  expect([...starts]).toEqual([Date.parse('2024-07-01T05:00Z')]);
});

test('a nanosecond before an edge or a start counts as before it', () => {
  const midnight = BigInt(Date.parse('1969-03-01T05:00Z')) * 1_000_000n;
  const times = nanoseconds([midnight - 1n, midnight, midnight + 1n]);
  const sums = (options) =>
    buckets([1, 2, 4], times, { every: 'month', ...NEW_YORK, ...options })
      .sum()
      .toArray();
  expect(sums({})).toEqual([1, 6]);
  expect(sums({ closed: 'right' })).toEqual([3, 4]);
  expect(sums({ origin: '1969-01-01T00:00:00.000000001' })).toEqual([3, 4]);
  const dayApart = nanoseconds([midnight, midnight + 1n, midnight + BigInt(DAY) * 1_000_000n]);
  expect(rollingBy([1, 2, 4], dayApart, 'day', NEW_YORK).sum().get(2)).toBe(6);
});

test('where a length is fixed, a day has 24 hours', () => {
  const times = ['2024-03-09T12:00-05:00', '2024-03-10T12:00-04:00', '2024-03-11T12:30-04:00'];
  expect(
    buckets([1, 2, 4], times, { gap: 'day', ...NEW_YORK })
      .sum()
      .toArray(),
  ).toEqual([3, 4]);
  expect(
    rollingBy([1, 2, 4], times, '2 days', { pad: 'center', ...NEW_YORK })
      .sum()
      .toArray(),
  ).toEqual([3, 3, 4]);
  const stream = rollingByStream('day', 'sum');
  expect(times.map((time, row) => stream.push(2 ** row, time).get(0))).toEqual([1, 3, 4]);
});

test("nothing depends on the host's zone or language", () => {
  const program = `import { buckets } from 'ndwindow';
    const times = ['2024-03-09T23:30', '2024-03-10T02:30', '2024-04-01'];
    const starts = (timeZone) => [...buckets([1, 2, 3], times, { every: 'day', timeZone, skipEmpty: true }).starts];
    console.log(JSON.stringify([starts(), starts('America/New_York')]));`;
  const env = { ...process.env, TZ: 'Australia/Lord_Howe', LC_ALL: 'ar_EG.UTF-8' };
  const got = JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', program], { env }));
  const days = ['2024-03-09', '2024-03-10', '2024-04-01'];
  expect(got).toEqual(['UTC', 'America/New_York'].map((zone) => days.map((day) => momentOf(day, zone))));
});

test('Intl is asked about stretches of time, and not about rows or the years between them', () => {
  const { prototype } = Intl.DateTimeFormat;
  const original = Object.getOwnPropertyDescriptor(prototype, 'format');
  let questions = 0;
  const counted = {
    get() {
      questions++;
      return original.get.call(this);
    },
  };
  Object.defineProperty(prototype, 'format', { ...original, ...counted });
  try {
    const times = Float64Array.from({ length: 50_000 }, (_, row) => (row === 0 ? 0 : 1.7e12 + row * 600_000));
    const options = { timeZone: 'Europe/Lisbon' };
    expect(buckets(times, times, { every: 'hour', skipEmpty: true, ...options }).starts).toHaveLength(8335);
    expect(rollingBy(times, times, 'day', options).count().get(1000)).toBe(144);
  } finally {
    Object.defineProperty(prototype, 'format', original);
  }
  expect(questions).toBeGreaterThan(0);
  expect(questions).toBeLessThan(500);
});

const cut =
  (options, times = [0]) =>
  () =>
    buckets([1], times, options);
const integers = arrow.vectorFromArray([0], new arrow.Int32());
testRefusals([
  ['an unknown zone', cut({ every: 1, timeZone: 'Mars/Olympus' }), RangeError, /IANA name.*got 'Mars\/Olympus'/],
  ['a zone as a number', cut({ every: 1, timeZone: 2 }), TypeError, 'timeZone must be an IANA name'],
  ...['fortnight', '1.5 hours', '-1 day', '5minutes', 'Day', ' day', 'constructor', 's', ''].map((every) => [
    `an every of '${every}'`,
    cut({ every }),
    RangeError,
    `got '${every}'`,
  ]),
  ['no months', cut({ every: '0 months' }), RangeError, "every must be above 0 and finite, got '0 months'"],
  ['no days as a span', cut({ every: 1, span: '0 days' }), RangeError, "span must be above 0 and finite, got '0 days'"],
  ['a million years', cut({ every: '1000000 years' }), RangeError, "got '1000000 years'"],
  [
    'a month as a gap',
    cut({ gap: 'month' }),
    RangeError,
    "gap must be a fixed length here, in weeks at most, got 'month'",
  ],
  ['a centred month', () => rollingBy([1], [0], 'month', { pad: 'center' }), RangeError, "got 'month'"],
  ['a month in a stream', () => rollingByStream('month', 'sum'), RangeError, "got 'month'"],
  ['words beside bigints', cut({ every: 'day' }, [0n]), TypeError, /every must be in the unit of the times.*'day'/],
  ["words beside Arrow's integers", cut({ gap: 'day' }, integers), TypeError, 'gap must be in the unit'],
  ['a span in words beside bigints', () => rollingBy([1], [0n], 'month'), TypeError, 'span must be in the unit'],
  ['words beside bigints in a stream', () => rollingByStream('day', 'sum').push(1, 5n), TypeError, 'span must be in'],
  ['a written origin beside bigints', cut({ every: 1, origin: '2024-01-01' }, [0n]), TypeError, 'origin must be in'],
  ['written edges beside bigints', cut({ edges: ['2024-01-01'] }, [0n]), TypeError, 'edges must be in'],
  ['nanoseconds as numbers', cut({ every: 'month' }, [1.7e18]), RangeError, 'milliseconds within the range of a Date'],
]);
