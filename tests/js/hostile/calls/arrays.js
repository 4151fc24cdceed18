import * as nd from 'ndwindow';
import { accepting, add, coords, grid, into, main, methodOf, RESULT, series } from './common.js';

const ARENA = nd.arena(4096);

main(
  'array',
  () => [series(), { shape: [2, 3], dtype: 'int8', overflow: 'error' }],
  () => [new Float32Array(12), { shape: [2, 3], strides: [3, 1], offset: 0, interleaved: true }],
  () => [{ data: series(), shape: [2, 3], strides: [3, 1], offset: 0 }],
  () => [{ data: new Float32Array(6), dims: [2, 3], type: 'float32' }],
  () => [{ data: new Uint8ClampedArray(8), width: 2, height: 1 }],
  // Other libraries have fields of these names, with values of their own.
  accepting(/at 0.channels/, () => [{ data: new Uint8Array(6), width: 2, height: 1, channels: 3 }]),
  accepting(/at 0.dtype/, () => [{ data: new Uint16Array(6), shape: [2, 3], dtype: 'float16', fortranOrder: true }]),
  () => [coords()],
);
main(
  'arange',
  () => [3, RESULT],
  () => [0, 6, 1, into(6)],
  () => [0, 6, 1],
);
main(
  'zeros',
  () => [[2, 3], RESULT],
  () => [6, into(6)],
);
main('concatenate', () => [[grid(), grid()], { axis: 1, ...RESULT }]);
main(
  'roll',
  () => [series(), 1, { axis: 0, ...RESULT }],
  () => [grid(), [1, 2], { axis: [0, 1] }],
);
main(
  'pad',
  () => [series(), { before: 1, after: 2 }, { boundary: 'reflect', ...RESULT }],
  () => [grid(), [1, 2], { axis: [0, 1], boundary: ['wrap', 'constant'], fill: 1 }],
);
main('toNpy', () => [grid()]);
main('fromNpy', () => [nd.toNpy(grid()), RESULT]);

const method = methodOf('array', grid);
method('get', () => [1, 2]);
method('set', () => [1, 2, 7]);
method('at', () => [1]);
method('slice', () => [null, [0, 2, 1]]);
method('pick', () => [null, 1]);
method('transpose', () => [[1, 0]]);
method('reshape', () => [[3, -1]]);
method(
  'copy',
  () => [RESULT],
  () => [{ dtype: 'uint8', overflow: 'error' }],
  () => [{ scale: 2, bias: [1, 2, 3], ...RESULT }],
);
for (const name of ['toTypedArray', 'toArray', 'toString', 'copy'])
  add(
    `array.${name}`,
    (x) => nd.array(x)[name](),
    () => [series()],
  );

method('map', () => [(row) => row]);

main('arena', () => [64]);
const inArena = methodOf('arena', () => {
  ARENA.reset();
  return ARENA;
});
inArena('zeros', () => [[2, 3], { dtype: 'int32', overflow: 'clamp' }]);
inArena('array', () => [series(), { dtype: 'uint8', overflow: 'clamp' }]);

const ofAnyItems = (args) => accepting(/at 0/, args);
main(
  'slide',
  ofAnyItems(() => [series(), 2, { step: 1, partial: 'last', wrap: false }]),
  ofAnyItems(() => ['abc', 2, { step: 2, wrap: true }]),
);
main(
  'chunks',
  ofAnyItems(() => [series(), 4]),
);
