// Slow twins of `ewm`, and the series that it and `expanding` run along.
import { product, upTo } from '../../support/tensor.js';

const { abs, max, sqrt } = Math;
const { isFinite, isNaN } = Number;

/** For each group of each column, its `rows` and their row-major `positions`. */
export function seriesIn(shape, axis = 0, groups = undefined) {
  const length = shape.at(axis);
  const inner = product(shape.slice(((axis + shape.length) % shape.length) + 1));
  const labels = groups ? [...new Set(groups)] : [undefined];
  return upTo(length === 0 ? 0 : product(shape) / length).flatMap((column) => {
    const first = Math.floor(column / inner) * length * inner + (column % inner);
    return labels.map((label) => {
      const rows = upTo(length).filter((row) => groups?.[row] === label);
      return { rows, positions: rows.map((row) => first + row * inner) };
    });
  });
}

/** The weight of each of these rows, which have values, once the last has entered. Empty while there is no result. */
function weightsOf(rows, { span, alpha, halfLife, start = 'weighted', minPeriods = 1, times }) {
  const share = alpha ?? (span === undefined ? 1 - 2 ** (-1 / halfLife) : 2 / (span + 1));
  const seeds = { weighted: 0, first: 1, mean: Math.round(span ?? 1 / share) }[start];
  if (rows.length < max(minPeriods, seeds)) return [];
  const last = rows.at(-1);
  return rows.map((row, i) => {
    if (times) return 2 ** ((times[row] - times[last]) / halfLife);
    if (seeds === 0) return (1 - share) ** (last - row);
    return (i < seeds ? 1 / seeds : share) * (1 - share) ** (rows.length - max(i + 1, seeds));
  });
}

/** `[value, error allowed]` of each statistic at the last row of one series, from its definition. */
export function ewmTwin(x, y, options) {
  const rows = upTo(x.length).filter((row) => !isNaN(x[row]) && !isNaN(y[row]));
  const pairs = weightsOf(rows, options)
    .map((weight, i) => ({ weight, x: x[rows[i]], y: y[rows[i]] }))
    .filter(({ weight }) => weight > 0);
  const sum = (term) => pairs.reduce((total, pair) => total + pair.weight * term(pair), 0);
  // Σw − Σw² / Σw, times Σw, as a sum with nothing to cancel.
  let [total, crossed] = [0, 0];
  for (const { weight } of pairs) [total, crossed] = [total + weight, crossed + 2 * total * weight];
  const [dx, dy] = ['x', 'y'].map((side) => {
    const pivot = pairs.at(-1)?.[side];
    const shift = sum((pair) => pair[side] - pivot) / total;
    return (pair) => pair[side] - pivot - shift;
  });
  const moment = (a, b) => (sum((pair) => a(pair) * b(pair)) * total) / crossed;
  const [xx, yy, xy] = [moment(dx, dx), moment(dy, dy), moment(dx, dy)];
  const largest = pairs.reduce((most, pair) => (isFinite(pair.x) ? max(most, abs(pair.x)) : most), 0);
  return {
    mean: [sum((pair) => pair.x) / total, 1e-12 * largest],
    var: [xx, 1e-9 * xx],
    std: [sqrt(xx), 1e-9 * sqrt(xx)],
    cov: [xy, 1e-9 * sqrt(xx * yy)],
    corr: [xy / sqrt(xx * yy), 1e-9],
  };
}

export function expectWithin(what, got, [wanted, error]) {
  if (isFinite(wanted) ? abs(got - wanted) <= error : Object.is(got, wanted)) return;
  throw new Error(`${what} is ${got}, not ${wanted} ± ${error}`);
}

/** Whole numbers below 1000 with no short period. */
export const scattered = (length) =>
  Float64Array.from({ length }, (_, i) => (Math.imul(i + 1, 2654435761) >>> 7) % 1000);
