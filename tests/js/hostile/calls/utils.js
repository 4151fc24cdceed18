import * as utils from 'ndwindow/utils';
import { add, functionOf, grid, RESULT, series } from './common.js';

const helper = functionOf(utils);

helper('takeSlice', () => [grid(), [0, 2, 1], 1]);
helper(
  'scan2csc',
  () => [[2, 2], [4, 4], [1, 2], 'P', { order: 'C', base: 1 }],
  () => [[2], [4], 2, 'O'],
);
for (const name of ['typedRandom', 'typedRandn'])
  helper(name, () => ['complex64', [2, 3], { seed: 1, out: undefined }]);
helper('typedUniform', () => ['float32', [2, 3], 0, 5, { seed: 1, out: undefined }]);
helper('tupleProd', () => [[2, 3]]);
helper('maskedConcatenate', () => [[series(), series()], [true, true], RESULT]);
for (const name of ['dtype2token', 'dtypeR2c']) helper(name, () => ['float32']);
helper('dtypeC2r', () => ['complex64']);
add(
  'complexBackward',
  (dz, dzc, dy, options) => utils.complexBackward(dz, () => dzc)([0, 0], dy, options),
  () => [series(), series(), series(), RESULT],
);
add(
  'complexBackward',
  (xy) =>
    utils.complexBackward(
      (x) => x,
      (x, y) => y,
    )(xy, series()),
  () => [[series(), series()]],
);
helper('fsign', () => [series(), RESULT]);
