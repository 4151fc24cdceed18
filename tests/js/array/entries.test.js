// Walking an array's entries, and taking arrays from iterables.
import { arange, array, concatenate, windows, windowStream, zeros } from 'ndwindow';
import { maskedConcatenate } from 'ndwindow/utils';
import { expectError, testRefusals } from '../support/errors.js';
import { detach, repeated } from '../support/layouts.js';

test('map gives a plain array of fn(entry, index)', () => {
  expect(windows([1, 4, 9], 2).map(([a, b], i) => [i, b - a])).toEqual([
    [0, 3],
    [1, 5],
  ]);
  expect(
    array([1n, 2n])
      .slice([null, null, -1])
      .map((...given) => given),
  ).toEqual([
    [2n, 0],
    [1n, 1],
  ]);
  expect(zeros([0, 3]).map(() => 1)).toEqual([]);
});

test('an array has no length, which would pass it off as a list', () => {
  expect('length' in arange(3)).toBe(false);
});

test('its iterator is iterable, goes on where it stopped, and ends when closed', () => {
  const entries = arange(4)[Symbol.iterator]();
  entries.next();
  const [second] = entries;
  expect([second, ...entries]).toEqual([1]);
});

test('a buffer that is lost along the way is an error', () => {
  const x = arange(3);
  expectError(() => x.map(() => detach(x.base)), TypeError, 'map: the buffer');
});

describe('an iterable that refills one buffer gives each of its arrays', () => {
  function* refilled() {
    const stream = windowStream(2, { step: 2, reuse: true });
    for (const first of [1, 3, 5]) yield stream.push([first, first + 1]).at(0);
  }

  test('to concatenate', () => {
    expect(concatenate(refilled()).toArray()).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test('to maskedConcatenate', () => {
    expect(maskedConcatenate(refilled(), [true, false, true]).toArray()).toEqual([1, 2, 5, 6]);
  });
});

testRefusals([
  ['map without a function', () => arange(1).map(), TypeError, 'map: fn must be a function'],
  ['map at rank 0', () => zeros([]).map(String), RangeError, 'rank 0'],
  ['map beyond any plain array', () => repeated([2 ** 30]).map(String), RangeError, '2^26'],
]);
