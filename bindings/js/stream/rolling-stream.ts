import { wrap, type NDArray } from '../array/ndarray.js';
import type { ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { perAxis, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { AxisWindows, Outside, Statistic } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { narrowed, relaid, replaced, type View } from '../layout/view.js';
import { messagesFor, outsideFor, readFixedWindows, reduceFixed } from '../rolling/fixed.js';
import type { StatisticName } from '../rolling/statistic.js';
import { MAX_WINDOW_CELLS } from '../schema.generated.js';
import type { Boundary } from '../window/boundary.js';
import { ROW_GEOMETRY_OPTIONS, type RowGeometry } from '../window/geometry.js';
import { Carry } from './carry.js';
import { STATISTIC_OPTIONS, StreamResults, type StatisticOptions } from './results.js';
import { Stacks } from './stacks.js';
import { placedOver, Stepper } from './stepper.js';
import { branded, type Stream } from './types.js';

/** The options of `rollingStream`, with the defaults of `rolling`. */
export interface RollingStreamOptions<D extends DType = DType>
  extends RowGeometry<Boundary | 'missing'>, StatisticOptions<D> {}

const OPTIONS = [...ROW_GEOMETRY_OPTIONS, ...STATISTIC_OPTIONS] as const;

/** Each lattice of a dilated stream takes a call to the core, which costs about as much as merging this many cells. */
const MERGED_CELLS_PER_CALL = 32;

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

const everyNthRow = (view: View, first: number, n: number, count: number): View =>
  narrowed(relaid(view, view.shape, replaced(view.strides, 0, n * view.strides[0]), first * view.strides[0]), 0, count);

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
  const [boundary] = outsideFor(fn, windows, results.dtype ?? 'float64', results.statistic).boundaries;

  const [spec] = windows.specs;
  const carry = new Carry(fn, 'chunk', results.conversion, true);
  const { step, dilation } = spec;
  const stacks = new Stacks(fn, carry, results.statistic, dilation);
  /** Window i + period lies on the same lattice as window i, `stride` positions further on. */
  const period = dilation / greatestCommonDivisor(step, dilation);
  const stride = step / greatestCommonDivisor(step, dilation);
  /** Padding that is missing is left out of the windows. */
  const leastPosition = windows.outside === undefined ? 0 : -Infinity;
  const isTooLong = windows.outside !== undefined && size > MAX_WINDOW_CELLS;

  /** Fills `out` with the windows from row `firstRow` of the stream on, or gives false if they are to be read again. */
  const reduceFromStacks = (firstRow: number, outside: Outside, task: Statistic, out: View): boolean => {
    const [count] = out.shape;
    const moved = Math.ceil(count / period) * stride;
    const unpadded = size + Math.min(Math.floor(firstRow / dilation) - leastPosition, 0);
    const callCost = period > 1 ? MERGED_CELLS_PER_CALL / carry.rowCells : 0;
    if (isTooLong || !stacks.suit(unpadded - moved, moved + callCost)) return false;
    for (let i = 0; i < Math.min(period, count); i++) {
      const row = firstRow + i * step;
      const start = Math.floor(row / dilation);
      const length = Math.ceil((count - i) / period);
      const lastStart = start + (length - 1) * stride;
      const lattice = { start, stop: start + size, stride, listed: undefined };
      const last = { start: Math.max(lastStart, leastPosition), stop: lastStart + size };
      const part = period === 1 ? out : everyNthRow(out, i, period, length);
      if (!stacks.reduce(row - start * dilation, lattice, last, outside, task, part)) return false;
    }
    return true;
  };

  const emit = (placed: AxisWindows): View => {
    const out = results.take(carry, placed.count);
    const outside = outsideFor(fn, windows, out.dtype, results.statistic);
    if (placed.count === 0) return out;
    const task = results.taskFor(carry);
    // The windows that reach beyond the last row come once, from `flush`.
    if (carry.staged > 0 && reduceFromStacks(carry.first - placed.before, outside, task, out)) return out;
    const { rows } = carry;
    // `reduceFixed` searches all the rows that are held for wide integers, where the stacks search only the new ones.
    if (stacks.needsPivots()) reduceFixed(fn, rows, placedOver(rows, placed), outside, task, out);
    else kernels.rolling(fn, rows, placedOver(rows, placed), outside, task, out, messagesFor(outside));
    return out;
  };
  const stepper = new Stepper(fn, carry, spec, boundary, emit);
  const reset = (): void => {
    stepper.reset();
    stacks.reset();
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
