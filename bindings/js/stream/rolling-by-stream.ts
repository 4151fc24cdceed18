import { denseAs } from '../array/move.js';
import { wrap, type NDArray } from '../array/ndarray.js';
import type { ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import { isBig, type DType } from '../layout/dtype.js';
import { narrowed, type View } from '../layout/view.js';
import type { StatisticName } from '../rolling/statistic.js';
import { dateAsNumber, readTimedWindows, readTimes, timeRanges, type Closed, type Times } from '../rolling/timed.js';
import { Carry } from './carry.js';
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
}

const FN = 'rollingByStream';
const OPTIONS = ['closed', ...STATISTIC_OPTIONS] as const;

function readChunkTimes(input: unknown, rows: number): View {
  const single = dateAsNumber(input);
  const times = readTimes(FN, typeof single === 'number' || typeof single === 'bigint' ? [single] : input, rows);
  // Narrow first times must not keep later ones from fitting.
  return denseAs(FN, times, isBig(times.dtype) ? times.dtype : 'float64');
}

/**
 * `rollingBy` for data that comes in chunks. It holds the rows of one window.
 * @example const lastMinute = rollingByStream(60_000, 'max'); lastMinute.push(latency, Date.now());
 */
export function rollingByStream<D extends DType = never>(
  span: number | bigint,
  statistic: StatisticName,
  options?: RollingByStreamOptions<D>,
): TimedStream<NDArray<ResultDType<'float32' | 'float64', D>>> {
  const settings = readOptions(FN, options, OPTIONS);
  const windows = readTimedWindows(FN, span, settings);
  const results = new StreamResults(FN, statistic, settings, windows.minPeriods);
  const values = new Carry(FN, 'chunk');
  const clock = new Carry(FN, 'times');

  type Result = NDArray<ResultDType<'float32' | 'float64', D>>;
  const push = (input: unknown, times: unknown): Result => {
    const chunk = values.read(input);
    const [added] = chunk.shape;
    const chunkTimes = clock.read(wrap(readChunkTimes(times, added)));
    const rows = values.stage(chunk);
    const { first } = values;
    const { out, statistic: task } = results.prepare(rows, added, first);
    if (added === 0) {
      values.commit(0, 0);
      return wrap(out);
    }
    const [count] = rows.shape;
    const { starts, stops } = timeRanges(
      FN,
      clock.stage(chunkTimes),
      Int32Array.of(0, count),
      windows,
      (row) => first + row,
    );
    kernels.rollingRanges(
      FN,
      rows,
      narrowed(starts, count - added, added),
      narrowed(stops, count - added, added),
      task,
      out,
    );
    for (const carry of [values, clock]) carry.commit(added, first + (starts.base[count - 1] as number));
    return wrap(out);
  };
  const flush = (): Result => {
    const { out } = results.prepare(values.held, 0, 0);
    values.reset();
    clock.reset();
    return wrap(out);
  };
  return branded({ push, flush }, { reuses: results.reuses, needsTimes: true });
}
