// Slow twins of the reducers. Each gives `[value, error]`: the true result for one window, and how far the accuracy
// promise lets the library be from it.

// Jest makes every look-up of a global slow.
const { abs, ceil, floor, max, sqrt } = Math;
const { isFinite, isInteger, isNaN, POSITIVE_INFINITY: INFINITY } = Number;
const Doubles = Float64Array;

export const ACCURACY = {
  float64: { sum: 1e-12, variance: 1e-9, shape: 1e-8, interpolation: 1e-15 },
  float32: { sum: 1e-6, variance: 1e-5, shape: 1e-5, interpolation: 3e-7 },
};

/** The sum in twice the precision of float64 (Knuth's two-sum), and the sum of magnitudes. */
function totalOf(values) {
  let [sum, lost, magnitude] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    const next = sum + values[i];
    const taken = next - sum;
    lost += sum - (next - taken) + (values[i] - taken);
    sum = next;
    magnitude += abs(values[i]);
  }
  return { sum: isFinite(sum) ? sum + lost : sum, magnitude };
}

/** What all reducers need to know of one window. */
export function summaryOf({ cells, positions, ranked }) {
  const values = cells.filter((cell) => !isNaN(cell));
  const sorted = new Doubles(values).sort();
  const count = values.length;
  const { sum, magnitude } = totalOf(values);
  const isFlat = sorted[0] === sorted[count - 1];
  return {
    cells,
    positions,
    ranked,
    values,
    sorted,
    count,
    sum,
    magnitude,
    isFlat,
    growth: max(1, cells.length / 1000),
  };
}

function variance({ values, count, sum, magnitude, isFlat, growth }, { ddof = 1 }, accuracy) {
  if (count <= ddof || magnitude === INFINITY) return [NaN, 0];
  if (isFlat) return [0, 0];
  const deviations = values.map((value) => value - sum / count);
  const squares = totalOf(deviations.map((d) => d * d)).sum - totalOf(deviations).sum ** 2 / count;
  const value = squares / (count - ddof);
  return [value, value * accuracy.variance * growth];
}

/** The distances to the mean, found through those to the first value so that the data's offset costs no digits. */
export function deviationsOf(values) {
  const distances = Array.from(values, (value) => value - values[0]);
  const mean = totalOf(distances).sum / values.length;
  return distances.map((distance) => distance - mean);
}

export const sumOfProducts = (a, b) => totalOf(a.map((value, j) => value * b[j])).sum;

/** Skewness (`order` 3) or excess kurtosis (4). */
function shape(order, { values, count: n, isFlat, growth }, accuracy) {
  if (n < order || isFlat) return [NaN, 0];
  const deviations = deviationsOf(values);
  const moment = (power) => totalOf(deviations.map((d) => d ** power)).sum / n;
  const ratio = moment(order) / moment(2) ** (order / 2);
  const value =
    order === 3 ? (sqrt(n * (n - 1)) / (n - 2)) * ratio : ((n - 1) / ((n - 2) * (n - 3))) * ((n + 1) * (ratio - 3) + 6);
  return [value, (1 + abs(value)) * accuracy.shape * growth];
}

/** `ranked` is the index of the cell to rank. */
function rank({ cells, sorted, count, ranked = -1 }, { ties = 'average', pct }, accuracy) {
  const [min, max] = [sorted.indexOf(cells.at(ranked)) + 1, sorted.lastIndexOf(cells.at(ranked)) + 1];
  const place = isNaN(cells.at(ranked)) ? NaN : { min, max, average: (min + max) / 2 }[ties];
  return pct ? [place / count, accuracy.interpolation] : [place, 0];
}

function mad(window, _, accuracy) {
  const [median, medianError] = quantile(window, { q: 0.5 }, accuracy);
  const sorted = window.sorted.map((value) => (value === median ? 0 : abs(value - median))).sort();
  const [value, error] = quantile({ sorted, count: window.count }, { q: 0.5 }, accuracy);
  return [value, error + medianError + value * accuracy.interpolation];
}

function mode({ sorted, count }) {
  let [best, most] = [NaN, 0];
  for (let start = 0, stop = 0; start < count; start = stop) {
    while (sorted[stop] === sorted[start]) stop++;
    if (stop - start > most) [best, most] = [sorted[start], stop - start];
  }
  return [best, 0];
}

function roundHalfEven(value) {
  const whole = floor(value);
  return value - whole > 0.5 || (value - whole === 0.5 && whole % 2 !== 0) ? whole + 1 : whole;
}

function quantile({ sorted, count }, { q, method = 'linear' }, accuracy) {
  const place = q * (count - 1);
  const [low, high] = [sorted[floor(place)], sorted[ceil(place)]];
  if (method === 'nearest') return [sorted[roundHalfEven(place)], 0];
  if (method === 'lower' || low === high) return [low, 0];
  if (method === 'higher') return [high, 0];
  if (!isFinite(low + high)) return [low + high, 0];
  const fraction = method === 'midpoint' ? 0.5 : place - floor(place);
  return [low + (high - low) * fraction, (abs(low) + abs(high)) * accuracy.interpolation];
}

/** Depends on every cell and on their order. */
export function fingerprint(cells) {
  let sum = 0;
  for (let j = 0; j < cells.length; j++) sum += (j + 1) * (isFinite(cells[j]) ? cells[j] % 1024 : 0.5);
  return sum;
}

export const TWINS = {
  count: ({ count }) => [count, 0],
  sum: ({ values, sum, magnitude, growth }, _, accuracy) => [
    sum,
    magnitude < 2 ** 53 && values.every(isInteger) ? 0 : magnitude * accuracy.sum * growth,
  ],
  mean: ({ values, count, sum, magnitude, isFlat, growth }, _, accuracy) =>
    isFlat ? [values[0], 0] : [sum / count, (magnitude / count) * accuracy.sum * growth],
  var: variance,
  std(window, options, accuracy) {
    const value = sqrt(variance(window, options, accuracy)[0]);
    return [value, value * accuracy.variance * window.growth];
  },
  min: ({ sorted }) => [sorted[0], 0],
  max: ({ sorted, count }) => [sorted[count - 1], 0],
  argmin: ({ cells, positions, sorted }) => [positions[cells.indexOf(sorted[0])], 0],
  argmax: ({ cells, positions, sorted, count }) => [positions[cells.indexOf(sorted[count - 1])], 0],
  median: (window, _, accuracy) => quantile(window, { q: 0.5 }, accuracy),
  quantile,
  first: ({ values }) => [values[0], 0],
  last: ({ values }) => [values.at(-1), 0],
  rms({ values, count, growth }, _, accuracy) {
    const value = sqrt(sumOfProducts(values, values) / count);
    return [value, value * accuracy.sum * growth];
  },
  skew: (window, _, accuracy) => shape(3, window, accuracy),
  kurt: (window, _, accuracy) => shape(4, window, accuracy),
  rank,
  mad,
  mode,
  dot({ cells, growth }, { weights }, accuracy) {
    const { sum, magnitude } = totalOf(cells.map((cell, j) => (isNaN(cell) ? 0 : cell * weights[j])));
    return [sum, magnitude * accuracy.sum * growth];
  },
  apply: ({ cells }) => [fingerprint(cells), 0],
};
