// The slow twin of `fold` and `stitch`.
import { convert, floatFor } from './dtypes.js';
import { sourceIndex } from './geometry.js';
import { forEachIndex, positionOf, tensor, valueAt } from './tensor.js';

const { Number } = globalThis;
const { max, min } = Math;

/** The weight of each cell of a window: a Gaussian with peak 1 and σ = size / 8. */
export const gaussian = (sizes) =>
  tensor('float64', sizes, (index) =>
    index.reduce((weight, j, k) => weight * Math.exp(-(((j - (sizes[k] - 1) / 2) / (sizes[k] / 8)) ** 2) / 2), 1),
  );

/** The periodic Hann window, multiplied over the axes. */
export const hann = (sizes) =>
  tensor('float64', sizes, (index) =>
    index.reduce((weight, j, k) => weight * (sizes[k] === 1 ? 1 : Math.sin((Math.PI * j) / sizes[k]) ** 2), 1),
  );

/**
 * Puts the tensor `w`, which `cut` has read from an array of `shape`, back. `weights` is a tensor. With `fillsHoles`, a
 * mean without weight is the plain one.
 */
export function scattered(w, cut, shape, { boundary, reduce, weights, fillsHoles, empty, dtype = floatFor(w.dtype) }) {
  const cells = tensor('float64', shape, () => ({
    count: 0,
    plain: 0,
    sum: 0,
    weight: 0,
    min: 1 / 0,
    max: -1 / 0,
  })).values;
  forEachIndex(w.shape, (index, position) => {
    const target = sourceIndex(shape, cut, index, boundary);
    if (target === undefined) return;
    const cell = cells[positionOf(shape, target)];
    const value = Number(w.values[position]);
    const weight = weights === undefined ? 1 : Number(valueAt(weights, cut.place(index)));
    cell.count++;
    cell.plain += value;
    cell.sum += weight * value;
    cell.weight += reduce === 'wola' ? weight * weight : weight;
    cell.min = min(cell.min, value);
    cell.max = max(cell.max, value);
  });
  const valueOf = (cell) => {
    if (cell.count === 0) return empty ?? (reduce === 'sum' ? 0 : NaN);
    if (reduce !== 'mean' && reduce !== 'wola') return cell[reduce];
    if (cell.weight === 0 && fillsHoles) return cell.plain / cell.count;
    return cell.weight === 0 ? (empty ?? NaN) : cell.sum / cell.weight;
  };
  return { dtype, shape, values: cells.map((cell) => convert(valueOf(cell), dtype)) };
}
