import {
  batches,
  ragged,
  samples,
  tokenize,
  type Batch,
  type SampleBatch,
  type Samples,
  type SamplesOptions,
} from 'ndwindow';
import { dtypeOf, typeOf } from './expect.js';

const tokens = new Uint16Array(40);
const labels = new Int32Array(40);

typeOf([...batches(tokens, { batchSize: 2, seqLength: 3 })]).is<Batch<'uint16'>[]>(true);
dtypeOf(batches(tokens, { batchSize: 2, seqLength: 3, dtype: 'int64' }).at(0).y).is('int64');

const plain = samples(tokens, { inputLength: 3 });
for (const { x, y, starts } of plain) {
  for (const row of x) dtypeOf(row).is('uint16');
  dtypeOf(y).is('uint16');
  typeOf(starts).is<Float64Array>(true);
}
dtypeOf(samples(tokens, { inputLength: 3, dtype: 'int64' }).at(0).y).is('int64');
dtypeOf(samples(ragged([tokens]), { inputLength: 3 }).at(0).x).is('uint16');
dtypeOf(samples(tokenize('a b c').ids, { inputLength: 1 }).at(0).y).is('int32');
dtypeOf(samples([1, 2, 3], { inputLength: 1, groups: ['a', 'a', 'b'] }).at(0).y).is('float64');

const labelled = samples(tokens, { inputLength: 3, targets: labels, dtype: 'float32' });
typeOf(labelled.at(0)).is<SampleBatch<'float32', 'int32'>>(true);
dtypeOf(labelled.epoch(1).at(0).y).is('int32');
dtypeOf(labelled.with({ shuffle: true }).at(0).x).is('float32');
dtypeOf(labelled.with({ dtype: 'float64' }).at(0).x).is('float64');
dtypeOf(labelled.with({ dtype: 'float64' }).at(0).y).is('int32');
dtypeOf(plain.with({ dtype: 'int64' }).at(0).y).is('int64');
dtypeOf(plain.with({ targets: labels }).at(0).y).is('int32');

const [train, test] = labelled.split([0.5, 0.5], { context: true });
dtypeOf(train.at(0).x).is('float32');
dtypeOf(test.with({ shuffle: false }).at(0).y).is('int32');
for (const [start, stop] of train.ranges) typeOf(stop - start).is<number>(true);

const count = (sequence: Samples) => sequence.count;
const settings: SamplesOptions = { inputLength: 3 };
export const counts = [count(plain), count(labelled), count(samples(tokens, settings))];

export function refused(fit: (sequence: Iterable<{ x: { data: Float32Array } }>) => void) {
  // @ts-expect-error The tokens are not floats.
  fit(samples(tokens, { inputLength: 3 }));
  // @ts-expect-error `inputLength` is required.
  samples(tokens, { batchSize: 2 });
  // @ts-expect-error A shard needs its count.
  samples(tokens, { inputLength: 3, shard: { index: 0 } });
}
