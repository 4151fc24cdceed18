// Slow twins of the geometry: which cells each window of `rolling` and `rollingBy` holds.
//
// An axis is `{count, windowAt(i)}`. A window is `{positions, sources}`: where its cells lie on the axis, and which
// entries they read, with -1 for the fill.

const { ceil, floor, max, min } = Math;

export const range = (length, at = (i) => i) => {
  const list = [];
  for (let i = 0; i < length; i++) list.push(at(i));
  return list;
};

function widthsOf(pad, n, span, step) {
  if (typeof pad === 'object') return [pad.before ?? 0, pad.after ?? 0];
  if (typeof pad === 'number') return [pad, pad];
  const same = max(0, (ceil(n / step) - 1) * step + span - n);
  const covering = min(ceil(max(0, n - span) / step) + 1, ceil(n / step));
  return {
    none: [0, 0],
    start: [span - 1, 0],
    center: [floor(span / 2), span - 1 - floor(span / 2)],
    end: [0, span - 1],
    same: [floor(same / 2), same - floor(same / 2)],
    cover: [0, max(0, (covering - 1) * step + span - n)],
  }[pad];
}

function sourceOf(position, n, boundary) {
  if (position >= 0 && position < n) return position;
  if (boundary === 'constant') return -1;
  if (boundary === 'edge' || n === 1) return position < 0 ? 0 : n - 1;
  const period = { wrap: n, reflect: 2 * n - 2, symmetric: 2 * n }[boundary];
  const phase = ((position % period) + period) % period;
  if (phase < n) return phase;
  return boundary === 'reflect' ? period - phase : period - 1 - phase;
}

/** Windows of a fixed size on an axis of length n. */
export function fixedAxis(n, { size, step = 1, dilation = 1, pad, boundary = 'constant', lag = 0 }) {
  const span = (size - 1) * dilation + 1;
  const [before, after] = widthsOf(pad, n, span, step);
  return {
    count: n === 0 && typeof pad === 'string' ? 0 : max(0, floor((n + before + after - span) / step) + 1),
    windowAt(i) {
      const positions = range(size, (j) => i * step - before - lag + j * dilation);
      return { positions, sources: positions.map((position) => sourceOf(position, n, boundary)) };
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
  const places = range(groups.length, (row) => {
    if (!members.has(groups[row])) members.set(groups[row], []);
    return members.get(groups[row]).push(row) - 1;
  });
  const axes = new Map([...members].map(([label, rows]) => [label, axisOf(rows)]));
  return {
    count: groups.length,
    windowAt(i) {
      const rows = members.get(groups[i]);
      const sources = axes
        .get(groups[i])
        .windowAt(places[i])
        .sources.map((place) => rows[place] ?? -1);
      return { positions: sources, sources };
    },
  };
}

/**
 * The windows over row-major `values` of `shape`, where `windowed[k]` describes axis `axes[k]`. `at(i)` gives the cells
 * of the i-th result, and their positions on the last windowed axis.
 */
export function windowsOver(values, shape, axes, windowed, fill) {
  const strides = shape.map((_, axis) => shape.slice(axis + 1).reduce((a, b) => a * b, 1));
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
          spread.push(offset < 0 || source < 0 ? -1 : offset + source * strides[axis]);
      }
      offsets = spread;
    });
    return { cells: offsets.map((offset) => (offset < 0 ? fill : values[offset])), positions: window.positions };
  };
  return { shape: counts, size: counts.reduce((a, b) => a * b, 1), at };
}

/** The windows of `rolling(x, size, options)`, with its defaults. */
export function rollingWindows(values, shape, size, options) {
  const { axis, pad, boundary, fill, lag, groups } = options;
  const axes = [axis ?? range([size].flat().length)].flat().map((a) => (a < 0 ? a + shape.length : a));
  const windowed = axes.map((a, k) => {
    const own = (value) => (Array.isArray(value) ? value[k] : value);
    const widths = pad?.before ?? pad?.after;
    const geometry = {
      size: own(size),
      step: own(options.step),
      dilation: own(options.dilation),
      pad:
        widths === undefined
          ? own(pad ?? (axes.length === 1 ? 'start' : 'center'))
          : { before: own(pad.before), after: own(pad.after) },
      boundary,
      lag,
    };
    return groups ? groupedAxis(groups, (rows) => fixedAxis(rows.length, geometry)) : fixedAxis(shape[a], geometry);
  });
  const cells = axes.reduce((product, _, k) => product * (size[k] ?? size), 1);
  return {
    ...windowsOver(values, shape, axes, windowed, fill ?? (boundary === undefined ? NaN : 0)),
    axes,
    cells,
    minPeriods: options.minPeriods ?? cells,
  };
}

/** The windows of `rollingBy(x, times, span, options)`, with its defaults. */
export function rollingByWindows(values, shape, times, span, options) {
  const { axis = 0, groups, minPeriods = 1 } = options;
  const axes = [axis < 0 ? axis + shape.length : axis];
  const timesOf = (rows) => rows.map((row) => times[row]);
  const windowed = groups
    ? groupedAxis(groups, (rows) => timedAxis(timesOf(rows), span, options))
    : timedAxis(times, span, options);
  return { ...windowsOver(values, shape, axes, [windowed], NaN), axes, minPeriods };
}
