import * as nd from 'ndwindow';
import { absent, add, BLEND, coords, GEOMETRY, grid, image, into, main, methodOf, RESULT, series } from './common.js';

main(
  'windows',
  () => [series(), 2, { ...GEOMETRY, axis: 0 }],
  () => [series(), 2, absent('step', 'overlap', 'dilation', 'axis')],
  () => [
    image(),
    [2, 2],
    { axis: [0, 1], step: [1, 2], pad: { before: 1, after: [1, 0] }, boundary: ['wrap', 'edge'] },
  ],
);
main(
  'fold',
  () => [nd.windows(series(), 2, GEOMETRY), [6], { ...GEOMETRY, axis: 0, ...BLEND, ...RESULT }],
  () => [[[1, 2]], 2, { step: 2, dilation: 1, pad: 'cover', boundary: ['reflect'], weights: [1, 2] }],
  () => [nd.zeros([2, 4]), 6, { overlap: 2, reduce: 'wola', weights: 'hann' }],
);
main(
  'patches',
  () => [image(), coords(), [3, 2], { axis: [0, 1], anchor: 'corner', boundary: 'reflect', ...RESULT }],
  () => [series(), [1, 5], 3, { fill: 1 }],
  () => [grid(), [0, 1], 2, { paired: true, boundary: ['wrap'] }],
);
main('tileCoords', () => [[6, 4], [3, 2], { overlap: 1, anchor: 'corner', ...RESULT }]);
const STITCH = { axis: [0, 1], anchor: 'center', boundary: 'wrap', fill: undefined, ...BLEND };
main(
  'stitch',
  () => [nd.zeros([2, 3, 3]), coords(), [6, 4], { ...STITCH, ...RESULT }],
  () => [nd.zeros([6, 2]), series(), 9, { reduce: 'max' }],
);
add(
  'stitcher',
  (...args) =>
    nd
      .stitcher(...args)
      .add(nd.zeros([2, 3, 3]), coords())
      .finish(),
  () => [[6, 4], STITCH],
  () => [[6, 4], { boundary: ['constant', 'wrap'] }],
);
const stitching = methodOf('stitcher', () => nd.stitcher(9));
stitching('add', () => [nd.zeros([6, 2]), series()]);
stitching('finish', () => [into(9)]);
