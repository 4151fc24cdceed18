import fc from 'fast-check';
import { arange, array, ragged, samples, zeros } from 'ndwindow';
import { among, anyDType, anyLayout, anySeed, between, fields, forAll } from '../support/arbitraries.js';
import { listOf, maybe, targetFor, withFields } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { layOut, repeated } from '../support/layouts.js';
import { expectTensor, upTo } from '../support/tensor.js';
import { randomSource, wildTensor } from '../support/values.js';
import { groupParts, orderOf, rowsOf, sampleRows, sampleStarts, splitParts } from './twins.js';

const ascending = (starts) => starts.toSorted((a, b) => a - b);
const labelsFor = (lengths) => lengths.flatMap((length, group) => Array(length).fill(`site ${group}`));

/** Every y that does not start before its input: within it, across its end, right after it, or later. */
const anySpec = withFields(
  fields({ inputLength: between(1, 6), targetLength: maybe(between(1, 5)), step: maybe(between(1, 4)) }),
  ({ inputLength, targetLength = 1 }) => ({ shift: maybe(between(targetLength - inputLength, 7)) }),
);
const anyLengths = listOf(between(1, 30), 1, 4);

/** Two columns in which some rows, listed in `holes`, have a NaN. */
function withHoles(n, seed, share) {
  const random = randomSource(seed);
  const x = zeros([n, 2]);
  const holes = new Set(upTo(n).filter(() => random() < share));
  for (const row of holes) x.set(row, row % 2, NaN);
  return { x, holes };
}

describe('samples', () => {
  test('holds the rows that its starts name, for every dtype, layout and conversion', () => {
    const drawn = withFields(fields({ from: anyDType }), ({ from }) => ({
      spec: anySpec,
      shape: fc.tuple(between(0, 40), among([[], [], [3], [2, 2]])).map((parts) => parts.flat()),
      seed: anySeed,
      layout: anyLayout,
      targetDType: maybe(anyDType),
      options: fields({
        batchSize: maybe(between(1, 9)),
        shuffle: fc.boolean(),
        dtype: maybe(targetFor(from)),
        overflow: among(['clamp']),
        reuse: fc.boolean(),
      }),
    }));
    const check = ({ from, spec, shape, seed, layout, targetDType, options }) => {
      const data = wildTensor(from, shape, seed);
      const labels = targetDType && wildTensor(targetDType, [shape[0], 2], seed + 1);
      const sequence = samples(layOut(data, layout), { ...spec, ...options, seed, targets: labels && layOut(labels) });
      const wanted = sampleStarts(groupParts([shape[0]]), spec);
      const { batchSize = 32, dtype } = options;
      const seen = [];
      for (const { x, y, starts } of sequence) {
        expect([starts.constructor, starts.length]).toEqual([
          Float64Array,
          Math.min(batchSize, wanted.length - seen.length),
        ]);
        const rows = (side) => [...starts].flatMap((start) => sampleRows(start, spec)[side]);
        expectTensor(x, rowsOf(data, rows('x'), [starts.length, spec.inputLength], dtype));
        expectTensor(
          y,
          rowsOf(labels ?? data, rows('y'), [starts.length, spec.targetLength ?? 1], targetDType ?? dtype),
        );
        seen.push(...starts);
      }
      expect(options.shuffle ? ascending(seen) : seen).toEqual(wanted);
      expect([sequence.count, sequence.length]).toEqual([wanted.length, Math.ceil(wanted.length / batchSize)]);
    };
    forAll(drawn, check, 300);
  });

  test('holds the right rows at the sizes where the way of copying changes', () => {
    const drawn = withFields(fields({ from: anyDType, inputLength: among([7, 16, 32, 45, 140]) }), (known) => ({
      y: among([{}, ...[1, 3, 8].map((shift) => ({ targetLength: known.inputLength, shift }))]),
      row: among([[], [], [], [3]]),
      seed: anySeed,
      layout: anyLayout,
      options: fields({
        batchSize: among([2, 9, 40]),
        shuffle: fc.boolean(),
        dtype: maybe(targetFor(known.from)),
        reuse: fc.boolean(),
      }),
    }));
    const check = ({ from, inputLength, y, row, seed, layout, options }) => {
      const spec = { inputLength, ...y };
      const data = wildTensor(from, [inputLength + 51, ...row], seed);
      const sequence = samples(layOut(data, layout), { ...spec, ...options, seed, overflow: 'clamp' });
      for (const index of [0, -1]) {
        const batch = sequence.at(index);
        for (const side of ['x', 'y']) {
          const rows = [...batch.starts].flatMap((start) => sampleRows(start, spec)[side]);
          const lead = [batch.starts.length, rows.length / batch.starts.length];
          expectTensor(batch[side], rowsOf(data, rows, lead, options.dtype));
        }
      }
    };
    forAll(drawn, check, 40);
  });

  test('gives the same batch in turn, out of turn and again, whatever became of earlier starts', () => {
    const options = { inputLength: 1, shuffle: true, seed: 3, shard: { index: 1, count: 2 } };
    const order = orderOf(samples(arange(7000), { ...options, batchSize: 7000 }));
    for (const batchSize of [7, 512, 600]) {
      const sequence = samples(arange(7000), { ...options, batchSize, reuse: true });
      for (const index of [...upTo(sequence.length), 2, 3, 3, 1, 4, 0, sequence.length - 1]) {
        const { starts } = sequence.at(index);
        expect([...starts]).toEqual(order.slice(index * batchSize, (index + 1) * batchSize));
        starts.fill(-1);
      }
    }
  });

  test('with targetLength 0 has a sample for every whole input, and an empty y', () => {
    const options = { inputLength: 2, targetLength: 0, shift: 9, skipMissing: true };
    const { y, starts } = samples([1, 2, NaN, NaN, 5, 6, 7], options).at(0);
    expect([y.shape, [...starts]]).toEqual([
      [3, 0],
      [0, 4, 5],
    ]);
  });

  test('tells its seed, which repeats the order', () => {
    const drawn = samples(arange(99), { inputLength: 1, shuffle: true });
    expect(orderOf(samples(arange(99), { inputLength: 1, shuffle: true, seed: drawn.seed }))).toEqual(orderOf(drawn));
    expect([drawn.epoch(2).seed, drawn.with({ seed: 5 }).seed]).toEqual([drawn.seed, 5]);
  });

  test("with overflow 'error' refuses only a value that it writes in that dtype", () => {
    const options = { inputLength: 2, shift: 2, step: 5, dtype: 'uint8', overflow: 'error' };
    expect([...samples([1, 2, 300, 4, NaN], options).at(0).y.data]).toEqual([4]);
    expect([...samples([1, 2, 3, 4], { ...options, targets: [0, 0, 0, 300] }).at(0).y.data]).toEqual([300]);
    expectError(() => samples([1, -1, 3, 4], options).at(0), RangeError, /-1.*uint8/);
    expectError(() => samples([1, 2, 3, 255.5], options).at(0), RangeError, /255.5.*uint8/);
    expect([...samples([1, 2, 3, 300], { ...options, overflow: 'clamp' }).at(0).y.data]).toEqual([255]);
  });

  test('a part of a split keeps its rows under other groups, which only cut them', () => {
    const model = { spec: anySpec, lengths: listOf(between(1, 20), 3, 6), context: fc.boolean() };
    forAll(fields(model), ({ spec, lengths, context }) => {
      const groups = [...labelsFor(lengths), ...Array(80).fill('last')];
      const cuts = [0.25, 0.5, 0.25];
      for (const part of samples(arange(groups.length), { inputLength: 1 }).split(cuts, { context })) {
        const [[start, stop]] = part.ranges;
        const regrouped = part.with({ ...spec, step: 1, groups });
        const within = new Set(orderOf(samples(arange(groups.length), { ...spec, step: 1, groups })));
        expect(orderOf(regrouped)).toEqual(orderOf(part.with({ ...spec, step: 1 })).filter((s) => within.has(s)));
        expect([regrouped.ranges[0][0], regrouped.ranges.at(-1)[1]]).toEqual([start, stop]);
        expect(regrouped.with({ groups: groups.map(() => 0) }).ranges).toEqual([[start, stop]]);
      }
    });
  });

  test('never spans two groups, or two rows of ragged data, and restarts its steps in each', () => {
    forAll(fields({ spec: anySpec, lengths: listOf(between(0, 20), 1, 6) }), ({ spec, lengths }) => {
      const groups = labelsFor(lengths);
      const wanted = sampleStarts(groupParts(lengths), spec);
      expect(orderOf(samples(arange(groups.length), { ...spec, groups }))).toEqual(wanted);
      expect(orderOf(samples(ragged(lengths.map(upTo)), spec))).toEqual(wanted);
    });
  });

  test('draws only from the rows that the offsets of ragged data cover', () => {
    const documents = ragged(arange(10), [2, 5, 8]);
    expect([...samples(documents, { inputLength: 2, targets: documents }).at(0).y.data]).toEqual([4, 7]);
  });

  test('with skipMissing leaves out just the samples with NaN in x or y', () => {
    const drawn = fields({ spec: anySpec, lengths: anyLengths, seed: anySeed, hasTargets: fc.boolean() });
    forAll(drawn, ({ spec, lengths, seed, hasTargets }) => {
      const groups = labelsFor(lengths);
      const inputs = withHoles(groups.length, seed, 0.1);
      const targets = hasTargets ? withHoles(groups.length, seed + 1, 0.1) : undefined;
      const isUsable = ({ x, y }) =>
        !x.some((row) => inputs.holes.has(row)) && !y.some((row) => (targets ?? inputs).holes.has(row));
      const sequence = samples(inputs.x, { ...spec, groups, targets: targets?.x, skipMissing: true });
      expect(orderOf(sequence)).toEqual(sampleStarts(groupParts(lengths), spec, isUsable));
    });
  });

  test('shuffles the samples between thousands of gaps', () => {
    const { x, holes } = withHoles(30_000, 1, 0.1);
    const spec = { inputLength: 3, step: 2 };
    const wanted = sampleStarts(
      groupParts([30_000]),
      spec,
      (rows) => ![...rows.x, ...rows.y].some((row) => holes.has(row)),
    );
    const sequence = samples(x, { ...spec, skipMissing: true, shuffle: true, seed: 1, batchSize: 500 });
    expect(ascending(orderOf(sequence))).toEqual(wanted);
  });

  test('finds NaN before it converts to an integer dtype, and in either part of a complex number', () => {
    const options = { inputLength: 1, shift: 0, skipMissing: true };
    expect(orderOf(samples([1, NaN, 3], { ...options, dtype: 'int32' }))).toEqual([0, 2]);
    expect(orderOf(samples(array(Float32Array.of(1, NaN, 2, 2, NaN, 3), { interleaved: true }), options))).toEqual([1]);
  });

  test('gives new arrays, or with reuse refills one set', () => {
    const buffers = (reuse) => {
      const all = [...samples(arange(9), { inputLength: 1, batchSize: 3, reuse })];
      return new Set(all.flatMap(({ x, y, starts }) => [x.data.buffer, y.data.buffer, starts.buffer]));
    };
    expect([buffers(false).size, buffers(true).size]).toEqual([9, 3]);
  });
});

describe('shards', () => {
  const drawn = fields({ n: between(0, 90), count: between(1, 7), batchSize: between(1, 6), shuffle: fc.boolean() });
  const shardsOf = ({ n, count, ...options }) => {
    const whole = samples(arange(n), { inputLength: 2, seed: 5, ...options }).epoch(3);
    return {
      order: orderOf(whole.with({ dropLast: false })),
      shards: upTo(count).map((index) => whole.with({ shard: { index, count } })),
    };
  };

  test('keep every count-th sample of the order', () => {
    forAll(drawn, (options) => {
      const { order, shards } = shardsOf(options);
      const wanted = shards.map((_, index) => order.filter((_, place) => place % shards.length === index));
      expect(shards.map(orderOf)).toEqual(wanted);
      expect(shards.map(({ count }) => count)).toEqual(wanted.map(({ length }) => length));
    });
  });

  test('with dropLast all have as many full batches as the shortest can fill', () => {
    forAll(drawn, (options) => {
      const { order, shards } = shardsOf({ ...options, dropLast: true });
      const length = Math.floor(order.length / (options.count * options.batchSize));
      const kept = order.slice(0, length * options.count * options.batchSize);
      shards.forEach((shard, index) => {
        expect([shard.length, shard.count]).toEqual([length, length * options.batchSize]);
        expect(orderOf(shard)).toEqual(kept.filter((_, place) => place % shards.length === index));
      });
    });
  });
});

describe('split', () => {
  const anyCut = fields({
    fractions: among([[1], [0.5, 0.5], [0.8, 0.2], [0.7, 0.1, 0.2], [1 / 3, 1 / 3, 1 / 3]]),
    context: maybe(fc.boolean()),
  });

  test('cuts the rows of each group, also those of a part, and refuses a part with no sample', () => {
    const drawn = fields({ spec: anySpec, lengths: listOf(between(10, 150), 1, 3), cuts: listOf(anyCut, 1, 2) });
    forAll(drawn, ({ spec, lengths, cuts }) => {
      const groups = labelsFor(lengths);
      let sequence = samples(arange(groups.length), { ...spec, groups });
      let rows = groupParts(lengths);
      for (const { fractions, context } of cuts) {
        const split = () => sequence.split(fractions, { context });
        const parts = splitParts(rows, fractions, context);
        const wanted = parts.map((part) => sampleStarts(part, spec));
        const barren = wanted.findIndex((starts) => starts.length === 0);
        if (barren !== -1) return expectError(split, RangeError, new RegExp(`part ${barren} .*has no sample`));
        expect(split().map(orderOf)).toEqual(wanted);
        expect(split().map(({ ranges }) => ranges)).toEqual(
          parts.map((part) => part.map(({ start, stop }) => [start, stop])),
        );
        [sequence, rows] = [split().at(-1), parts.at(-1)];
      }
    });
  });

  test('leaks no row of the test part into training, and with context loses no target', () => {
    const all = samples(arange(100), { inputLength: 10, targetLength: 2, shuffle: true, batchSize: 100 });
    const extent = ({ data }) => [Math.min(...data), Math.max(...data)];
    const extents = (context) =>
      all.split([0.8, 0.2], { context }).flatMap((part) => [...extent(part.at(0).x), ...extent(part.at(0).y)]);
    expect(extents(false)).toEqual([0, 77, 10, 79, 80, 97, 90, 99]);
    expect(extents(true)).toEqual([0, 77, 10, 79, 70, 97, 80, 99]);
  });
});

describe('ranges', () => {
  const pairsOf = (bounds) => upTo(bounds.length >> 1).map((i) => ascending(bounds).slice(2 * i, 2 * i + 2));
  const anyRanges = listOf(between(0, 60), 0, 8).map(pairsOf);
  const partsOf = (ranges) => ranges.map(([start, stop]) => ({ floor: start, start, stop }));

  test('are each drawn from as a group is', () => {
    forAll(fields({ spec: anySpec, ranges: anyRanges }), ({ spec, ranges }) => {
      const sequence = samples(arange(60), { ...spec, ranges });
      expect([sequence.ranges, orderOf(sequence)]).toEqual([ranges, sampleStarts(partsOf(ranges), spec)]);
    });
  });

  test('are each cut by split', () => {
    const ranges = pairsOf([0, 10, 20, 40]);
    const [, test] = samples(arange(40), { inputLength: 4, ranges }).split([0.8, 0.2], { context: true });
    expect([test.ranges.flat(), orderOf(test)]).toEqual([
      [8, 10, 36, 40],
      [4, 5, 32, 33, 34, 35],
    ]);
  });

  test('given to with are still cut where groups end', () => {
    forAll(fields({ spec: anySpec, ranges: anyRanges, ends: listOf(between(0, 60), 0, 5) }), (drawn) => {
      const { spec, ranges, ends } = drawn;
      const lengths = ascending([...ends, 60]).map((end, i, all) => end - (all[i - 1] ?? 0));
      const pieces = ranges.flatMap(([from, to]) =>
        groupParts(lengths).map(({ start, stop }) => [Math.max(from, start), Math.min(to, stop)]),
      );
      const wanted = sampleStarts(partsOf(pieces), spec);
      expect(orderOf(samples(arange(60), { ...spec, groups: labelsFor(lengths) }).with({ ranges }))).toEqual(wanted);
      expect(orderOf(samples(ragged(lengths.map(upTo)), { ...spec, ranges }))).toEqual(wanted);
    });
  });

  test('given to with replace earlier ranges and splits, and outlast other changes', () => {
    const [part] = samples(arange(20), { inputLength: 1, ranges: [[0, 8]] }).split([0.5, 0.5]);
    const ranges = [[6, 10]];
    const moved = part.with({ ranges });
    ranges[0][1] = 20;
    expect(orderOf(moved.with({ batchSize: 2 }))).toEqual([6, 7, 8]);
  });
});

describe('with', () => {
  const all = samples(arange(40), { inputLength: 4, shuffle: true, batchSize: 5 });

  test('keeps the part, the epoch and a drawn seed, and leaves the first sequence as it was', () => {
    const part = all.split([0.5, 0.5])[1].epoch(2);
    const order = orderOf(part);
    expect(orderOf(part.with({ batchSize: 3, shuffle: undefined }))).toEqual(order);
    expect(orderOf(part.with({ shuffle: false }))).toEqual(upTo(16).map((i) => 20 + i));
    expect(orderOf(part)).toEqual(order);
  });

  test('lets a default shift follow targetLength', () => {
    expect([...all.with({ targetLength: 3, shuffle: false, batchSize: 1 }).at(0).y.data]).toEqual([4, 5, 6]);
  });

  test('is not affected by later changes to the options', () => {
    const options = { inputLength: 1, shard: { index: 0, count: 2 }, groups: [0, 0, 0, 0, 1, 1] };
    const sequence = samples(arange(6), options);
    options.shard.index = 1;
    options.groups.fill(0);
    expect(orderOf(sequence.with({ batchSize: 1 }))).toEqual([0, 2]);
  });
});

describe('in samples', () => {
  const over = (options, x = arange(6)) => samples.bind(undefined, x, { inputLength: 2, ...options });
  const documents = ragged([[1, 2, 3], [4]]);
  testRefusals([
    ['no inputLength', () => samples([1]), TypeError, 'samples: inputLength must be a positive integer'],
    ['a y that starts before its input', over({ targetLength: 4, shift: 1 }), RangeError, 'at least 2, got 1'],
    ['a fractional step', over({ step: 1.5 }), RangeError, 'step must be a positive integer, got 1.5'],
    ['the word stride', over({ stride: 2 }), TypeError, "unknown option 'stride'; write step"],
    ['targets of another length', over({ targets: [1] }), RangeError, 'the same 6 rows as x, got 1'],
    [
      'ragged targets with other rows',
      over({ targets: ragged([[1], [2, 3, 4]]) }, documents),
      RangeError,
      'offsets[1]',
    ],
    ['a group that comes back', over({ groups: [...'aabbab'] }), RangeError, "'a' again at row 4"],
    ['groups with ranges', over({ groups: [...'aabbcc'], ranges: [] }), TypeError, 'groups or ranges, not both'],
    ['one bare range', over({ ranges: [0, 6] }), TypeError, 'ranges[0] must be a [start, stop] pair, got 0'],
    ['a range past the end', over({ ranges: [[2, 7]] }), RangeError, 'ranges[0][1] must be an integer from 2 to 6'],
    ['ranges that overlap', over({ ranges: [0, 2].map((at) => [at, at + 3]) }), RangeError, 'ranges[1] starts at 2'],
    ['groups with ragged data', over({ groups: [0, 0, 0, 0] }, documents), TypeError, 'ragged'],
    ['a shuffled shard with no seed', over({ shuffle: true, shard: { index: 0, count: 2 } }), TypeError, 'need a seed'],
    ['a shard past the count', over({ shard: { index: 2, count: 2 } }), RangeError, 'shard.index must be'],
    ['a row too large for any batch', over({ skipMissing: true }, repeated([6, 2 ** 45])), RangeError, '2^32 - 1'],
    ['a fractional seed', over({ seed: 0.5 }), RangeError, 'seed must be an integer, got 0.5'],
    ['a shuffle that is no boolean', over({ shuffle: 1 }), TypeError, 'shuffle must be true or false'],
    ['a negative epoch', () => over()().epoch(-1), RangeError, 'epoch must be a non-negative integer'],
    ['fractions that do not sum to 1', () => over()().split([0.5, 0.4]), RangeError, 'sum is 1, not 0.9'],
    ['percentages', () => over()().split([80, 20]), RangeError, 'fractions[0] must be'],
    ['one fraction', () => over()().split(0.8), TypeError, 'fractions must be a list'],
    ['a batch of an empty sequence', () => over({ inputLength: 6 })().at(0), RangeError, 'the length is 0'],
  ]);
});
