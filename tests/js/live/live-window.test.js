import { liveWindow, rolling, rollingBy } from 'ndwindow';
import { among, anySeed, between, fields, forAll } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { randomSource } from '../support/values.js';
import { expectAgreement, hostileValues, TEXTURE_NAMES } from './agreement.js';

const METHODS = ['linear', 'lower', 'higher', 'midpoint', 'nearest'];
const STATISTICS = ['count', 'sum', 'mean', 'var', 'std', 'min', 'max', 'first', 'last', 'median', 'quantile'];

const filled = (options, values) => {
  const live = liveWindow(options);
  for (const value of values) live.add(value);
  return live;
};

describe('under any interleaving of adds, revisions and reads', () => {
  const common = {
    texture: among(TEXTURE_NAMES),
    rarity: among([3, 50, 1e9]),
    seed: anySeed,
    minPeriods: among([1, 1, 3]),
    /** Rare reads let the summaries fall behind by more than a window. */
    readShare: among([1, 0.2, 0.01]),
  };

  /** Reads a drawn statistic, here and as the last result of the one-shot `reducers`. */
  function compare(live, reducers, cells, random) {
    const draw = (list) => list[Math.floor(random() * list.length)];
    const name = draw(STATISTICS);
    const spread = [{ ddof: draw([0, 1, 2]) }];
    const given =
      { var: spread, std: spread, quantile: [draw([0, 0.1, 0.25, 0.5, 0.95, 1]), { method: draw(METHODS) }] }[name] ??
      [];
    expectAgreement(name, live[name](...given), reducers[name](...given).get(-1), cells);
  }

  test('a window of so many values agrees with rolling', () => {
    forAll(
      fields({ ...common, size: among([3, 4, 7, 63, 64, 65, 66, 130, 300]) }),
      ({ texture, rarity, seed, minPeriods, readShare, size }) => {
        const [random, next] = [randomSource(seed + 1), hostileValues(texture, seed, rarity)];
        const live = liveWindow({ size, minPeriods });
        let values = [];
        for (let turn = 0; turn < 3 * size + 20; turn++) {
          if (random() * size < 0.1) {
            live.clear();
            values = [];
          }
          const value = next();
          if (values.length > 0 && random() < 0.25) live.replaceLast((values[values.length - 1] = value));
          else live.add((values = [...values, value].slice(-size)).at(-1));
          if (random() < readShare) compare(live, rolling(values, size, { minPeriods }), values, random);
        }
        expect([...live.values()]).toEqual(values);
      },
      80,
    );
  });

  test('a window of so much time agrees with rollingBy, however late the values', () => {
    forAll(
      fields({ ...common, span: among([0.5, 3, 40, 150]), lateShare: among([0, 0.03, 0.5]) }),
      ({ texture, rarity, seed, minPeriods, readShare, span, lateShare }) => {
        const [random, next] = [randomSource(seed + 1), hostileValues(texture, seed, rarity)];
        const live = liveWindow({ span, minPeriods });
        let rows = [];
        const lateness = () => Math.ceil(random() ** 3 * 2.4 * span) / 2;
        for (let turn = 0, now = -30; turn < 400; turn++) {
          const [action, value] = [random(), next()];
          if (action < 0.2 && rows.length > 0) {
            live.replaceLast((rows.at(-1).value = value));
          } else if (action < 0.3) {
            live.advance((now += random() < 0.05 ? 0.8 * span : 1));
          } else if (turn > 0 && random() < lateShare) {
            const time = now - lateness();
            live.advance(now - lateness());
            live.add(value, time);
            rows = [...rows, { value, time }].sort((a, b) => a.time - b.time);
          } else {
            live.add(value, (now += Math.floor(3 * random()) / 2));
            rows.push({ value, time: now });
          }
          rows = rows.filter(({ time }) => time > now - span);
          // A missing value at the present time makes it the last row's.
          const [values, times] = [
            [...rows.map((row) => row.value), NaN],
            [...rows.map((row) => row.time), now],
          ];
          if (random() < readShare) compare(live, rollingBy(values, times, span, { minPeriods }), values, random);
        }
        expect([[...live.values()], [...live.times()]]).toEqual([
          rows.map((row) => row.value),
          rows.map((row) => row.time),
        ]);
      },
      90,
    );
  });

  test('every rank is that of a sort', () => {
    forAll(
      fields({ ...common, size: between(1, 400) }),
      ({ texture, rarity, seed, size }) => {
        const next = hostileValues(texture, seed, rarity);
        const live = liveWindow({ size });
        for (let turn = 0; turn < 3 * size; turn++) {
          live.add(next());
          live.median();
        }
        const sorted = live
          .values()
          .filter((value) => !Number.isNaN(value))
          .sort()
          .map((value) => value + 0);
        expect(sorted.map((_, rank) => live.quantile(rank / (sorted.length - 1 || 1), { method: 'nearest' }))).toEqual(
          sorted,
        );
      },
      60,
    );
  });
});

test('a window that grows beyond its first ring, and shrinks after a burst, keeps its values', () => {
  const counted = liveWindow({ size: 40_000 });
  const timed = liveWindow({ span: 10 });
  for (let i = 0; i < 150_000; i++) {
    counted.add(i);
    timed.add(i, 0);
    if (i % 10_000 === 0) expect([counted.median(), timed.median()]).toEqual([Math.max(i / 2, i - 19_999.5), i / 2]);
  }
  expect([counted.first(), counted.mean(), timed.count()]).toEqual([110_000, 129_999.5, 150_000]);
  for (const time of [5, 10, 11]) timed.add(time, time);
  expect([[...timed.times()], timed.median(), timed.sum()]).toEqual([[5, 10, 11], 10, 26]);
});

test.each([
  ['var', [1e154, -5e153, 1e154, -5e153], 7.5e307],
  ['std', [1e-170, 3e-170], Math.SQRT2 * 1e-170],
  ['std', [-1.2e308, 1.2e308], Math.SQRT2 * 1.2e308],
  ['mean', [1.2e308, 1.6e308], 1.4e308],
  ['sum', [1e308, 1e308, -1e308], 1e308],
  ['median', [-1.6e308, 1.2e308], -0.2e308],
])('the %s of %j is right, as float64 can hold it', (name, values, wanted) => {
  expect(filled({ size: values.length }, values)[name]() / wanted).toBeCloseTo(1, 12);
});

test('a spike leaves no trace, and equal values have exactly their mean', () => {
  const live = liveWindow({ size: 3 });
  for (const value of [1e17, Infinity, 0.1, 0.1, 0.1]) {
    live.add(value);
    live.mean();
    live.var();
  }
  expect([live.mean(), live.var()]).toEqual([0.1, 0]);
});

test('a late value goes after those of its time, and is dropped on the edge of the window', () => {
  const live = liveWindow({ span: 0.3 });
  [0.7, 0.9, 0.7, 0.6, 0.8].forEach((time, value) => live.add(value, time));
  live.replaceLast(9);
  expect([[...live.values()], [...live.times()]]).toEqual([
    [0, 2, 4, 9],
    [0.7, 0.7, 0.8, 0.9],
  ]);
});

test('late values find their place while the ring grows and wraps, with every statistic read after each', () => {
  const random = randomSource(7);
  const live = liveWindow({ span: 300 });
  let rows = [];
  for (let now = 0; now < 2500; now++) {
    const time = now % 5 === 4 ? now - 1 - Math.floor(random() ** 4 * 290) : now;
    const value = random() < (now % 600 < 200 ? 0.9 : 0) ? NaN : Math.floor(1000 * random());
    live.add(value, time);
    rows = [...rows, { value, time }].sort((a, b) => a.time - b.time);
    rows = rows.filter((row) => row.time > rows.at(-1).time - 300);
    const values = rows.map((row) => row.value).filter((one) => !Number.isNaN(one));
    if (values.length === 0) continue;
    const got = [live.first(), live.last(), live.min(), live.max(), live.sum(), live.count()];
    const sum = values.reduce((a, b) => a + b);
    expect(got).toEqual([values[0], values.at(-1), Math.min(...values), Math.max(...values), sum, values.length]);
  }
});

test('a span in words is so many milliseconds', () => {
  const live = liveWindow({ span: '2 days' });
  for (const day of [1, 2, 3]) live.add(day, new Date(Date.UTC(2024, 0, day)));
  expect([...live.values()]).toEqual([2, 3]);
});

test('null is missing, a Date is a time, and clear forgets the time', () => {
  const live = liveWindow({ span: 10 });
  live.add(null, new Date(100));
  expect([live.count(), [...live.values()], [...live.times()]]).toEqual([0, [NaN], [100]]);
  live.clear();
  live.add(2, 0);
  expect(live.sum()).toBe(2);
});

test.each([
  [TypeError, 'value must be a number or null', (live) => live.add('1', 20)],
  [TypeError, 'value must be a number or null, got undefined', (live) => live.replaceLast()],
  [TypeError, 'time must be a finite number, got undefined', (live) => live.add(1)],
  [RangeError, 'time must be a finite number, got NaN', (live) => live.add(1, NaN)],
  [TypeError, "a Date, such as new Date(text), got '2024-03-01'", (live) => live.add(1, '2024-03-01')],
  [TypeError, 'liveWindow.advance: time must be a number or a Date', (live) => live.advance('2024-03-01')],
  [RangeError, 'q must be a number from 0 to 1, got 95', (live) => live.quantile(95)],
  [TypeError, "unknown option 'dof'", (live) => live.var({ dof: 0 })],
])('a %p that says "%s" changes nothing', (Kind, message, call) => {
  const live = liveWindow({ span: 10 });
  live.add(3, 0);
  live.advance(6);
  expectError(() => call(live), Kind, message);
  live.add(4, 6);
  expect([[...live.values()], [...live.times()], live.median()]).toEqual([[3, 4], [0, 6], 3.5]);
});

test.each([
  [TypeError, 'give either size', () => liveWindow({})],
  [TypeError, 'give either size', () => liveWindow({ size: 3, span: 3 })],
  [RangeError, 'size must be a positive integer, got 0', () => liveWindow({ size: 0 })],
  [RangeError, 'span must be a number of at least 0, got -1', () => liveWindow({ span: -1 })],
  [RangeError, "in weeks at most, got 'month'", () => liveWindow({ span: 'month' })],
  [RangeError, "got '5 min'", () => liveWindow({ span: '5 min' })],
  [RangeError, 'minPeriods must be an integer from 1 to 3, got 4', () => liveWindow({ size: 3, minPeriods: 4 })],
  [TypeError, 'a time needs a window with span', () => liveWindow({ size: 3 }).add(1, 0)],
  [TypeError, 'a time needs a window with span', () => liveWindow({ size: 3 }).advance(0)],
  [TypeError, 'a time needs a window with span', () => liveWindow({ size: 3 }).times()],
  [RangeError, 'no value to replace', () => liveWindow({ size: 3 }).replaceLast(1)],
])('a %p says "%s"', (Kind, message, call) => {
  expectError(call, Kind, message);
});

test('it is no plain object to a framework, whose Proxy would cut it off from its private members', () => {
  expect(Object.prototype.toString.call(liveWindow({ size: 2 }))).toBe('[object LiveWindow]');
});
