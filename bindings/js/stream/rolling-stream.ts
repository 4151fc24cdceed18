import { wrap, type NDArray } from '../array/ndarray.js';
import type { ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { perAxis, positive } from '../check/values.js';
import type { AxisWindows } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import type { View } from '../layout/view.js';
import { outsideFor, readFixedWindows, reduceFixed } from '../rolling/fixed.js';
import type { StatisticName } from '../rolling/statistic.js';
import { ROW_GEOMETRY_OPTIONS, type RowGeometry } from '../window/geometry.js';
import { Carry } from './carry.js';
import { Incremental } from './incremental.js';
import { STATISTIC_OPTIONS, StreamResults, type StatisticOptions } from './results.js';
import { placedOver, Stepper } from './stepper.js';
import { branded, type Stream } from './types.js';

/** The options of `rollingStream`, with the defaults of `rolling`. */
export interface RollingStreamOptions<D extends DType = DType> extends RowGeometry, StatisticOptions<D> {}

const OPTIONS = [...ROW_GEOMETRY_OPTIONS, ...STATISTIC_OPTIONS] as const;

/**
 * `rolling` for data that comes in chunks. A `push` takes time in proportion to its chunk, and for the statistics that
 * sort, such as the median, to one window too.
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
  const results = new StreamResults(fn, statistic, settings, windows);
  const { boundary } = outsideFor(fn, windows, results.dtype ?? 'float64', results.statistic);

  const [spec] = windows.specs;
  const carry = new Carry(fn, 'chunk', results.conversion, true);
  const incremental = new Incremental(fn, carry, results.statistic, spec.dilation);

  const emit = (placed: AxisWindows): View => {
    const { size, step, before, count } = placed;
    const out = results.take(carry, count);
    const outside = outsideFor(fn, windows, out.dtype, results.statistic);
    if (count === 0) return out;
    // The windows that reach beyond the last row come once, from `flush`.
    if (carry.staged > 0 && incremental.suits(count * Math.min(step, size))) {
      incremental.begin(out, results.empty, outside);
      for (let i = 0; i < count; i++) incremental.put(carry.first - before + i * step, size);
      if (incremental.end(out)) return out;
    }
    const { rows } = carry;
    reduceFixed(fn, rows, placedOver(rows, placed), outside, results.taskFor(carry), out);
    return out;
  };
  const stepper = new Stepper(fn, carry, spec, boundary, emit);
  const reset = (): void => {
    stepper.reset();
    incremental.reset();
  };
  const flush = (): View => {
    const out = stepper.flush();
    reset();
    return out;
  };
  return branded(
    { push: (chunk: unknown) => wrap(stepper.push(chunk)), flush: () => wrap(flush()), reset },
    { reuses: results.reuses, needsTimes: false },
  );
}
