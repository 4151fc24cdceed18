// Windows of time: what `rollingBy`, `buckets` and `rollingByStream` share.
import { nthElement } from '../array/elements.js';
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, type Options } from '../check/options.js';
import { oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { TimeSpec } from '../core/kernels.generated.js';
import type { Messages } from '../core/messages.js';
import { allocateUnset } from '../layout/allocate.js';
import { float64, wholeScalar } from '../layout/scalar.js';
import { listView, type View } from '../layout/view.js';
import { lengthInTicks, type Time } from './clock.js';

/** Which ends of the stretch from t − span to t belong to a window. */
export type Closed = 'right' | 'left' | 'both' | 'neither';

export interface TimedWindows extends Omit<TimeSpec, 'span' | 'rounding'> {
  /** As it was given. */
  readonly span: Time;
  readonly minPeriods: number;
}

export function readTimedWindows(
  fn: string,
  span: unknown,
  settings: Options<'closed' | 'ties' | 'minPeriods' | 'pad'>,
): TimedWindows {
  const allowed = 'a number or bigint of at least 0, in the unit of the times';
  if (typeof span !== 'number' && typeof span !== 'bigint') throw wrongKind(fn, 'span', allowed, span);
  if (!(span >= 0)) throw wrongValue(fn, 'span', allowed, span);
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

/** The windows for times with this many `ticks` to a millisecond, if they have ticks, and this `rounding`. */
export function timeSpecOf(fn: string, windows: TimedWindows, ticks: number | undefined, rounding: number): TimeSpec {
  const span = lengthInTicks(fn, 'span', windows.span, ticks);
  const { holdsStart, holdsEnd, holdsLaterTies, isCentered } = windows;
  const exact = typeof span === 'bigint' ? wholeScalar(span) : undefined;
  return { span: exact ?? float64(Number(span)), holdsStart, holdsEnd, holdsLaterTies, isCentered, rounding };
}

/** The window of row i is the rows from `starts[i]` up to, and without, `stops[i]`. */
export interface RowRanges {
  readonly starts: View;
  readonly stops: View;
}

/**
 * What to say of times that the core refuses. `rowName` gives the number by which the user knows a row of `times`, and
 * `advice` follows where `sort` would help.
 */
export function timeMessages(
  times: View,
  groupOffsets: Int32Array,
  rowName: (row: number) => number,
  advice = '',
): Messages {
  return {
    tooLarge: () => 'times is over the limit of 2^31 - 1 rows',
    badValue(row) {
      const time = nthElement(times, row);
      const where = `${describe(time)} at row ${rowName(row)}`;
      if (!Number.isFinite(Number(time)))
        return `times must be finite, got ${where}${Number.isNaN(time) ? advice : ''}`;
      return `times must be ascending${groupOffsets.length > 2 ? ' within each group' : ''}, got ${where}, after ${describe(nthElement(times, row - 1))}${advice}`;
    },
  };
}

/** `rowName` and `advice` are as for `timeMessages`. */
export function timeRanges(
  fn: string,
  times: View,
  groupOffsets: Int32Array,
  spec: TimeSpec,
  rowName: (row: number) => number,
  advice?: string,
): RowRanges {
  const starts = allocateUnset(fn, 'int32', times.shape);
  const stops = allocateUnset(fn, 'int32', times.shape);
  const messages = timeMessages(times, groupOffsets, rowName, advice);
  kernels.timeRanges(fn, times, listView(groupOffsets), spec, starts, stops, messages);
  return { starts, stops };
}
