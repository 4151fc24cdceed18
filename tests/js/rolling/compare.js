// Holding the library's results against the twins.
import { rolling } from 'ndwindow';
import { convert } from '../support/dtypes.js';
import { upTo } from '../support/tensor.js';
import { randomSource } from '../support/values.js';
import { seriesOf } from './series.js';
import { ACCURACY, fingerprint, summaryOf, TWINS } from './twin-statistics.js';
import { tabulate, rollingWindows } from './twin-windows.js';

const { floor } = Math;
const { isFinite, isNaN } = Number;

export const REDUCERS = Object.keys(TWINS);
export const POSITIONS = ['argmin', 'argmax'];
const ALONG_ONE_AXIS = [...POSITIONS, 'first', 'last', 'rank'];
export const without = (names, ...unwanted) => names.filter((name) => !unwanted.includes(name));

/** A twin costs about this many cells at most in one comparison. Beyond, it checks a sample of the windows. */
const CELL_BUDGET = 200_000;

/** Which of `size` results to check: all, or both ends and an uneven walk between them. */
function chosenResults(size, cells, budget) {
  const spacing = (size * cells) / budget;
  if (spacing <= 1) return upTo(size);
  const random = randomSource(size);
  const chosen = [];
  for (let i = 0; i < size - 1; i += 1 + floor(random() * 2 * spacing)) chosen.push(i);
  return [...chosen, size - 1];
}

/** `results` has an array for each reducer's name. Each must be what the twin makes of `windows`, within the promise. */
export function expectResults(results, windows, inputDType, parameters, budget = CELL_BUDGET) {
  const checks = Object.entries(results).map(([name, result]) => {
    const isFloat64 = POSITIONS.includes(name) || (name === 'count' && windows.isUnbounded);
    const natural = inputDType === 'float32' && !isFloat64 ? 'float32' : 'float64';
    expect([name, result.dtype, result.shape]).toEqual([name, parameters.dtype ?? natural, windows.shape]);
    const accuracy = ACCURACY[[inputDType, result.dtype].includes('float32') ? 'float32' : 'float64'];
    return { name, got: result.data, twin: TWINS[name], dtype: result.dtype, accuracy };
  });
  const { empty = NaN } = parameters;
  for (const i of chosenResults(windows.size, windows.cells ?? 1, budget)) {
    const window = summaryOf(windows.at(i));
    for (const { name, got, twin, dtype, accuracy } of checks) {
      const isShort = window.count < windows.minPeriods && name !== 'count';
      const [value, error] = isShort ? [NaN, 0] : twin(window, parameters, accuracy);
      const wanted = isNaN(value) ? empty : value;
      const slack = isFinite(value) ? error : 0;
      if (
        isNaN(wanted)
          ? isNaN(got[i])
          : got[i] >= convert(wanted - slack, dtype) && got[i] <= convert(wanted + slack, dtype)
      )
        continue;
      throw new Error(
        `${name}: result ${i} of [${windows.shape}] is ${got[i]}, not ${wanted} ± ${slack}; ` +
          `its ${window.cells.length} cells begin ${window.cells.slice(0, 30).join(' ')}`,
      );
    }
  }
}

/** Calls these reducers of `rolling` or `rollingBy`. */
export function reduceAll(reducers, names, { ddof, q, method, ties, pct, weights, dtype, empty }) {
  const result = { dtype, empty, overflow: 'clamp' };
  const argumentsOf = {
    var: [{ ...result, ddof }],
    std: [{ ...result, ddof }],
    quantile: [q, { ...result, method }],
    rank: [{ ...result, ties, pct }],
    dot: [weights, result],
    apply: [fingerprint, result],
  };
  return Object.fromEntries(names.map((name) => [name, reducers[name](...(argumentsOf[name] ?? [result]))]));
}

/** Holds `rolling` against the twins, on data from `seriesOf`, for each of `names` that the options allow. */
export function checkRolling({ data, shape, size, options = {}, parameters, names = REDUCERS, budget }) {
  const [reach] = [size].flat();
  const axis = ([options.axis ?? 0].flat()[0] + shape.length) % shape.length;
  const { x, values } = seriesOf(data, shape, reach, axis);
  const windows = rollingWindows(values, shape, size, options);
  const random = randomSource(windows.cells);
  const weights = tabulate(windows.cells, () => floor(random() * 17 - 6) / 4);
  const given = { q: 0.3, weights, ...parameters };
  const [boundary = options.fill === undefined ? 'missing' : 'constant'] = [options.boundary].flat();
  const readsOutside = boundary !== 'missing' && !(boundary === 'constant' && isNaN(options.fill));
  const refused = [
    ...(windows.axes.length > 1 ? ALONG_ONE_AXIS : []),
    ...(options.groups && readsOutside ? POSITIONS : []),
    ...(options.footprint ? [...POSITIONS, 'rank'] : []),
  ];
  const results = reduceAll(rolling(x, size, options), without(names, ...refused), given);
  expectResults(results, windows, x.dtype, given, budget);
}
