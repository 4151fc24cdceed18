import fc from 'fast-check';
import { ewm, liveEwm } from 'ndwindow';
import * as any from '../arbitraries.js';
import { seriesOf } from '../series.js';
import { among, listOf } from '../../support/arbitraries.js';
import { expectError, testRefusals } from '../../support/errors.js';
import { decays } from './decays.js';
import { expectWithin } from './twin-series.js';

const steps = listOf(fc.noBias(among([...Array(20).fill('add'), ...Array(8).fill('replaceLast'), 'clear'])), 60);

function expectAsEwm(live, held, decay) {
  const whole = ewm([NaN, ...held], decay);
  const largest = Math.max(0, ...held.filter(Number.isFinite).map(Math.abs));
  for (const name of ['mean', 'var', 'std']) {
    const wanted = whole[name]().get(-1);
    expectWithin(name, live[name](), [wanted, 1e-12 * (name === 'mean' ? largest : wanted)]);
  }
}

test('after any adds, revisions and clearings, at any magnitude, it gives the last row of ewm', () => {
  const model = { data: any.data({ dtype: among(['float64']) }), decay: decays, steps };
  any.forDraws(120, { ...model, factor: among([1, 1, 1e-300, 1e200, 1e306]) }, ({ data, decay, steps, factor }) => {
    const { values } = seriesOf(data, [steps.length], 6);
    const live = liveEwm(decay);
    const held = [];
    steps.forEach((step, i) => {
      const value = values[i] * factor;
      if (step === 'replaceLast' && held.pop() === undefined) return;
      if (step === 'clear') held.length = 0;
      else held.push(value);
      live[step](Number.isNaN(value) && i % 2 === 0 ? null : value);
      expectAsEwm(live, held, decay);
    });
  });
});

test('over equal values the deviation decays as that of ewm does', () => {
  const live = liveEwm({ alpha: 0.5 });
  const held = [];
  for (const value of [1, ...Array(3000).fill(0), 4]) {
    live.add(value);
    if (held.push(value) % 500 <= 2) expectAsEwm(live, held, { alpha: 0.5 });
  }
});

test('a bad value changes nothing', () => {
  const live = liveEwm({ span: 3 });
  live.add(3);
  expectError(() => live.add('9'), TypeError, 'liveEwm.add: value must be a number or null');
  expectError(() => live.replaceLast(), TypeError, 'liveEwm.replaceLast: value must be');
  live.add(9);
  expect(live.mean()).toBe(7);
});

testRefusals([
  ['no rate', () => liveEwm({}), TypeError, 'liveEwm: give exactly one of span, alpha and halfLife'],
  ['times', () => liveEwm({ halfLife: 2, times: [] }), TypeError, "unknown option 'times'"],
  ['a revision of nothing', () => liveEwm({ span: 2 }).replaceLast(1), RangeError, 'no value to replace'],
]);

test('with times it gives the last row of ewm with times, after revisions too', () => {
  const gaps = listOf(among([0, 0.25, 1, 1, 3, 400]), 1, 40);
  any.forDraws(
    80,
    { data: any.data({ dtype: among(['float64']) }), gaps, halfLife: among([0.01, 2, 1e6]) },
    ({ data, gaps, halfLife }) => {
      const { values } = seriesOf(data, [gaps.length], 6);
      const live = liveEwm({ halfLife });
      const times = [-9];
      gaps.forEach((gap, i) => {
        times.push(times[i] + gap);
        live.add(i % 2 === 0 ? values[i] : 99, times[i + 1]);
        if (i % 2 === 1) live.replaceLast(values[i]);
        expectAsEwm(live, [...values.slice(0, i + 1)], { halfLife, times });
      });
    },
  );
});

test('either every value since clear has a time, or none has', () => {
  const live = liveEwm({ halfLife: 60_000 });
  live.add(0, new Date(0));
  expectError(() => live.add(5), TypeError, 'every value has a time or none has');
  expectError(() => live.add(5, -1), RangeError, 'time must be at least the one before, 0');
  live.add(10, 120_000);
  expect(live.mean()).toBe(8);
  live.clear();
  live.add(3);
  expectError(() => live.add(5, 0), TypeError, 'every value has a time or none has');
  expect(live.mean()).toBe(3);
  expectError(() => liveEwm({ span: 5 }).add(1, 0), TypeError, 'a time needs halfLife');
});

test("under start: 'first' each value moves the mean by the time since the last value", () => {
  const model = { gaps: listOf(among([0, 0.25, 1, 1, 3, 40]), 1, 40), halfLife: among([0.5, 2, 1e6]) };
  any.forDraws(
    80,
    { ...model, data: any.data({ dtype: among(['float64']), hazards: among([[], ['holes']]) }) },
    ({ data, gaps, halfLife }) => {
      const { values } = seriesOf(data, [gaps.length], 2);
      const live = liveEwm({ halfLife, start: 'first' });
      let [time, rows] = [-9, []];
      gaps.forEach((gap, i) => {
        live.add(99, (time += gap));
        live.replaceLast(values[i]);
        if (!Number.isNaN(values[i])) {
          const halfLives = (time - (rows.at(-1)?.time ?? -Infinity)) / halfLife;
          rows = rows.map((row) => ({ ...row, weight: row.weight * 2 ** -halfLives }));
          rows.push({ value: values[i], time, weight: -Math.expm1(-Math.LN2 * halfLives) });
        }
        const total = (term) => rows.reduce((sum, row) => sum + row.weight * term(row), 0);
        const overPairs = (term) => total((a) => total((b) => (a === b ? 0 : term(a.value - b.value))));
        const mean = rows.length === 0 ? NaN : total((row) => row.value);
        const variance = overPairs((distance) => distance ** 2 / 2) / overPairs(() => 1);
        expectWithin('mean', live.mean(), [mean, 1e-12 * Math.max(0, ...rows.map((row) => Math.abs(row.value)))]);
        expectWithin('var', live.var(), [variance, 1e-9 * variance]);
      });
    },
  );
});

test("under start: 'first' a value at the time of the one before has no weight, whatever its size", () => {
  const live = liveEwm({ halfLife: 1, start: 'first' });
  for (const value of [0.1, 1e300, Infinity]) live.add(value, 5);
  expect([live.mean(), live.var()]).toEqual([0.1, NaN]);
});

test('a halfLife in words is so many milliseconds, and needs times', () => {
  const live = liveEwm({ halfLife: 'minute' });
  expectError(() => live.add(5), TypeError, 'with a halfLife in words, every value needs a time');
  live.add(0, 0);
  live.add(10, 120_000);
  expect(live.mean()).toBe(8);
});

testRefusals([
  ['a halfLife of months', () => liveEwm({ halfLife: '2 months' }), RangeError, "got '2 months'"],
  ['words that no time can follow', () => liveEwm({ halfLife: 'day', start: 'mean' }), TypeError, 'needs times'],
  ["a time under start: 'mean'", () => liveEwm({ halfLife: 0.1, start: 'mean' }).add(1, 0), TypeError, "or 'first'"],
  ['a time as text', () => liveEwm({ halfLife: 9 }).add(1, '2024-03-01'), TypeError, 'new Date(text)'],
]);
