import { samples } from 'ndwindow';
import { repeated } from '../support/layouts.js';
import { upTo } from '../support/tensor.js';
import { orderOf } from './twins.js';

/** A shuffled sequence whose samples are the numbers below n. */
const shuffled = (n, seed, batchSize = n) =>
  samples(repeated([n]), { inputLength: 1, shift: 0, shuffle: true, seed, batchSize });

/** Expects counts to be as even as chance makes them: Pearson's χ² within 4.5 standard deviations of its mean. */
function expectEven(outcomes, kinds) {
  const counts = new Map();
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  const expected = outcomes.length / kinds;
  const chiSquare = [...counts.values()].reduce((sum, count) => sum + count ** 2 / expected, -outcomes.length);
  expect(Math.abs(chiSquare - (kinds - 1)) / Math.sqrt(2 * (kinds - 1))).toBeLessThan(4.5);
}

/** Expects no relation between the entries of two lists of numbers below n. */
function expectUnrelated(first, second, n) {
  const bin = (value) => Math.floor((value * 16) / n);
  for (const pair of [(a, b) => 16 * bin(a) + bin(b), (a, b) => 16 * (a % 16) + (b % 16)]) {
    expectEven(
      second.map((value, i) => pair(first[i], value)),
      256,
    );
  }
}

describe('a shuffle', () => {
  test('gives the same order for a seed on every platform and in every release', () => {
    expect(orderOf(shuffled(12, 42))).toEqual([0, 2, 6, 1, 5, 4, 7, 10, 11, 3, 9, 8]);
    expect(orderOf(shuffled(12, 42).epoch(1))).toEqual([1, 0, 5, 9, 11, 2, 6, 3, 4, 7, 10, 8]);
    expect([...shuffled(2 ** 40, 42, 3).at(0).starts]).toEqual([579169137665, 133126406762, 990051960282]);
  });

  test.each([1, 2, 3, 255, 256, 257, 1000, 4097, 65_537])('visits each of %i samples once', (n) => {
    expect(orderOf(shuffled(n, n, 1000)).sort((a, b) => a - b)).toEqual(upTo(n));
  });

  test('repeats its order, whatever the batch size, and is epoch 0', () => {
    const sequence = shuffled(100, undefined, 7);
    const order = orderOf(sequence);
    for (const same of [sequence, sequence.epoch(0), sequence.epoch(5).epoch(0), sequence.with({ batchSize: 100 })]) {
      expect(orderOf(same)).toEqual(order);
    }
    expect([...sequence.at(3).starts]).toEqual(order.slice(21, 28));
  });

  test('draws another seed each time that it has none', () => {
    expect(orderOf(shuffled(100))).not.toEqual(orderOf(shuffled(100)));
  });

  test.each([10_000, 16_384, 16_400, 50_000])('of %i has no runs of neighbours, fixed stride or trend', (n) => {
    const order = orderOf(shuffled(n, 1));
    const strides = order.slice(1).map((start, i) => (start - order[i] + n) % n);
    expect(strides.filter((stride) => stride === 1 || stride === n - 1).length).toBeLessThan(10);
    // Of n random strides, 1 - 1/e are distinct.
    expect(new Set(strides).size / n).toBeCloseTo(1 - 1 / Math.E, 1);
    expectUnrelated(upTo(n), order, n);
    for (const lag of [1, 2, 128, 256]) expectUnrelated(order, order.slice(lag), n);
  });

  test('has unrelated orders for neighbouring seeds and epochs', () => {
    const n = 10_000;
    const sequences = [0, 1, 2, -1, 2 ** 32].map((seed) => shuffled(n, seed));
    const orders = [...sequences, sequences[0].epoch(1), sequences[0].epoch(2), sequences[1].epoch(1)].map(orderOf);
    orders.forEach((order, i) => orders.slice(0, i).forEach((other) => expectUnrelated(order, other, n)));
  });

  test('makes every order of five samples equally likely', () => {
    const sequence = shuffled(5, 1);
    expectEven(
      upTo(3000).map((k) => sequence.epoch(k).at(0).starts.join()),
      120,
    );
  });

  test('spreads evenly over 2^50 samples, with no list of them', () => {
    const starts = [...shuffled(2 ** 50, 1, 10_000).at(-2).starts];
    expect(new Set(starts).size).toBe(10_000);
    expectUnrelated(starts, starts.slice(1), 2 ** 50);
  });
});
