import { wrap, type NDArray } from '../array/ndarray.js';
import type { ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { perAxis, positive } from '../check/values.js';
import type { DType } from '../layout/dtype.js';
import { outsideFor, readFixedWindows, reduceFixed } from '../rolling/fixed.js';
import type { StatisticName } from '../rolling/statistic.js';
import { ROW_GEOMETRY_OPTIONS, type RowGeometry } from '../window/geometry.js';
import { STATISTIC_OPTIONS, StreamResults, type StatisticOptions } from './results.js';
import { Stepper } from './stepper.js';
import { branded, type Stream } from './types.js';

/** The options of `rollingStream`, with the defaults of `rolling`. */
export interface RollingStreamOptions<D extends DType = DType> extends RowGeometry, StatisticOptions<D> {}

const OPTIONS = [...ROW_GEOMETRY_OPTIONS, ...STATISTIC_OPTIONS] as const;

/**
 * `rolling` for data that comes in chunks. A `push` takes time in proportion to its chunk and one window.
 * @example const average = rollingStream(20, 'mean'); average.push(price).get(0);
 */
export function rollingStream<D extends DType = never>(
  size: number,
  statistic: StatisticName,
  options?: RollingStreamOptions<D>,
): Stream<NDArray<ResultDType<'float32' | 'float64', D>>> {
  const fn = 'rollingStream';
  const settings = readOptions(fn, options, OPTIONS);
  const windows = readFixedWindows(fn, settings, perAxis(fn, 'size', size, 1, positive));
  const results = new StreamResults(fn, statistic, settings, windows.minPeriods);
  const { boundary } = outsideFor(fn, windows, results.dtype ?? 'float64', results.statistic);

  const stepper = new Stepper(fn, windows.specs[0], boundary, (rows, placed, firstRow) => {
    const { out, statistic } = results.prepare(rows, placed[0].count, firstRow);
    const outside = outsideFor(fn, windows, out.dtype, statistic);
    if (placed[0].count > 0) reduceFixed(fn, rows, placed, outside, statistic, out);
    return out;
  });
  return branded(
    { push: (chunk: unknown) => wrap(stepper.push(chunk)), flush: () => wrap(stepper.flush()) },
    { reuses: results.reuses, needsTimes: false },
  );
}
