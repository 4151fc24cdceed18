import { nthElement } from '../array/elements.js';
import { denseAs } from '../array/move.js';
import { wrap, type NDArray } from '../array/ndarray.js';
import type { ResultDType } from '../array/types.js';
import { wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import { isBig, type DType } from '../layout/dtype.js';
import { fitting } from '../layout/scalar.js';
import { narrowed, type View } from '../layout/view.js';
import { hasExpired } from '../live/expiry.js';
import type { StatisticName } from '../rolling/statistic.js';
import { dateAsNumber, readTimedWindows, readTimes, timeRanges, type Closed, type Times } from '../rolling/timed.js';
import { Carry } from './carry.js';
import { Incremental } from './incremental.js';
import { STATISTIC_OPTIONS, StreamResults, type StatisticOptions } from './results.js';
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

/** The first times make the clock a 64-bit integer or a float64, and later ones need only fit it exactly. */
function readChunkTimes(clock: Carry, input: unknown, rows: number): View {
  const single = dateAsNumber(input);
  if (typeof single === 'number' && rows === 1 && clock.dtype === 'float64') return clock.read(single);
  const given = readTimes(FN, typeof single === 'number' || typeof single === 'bigint' ? [single] : input, rows);
  const times = denseAs(FN, given, isBig(given.dtype) ? given.dtype : 'float64');
  for (let row = 0; row < rows && clock.total > 0 && times.dtype !== clock.dtype; row++) {
    const time = nthElement(times, row) as number | bigint;
    fitting(FN, 'each of times', time, clock.dtype);
    if (clock.dtype === 'float64' && BigInt(Number(time)) !== time)
      throw wrongValue(FN, 'each of times', 'exact as a number, like the first', time);
  }
  return times;
}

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
  const results = new StreamResults(FN, statistic, settings, windows.minPeriods);
  const values = new Carry(FN, 'chunk');
  const clock = new Carry(FN, 'times');
  const incremental = new Incremental(FN, values, results.statistic);
  /** The end of the latest window. Its start is the first row that is held. */
  let latestStop = 0;

  /** Gives the last window, or nothing where the core has a fault to report. */
  const reduceIncrementally = (out: View): Range | undefined => {
    const { holdsStart } = windows;
    const holdsNow = windows.holdsEnd && !hasExpired(0, 0, span, holdsStart);
    let start = clock.first;
    let stop = latestStop;
    incremental.begin(out, results.empty);
    for (let row = clock.total; row < clock.total + clock.staged; row++) {
      const now = clock.cellAt(row);
      const before = row === 0 ? -Infinity : clock.cellAt(row - 1);
      if (!Number.isFinite(Number(now)) || now < before) return undefined;
      if (holdsNow || now > before) stop = holdsNow ? row + 1 : row;
      while (start < stop && hasExpired(clock.cellAt(start), now, span, holdsStart)) start++;
      incremental.put(start, stop - start);
    }
    return incremental.end(out) ? { start, stop } : undefined;
  };

  const reduceInCore = (out: View): Range => {
    const { first, staged, rows } = values;
    const [count] = rows.shape;
    const { starts, stops } = timeRanges(FN, clock.rows, Int32Array.of(0, count), windows, (row) => first + row);
    const latest = (list: View): View => narrowed(list, count - staged, staged);
    kernels.rollingRanges(FN, rows, latest(starts), latest(stops), results.taskFor(values), out);
    return { start: first + Number(starts.base[count - 1]), stop: first + Number(stops.base[count - 1]) };
  };

  const push = (input: unknown, times: unknown): View => {
    const chunk = values.read(input);
    const added = chunk.shape[0];
    const chunkTimes = readChunkTimes(clock, times, added);
    values.stage(chunk);
    const out = results.take(values, added);
    if (added === 0) {
      values.commit(0);
      return out;
    }
    clock.stage(chunkTimes);
    const { start, stop } = (incremental.suits(added) ? reduceIncrementally(out) : undefined) ?? reduceInCore(out);
    latestStop = stop;
    values.commit(start);
    clock.commit(start);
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
