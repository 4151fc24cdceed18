// Windows of time: what `rollingBy`, `buckets` and `rollingByStream` share.
import { nthElement } from '../array/elements.js';
import { realView } from '../array/input.js';
import { copyOf } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import { checkPlainSize } from '../array/nested.js';
import { describe, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, type Options } from '../check/options.js';
import { isObject, oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { TimeSpec } from '../core/kernels.generated.js';
import type { Messages } from '../core/messages.js';
import { allocateUnset } from '../layout/allocate.js';
import { float64 } from '../layout/scalar.js';
import { listView, type View } from '../layout/view.js';

/** A number, bigint or `Date` (which counts in milliseconds) for each row. */
export type Times = ArrayInput | readonly (Date | number | null | undefined)[] | readonly (bigint | null | undefined)[];

/** Which ends of the stretch from t − span to t belong to a window. */
export type Closed = 'right' | 'left' | 'both' | 'neither';

export interface TimedWindows extends TimeSpec {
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
    span:
      typeof span === 'bigint' && span < 2n ** 64n
        ? { dtype: 'uint64', value: span, imaginary: 0 }
        : float64(Number(span)),
    holdsStart: closed === 'left' || closed === 'both',
    holdsEnd: closed === 'right' || closed === 'both',
    holdsLaterTies: ties === 'all',
    isCentered,
    minPeriods: positive(fn, 'minPeriods', orElse(settings.minPeriods, 1)),
  };
}

/** A Date of any realm as its milliseconds; anything else as it is. */
export function dateAsNumber(value: unknown): unknown {
  return isObject(value) && Object.prototype.toString.call(value) === '[object Date]' ? Number(value) : value;
}

/** Times of any shape, with Dates as their milliseconds. */
export function timesView(fn: string, name: string, input: unknown): View {
  let list = input;
  if (Array.isArray(input)) {
    checkPlainSize(fn, [input.length]);
    const text = input.findIndex((time) => typeof time === 'string');
    if (text !== -1) throw wrongKind(fn, `${name}[${text}]`, 'a number, bigint or Date', input[text]);
    if (input.some(isObject)) list = input.map(dateAsNumber);
  }
  const times = realView(fn, name, list);
  return times.dtype === 'float16' ? copyOf(fn, times, 'float32') : times;
}

export function readTimes(fn: string, input: unknown, rows: number): View {
  const times = timesView(fn, 'times', input);
  if (times.shape.length !== 1 || times.shape[0] !== rows) {
    throw new RangeError(`${fn}: times must have shape [${rows}], a time for each row, got ${describe(times.shape)}`);
  }
  return times;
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
  windows: TimedWindows,
  rowName: (row: number) => number,
  advice?: string,
): RowRanges {
  const starts = allocateUnset(fn, 'int32', times.shape);
  const stops = allocateUnset(fn, 'int32', times.shape);
  const messages = timeMessages(times, groupOffsets, rowName, advice);
  kernels.timeRanges(fn, times, listView(groupOffsets), windows, starts, stops, messages);
  return { starts, stops };
}
