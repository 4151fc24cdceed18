import * as nd from 'ndwindow';
import { absent, add, image, main, methodOf, RESULT, series } from './common.js';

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

const TILING = { axis: [0, 1], overlap: 1, margin: 1, boundary: 'constant', fill: 0, weights: 'hann', batchSize: 2 };
main(
  'mapTiles',
  () => [image(), [4, 3], (tiles) => tiles, { ...TILING, ...RESULT, ...absent('signal', 'onProgress') }],
  () => [source, 4, (tiles) => tiles, { margin: 1, boundary: 'wrap' }],
);
add(
  'mapTiles',
  (result) => nd.mapTiles([1, 2, 3], 2, () => [result]),
  () => [[1, 2]],
);
