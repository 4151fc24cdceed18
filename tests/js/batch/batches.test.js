import { arange, batches, ragged, zeros } from 'ndwindow';
import { among, anyDType, anyLayout, anySeed, between, fields, forAll } from '../support/arbitraries.js';
import { maybe, targetFor, withFields } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { detach, layOut, repeated } from '../support/layouts.js';
import { expectTensor } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';
import { batchRows, rowsOf } from './twins.js';

const WRAPS = ['row', 'stream', 'none'];
const SMALL = { batchSize: 2, seqLength: 3 };

function check({ from, n, row, seed, layout, ...options }) {
  const data = wildTensor(from, [n, ...row], seed);
  const sequence = batches(layOut(data, layout), options);
  const wanted = batchRows(n, options);
  const lead = [options.batchSize, options.seqLength];
  let seen = 0;
  for (const batch of sequence) {
    for (const side of ['x', 'y']) expectTensor(batch[side], rowsOf(data, wanted[seen][side], lead, options.dtype));
    seen++;
  }
  expect([sequence.length, seen]).toEqual([wanted.length, wanted.length]);
}

describe('batches', () => {
  test('equals its twin for every dtype, layout, wrap and conversion', () => {
    const drawn = withFields(fields({ from: anyDType }), ({ from }) => ({
      n: between(0, 70),
      row: among([[], [], [1], [3], [2, 2], [0]]),
      seed: anySeed,
      layout: anyLayout,
      batchSize: between(1, 5),
      seqLength: between(1, 9),
      wrap: maybe(among(WRAPS)),
      dtype: maybe(targetFor(from)),
      reuse: maybe(among([true, false])),
    }));
    forAll(drawn, check, 300);
  });

  test.each([
    { from: 'uint16', n: 41_000, row: [], batchSize: 2, seqLength: 10_001, dtype: 'int64', wrap: 'row' },
    { from: 'int32', n: 73_000, row: [], batchSize: 12_001, seqLength: 3, wrap: 'stream' },
    { from: 'float64', n: 9, row: [9000], batchSize: 2, seqLength: 2, wrap: 'none' },
  ])('equals its twin where a batch is larger than a tile: %j', check);

  test.each([
    ['row', [4, 5, 0, 10, 11, 6]],
    ['stream', [4, 5, 6, 10, 11, 0]],
    ['none', [4, 5, 6, 10, 11, 12]],
  ])('with wrap %s ends on the targets %j', (wrap, targets) => {
    expect([...batches(arange(13), { ...SMALL, wrap }).at(-1).y.data]).toEqual(targets);
  });

  test('cuts nothing until asked, from data of any length', () => {
    const sequence = batches(repeated([6 * 2 ** 48]), SMALL);
    expect([sequence.length, ...sequence.at(-1).y.data]).toEqual([2 ** 48, 1, 1, 1, 1, 1, 1]);
  });

  test('can be iterated again, and twice at once', () => {
    const sequence = batches(arange(12), SMALL);
    const pairs = [];
    for (const outer of sequence) for (const inner of sequence) pairs.push([outer.x.get(0, 0), inner.x.get(0, 0)]);
    expect(pairs.join(' ')).toBe('0,0 0,3 3,0 3,3');
  });

  test('gives new arrays, or with reuse refills one pair', () => {
    const buffers = (reuse) =>
      new Set([...batches(arange(18), { ...SMALL, reuse })].flatMap(({ x, y }) => [x.data.buffer, y.data.buffer]));
    expect([buffers(false).size, buffers(true).size]).toEqual([6, 2]);
  });

  test('with reuse goes on after a batch was transferred to a worker', () => {
    const sequence = batches(arange(12), { ...SMALL, reuse: true });
    detach(sequence.at(0).x.data);
    expect([...sequence.at(1).x.data]).toEqual([3, 4, 5, 9, 10, 11]);
  });

  test('refuses data that was detached after the call', () => {
    const tokens = new Int32Array(12);
    const sequence = batches(tokens, SMALL);
    detach(tokens);
    expectError(() => sequence.at(0), TypeError, 'detached');
  });

  const over = (x, options) => () => batches(x, { ...SMALL, ...options });
  testRefusals([
    ['no options', () => batches([1]), TypeError, 'batches: batchSize must be a positive integer, got undefined'],
    ['a seqLength of 0', over([1], { seqLength: 0 }), RangeError, 'seqLength must be a positive integer, got 0'],
    ['an unknown wrap', over([1], { wrap: 'all' }), RangeError, "wrap must be 'row', 'stream' or 'none'"],
    ['an option in snake case', over([1], { batch_size: 1 }), TypeError, 'write batchSize'],
    ['text', over('abc'), TypeError, 'tokenize'],
    ['ragged data', over(ragged([[1], [2, 3]])), TypeError, 'ragged'],
    ['rank 0', over(zeros([])), RangeError, 'rank 0'],
    ['complex to real', over(zeros([6], { dtype: 'complex64' }), { dtype: 'float32' }), TypeError, 'complex64'],
    ['an index past the end', () => over(arange(12))().at(2), RangeError, 'from -2 to 1, got 2'],
  ]);
});
