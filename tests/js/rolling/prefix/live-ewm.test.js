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
