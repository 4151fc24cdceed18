import { wrap, type NDArray } from '../array/ndarray.js';
import { ResultPool } from '../array/pool.js';
import type { ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import type { TimeSpec } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { dense, narrowed, relaid, type View } from '../layout/view.js';
import { hasExpired } from '../live/expiry.js';
import type { TimeLength, Times } from '../rolling/clock.js';
import { MISSING } from '../rolling/fixed.js';
import { withAllDigits } from '../rolling/pivots.js';
import type { StatisticName } from '../rolling/statistic.js';
import { readTimedWindows, timeMessages, timeRanges, type Closed } from '../rolling/timed.js';
import { Carry } from './carry.js';
import { STATISTIC_OPTIONS, StreamResults, type StatisticOptions } from './results.js';
import { Stacks, type Range } from './stacks.js';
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
  push(chunk: Chunk, times: Times | number | bigint | Date | string): Result;
  /** Ends the stream and resets it. No result waits for the end, so this one is empty. */
  flush(): Result;
  /** Drops what the stream holds, so that it is as new. It never throws. */
  reset(): void;
}

const FN = 'rollingByStream';
const OPTIONS = ['closed', ...STATISTIC_OPTIONS] as const;

/** Finding a new row's window here costs about as much as the core takes over this many times, and a call as this many. */
const CORE_TIMES_PER_NEW_ROW = 24;
const CORE_TIMES_PER_CALL = 2000;

/**
 * `rollingBy` for data that comes in chunks. It holds the rows of one window.
 * @example const lastMinute = rollingByStream('minute', 'max'); lastMinute.push(latency, performance.now());
 */
export function rollingByStream<D extends DType = never>(
  span: TimeLength,
  statistic: StatisticName,
  options?: RollingByStreamOptions<D>,
): TimedStream<NDArray<ResultDType<'float32' | 'float64', D>>> {
  const settings = readOptions(FN, options, OPTIONS);
  const windows = readTimedWindows(FN, span, { closed: settings.closed, minPeriods: settings.minPeriods });
  const results = new StreamResults(FN, statistic, settings, windows);
  const values = new Carry(FN, 'chunk', results.conversion, true);
  const timing = new StreamClock(FN, windows);
  const clock = timing.rows;
  const stacks = new Stacks(FN, values, results.statistic);
  const rangePool = new ResultPool(FN, true);
  /** The end of the latest window. Its start is the first row that is held. */
  let latestStop = 0;

  /** The windows of the staged rows, as starts and stops in turn, or nothing where the core has a bad time to report. */
  const findRanges = (spec: TimeSpec): Float64Array | undefined => {
    const { holdsStart, rounding } = spec;
    const length = spec.span.value;
    const holdsNow = spec.holdsEnd && !hasExpired(0, 0, length, holdsStart, rounding);
    const ranges = rangePool.take('float64', [2 * clock.staged]).base as Float64Array;
    for (let i = 0, start = clock.first, stop = latestStop; i < clock.staged; i++) {
      const row = clock.total + i;
      const now = clock.elementAt(row);
      if (!Number.isFinite(Number(now)) || (row > 0 && now < clock.elementAt(row - 1))) return undefined;
      for (; start < row; start++) {
        const time = clock.elementAt(start);
        if (time === now || !hasExpired(time, now, length, holdsStart, rounding)) break;
      }
      // Without its own time, a window ends before the times that are within rounding of that.
      stop = holdsNow ? row + 1 : Math.max(stop, start);
      while (stop < row && hasExpired(clock.elementAt(stop), now, 0, true, rounding)) stop++;
      ranges[2 * i] = start;
      ranges[2 * i + 1] = stop;
    }
    return ranges;
  };

  /** Reads the windows whole. The lists count the rows that are held, and no stop is beyond `lastStop`. */
  const reduceRanges = (starts: View, stops: View, lastStop: number, out: View): void => {
    const [rows, task] = withAllDigits(FN, narrowed(values.rows, 0, Math.max(lastStop, 1)), results.taskFor(values));
    kernels.rollingRanges(FN, rows, starts, stops, task, out);
  };

  /** Gives the last window, as `reduceLong` does. */
  const reduceShort = (ranges: Float64Array, out: View): Range => {
    const { first, staged } = values;
    const last = { start: ranges[2 * staged - 2], stop: ranges[2 * staged - 1] };
    if (stacks.suit(ranges[1] - last.start, staged)) {
      const listed = staged > 1 ? dense(ranges, 'float64', [2 * staged]) : undefined;
      const placed = { start: ranges[0], stop: ranges[1], stride: 0, listed };
      if (stacks.reduce(0, placed, last, MISSING, results.taskFor(values), out)) return last;
    }
    for (let i = 0; i < 2 * staged; i++) ranges[i] -= first;
    const everyOther = (offset: number): View => relaid(dense(ranges, 'float64', []), [staged], [2], offset);
    reduceRanges(everyOther(0), everyOther(1), last.stop - first, out);
    return last;
  };

  /** The core finds the window of every row that is held, which pays for a long chunk. */
  const reduceLong = (spec: TimeSpec, out: View): Range => {
    const { total, first, staged } = values;
    const count = total - first + staged;
    const offsets = Int32Array.of(0, count);
    const messages = timeMessages(clock.rows, offsets, (row) => first + row);
    const { starts, stops } = timeRanges(FN, clock.rows, offsets, spec, messages);
    const [start, stop] = [Number(starts.base[count - 1]), Number(stops.base[count - 1])];
    reduceRanges(narrowed(starts, total - first, staged), narrowed(stops, total - first, staged), stop, out);
    return { start: first + start, stop: first + stop };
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
    const isShort = added * CORE_TIMES_PER_NEW_ROW < clock.total - clock.first + CORE_TIMES_PER_CALL;
    const ranges = isShort ? findRanges(spec) : undefined;
    const { start, stop } = ranges === undefined ? reduceLong(spec, out) : reduceShort(ranges, out);
    latestStop = stop;
    values.commit(start);
    timing.commit(start);
    return out;
  };
  const reset = (): void => {
    for (const part of [values, clock, stacks]) part.reset();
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
