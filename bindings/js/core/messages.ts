// The core's failures, in words.
import type { Status } from '../schema.generated.js';

/** A failed storage has an error of its own, and a value that does not fit has more than one detail. */
export type Failure = Exclude<Status, 'ok' | 'storageFailed' | 'doesNotFit'>;

/** A message for each failure, from the detail that comes with it. */
export type Messages = Partial<Record<Failure, (detail: number) => string>>;

export const windowTooLarge = (cells: number): string =>
  `a window of ${cells} cells is over the limit of 2^24; give a smaller size`;

const GENERAL: Required<Messages> = {
  outOfMemory: () =>
    'the working memory for this call is over its limit (1 GiB for one buffer, 2 GiB in all), or could not be allocated',
  tooLarge: () => 'a list is over the limit of 2^31 - 1 entries',
  windowTooLarge,
  emptyAxis: () => "only boundary 'constant' can be read from an empty axis",
  nanInInteger: () => 'the result holds NaN, which an integer dtype cannot; give empty, the value to use instead',
  meanOverflows: () =>
    'the weighted sum behind a mean is beyond the range of float64; scale the values down first, with copy({scale})',
  badValue: (position) => `entry ${position} of a list changed while it was being read`,
};

/** `messages` are the caller's own, which come before the general ones. */
export function errorFor(fn: string, failure: Failure, detail: number, messages?: Messages): RangeError {
  return new RangeError(`${fn}: ${(messages?.[failure] ?? GENERAL[failure])(detail)}`);
}
