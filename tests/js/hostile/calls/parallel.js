import { rolling } from 'ndwindow/parallel';
import { absent, add, groups, image, series, times } from './common.js';

const REDUCING = absent('dtype', 'overflow', 'out', 'empty', 'signal', 'onProgress');

// Its errors are those of the ordinary `rolling`, and so is its name here.
add(
  'rolling',
  (x, size, options, result) => rolling(x, size, options).max(result),
  () => [series(), 2, { groups: groups(), lag: 1 }, REDUCING],
  () => [image(), [2, 2], { boundary: ['wrap', 'constant'], fill: 1, step: 1, dilation: 1, pad: 'center' }, {}],
);
add(
  'rolling.cov',
  (...args) => rolling(series(), 2).cov(...args),
  () => [times(), { ...REDUCING, ddof: 1 }],
);
