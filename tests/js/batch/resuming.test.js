import fc from 'fast-check';
import { arange, batches, paddedBatches, samples } from 'ndwindow';
import { among, between, fields, forAll, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { orderOf } from './twins.js';

const SEQUENCES = {
  batches: () => batches(arange(14), { batchSize: 1, seqLength: 2 }),
  samples: () => samples(arange(20), { inputLength: 1, batchSize: 3, shuffle: true, seed: 1 }),
  paddedBatches: () => paddedBatches([[1], [2, 3], [4], [5, 6, 7], [8]], { batchSize: 1 }),
};

test.each(Object.keys(SEQUENCES))('slices of %s are those of a plain array', (name) => {
  const sequence = SEQUENCES[name]();
  const anyIndex = maybe(fc.oneof(between(-9, 9), among([Infinity, -Infinity])));
  const asText = (batch) => String(batch.x ?? batch.values);
  forAll(fc.tuple(anyIndex, anyIndex, anyIndex), ([start, stop, again]) => {
    const part = sequence.slice(start, stop).slice(again);
    const wanted = sequence.map(asText).slice(start, stop).slice(again);
    expect([part.length, Array.from(part, asText), part.map(asText)]).toEqual([wanted.length, wanted, wanted]);
    expect(wanted.map((_, i) => asText(part.at(i - wanted.length)))).toEqual(wanted);
  });
});

test('skip leaves out the first samples of the order, and any number of workers share the rest', () => {
  const drawn = fields({ skip: between(0, 45), count: between(1, 4), shuffle: fc.boolean(), dropLast: fc.boolean() });
  forAll(drawn, ({ skip, count, shuffle, dropLast }) => {
    const epoch = samples(arange(41), { inputLength: 1, batchSize: 3, shuffle, seed: 5 }).epoch(2);
    const rest = orderOf(epoch).slice(skip);
    for (let index = 0; index < count; index++) {
      const share = epoch.with({ skip, dropLast }).with({ shard: { index, count } });
      const most = dropLast ? 3 * Math.floor(rest.length / count / 3) : undefined;
      const wanted = rest.filter((_, place) => place % count === index).slice(0, most);
      expect([share.count, orderOf(share)]).toEqual([wanted.length, wanted]);
    }
  });
});

test('the next epoch has all its samples again', () => {
  const resumed = samples(arange(11), { inputLength: 1, skip: 4 });
  expect([resumed.count, resumed.epoch(1).count, resumed.epoch(1).with({ batchSize: 2 }).count]).toEqual([6, 10, 10]);
});

testRefusals([
  ['a batch beyond a slice', () => SEQUENCES.batches().slice(1, 3).at(2), RangeError, 'from -2 to 1, got 2'],
  ['a slice from a fraction', () => SEQUENCES.batches().slice(0.5), RangeError, 'batches.slice: start must be'],
  ['a slice to a string', () => SEQUENCES.samples().slice(0, '2'), TypeError, 'samples.slice: stop must be'],
  ['a negative skip', () => SEQUENCES.samples().with({ skip: -1 }), RangeError, 'skip must be'],
]);
