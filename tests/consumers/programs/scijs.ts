// Strided views in both directions between ndwindow and scijs ndarray.
import ndarray from 'ndarray';
import { array, windows } from 'ndwindow';

const cells = Float32Array.from({ length: 12 }, (_, index) => index);
const matrix = ndarray(cells, [3, 4]);
const turned = array(matrix.lo(1, 1).step(-1, 2).transpose(1, 0));
const copied: Float32Array = turned.copy().data;

const frames = windows(matrix.pick(1, null), 2);
const overlapping = ndarray(frames.base, frames.shape, frames.strides, frames.offset);
const lastFrame = [overlapping.get(2, 0), overlapping.get(2, 1)];
overlapping.set(0, 1, -5);

console.log(
  JSON.stringify({
    turned: { shape: turned.shape, values: [...copied] },
    lastFrame,
    written: [matrix.get(1, 1), frames.get(1, 0)],
    plain: array(ndarray([1, 2, 3, 4], [2, 2]).transpose(1, 0)).toArray(),
  }),
);
