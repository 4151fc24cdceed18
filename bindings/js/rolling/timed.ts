// Windows of time: what `rollingBy`, `buckets` and `rollingByStream` share.
import { nthElement } from '../array/elements.js';
import { fixedLength } from '../calendar/duration.js';
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, type Options } from '../check/options.js';
import { oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { TimeSpec } from '../core/kernels.generated.js';
import type { Messages } from '../core/messages.js';
import { allocateUnset } from '../layout/allocate.js';
import { float64, wholeScalar, type Scalar } from '../layout/scalar.js';
import { listView, type View } from '../layout/view.js';
import { checkUnit, lengthInTicks, type Clock, type Time } from './clock.js';

/** Which ends of the stretch from t − span to t belong to a window. */
export type Closed = 'right' | 'left' | 'both' | 'neither';

/** A fixed length of time that may be 0 or infinite: the `span` of a row's window, or the `gap` of sessions. */
export interface Reach {
  readonly name: string;
  readonly given: unknown;
  /** In milliseconds, or else in the unit of the times. */
  readonly length: Time;
}

export function readReach(fn: string, name: string, given: unknown): Reach {
  const length = fixedLength(fn, name, given);
  const allowed = "a number or bigint of at least 0, in the unit of the times, or a duration such as '5 minutes'";
  if (typeof length !== 'number' && typeof length !== 'bigint') throw wrongKind(fn, name, allowed, given);
  if (!(length >= 0)) throw wrongValue(fn, name, allowed, given);
  return { name, given, length };
}

/** The length as the core takes it, in the clock's own unit. */
export function reachIn(
  fn: string,
  { name, given, length }: Reach,
  clock: Pick<Clock, 'ticks' | 'isUnitless'>,
): Scalar {
  checkUnit(fn, name, given, clock);
  const own = lengthInTicks(fn, name, length, clock.ticks);
  return (typeof own === 'bigint' ? wholeScalar(own) : undefined) ?? float64(Number(own));
}

export interface TimedWindows extends Omit<TimeSpec, 'span' | 'rounding'> {
  readonly span: Reach;
  readonly minPeriods: number;
}

export function readTimedWindows(
  fn: string,
  given: unknown,
  settings: Options<'closed' | 'ties' | 'minPeriods' | 'pad'>,
): TimedWindows {
  const span = readReach(fn, 'span', given);
  const closed = oneOf(fn, 'closed', settings.closed, ['right', 'left', 'both', 'neither'], 'right');
  const isCentered = oneOf(fn, 'pad', settings.pad, ['start', 'center'], 'start') === 'center';
  const ties = oneOf(fn, 'ties', settings.ties, ['earlier', 'all'], isCentered ? 'all' : 'earlier');
  if (isCentered && ties !== 'all') throw wrongValue(fn, 'ties', "'all' with pad 'center'", ties);
  return {
    span,
    holdsStart: closed === 'left' || closed === 'both',
    holdsEnd: closed === 'right' || closed === 'both',
    holdsLaterTies: ties === 'all',
    isCentered,
    minPeriods: positive(fn, 'minPeriods', orElse(settings.minPeriods, 1)),
  };
}

/** The windows for the times of a clock, which have this `rounding`. */
export function timeSpecOf(
  fn: string,
  { span, holdsStart, holdsEnd, holdsLaterTies, isCentered }: TimedWindows,
  clock: Pick<Clock, 'ticks' | 'isUnitless'>,
  rounding: number,
): TimeSpec {
  return { span: reachIn(fn, span, clock), holdsStart, holdsEnd, holdsLaterTies, isCentered, rounding };
}

/** The window of row i is the rows from `starts[i]` up to, and without, `stops[i]`. */
export interface RowRanges {
  readonly starts: View;
  readonly stops: View;
}

/**
 * What to say of times that the core refuses. `rowName` gives the number by which the user knows a row of `times`, and
 * `advice` follows where `sort` would help. `given` is the clock's.
 */
export function timeMessages(
  times: View,
  groupOffsets: Int32Array,
  rowName: (row: number) => number,
  advice = '',
  given?: readonly unknown[],
): Messages {
  const quoted = (row: number): string => describe(given?.[rowName(row)] ?? nthElement(times, row));
  return {
    tooLarge: () => 'times is over the limit of 2^31 - 1 rows',
    badValue(row) {
      const time = nthElement(times, row);
      const where = `${quoted(row)} at row ${rowName(row)}`;
      if (!Number.isFinite(Number(time)))
        return `times must be finite, got ${where}${Number.isNaN(time) ? advice : ''}`;
      return `times must be ascending${groupOffsets.length > 2 ? ' within each group' : ''}, got ${where}, after ${quoted(row - 1)}${advice}`;
    },
  };
}

export function timeRanges(
  fn: string,
  times: View,
  groupOffsets: Int32Array,
  spec: TimeSpec,
  messages: Messages,
): RowRanges {
  const starts = allocateUnset(fn, 'int32', times.shape);
  const stops = allocateUnset(fn, 'int32', times.shape);
  kernels.timeRanges(fn, times, listView(groupOffsets), spec, starts, stops, messages);
  return { starts, stops };
}
