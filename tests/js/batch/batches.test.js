import { arange, arena, array, batches, ragged, zeros } from 'ndwindow';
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
  const sequence = batches(layOut(data, layout), { ...options, overflow: 'clamp' });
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

  test('equals its twin at the sizes where the way of copying changes', () => {
    const drawn = withFields(fields({ from: anyDType }), ({ from }) => ({
      n: between(1500, 2600),
      row: among([[], [], [2], [5]]),
      seed: anySeed,
      layout: anyLayout,
      batchSize: among([1, 3, 17]),
      seqLength: among([15, 16, 31, 32, 33, 70]),
      wrap: among(WRAPS),
      dtype: maybe(targetFor(from)),
      reuse: among([true, false]),
    }));
    forAll(drawn, check, 40);
  });

  test.each([
    { from: 'uint16', n: 41_000, row: [], batchSize: 2, seqLength: 10_001, dtype: 'int64', wrap: 'row' },
    { from: 'uint16', n: 41_000, row: [], batchSize: 2, seqLength: 10_001, dtype: 'int32', wrap: 'none' },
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

  test.each(['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32'])(
    'converts small batches of %s to 64 bits',
    (from) => {
      for (const dtype of ['int64', 'uint64'])
        check({ from, n: 200, row: [], seed: 1, batchSize: 4, seqLength: 20, dtype });
    },
  );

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

  test('refuses data whose buffer has shrunk, and reads it as it is once it has grown back', () => {
    const buffer = new ArrayBuffer(48, { maxByteLength: 48 });
    const tokens = new Float32Array(buffer);
    const sequence = batches(tokens, SMALL);
    sequence.at(0);
    buffer.resize(20);
    expectError(() => sequence.at(0), TypeError, 'shrunk');
    buffer.resize(48);
    tokens.fill(7);
    expect([...sequence.at(0).y.data]).toEqual([7, 7, 7, 7, 7, 7]);
  });

  test('maps each batch and its index to a plain array', () => {
    expect(batches(arange(12), SMALL).map(({ y }, i) => [i, y.get(0, 2)])).toEqual([
      [0, 3],
      [1, 0],
    ]);
  });

  test('with view equals its twin, and shares memory but for a y that wraps', () => {
    const drawn = fields({
      from: anyDType,
      n: between(0, 50),
      row: among([[], [3], [2, 2]]),
      seed: anySeed,
      layout: anyLayout,
      batchSize: between(1, 4),
      seqLength: between(1, 6),
      wrap: among(WRAPS),
    });
    forAll(drawn, ({ from, n, row, seed, layout, ...options }) => {
      const data = wildTensor(from, [n, ...row], seed);
      const input = layOut(data, layout);
      const wanted = batchRows(n, options);
      const shared = batches(input, { ...options, view: true }).map((batch, i) =>
        ['x', 'y'].map((side) => {
          expectTensor(batch[side].copy(), rowsOf(data, wanted[i][side], [options.batchSize, options.seqLength]));
          return batch[side].base === input.base;
        }),
      );
      expect(shared).toEqual(wanted.map((_, i) => [true, options.wrap === 'none' || i < wanted.length - 1]));
    });
  });

  test.each(WRAPS)("with overflow 'error' and wrap %s refuses just the batches that hold a misfit", (wrap) => {
    for (const seqLength of [3, 40]) {
      const options = { batchSize: 2, seqLength, wrap, dtype: 'uint16', overflow: 'error' };
      const n = 4 * seqLength + 2;
      for (let misfit = 0; misfit < n; misfit++) {
        const tokens = arange(n);
        tokens.set(misfit, 65_536);
        batchRows(n, options).forEach(({ x, y }, i) => {
          const cut = () => batches(tokens, options).at(i);
          if ([...x, ...y].includes(misfit)) expectError(cut, RangeError, /65536.*uint16/);
          else expect([...cut().y.data]).toEqual(y);
        });
      }
    }
  });

  test.each([3, 40, 3000])('with reuse cuts an array of an arena, at seqLength %i', (seqLength) => {
    const tokens = arena(2 ** 20).array(arange(6 * seqLength));
    const options = { batchSize: 2, seqLength };
    const contents = ({ x, y }) => [x.data.join(), y.data.join()];
    const sequence = batches(tokens, { ...options, reuse: true });
    expect(sequence.map(contents)).toEqual(batches(array(tokens.data.slice()), options).map(contents));
  });

  const over = (x, options) => () => batches(x, { ...SMALL, ...options });
  testRefusals([
    ['no options', () => batches([1]), TypeError, 'batches: batchSize must be a positive integer, got undefined'],
    ['a seqLength of 0', over([1], { seqLength: 0 }), RangeError, 'seqLength must be a positive integer, got 0'],
    ['an unknown wrap', over([1], { wrap: 'all' }), RangeError, "wrap must be 'row', 'stream' or 'none'"],
    ['an option in snake case', over([1], { batch_size: 1 }), TypeError, 'write batchSize'],
    ['a view with reuse', over([1], { view: true, reuse: true }), TypeError, 'view cannot go with reuse'],
    ['a view of another dtype', over([1], { view: true, dtype: 'int8' }), TypeError, "with dtype 'int8'"],
    ['an unknown overflow', over([1], { overflow: 'wrap' }), RangeError, "overflow must be 'clamp' or 'error'"],
    ['a map with no function', () => over([1])().map(), TypeError, 'batches.map: fn must be a function'],
    ['text', over('abc'), TypeError, 'tokenize'],
    ['ragged data', over(ragged([[1], [2, 3]])), TypeError, 'ragged'],
    ['rank 0', over(zeros([])), RangeError, 'rank 0'],
    ['complex to real', over(zeros([6], { dtype: 'complex64' }), { dtype: 'float32' }), TypeError, 'complex64'],
    ['an index past the end', () => over(arange(12))().at(2), RangeError, 'from -2 to 1, got 2'],
  ]);
});
