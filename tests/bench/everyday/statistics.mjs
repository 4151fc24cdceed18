// Statistics of a series beyond the mean and the extremes.
import { noise, ticks } from '../inputs.mjs';
import { DRIFT } from './common.mjs';

/** An output whose rows before the first full window are NaN. */
const trailingOutput = (x, size) => new Float64Array(x.length).fill(NaN, 0, size - 1);

function decayingMean(x, span) {
  const out = new Float64Array(x.length);
  const decay = 1 - 2 / (span + 1);
  for (let i = 0, sum = 0, weight = 0; i < x.length; i++) {
    sum = sum * decay + x[i];
    weight = weight * decay + 1;
    out[i] = sum / weight;
  }
  return out;
}

function correlation(x, y, n) {
  const out = trailingOutput(x, n);
  for (let i = 0, sx = 0, sy = 0, sxx = 0, syy = 0, sxy = 0; i < x.length; i++) {
    const oldX = i < n ? 0 : x[i - n];
    const oldY = i < n ? 0 : y[i - n];
    sx += x[i] - oldX;
    sy += y[i] - oldY;
    sxx += x[i] * x[i] - oldX * oldX;
    syy += y[i] * y[i] - oldY * oldY;
    sxy += x[i] * y[i] - oldX * oldY;
    if (i >= n - 1) out[i] = (n * sxy - sx * sy) / Math.sqrt((n * sxx - sx * sx) * (n * syy - sy * sy));
  }
  return out;
}

function skewness(x, n) {
  const out = trailingOutput(x, n);
  const correction = Math.sqrt(n * (n - 1)) / (n - 2);
  for (let i = 0, sum = 0, squares = 0, cubes = 0; i < x.length; i++) {
    const enter = x[i];
    const leave = i < n ? 0 : x[i - n];
    sum += enter - leave;
    squares += enter * enter - leave * leave;
    cubes += enter * enter * enter - leave * leave * leave;
    const mean = sum / n;
    const variance = squares / n - mean * mean;
    const third = cubes / n - mean * mean * mean - 3 * mean * variance;
    if (i >= n - 1) out[i] = (correction * third) / (variance * Math.sqrt(variance));
  }
  return out;
}

function ranks(x, size) {
  const out = trailingOutput(x, size);
  for (let i = size - 1; i < x.length; i++) {
    let below = 0;
    let equal = 0;
    for (let j = i - size + 1; j <= i; j++) {
      below += x[j] < x[i];
      equal += x[j] === x[i];
    }
    out[i] = below + (equal + 1) / 2;
  }
  return out;
}

/** Odd sizes. */
function medianDeviations(x, size) {
  const out = trailingOutput(x, size);
  const cells = new Float64Array(size);
  for (let i = size - 1; i < x.length; i++) {
    cells.set(x.subarray(i - size + 1, i + 1));
    const median = cells.sort()[size >> 1];
    for (let j = 0; j < size; j++) cells[j] = Math.abs(cells[j] - median);
    out[i] = cells.sort()[size >> 1];
  }
  return out;
}

function recordHighs(x) {
  const out = new Float64Array(x.length);
  for (let i = 0, high = -Infinity; i < x.length; i++) {
    if (x[i] > high) high = x[i];
    out[i] = high;
  }
  return out;
}

function priceBars(x, times, every) {
  const count = Math.floor(times.at(-1) / every) + 1;
  const [open, high, low, close] = Array.from({ length: 4 }, () => new Float64Array(count).fill(NaN));
  for (let i = 0, previous = -1; i < x.length; i++) {
    const bar = Math.floor(times[i] / every);
    const price = x[i];
    if (bar !== previous) open[bar] = high[bar] = low[bar] = price;
    else if (price > high[bar]) high[bar] = price;
    else if (price < low[bar]) low[bar] = price;
    close[bar] = price;
    previous = bar;
  }
  return [open, high, low, close];
}

function weightedMeans(x, by, n) {
  const out = trailingOutput(x, n);
  for (let i = 0, products = 0, weights = 0; i < x.length; i++) {
    products += x[i] * by[i];
    weights += by[i];
    if (i < n - 1) continue;
    out[i] = products / weights;
    products -= x[i - n + 1] * by[i - n + 1];
    weights -= by[i - n + 1];
  }
  return out;
}

function slopes(x, n) {
  const out = trailingOutput(x, n);
  const spread = (n * (n * n - 1)) / 12;
  // `moment` is Σ place · value, with places that count from the window's start.
  for (let i = 0, sum = 0, moment = 0; i < x.length; i++) {
    moment += Math.min(i, n - 1) * x[i];
    sum += x[i];
    if (i < n - 1) continue;
    out[i] = (moment - ((n - 1) / 2) * sum) / spread;
    sum -= x[i - n + 1];
    moment -= sum;
  }
  return out;
}

/** A job on `length` values of noise, for which `pair(nd, x)` gives the contenders. */
const onNoise = (about, length, pair) => ({ about, tolerance: DRIFT, prepare: (nd) => pair(nd, noise(length)) });

export const statistics = {
  'stats-ewm': onNoise('`ewm` mean of 1M float64, span 20', 1e6, (nd, x) => ({
    plain: () => decayingMean(x, 20),
    ours: () => nd.ewm(x, { span: 20 }).mean().data,
  })),
  'stats-corr': onNoise('rolling `corr` of 1M pairs, window 60', 1e6, (nd, x) => {
    const y = noise(x.length, 6).map((value, i) => value + x[i]);
    return { plain: () => correlation(x, y, 60), ours: () => nd.rolling(x, 60).corr(y).data };
  }),
  'stats-mean-by': onNoise('rolling `mean({by})` of 1M pairs, window 60', 1e6, (nd, x) => {
    const by = noise(x.length, 6).map((value) => 1 + Math.abs(value));
    return { plain: () => weightedMeans(x, by, 60), ours: () => nd.rolling(x, 60).mean({ by }).data };
  }),
  'stats-slope': onNoise('rolling `slope` of 1M float64, window 60', 1e6, (nd, x) => ({
    plain: () => slopes(x, 60),
    ours: () => nd.rolling(x, 60).slope().data,
  })),
  'stats-skew': onNoise('rolling `skew` of 1M float64, window 100', 1e6, (nd, x) => ({
    plain: () => skewness(x, 100),
    ours: () => nd.rolling(x, 100).skew().data,
  })),
  'stats-rank': onNoise('rolling `rank` of 200k float64, window 101', 2e5, (nd, x) => ({
    plain: () => ranks(x, 101),
    ours: () => nd.rolling(x, 101).rank().data,
  })),
  'stats-mad': onNoise('rolling `mad` of 50k float64, window 21', 5e4, (nd, x) => ({
    plain: () => medianDeviations(x, 21),
    ours: () => nd.rolling(x, 21).mad().data,
  })),
  'stats-expanding': onNoise('`expanding` max of 1M float64', 1e6, (nd, x) => ({
    plain: () => recordHighs(x),
    ours: () => nd.expanding(x).max().data,
  })),
  'stats-bars': onNoise('open, high, low and close of 1M ticks in 3,500 `buckets`', 1e6, (nd, x) => {
    const times = ticks(x.length);
    return {
      plain: () => priceBars(x, times, 3000),
      ours() {
        const bars = nd.buckets(x, times, { every: 3000 });
        return [bars.first().data, bars.max().data, bars.min().data, bars.last().data];
      },
    };
  }),
};
