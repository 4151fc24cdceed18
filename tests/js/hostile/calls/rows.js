import * as nd from 'ndwindow';
import { absent, GEOMETRY, main, methodOf, rows, series } from './common.js';

const FRAME = { prefix: [8], suffix: [9], fill: 1, dtype: 'int64', overflow: 'error' };
const PADDING = { ...FRAME, side: 'start', truncate: 'start', mask: 'int32' };
const ORDER = { shuffle: true, seed: 1, shard: { index: 0, count: 2 }, dropLast: false };

main(
  'ragged',
  () => [[[1, 2], [3]], { dtype: 'int32', overflow: 'error' }],
  () => [series(), [0, 2, 6], { dtype: 'int8' }],
);
methodOf('ragged', rows)('at', () => [1]);
main(
  'raggedWindows',
  () => [rows(), 2, { ...GEOMETRY, dtype: 'int32', mask: true }],
  () => [[Int8Array.of(1, 2), Int8Array.of(3)], 2, absent('step', 'dilation', 'pad')],
  () => [rows(), 4, { ...FRAME, overlap: 1, pad: 'cover', mask: 'int64', overflow: 'error' }],
);

main(
  'padRows',
  () => [rows(), { ...PADDING, maxLength: 4 }],
  () => [[[1, 2, 3], [4]], { ...PADDING, length: 4 }],
);
main(
  'packRows',
  () => [rows(), 4, { ...FRAME, strategy: 'bestFit', truncate: 'start', indices: true }],
  () => [[[1, 2], [3]], 2, absent('strategy')],
);
main(
  'paddedBatches',
  () => [rows(), { ...PADDING, ...ORDER, batchSize: 2, maxCells: 9 }],
  () => [[[1, 2], [3]], { batchSize: 2, ...absent('length', 'maxLength') }],
);
const padding = methodOf('paddedBatches', () => nd.paddedBatches(rows(), { batchSize: 1, shuffle: true }));
padding('slice', () => [0, 1]);
padding('at', () => [1]);
padding('epoch', () => [1]);
padding('map', () => [(batch) => batch]);
