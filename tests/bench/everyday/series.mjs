// Rolling means by group, by time, and with gaps between the cells or the windows.
import { noise, ticks } from '../inputs.mjs';
import { DRIFT } from './common.mjs';

/** One ring and one running total for each of `count` labels. */
function meansByGroup(x, labels, count, size) {
  const out = new Float64Array(x.length);
  const rings = new Float64Array(count * size);
  const sums = new Float64Array(count);
  const seen = new Int32Array(count);
  for (let i = 0; i < x.length; i++) {
    const group = labels[i];
    const slot = group * size + (seen[group]++ % size);
    sums[group] += x[i] - rings[slot];
    rings[slot] = x[i];
    out[i] = seen[group] < size ? NaN : sums[group] / size;
  }
  return out;
}

function meansByTime(x, times, span) {
  const out = new Float64Array(x.length);
  for (let i = 0, oldest = 0, sum = 0; i < x.length; i++) {
    sum += x[i];
    while (times[oldest] <= times[i] - span) sum -= x[oldest++];
    out[i] = sum / (i - oldest + 1);
  }
  return out;
}

function spacedMeans(x, size, step, dilation) {
  const span = (size - 1) * dilation + 1;
  const out = new Float64Array(Math.floor((x.length - span) / step) + 1);
  for (let i = 0; i < out.length; i++) {
    let sum = 0;
    for (let j = 0; j < size; j++) sum += x[i * step + j * dilation];
    out[i] = sum / size;
  }
  return out;
}

const grouped = (about, length, size, labelOf) => ({
  about,
  tolerance: DRIFT,
  prepare(nd) {
    const x = noise(length);
    const groups = new Int32Array(length).map((_, row) => labelOf(row));
    const count = groups.at(-1) + 1;
    return {
      plain: () => meansByGroup(x, groups, count, size),
      ours: () => nd.rolling(x, size, { groups }).mean().data,
    };
  },
});

const spaced = (about, length, size, { step = 1, dilation = 1 }) => ({
  about,
  tolerance: DRIFT,
  prepare(nd) {
    const x = noise(length);
    return {
      plain: () => spacedMeans(x, size, step, dilation),
      ours: () => nd.rolling(x, size, { step, dilation, pad: 'none' }).mean().data,
    };
  },
});

export const series = {
  'series-many-groups': grouped('mean of 3 over 50k groups of 10 rows', 5e5, 3, (row) => Math.floor(row / 10)),
  'series-tickers': grouped('mean of 20 over 1M rows of 500 interleaved groups', 1e6, 20, (row) => row % 500),
  'series-by-time': {
    about: '`rollingBy` mean of 1M rows, about 100 to a window',
    tolerance: DRIFT,
    prepare(nd) {
      const [x, times] = [noise(1e6), ticks(1e6)];
      return { plain: () => meansByTime(x, times, 1000), ours: () => nd.rollingBy(x, times, 1000).mean().data };
    },
  },
  'series-long-step': spaced('mean of 4 with step 1,000 over 10M float64', 1e7, 4, { step: 1000 }),
  'series-seasonal': spaced('mean of 7 with dilation 24 over 1M float64', 1e6, 7, { dilation: 24 }),
};
