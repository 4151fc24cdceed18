import { chunks, slide, windows } from 'ndwindow';
import { among, between, fields, forAll } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { detach } from '../support/layouts.js';
import { upTo } from '../support/tensor.js';

function slowSlide(items, size, { step, partial, wrap }) {
  const found = [];
  for (let start = 0; start < items.length; start += step) {
    const window = wrap ? upTo(size).map((j) => items[(start + j) % items.length]) : items.slice(start, start + size);
    if (window.length === size || partial) found.push(window);
    if (partial === 'last' && start + size >= items.length) break;
  }
  return found;
}

async function collected(source) {
  const all = [];
  for await (const item of source) all.push(item);
  return all;
}

/** Endless numbers, with a record of how they have been read. */
function watched() {
  const log = { pulled: 0, closed: false };
  function* numbers() {
    try {
      for (;;) yield log.pulled++;
    } finally {
      log.closed = true;
    }
  }
  return { log, source: numbers() };
}

async function* slowly(items) {
  yield* items;
}

const ENDINGS = [{}, { partial: true }, { partial: 'last' }, { wrap: true }, { partial: false, wrap: true }];

test('slide gives the windows of the slow twin, whatever becomes of those before', () => {
  const cases = fields({ length: between(0, 14), size: between(1, 9), step: between(1, 9), ending: among(ENDINGS) });
  const check = ({ length, size, step, ending }) => {
    const items = upTo(length).map((i) => (i % 4 === 3 ? undefined : `item ${i}`));
    const wanted = slowSlide(items, size, { step, ...ending });
    for (const source of [items, items.values()]) {
      expect(Array.from(slide(source, size, { step, ...ending }), (window) => window.splice(0))).toEqual(wanted);
    }
  };
  forAll(cases, check, 600);
});

test.each(ENDINGS)('an async iterable gives the same windows, with %j', async (ending) => {
  const options = { step: 2, ...ending };
  expect(await collected(slide(slowly('abcdefgh'), 5, options))).toEqual(slowSlide([...'abcdefgh'], 5, options));
});

test('a string is cut by code points, and a typed array gives plain arrays', () => {
  expect([...chunks('a😀b', 2)]).toEqual([['a', '😀'], ['b']]);
  expect([...slide(Int8Array.of(1, 2), 2)]).toStrictEqual([[1, 2]]);
});

test('a size far beyond the items costs nothing', () => {
  expect([...chunks([1, 2], Number.MAX_SAFE_INTEGER)]).toEqual([[1, 2]]);
});

test('the source is read only as far as the windows taken, and closed on leaving', () => {
  const { log, source } = watched();
  const cut = slide(source, 3, { step: 2 });
  expect(log.pulled).toBe(0);
  const [, second] = cut;
  expect([second, log]).toEqual([[2, 3, 4], { pulled: 5, closed: true }]);
});

test('so is an async source', async () => {
  const { log, source } = watched();
  for await (const chunk of chunks(slowly(source), 2)) if (chunk[0] === 2) break;
  expect(log).toEqual({ pulled: 4, closed: true });
});

describe.each([
  ['with its own async iterator', (stream) => stream],
  ['with no async iterator', (stream) => Object.defineProperty(stream, Symbol.asyncIterator, { value: undefined })],
])('a ReadableStream %s', (_, asInHost) => {
  /** It counts from 0, and calls `atThree` in place of giving 3. */
  function counting({ atThree, cancel }) {
    let next = 0;
    const pull = (controller) => (next === 3 ? atThree(controller) : controller.enqueue(next++));
    return asInHost(new ReadableStream({ pull, cancel }, { highWaterMark: 0 }));
  }
  const failure = new Error('broken');

  test('is locked from the first window until its end', async () => {
    const stream = counting({ atThree: (controller) => controller.close() });
    const cut = chunks(stream, 2);
    expect(stream.locked).toBe(false);
    expect([(await cut.next()).value, stream.locked]).toEqual([[0, 1], true]);
    expect([await collected(cut), stream.locked]).toEqual([[[2]], false]);
  });

  test('is cancelled and unlocked on leaving the loop', async () => {
    const reasons = [];
    const stream = counting({ cancel: (reason) => void reasons.push(reason) });
    for await (const window of slide(stream, 2)) if (window[0] === 1) break;
    expect([reasons, stream.locked]).toEqual([[undefined], false]);
  });

  test('passes on its error, and is unlocked', async () => {
    const stream = counting({ atThree: (controller) => controller.error(failure) });
    await expect(collected(slide(stream, 2))).rejects.toBe(failure);
    expect(stream.locked).toBe(false);
  });

  test('passes on a failure to cancel, and is unlocked', async () => {
    const stream = counting({ cancel: () => Promise.reject(failure) });
    const cut = slide(stream, 2);
    await cut.next();
    await expect(cut.return()).rejects.toBe(failure);
    expect(stream.locked).toBe(false);
  });
});

describe('at the call, before any item is read', () => {
  testRefusals([
    ['a size of 0', () => chunks([1], 0), RangeError, 'chunks: size must be a positive integer, got 0'],
    ['a fractional step', () => slide([1], 1, { step: 0.5 }), RangeError, 'slide: step must be'],
    ['a number for items', () => slide(5, 2), TypeError, 'slide: items must be an iterable'],
    ['a detached typed array', () => slide(detach(new Int8Array(2)), 2), TypeError, 'detached'],
    ['partial with wrap', () => slide([1], 2, { partial: 'last', wrap: true }), TypeError, 'partial or wrap'],
    ['an unknown partial', () => slide([1], 2, { partial: 'first' }), RangeError, "true, false or 'last'"],
    ['an unknown option', () => slide([1], 2, { stride: 2 }), TypeError, 'write step'],
    ['wrapping beyond any plain array', () => slide([1], 2 ** 40, { wrap: true }), RangeError, 'at most 2^26'],
  ]);
});

describe('windows points to slide', () => {
  const inputs = { text: 'abc', strings: ['a', 'b'], objects: [{}, {}], 'a Set': new Set([1, 2]) };
  testRefusals(Object.entries(inputs).map(([what, x]) => [`for ${what}, it`, () => windows(x, 2), TypeError, 'slide']));
});
