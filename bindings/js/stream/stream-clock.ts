// The times of a `rollingByStream`.
import { nthElement } from '../array/elements.js';
import { denseAs } from '../array/move.js';
import { wrongValue } from '../check/describe.js';
import { dateAsNumber } from '../check/values.js';
import type { TimeSpec } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { isBig } from '../layout/dtype.js';
import { ROUNDING, roundingOf } from '../layout/rounding.js';
import { fitting } from '../layout/scalar.js';
import type { View } from '../layout/view.js';
import { checkNoNulls, nearestTick, withoutTicks, type Clock, type Time } from '../rolling/clock.js';
import { readClock } from '../rolling/read-clock.js';
import { timeSpecOf, type TimedWindows } from '../rolling/timed.js';
import { Carry } from './carry.js';

/** The first times decide whether all are 64-bit integers or float64, and their ticks. Later ones need only fit exactly. */
export class StreamClock {
  readonly rows: Carry;
  readonly #fn: string;
  readonly #windows: TimedWindows;
  #ticks: number | undefined;
  /** For the times that have been committed, and for the latest that have been read. */
  #spec: TimeSpec | undefined;
  #nextSpec: TimeSpec | undefined;

  constructor(fn: string, windows: TimedWindows) {
    this.rows = new Carry(fn, 'times');
    this.#fn = fn;
    this.#windows = windows;
  }

  /** The times of a chunk of so many rows, to be staged. */
  read(input: unknown, count: number): View {
    const [fn, rows] = [this.#fn, this.rows];
    const isStarted = rows.total > 0;
    const single = dateAsNumber(input);
    this.#nextSpec = this.#spec;
    if (isStarted && typeof single === 'number' && count === 1 && rows.dtype === 'float64') return rows.read(single);
    const clock = readClock(fn, ['number', 'bigint', 'string'].includes(typeof single) ? [single] : input, count);
    checkNoNulls(fn, 'times', clock, '', rows.total);
    if (!isStarted) this.#ticks = clock.ticks;
    const rounding = Math.max(roundingOf(clock.times.dtype), isStarted ? (this.#spec?.rounding ?? 0) : ROUNDING);
    this.#nextSpec = timeSpecOf(fn, this.#windows, { ticks: this.#ticks, isUnitless: clock.isUnitless }, rounding);
    const given = (this.#ticks ?? 1) > 1 ? this.#inOwnTicks(clock) : withoutTicks(fn, clock);
    const times = denseAs(fn, given, isBig(given.dtype) ? given.dtype : 'float64');
    for (let row = 0; row < count && isStarted && times.dtype !== rows.dtype; row++) {
      const time = nthElement(times, row) as Time;
      fitting(fn, 'each of times', time, rows.dtype);
      if (rows.dtype === 'float64' && BigInt(Number(time)) !== time)
        throw wrongValue(fn, 'each of times', 'exact as a number, like the first', time);
    }
    return times;
  }

  /** Stages what `read` has just given, and gives the windows in the unit of the rows. */
  stage(times: View): TimeSpec {
    this.rows.stage(times);
    return this.#nextSpec as TimeSpec;
  }

  commit(firstNeeded: number): void {
    this.#spec = this.#nextSpec;
    this.rows.commit(firstNeeded);
  }

  /** Milliseconds go to the nearest tick, but finer ticks than the stream's may not lose a digit. */
  #inOwnTicks({ times, ticks: from = 1 }: Clock): View {
    const [fn, ticks] = [this.#fn, this.#ticks as number];
    if (from === ticks) return times;
    const own = allocateUnset(fn, 'int64', times.shape);
    for (let row = 0; row < times.shape[0]; row++) {
      const time = nthElement(times, row) as Time;
      const tick = nearestTick(time, ticks, from);
      if (from > ticks && nearestTick(tick, from, ticks) !== time)
        throw wrongValue(fn, 'each of times', `a whole number of the first times' ticks of ${1 / ticks} ms`, time);
      own.base[row] = fitting(fn, 'each of times', tick, 'int64').value;
    }
    return own;
  }
}
