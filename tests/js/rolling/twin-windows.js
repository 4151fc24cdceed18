// Slow twins of the geometry: which cells each window of `rolling` and `rollingBy` holds.
//
// An axis is `{count, windowAt(i)}`. A window is `{positions, sources}`: where its cells lie on the axis, and which
// entries they read, with -1 for the fill and -2 for a missing outside.
import { axesFor, boundaryOf, entryOf, placeWindows, sourceCell } from '../support/geometry.js';
import { product } from '../support/tensor.js';

const { floor, min } = Math;

/** The list of `at(i)` for i below `length`. */
export function tabulate(length, at) {
  const list = [];
  for (let i = 0; i < length; i++) list.push(at(i));
  return list;
}

/** Windows of a fixed size on the k-th windowed axis, of length n. */
export function fixedAxis(n, size, { lag = 0, ...geometry }, k = 0) {
  const { count, cell } = placeWindows(n, size, geometry, k);
  return {
    count,
    windowAt(i) {
      const positions = tabulate(size, (j) => cell(i, j) - lag);
      const ranked = { end: 0, center: floor(size / 2) }[geometry.pad];
      return {
        positions,
        sources: positions.map((position) => sourceCell(position, n, boundaryOf(geometry.boundary, k))),
        ranked,
      };
    },
  };
}

/** Windows of time. The times, and the span, are all numbers or all bigints. */
export function timedAxis(times, span, { closed = 'right', ties = 'earlier' }) {
  const holdsStart = closed === 'left' || closed === 'both';
  const holdsEnd = closed === 'right' || closed === 'both';
  return {
    count: times.length,
    windowAt(i) {
      const [start, end] = [times[i] - span, times[i]];
      let row = i;
      while (row > 0 && times[row - 1] >= start) row--;
      const rows = [];
      for (; row < times.length && times[row] <= end && (row <= i || ties === 'all'); row++) {
        if ((holdsStart || times[row] > start) && (holdsEnd || times[row] < end)) rows.push(row);
      }
      return { positions: rows, sources: rows };
    },
  };
}

/** Each group as an array of its own. `axisOf` is given a group's rows. */
export function groupedAxis(groups, axisOf) {
  const members = new Map();
  const places = tabulate(groups.length, (row) => {
    if (!members.has(groups[row])) members.set(groups[row], []);
    return members.get(groups[row]).push(row) - 1;
  });
  const axes = new Map([...members].map(([label, rows]) => [label, axisOf(rows)]));
  return {
    count: groups.length,
    windowAt(i) {
      const rows = members.get(groups[i]);
      const own = axes.get(groups[i]).windowAt(places[i]);
      const sources = own.sources.map((place) => rows[place] ?? place);
      return { positions: sources, sources, ranked: own.ranked };
    },
  };
}

/**
 * The windows over row-major `values` of `shape`, where `windowed[k]` describes axis `axes[k]`. `at(i)` gives the cells
 * of the i-th result, and their positions on the last windowed axis.
 */
export function windowsOver(values, shape, axes, windowed, fill) {
  const strides = shape.map((_, axis) => product(shape.slice(axis + 1)));
  const counts = shape.map((length, axis) => windowed[axes.indexOf(axis)]?.count ?? length);
  const index = counts.slice();
  const at = (flat) => {
    let offsets = [0];
    for (let axis = shape.length - 1; axis >= 0; flat = floor(flat / counts[axis--])) {
      index[axis] = flat % counts[axis];
      if (!axes.includes(axis)) offsets[0] += index[axis] * strides[axis];
    }
    let window;
    axes.forEach((axis, k) => {
      window = windowed[k].windowAt(index[axis]);
      const spread = [];
      for (const offset of offsets) {
        for (const source of window.sources)
          spread.push(offset < 0 || source < 0 ? min(offset, source) : offset + source * strides[axis]);
      }
      offsets = spread;
    });
    return {
      cells: offsets.map((offset) => (offset === -2 ? NaN : offset < 0 ? fill : values[offset])),
      positions: window.positions,
      ranked: window.ranked,
    };
  };
  return { shape: counts, size: product(counts), at };
}

/** The windows of `rolling(x, size, options)`, with its defaults. A footprint is a flat list. */
export function rollingWindows(values, shape, size, options) {
  const { axis, boundary, fill, groups, missing, footprint } = options;
  const axes = axesFor(axis, [size].flat().length, shape.length);
  const geometry = { ...options, pad: options.pad ?? (axes.length === 1 ? 'start' : 'center') };
  const sizes = axes.map((_, k) => entryOf(size, k));
  const windowed = groups
    ? [groupedAxis(groups, (rows) => fixedAxis(rows.length, size, geometry))]
    : axes.map((a, k) => fixedAxis(shape[a], sizes[k], geometry, k));
  const cells = product(sizes);
  const marked = missing === undefined ? values : Array.from(values, (value) => (value === missing ? NaN : value));
  const all = windowsOver(marked, shape, axes, windowed, fill ?? (boundary === undefined ? NaN : 0));
  const within = (i) => ({ cells: all.at(i).cells.map((cell, j) => (footprint[j] ? cell : NaN)) });
  return {
    ...all,
    at: footprint ? within : all.at,
    axes,
    cells,
    minPeriods: options.minPeriods ?? footprint?.filter(Boolean).length ?? cells,
  };
}

/** The windows of `rollingBy(x, times, span, options)`, with its defaults. */
export function rollingByWindows(values, shape, times, span, options) {
  const { axis = 0, groups, minPeriods = 1 } = options;
  const axes = axesFor(axis, 1, shape.length);
  const timesOf = (rows) => rows.map((row) => times[row]);
  const windowed = groups
    ? groupedAxis(groups, (rows) => timedAxis(timesOf(rows), span, options))
    : timedAxis(times, span, options);
  return { ...windowsOver(values, shape, axes, [windowed], NaN), axes, minPeriods };
}
