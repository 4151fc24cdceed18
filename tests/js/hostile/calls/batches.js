import * as nd from 'ndwindow';
import { absent, groups, main, methodOf, series } from './common.js';

export const SAMPLES = { inputLength: 1, targetLength: 1, shift: 1, step: 1, batchSize: 2, shuffle: true, seed: 1 };
export const MORE_SAMPLES = absent(
  'targets',
  'groups',
  'ranges',
  'skipMissing',
  'dropLast',
  'shard',
  'dtype',
  'overflow',
  'reuse',
  'skip',
  'prefetch',
);

main(
  'batches',
  () => [series(), { batchSize: 1, seqLength: 2, wrap: 'row', dtype: 'int64', overflow: 'error', reuse: true }],
  () => [Int32Array.from(series()), { batchSize: 1, seqLength: 2, view: true, prefetch: 1 }],
);
const batching = methodOf('batches', () => nd.batches(series(), { batchSize: 1, seqLength: 2 }));
batching('at', () => [1]);
batching('slice', () => [1, 2]);
batching('map', () => [(batch) => batch]);
main(
  'samples',
  () => [series(), { ...SAMPLES, ...MORE_SAMPLES }],
  () => [
    series(),
    { ...SAMPLES, targets: series(), groups: groups(), shard: { index: 0, count: 2 }, skipMissing: true },
  ],
  () => [
    series(),
    {
      inputLength: 2,
      targetLength: 0,
      ranges: [
        [0, 3],
        [3, 6],
      ],
    },
  ],
);
const sampling = methodOf('samples', () => nd.samples(series(), SAMPLES));
sampling('at', () => [1]);
sampling('slice', () => [1, 2]);
sampling('epoch', () => [1]);
sampling('with', () => [{ ...SAMPLES, ...MORE_SAMPLES }]);
sampling('split', () => [[0.5, 0.5], { context: true }]);

sampling('map', () => [(batch) => batch]);

const slicing = methodOf('sliced samples', () => nd.samples(series(), SAMPLES).slice(1));
slicing('at', () => [1]);
slicing('map', () => [(batch) => batch]);
slicing('slice', () => [1, 2]);
