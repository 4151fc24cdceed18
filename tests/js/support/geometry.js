// Slow twins of the geometry: where windows lie, and what is outside an array.
import { convert } from './dtypes.js';
import { tensor, valueAt } from './tensor.js';

export const BOUNDARIES = ['constant', 'edge', 'reflect', 'symmetric', 'wrap'];
export const PAD_NAMES = ['none', 'start', 'center', 'end', 'same', 'cover'];

/** The cell that position i of an axis of length n is read from; -1 for the constant, and -2 where it is missing. */
export function sourceCell(i, n, boundary = 'constant') {
  while (i < 0 || i >= n) {
    if (boundary === 'constant') return -1;
    if (boundary === 'missing') return -2;
    if (boundary === 'edge' || n === 1) return i < 0 ? 0 : n - 1;
    if (boundary === 'wrap') i += i < 0 ? n : -n;
    else if (boundary === 'reflect') i = i < 0 ? -i : 2 * (n - 1) - i;
    else i = i < 0 ? -i - 1 : 2 * n - 1 - i;
  }
  return i;
}

/** The boundary of the k-th windowed axis. */
export const boundaryOf = (boundary, k) => (Array.isArray(boundary) ? boundary[k] : boundary);

/** The index in an array of `shape` that a cut reads for this index of its result; undefined for the constant. */
export function sourceIndex(shape, cut, index, boundary) {
  const source = cut
    .cell(index)
    .map((i, axis) => sourceCell(i, shape[axis], boundaryOf(boundary, cut.axes.indexOf(axis))));
  return source.includes(-1) ? undefined : source;
}

/** Entry k of an option that is one number for all axes, or a list. */
export const entryOf = (option, k, fallback) => option?.[k] ?? option ?? fallback;

function widths(n, span, step, pad, k) {
  if (typeof pad !== 'string') {
    const { before, after } = typeof pad === 'number' || Array.isArray(pad) ? { before: pad, after: pad } : pad;
    return [entryOf(before, k, 0), entryOf(after, k, 0)];
  }
  const toReach = (count) => Math.max(0, (count - 1) * step + span - n);
  const total = toReach(Math.ceil(n / step));
  return {
    none: [0, 0],
    start: [span - 1, 0],
    center: [Math.floor(span / 2), span - 1 - Math.floor(span / 2)],
    end: [0, span - 1],
    same: [Math.floor(total / 2), Math.ceil(total / 2)],
    cover: [0, Math.min(total, toReach(Math.ceil(Math.max(0, n - span) / step) + 1))],
  }[pad];
}

/** The windows of the k-th windowed axis, of length n: their count, and `cell(i, j)`, which may lie outside. */
export function placeWindows(n, size, geometry = {}, k = 0) {
  const { pad = 'none' } = geometry;
  const step = entryOf(geometry.step, k, 1);
  const dilation = entryOf(geometry.dilation, k, 1);
  const span = (size - 1) * dilation + 1;
  const [before, after] = widths(n, span, step, pad, k);
  const count =
    n === 0 && typeof pad === 'string' ? 0 : Math.max(0, Math.floor((n + before + after - span) / step) + 1);
  return { count, cell: (i, j) => i * step - before + j * dilation };
}

/** The windowed axes, none negative. */
export const axesFor = (axis, count, rank) =>
  axis === undefined ? [...Array(count).keys()] : [axis].flat().map((entry) => (entry + rank) % rank);

// A cut says how a result is read from an array: `{shape, axes, cell, place}`. For an index of the result, `cell` gives the
// index in the array (which may lie outside), and `place` the index within its window.

/** The cut that `windows` makes. `sizes` has an entry for each windowed axis. */
export function windowCut(shape, sizes, geometry = {}) {
  const axes = axesFor(geometry.axis, sizes.length, shape.length);
  const placed = axes.map((axis, k) => placeWindows(shape[axis], sizes[k], geometry, k));
  const split = Math.max(...axes) + 1;
  const counts = shape.map((length, axis) => placed[axes.indexOf(axis)]?.count ?? length);
  return {
    shape: counts.toSpliced(split, 0, ...sizes),
    axes,
    place: (index) => index.slice(split, split + sizes.length),
    cell(index) {
      const cell = index.toSpliced(split, sizes.length);
      axes.forEach((axis, k) => (cell[axis] = placed[k].cell(cell[axis], index[split + k])));
      return cell;
    },
  };
}

/** The cut that `patches` makes, for a list of coordinate rows. */
export function patchCut(shape, coords, sizes, { axis, anchor = 'center' } = {}) {
  const axes = axesFor(axis, sizes.length, shape.length);
  const shifts = sizes.map((size) => (anchor === 'center' ? Math.floor(size / 2) : 0));
  return {
    shape: [coords.length, ...shape.map((length, a) => sizes[axes.indexOf(a)] ?? length)],
    axes,
    place: (index) => axes.map((a) => index[1 + a]),
    cell(index) {
      const cell = index.slice(1);
      axes.forEach((a, k) => (cell[a] += coords[index[0]][k] - shifts[k]));
      return cell;
    },
  };
}

/** The tensor that a cut reads from x. */
export function gathered(x, cut, { boundary, fill = 0 } = {}) {
  const constant = convert(fill, x.dtype);
  return tensor(x.dtype, cut.shape, (index) => {
    const source = sourceIndex(x.shape, cut, index, boundary);
    return source === undefined ? constant : valueAt(x, source);
  });
}
