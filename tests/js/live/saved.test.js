import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as nd from 'ndwindow';
import { among, anySeed, between, fields, forAll, maybe } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { randomSource } from '../support/values.js';
import { expectAgreement, hostileValues, TEXTURE_NAMES } from './agreement.js';

const { liveEwm, liveWindow } = nd;
const viaJson = (saved) => JSON.parse(JSON.stringify(saved));

const minPeriods = maybe(among([1, 2]));
const kinds = fc.oneof(
  fields({ kind: among(['liveWindow']), options: fields({ size: among([2, 5, 70]), minPeriods }) }),
  fields({
    kind: among(['liveWindow']),
    options: fields({ span: among([0, 0.3, 40, 'second', Infinity]), minPeriods }),
    isTimed: among([true]),
  }),
  fields({
    kind: among(['liveEwm']),
    options: fc
      .tuple(
        among([{ span: 1 }, { span: 4.5 }, { alpha: 0.999 }, { alpha: 0.3 }, { alpha: 1e-300 }, { halfLife: 3 }]),
        fields({ start: among(['weighted', 'first', 'mean']), minPeriods }),
      )
      .map(([rate, rest]) => ({ ...rate, ...rest })),
  }),
  fields({
    kind: among(['liveEwm']),
    options: fields({ halfLife: among([1e-3, 2, 1e300, 'second']), start: among(['weighted', 'first']), minPeriods }),
    isTimed: among([true]),
  }),
);
const lives = { made: kinds, texture: among(TEXTURE_NAMES), rarity: among([2, 30, 1e9]), seed: anySeed };

/** Gives a function that takes one drawn step on each of its arguments. */
function stepper({ made: { kind, isTimed }, texture, rarity, seed }) {
  const [random, next] = [randomSource(seed + 1), hostileValues(texture, seed, rarity)];
  let [now, hasRow] = [-5, false];
  return (...all) => {
    const [action, value] = [random(), next()];
    const isWindow = kind === 'liveWindow';
    now += [0, 0, 0.1, 1, 30][Math.floor(5 * random())];
    const time = isTimed ? now - (isWindow && random() < 0.2 ? 50 * random() : 0) : undefined;
    for (const live of all) {
      if (action < 0.2 && (isWindow ? live.values().length > 0 : hasRow)) live.replaceLast(value);
      else if (action < 0.3 && isWindow && isTimed) live.advance(time);
      else live.add(value, time);
    }
    hasRow = true;
  };
}

function expectSameReadings(live, original) {
  const cells = original.values?.();
  expect(live.values?.()).toEqual(cells);
  for (const name of cells
    ? ['count', 'sum', 'mean', 'std', 'min', 'first', 'last', 'median']
    : ['mean', 'var', 'std']) {
    if (cells) expectAgreement(name, live[name](), original[name](), [...cells]);
    else expect(live[name]()).toBe(original[name]());
  }
}

test('an object that is restored through JSON at any step goes on as the saved one does', () => {
  forAll(
    fields({ ...lives, period: among([1, 7]) }),
    (drawn) => {
      const make = () => nd[drawn.made.kind](drawn.made.options);
      const [original, step] = [make(), stepper(drawn)];
      let moved = make();
      for (let turn = 0; turn < 60; turn++) {
        if (turn % drawn.period === 0) {
          const saved = viaJson(moved.save());
          expect(saved).toStrictEqual(original.save());
          // It takes the place of another state, which has been read.
          moved = make();
          moved.add(7, drawn.made.isTimed ? 1e6 : undefined);
          for (const name of ['mean', 'std', 'median']) moved[name]?.();
          moved.restore(saved);
        }
        step(original, moved);
        expectSameReadings(moved, original);
      }
    },
    150,
  );
});

test('-0, NaN and the infinities survive JSON, and a saved state shares nothing with its window', () => {
  const values = [-0, NaN, Infinity, -Infinity, 5e-324];
  const [first, second] = [liveWindow({ span: Infinity }), liveWindow({ span: Infinity })];
  for (const value of values) first.add(value, -0);
  const saved = viaJson(first.save());
  second.restore(saved);
  for (const state of [saved, first.save(), second.save()]) {
    state.values.fill(1);
    state.times.fill(1);
    state.options.span = 1;
  }
  for (const live of [first, second]) expect([[...live.values()], live.times()[0]]).toEqual([values, -0]);
  expect(second.save().options.span).toBe('Infinity');
});

describe('a state is refused, and changes nothing,', () => {
  const fed = (live, ...times) => ([1, 2, 4].forEach((value, i) => live.add(value, times[i])), live);
  const sized = () => fed(liveWindow({ size: 3 }));
  const timed = () => fed(liveWindow({ span: 10 }), 1, 2, 3);
  const weighted = () => fed(liveEwm({ span: 3 }));
  const decayed = () => fed(liveEwm({ halfLife: 1000 }), 1, 2, 3);
  const patched = (patch) => (saved) => ({ ...saved, ...patch });
  const before = (patch) => (saved) => ({ ...saved, before: { ...saved.before, ...patch } });

  test.each([
    ['as text', sized, JSON.stringify, TypeError, 'saved must be an object as save() gives it'],
    ['of a later version', sized, patched({ version: 2, more: 1 }), RangeError, 'saved.version must be 1 here, got 2'],
    ['of the other kind', sized, () => weighted().save(), RangeError, "must be 'liveWindow' here, got 'liveEwm'"],
    ['of another size', sized, () => liveWindow({ size: 4 }).save(), RangeError, 'options.size must be 3 here, got 4'],
    ['with size in place of span', timed, () => sized().save(), RangeError, 'options.span must be 10'],
    ['of another minPeriods', sized, () => liveWindow({ size: 3, minPeriods: 2 }).save(), RangeError, 'minPeriods'],
    ['of another start', weighted, () => liveEwm({ span: 3, start: 'first' }).save(), RangeError, 'options.start'],
    ['with an extra field', sized, patched({ times: [] }), TypeError, "unknown field, 'times'"],
    ['with more values than size', sized, patched({ values: [1, 2, 3, 4] }), RangeError, 'a list of at most 3'],
    ['with a null', sized, patched({ values: [1, null] }), TypeError, 'saved.values[1] must be'],
    ['with too few times', timed, patched({ times: [1, 2] }), TypeError, 'saved.times must be a list of 3'],
    ['with times out of order', timed, patched({ times: [2, 1, 3] }), RangeError, 'saved.times[1] cannot be 1'],
    ['with an expired time', timed, patched({ now: 11 }), RangeError, 'saved.times[0] cannot be 1'],
    ['with a time after now', timed, patched({ now: 2 }), RangeError, 'saved.times[2] cannot be 3'],
    ['with a negative weight', weighted, before({ weight: -1 }), RangeError, 'weight cannot be -1'],
    ['with more weight than values', decayed, before({ weight: 3 }), RangeError, 'weight cannot be 3'],
    ['with weight and no value', weighted, before({ count: 0 }), RangeError, 'the state is damaged'],
    ['with infinite squares', weighted, before({ squares: 'Infinity' }), RangeError, 'squares cannot be Infinity'],
    ['with a scale that is no power of two', weighted, before({ scale: 3 }), RangeError, 'scale cannot be 3'],
    ['with a time that falls', decayed, before({ time: 4 }), RangeError, 'time cannot be 4'],
    ['with half of its rows', weighted, patched({ newest: null }), TypeError, 'saved.newest must be an object'],
    [
      'without times, for a halfLife in words',
      () => fed(liveEwm({ halfLife: 'second' }), 1, 2, 3),
      () => fed(liveEwm({ halfLife: 1000 })).save(),
      RangeError,
      'newest.time cannot be NaN',
    ],
  ])('%s', (_, make, spoil, Kind, message) => {
    const live = make();
    expectError(() => live.restore(spoil(live.save())), Kind, message);
    expect(live.save()).toEqual(make().save());
  });
});

test('a mutated state is refused and changes nothing, or is taken whole and can be used', () => {
  const NUMBERS = [0, -1, 0.5, 3, 5e-324, 2 ** 64, 1e90, 1e300, -1e300, 'NaN', 'Infinity', '-Infinity', '-0'];
  const NEVER_SAVED = [undefined, true, '1', '', 1n, NaN, Infinity, [[]], { extra: 1 }];
  const placesIn = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value && typeof value === 'object' ? placesIn(value) : []),
    ]);
  const outcomes = { refused: 0, taken: 0 };
  forAll(
    fields({ ...lives, steps: between(0, 12) }),
    (drawn) => {
      const random = randomSource(drawn.seed + 2);
      const draw = (list) => list[Math.floor(random() * list.length)];
      const [live, step] = [nd[drawn.made.kind](drawn.made.options), stepper(drawn)];
      for (let turn = 0; turn < drawn.steps; turn++) step(live);
      const good = live.save();
      for (let round = 0; round < 20; round++) {
        const saved = viaJson(good);
        const isMalformed = random() < 0.3;
        for (let changes = isMalformed ? 1 : draw([1, 1, 3]); changes > 0; changes--) {
          const [holder, key] = draw(placesIn(saved));
          holder[key] = draw(isMalformed ? NEVER_SAVED : NUMBERS);
        }
        try {
          live.restore(saved);
        } catch (error) {
          expect(String(error)).toMatch(/^(Range|Type)Error: live\w+\.restore: /);
          expect(live.save()).toEqual(good);
          outcomes.refused++;
          continue;
        }
        outcomes.taken++;
        expect([isMalformed, live.save()]).toEqual([false, saved]);
        // Under a halfLife, a first row may have gained or lost its time.
        const isTimed = saved.newest ? saved.newest.time !== 'NaN' : drawn.made.isTimed;
        for (const value of [1, 1e-200, 1e200]) {
          live.add(value, isTimed ? 1e301 : undefined);
          expect(live.var()).not.toBeLessThan(0);
        }
        live.restore(good);
      }
    },
    200,
  );
  expect(Math.min(outcomes.refused, outcomes.taken)).toBeGreaterThan(50);
});

// Users have states like these in storage. Add files for a new version, and never change or remove one.
describe('a state that an earlier release saved goes on to give its recorded values:', () => {
  const folder = new URL('saved/', import.meta.url);
  const decoded = (value) => (typeof value === 'string' ? Number(value) : value);

  test.each(readdirSync(folder))('%s', (file) => {
    const { options, saved, calls } = JSON.parse(readFileSync(new URL(file, folder), 'utf8'));
    const live = nd[saved.kind](options);
    live.restore(saved);
    for (const {
      call: [method, ...args],
      gives,
    } of calls) {
      const [got, wanted] = [live[method](...args.map(decoded)), decoded(gives)];
      if (Array.isArray(wanted)) expect([...got]).toEqual(wanted.map(decoded));
      else if (Number.isFinite(wanted)) expect(Math.abs(got - wanted)).toBeLessThanOrEqual(1e-12 * Math.abs(wanted));
      else expect(got).toBe(wanted);
    }
  });
});
