import { wrap, type NDArray } from '../array/ndarray.js';
import type { ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import type { TimeSpec } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { narrowed, type View } from '../layout/view.js';
import { hasExpired } from '../live/expiry.js';
import type { Times } from '../rolling/clock.js';
import { withAllDigits } from '../rolling/pivots.js';
import type { StatisticName } from '../rolling/statistic.js';
import { readTimedWindows, timeRanges, type Closed } from '../rolling/timed.js';
import { Carry } from './carry.js';
import { Incremental } from './incremental.js';
import { STATISTIC_OPTIONS, StreamResults, type StatisticOptions } from './results.js';
import { StreamClock } from './stream-clock.js';
import { branded, type Chunk } from './types.js';

/** The options of `rollingByStream`, with the defaults of `rollingBy`. */
export interface RollingByStreamOptions<D extends DType = DType> extends StatisticOptions<D> {
  /** `'right'` by default: a window is `(t − span, t]`. */
  closed?: Closed;
}

/** A stream whose rows come with their times. */
export interface TimedStream<Result extends NDArray = NDArray> {
  /** A result for each row of the chunk. Times never go back. After an error the stream is as it was. */
  push(chunk: Chunk, times: Times | number | bigint | Date): Result;
  /** Ends the stream and resets it. No result waits for the end, so this one is empty. */
  flush(): Result;
  /** Drops what the stream holds, so that it is as new. It never throws. */
  reset(): void;
}

const FN = 'rollingByStream';
const OPTIONS = ['closed', ...STATISTIC_OPTIONS] as const;

/** A row's window: the rows of the stream from `start` up to, and without, `stop`. */
interface Range {
  readonly start: number;
  readonly stop: number;
}

/**
 * `rollingBy` for data that comes in chunks. It holds the rows of one window.
 * @example const lastMinute = rollingByStream(60_000, 'max'); lastMinute.push(latency, performance.now());
 */
export function rollingByStream<D extends DType = never>(
  span: number | bigint,
  statistic: StatisticName,
  options?: RollingByStreamOptions<D>,
): TimedStream<NDArray<ResultDType<'float32' | 'float64', D>>> {
  const settings = readOptions(FN, options, OPTIONS);
  const windows = readTimedWindows(FN, span, { closed: settings.closed, minPeriods: settings.minPeriods });
  const results = new StreamResults(FN, statistic, settings, windows);
  const values = new Carry(FN, 'chunk', results.conversion, true);
  const timing = new StreamClock(FN, windows);
  const clock = timing.rows;
  const incremental = new Incremental(FN, values, results.statistic);
  /** The end of the latest window. Its start is the first row that is held. */
  let latestStop = 0;

  /** Gives the last window, or nothing where the core has a fault to report. */
  const reduceIncrementally = (spec: TimeSpec, out: View): Range | undefined => {
    const { holdsStart, rounding } = spec;
    const length = spec.span.value;
    const holdsNow = spec.holdsEnd && !hasExpired(0, 0, length, holdsStart, rounding);
    let start = clock.first;
    let stop = latestStop;
    incremental.begin(out, results.empty);
    for (let row = clock.total; row < clock.total + clock.staged; row++) {
      const now = clock.cellAt(row);
      const before = row === 0 ? -Infinity : clock.cellAt(row - 1);
      if (!Number.isFinite(Number(now)) || now < before) return undefined;
      while (
        start < row &&
        hasExpired(clock.cellAt(start), now, length, holdsStart, rounding) &&
        clock.cellAt(start) !== now
      )
        start++;
      // Without its own time, a window ends before the times that are within rounding of that.
      stop = holdsNow ? row + 1 : Math.max(stop, start);
      while (stop < row && hasExpired(clock.cellAt(stop), now, 0, true, rounding)) stop++;
      incremental.put(start, stop - start);
    }
    return incremental.end(out) ? { start, stop } : undefined;
  };

  const reduceInCore = (spec: TimeSpec, out: View): Range => {
    const { first, staged, rows } = values;
    const [count] = rows.shape;
    const { starts, stops } = timeRanges(FN, clock.rows, Int32Array.of(0, count), spec, (row) => first + row);
    const latest = (list: View): View => narrowed(list, count - staged, staged);
    const [inputs, task] = withAllDigits(FN, rows, results.taskFor(values));
    kernels.rollingRanges(FN, inputs, latest(starts), latest(stops), task, out);
    return { start: first + Number(starts.base[count - 1]), stop: first + Number(stops.base[count - 1]) };
  };

  const push = (input: unknown, times: unknown): View => {
    const chunk = values.read(input);
    const added = chunk.shape[0];
    const chunkTimes = timing.read(times, added);
    values.stage(chunk);
    const out = results.take(values, added);
    if (added === 0) {
      values.commit(0);
      return out;
    }
    const spec = timing.stage(chunkTimes);
    const { start, stop } =
      (incremental.suits(added) ? reduceIncrementally(spec, out) : undefined) ?? reduceInCore(spec, out);
    latestStop = stop;
    values.commit(start);
    timing.commit(start);
    return out;
  };
  const reset = (): void => {
    for (const part of [values, clock, incremental]) part.reset();
    latestStop = 0;
  };
  const flush = (): View => {
    values.stageNothing();
    const out = results.take(values, 0);
    reset();
    return out;
  };
  return branded(
    { push: (chunk: unknown, times: unknown) => wrap(push(chunk, times)), flush: () => wrap(flush()), reset },
    { reuses: results.reuses, needsTimes: true },
  );
}
