// `batches` and `samples` over sources. Their twins are the same calls over memory, which have slow twins of their own.
import fc from 'fast-check';
import { arange, array, batches, samples, zeros } from 'ndwindow';
import {
  among,
  anyDType,
  anySeed,
  between,
  fields,
  forAllAsync,
  listOf,
  maybe,
  targetFor,
  withFields,
} from '../support/arbitraries.js';
import { expectError, expectRejection } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { byteAt, bytesRead, collect, settle, sourceOf, watchedSource } from '../support/sources.js';
import { toTensor } from '../support/tensor.js';
import { tameTensor } from '../support/values.js';

const kept = ({ x, y, starts = [] }) => [toTensor(x), toTensor(y), [...starts]];

async function expectSameBatches(fetched, wanted) {
  const all = wanted.map(kept);
  expect(fetched.length).toBe(all.length);
  // The pause gives the prefetched batches time to overwrite this one, if they would.
  expect(await collect(fetched, (batch) => new Promise(setImmediate).then(() => kept(batch)))).toEqual(all);
  expect((await Promise.all(all.map((_, i) => fetched.at(i)))).map(kept)).toEqual(all);
  expect(await collect(fetched.slice(1, -1).slice(1), kept)).toEqual(all.slice(2, -1));
}

const anyData = withFields(
  fields({ dtype: anyDType, rows: between(0, 60), row: listOf(between(0, 3), 0, 2), seed: anySeed }),
  ({ dtype, rows }) => ({
    cuts: listOf(between(0, rows), 0, 3),
    common: fields({ dtype: maybe(targetFor(dtype)), reuse: fc.boolean(), prefetch: maybe(between(0, 4)) }),
  }),
);
const arrayOf = ({ dtype, rows, row, seed }) => layOut(tameTensor(dtype, [rows, ...row], seed));

test('batches are those of the same data in memory', async () => {
  const own = { batchSize: between(1, 4), seqLength: between(1, 5), wrap: among(['row', 'stream', 'none']) };
  await forAllAsync(
    withFields(anyData, () => ({ own: fields(own) })),
    async (drawn) => {
      const [x, options] = [arrayOf(drawn), { ...drawn.common, ...drawn.own, overflow: 'clamp' }];
      await expectSameBatches(batches(await sourceOf(x, drawn.cuts), options), batches(x, options));
    },
  );
});

test('samples are those of the same data in memory, whichever of x and targets is a source', async () => {
  const own = fields({
    inputLength: between(1, 5),
    targetLength: between(0, 3),
    shift: between(3, 12),
    step: between(1, 7),
    batchSize: between(1, 6),
    shuffle: fc.boolean(),
    dropLast: fc.boolean(),
    skip: maybe(between(0, 9)),
    shard: maybe(among([{ index: 1, count: 3 }])),
  });
  const more = () => ({ own, where: among(['x', 'x, with targets', 'targets', 'both']), targetType: anyDType });
  await forAllAsync(withFields(anyData, more), async (drawn) => {
    const { where, cuts } = drawn;
    const x = arrayOf(drawn);
    const targets = where === 'x' ? undefined : arrayOf({ ...drawn, dtype: drawn.targetType, row: [2] });
    const options = { ...drawn.common, ...drawn.own, seed: 1, overflow: 'clamp' };
    const fetched = samples(where === 'targets' ? x : await sourceOf(x, cuts), {
      ...options,
      targets: where.startsWith('x') ? targets : await sourceOf(targets, cuts),
    });
    await expectSameBatches(fetched, samples(x, { ...options, targets }));
  });
});

test('split, epoch, with, groups and ranges work as in memory', async () => {
  const x = arange(80);
  const derive = (data) => {
    const groups = x.toArray().map((row) => row >> 5);
    const [train, test] = samples(data, { inputLength: 2, batchSize: 5, groups, shuffle: true, seed: 3 }).split([
      0.7, 0.3,
    ]);
    return [train.epoch(2), test.with({ shuffle: false }), train.with({ ranges: [[20, 50]] })];
  };
  const wanted = derive(x);
  for (const [i, part] of derive(await sourceOf(x, [11])).entries()) await expectSameBatches(part, wanted[i]);
});

test('a source as targets makes a sequence async, and it stays so', async () => {
  const fetched = samples(arange(4), { inputLength: 1 }).with({ targets: await sourceOf(arange(10, 14)) });
  expect((await fetched.at(0)).y.toArray()).toEqual([[11], [12], [13]]);
  await expectSameBatches(fetched.with({ targets: arange(4) }), samples(arange(4), { inputLength: 1 }));
});

test('with reuse a loop refills one pair of arrays, which no other loop and no at touches', async () => {
  const sequence = batches(await sourceOf(arange(12)), { batchSize: 1, seqLength: 2, reuse: true });
  const buffers = new Set();
  let index = 0;
  for await (const { x } of sequence) {
    await Promise.all([collect(sequence), sequence.at(3)]);
    expect(x.toArray()).toEqual([[index++, index++]]);
    buffers.add(x.data.buffer);
  }
  expect(buffers.size).toBe(1);
});

test('a value that does not fit rejects its own batch alone', async () => {
  const sequence = batches(await sourceOf(array([1, 2, 3, 300])), { batchSize: 1, seqLength: 2, dtype: 'uint8' });
  expect((await sequence.at(0)).y.toArray()).toEqual([[2, 3]]);
  await expectRejection(sequence.at(1), RangeError, /300.*uint8/);
});

test('what needs the data at once is refused', async () => {
  const source = await sourceOf(zeros(9));
  expectError(() => batches(source, { batchSize: 1, seqLength: 2, view: true }), TypeError, 'view cannot go with');
  expectError(() => samples(source, { inputLength: 1, skipMissing: true }), TypeError, 'skipMissing cannot go with');
  const inMemory = samples(zeros(9), { inputLength: 1, skipMissing: true });
  expectError(() => inMemory.with({ targets: source }), TypeError, 'skipMissing cannot go with');
  expectError(() => samples(zeros(9), { inputLength: 1, prefetch: -1 }), RangeError, 'prefetch must be');
  const sequence = samples(source, { inputLength: 1 });
  expect([sequence.map, sequence[Symbol.iterator]]).toEqual([undefined, undefined]);
  await expectRejection(sequence.at(1), RangeError, 'the batch index');
});

describe('reading', () => {
  const NEXT_TOKENS = { inputLength: 64, targetLength: 64, shift: 1, shuffle: true, seed: 1 };
  const isRamp = ({ data, shape: [, length] }, starts, shift) =>
    starts.every((start, i) =>
      [0, length >> 1, length - 1].every((j) => data[i * length + j] === byteAt(start + shift + j)),
    );

  test('a shuffled sample is one read of its own bytes, and 16 run at a time', async () => {
    const { source, log } = await watchedSource(2 ** 40);
    const sequence = samples(source, { ...NEXT_TOKENS, batchSize: 50 });
    for (const { x, y, starts } of await Promise.all([sequence.at(7), sequence.at(-2)]))
      expect([isRamp(x, starts, 0), isRamp(y, starts, 1)]).toEqual([true, true]);
    expect([log.reads.length, bytesRead(log), log.most]).toEqual([100, 100 * 65, 16]);
  });

  test('x and targets from two sources share those 16', async () => {
    const { source, log } = await watchedSource(2 ** 30);
    const { source: targets } = await watchedSource(2 ** 30, log);
    await samples(source, { ...NEXT_TOKENS, targets }).at(0);
    expect([log.reads.length, log.most]).toEqual([64, 16]);
  });

  test('samples that touch are one read, and a y far from its x is another', async () => {
    const { source, log } = await watchedSource(2 ** 40);
    const { y, starts } = await samples(source, { inputLength: 4, step: 4, shift: 2 ** 30, targetLength: 4 }).at(0);
    expect(isRamp(y, starts, 2 ** 30)).toBe(true);
    expect(log.reads.map(({ start, stop }) => [start, stop])).toEqual([
      [0, 128],
      [2 ** 30, 2 ** 30 + 128],
    ]);
  });

  test.each([
    ['row', 8],
    ['stream', 3],
    ['none', 5],
  ])(
    "an epoch of batches with wrap '%s' in %i streams reads each byte about once, in blocks",
    async (wrap, batchSize) => {
      const size = 13_000_003;
      const { source, log } = await watchedSource(size);
      const sequence = batches(source, { batchSize, seqLength: 5000, wrap });
      const firsts = Array.from({ length: batchSize }, (_, stream) => stream * sequence.length * 5000);
      let row = 0;
      for await (const { x } of sequence) {
        expect(isRamp(x, firsts, row)).toBe(true);
        row += 5000;
      }
      expect(bytesRead(log)).toBeLessThan(1.01 * size);
      expect(log.reads.length).toBeLessThan(40);
    },
  );

  test.each([
    ['overlap', { inputLength: 30_000, step: 700 }],
    ['lie a little apart', { inputLength: 500, step: 500, shard: { index: 1, count: 4 } }],
  ])('samples in order that %s read each byte once, in blocks', async (_, options) => {
    const { source, log } = await watchedSource(5e6);
    for await (const { x, starts } of samples(source, options)) expect(isRamp(x, starts, 0)).toBe(true);
    expect(bytesRead(log)).toBeLessThanOrEqual(5e6);
    expect(log.reads).toHaveLength(5);
  });

  test('samples in order that lie far apart read only themselves', async () => {
    const { source, log } = await watchedSource(2 ** 40);
    await collect(samples(source, { inputLength: 9, step: 2 ** 34 }));
    expect(bytesRead(log)).toBe(64 * 10);
  });

  test.each([
    [undefined, 2],
    [0, 0],
    [5, 5],
  ])(
    'with prefetch %s, %i more batches are read during the body, and leaving cancels them',
    async (prefetch, ahead) => {
      const { source, log } = await watchedSource(2 ** 40);
      log.before = ({ signal }) => log.reads.length > 1 && new Promise((_, reject) => (signal.onabort = reject));
      for await (const { starts } of samples(source, { ...NEXT_TOKENS, batchSize: 1, prefetch })) {
        await settle();
        expect(log.reads.map(({ start }) => start === starts[0])).toEqual([true, ...Array(ahead).fill(false)]);
        break;
      }
      await settle();
      expect([log.reads.length, log.running]).toEqual([1 + ahead, 0]);
    },
  );

  test('reads that wait their turn never start once the loop is left', async () => {
    const { source, log } = await watchedSource(2 ** 40);
    const loop = samples(source, { ...NEXT_TOKENS, batchSize: 100 })[Symbol.asyncIterator]();
    await loop.next();
    await loop.return();
    const started = log.reads.length;
    await settle();
    expect([started < 300, log.reads.length]).toEqual([true, started]);
  });

  test('a failed read rejects its own batch, after those before it, and that batch can be tried again', async () => {
    const { source, log } = await watchedSource(2 ** 40);
    const sequence = samples(source, { ...NEXT_TOKENS, batchSize: 2 });
    const [{ starts }, cause] = [await sequence.at(2), new Error('no network')];
    log.before = ({ start }) => (start === starts[1] ? Promise.reject(cause) : new Promise(setImmediate));
    let count = 0;
    await expect(collect(sequence, () => count++)).rejects.toMatchObject({ name: 'RangeError', cause });
    await expect(sequence.at(2)).rejects.toMatchObject({ name: 'RangeError', cause });
    log.before = () => {};
    expect([count, (await sequence.at(2)).starts]).toEqual([2, starts]);
  });

  test('timers run during a loop whose batches have all been read', async () => {
    const sequence = batches(await sourceOf(zeros(1000)), { batchSize: 1, seqLength: 1 });
    let hasRun;
    for await (const { x } of sequence) {
      if (hasRun) break;
      if (hasRun === undefined) setTimeout(() => (hasRun = true));
      hasRun = false;
      for (const end = performance.now() + 1; performance.now() < end;) x.copy();
    }
    expect(hasRun).toBe(true);
  });
});
