import * as nd from 'ndwindow';
import { MORE_SAMPLES, SAMPLES } from './batches.js';
import { absent, add, groups, image, main, methodOf, RESULT, series } from './common.js';

const blob = () => new Blob([Uint8Array.from(series())]);
const source = await nd.openSource(blob(), { dtype: 'uint8' });

add(
  'openSource',
  async (...args) => (await nd.openSource(...args)).read(0, 0),
  () => [blob(), { dtype: 'uint8', shape: [-1, 1], offset: 1, fetch: undefined }],
  () => [[blob(), { size: 6, read: async () => new Uint8Array(6) }], { dtype: 'uint8' }],
);
methodOf('openSource', () => source)('read', () => [0, 2, { ...RESULT, signal: undefined }]);
main('batches', () => [source, { batchSize: 1, seqLength: 2, wrap: 'stream', dtype: 'int64', prefetch: 1 }]);
main('samples', () => [source, { inputLength: 1, targetLength: 1, shift: 1, step: 1, batchSize: 2, targets: source }]);
main('samples', () => [source, { ...SAMPLES, ...MORE_SAMPLES, groups: groups(), skip: 1, reuse: true }]);

const batching = () => nd.batches(source, { batchSize: 1, seqLength: 2 });
const sampling = () => nd.samples(source, SAMPLES);
for (const [owner, make] of Object.entries({
  'async batches': batching,
  'async samples': sampling,
  'slicedAsync samples': () => sampling().slice(1),
})) {
  methodOf(owner, make)('at', () => [0]);
  methodOf(owner, make)('slice', () => [0, 2]);
}
const resampling = methodOf('async samples', sampling);
resampling('epoch', () => [1]);
resampling('with', () => [{ ...SAMPLES, ...MORE_SAMPLES }]);
resampling('split', () => [[0.5, 0.5], { context: true }]);

const TILING = { axis: [0, 1], overlap: 1, margin: 1, boundary: 'constant', fill: 0, weights: 'hann', batchSize: 2 };
main(
  'mapTiles',
  () => [image(), [4, 3], (tiles) => tiles, { ...TILING, ...RESULT, ...absent('signal', 'onProgress') }],
  () => [image(), [4, 3], (tiles) => tiles, { margin: [1, 0], boundary: ['wrap', 'edge'] }],
  () => [source, 4, (tiles) => tiles, { margin: 1, boundary: 'wrap' }],
);
add(
  'mapTiles',
  (result) => nd.mapTiles([1, 2, 3], 2, () => [result]),
  () => [[1, 2]],
);
