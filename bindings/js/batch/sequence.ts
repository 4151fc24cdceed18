// Lazy sequences of batches: plain ones over memory and files, and async ones over sources.
import { wrongKind } from '../check/describe.js';
import { orElse } from '../check/options.js';
import { indexIn, nonNegative, numberThat } from '../check/values.js';
import { Job, runJob } from '../source/job.js';

/** A lazy sequence of batches. Each is cut when it is asked for, and iterating again repeats them. */
export interface Sequence<T> extends Iterable<T> {
  /** The number of batches. */
  readonly length: number;
  /** One batch. Negative indices count from the end. */
  at(index: number): T;
  /** The batches from `start` up to, and without, `stop`, with indices as in `Array.prototype.slice`. */
  slice(start?: number, stop?: number): Sequence<T>;
  /** A plain array of `fn(batch, index)` for each batch. */
  map<U>(fn: (batch: T, index: number) => U): U[];
  /** Each batch, from the first. */
  [Symbol.iterator](): IterableIterator<T>;
}

/** A lazy sequence of batches from a source. Walk it with `for await`. */
export interface AsyncSequence<T> extends AsyncIterable<T> {
  /** The number of batches. */
  readonly length: number;
  /** Promises one batch, in memory of its own. Negative indices count from the end. */
  at(index: number): Promise<T>;
  /** The batches from `start` up to, and without, `stop`, with indices as in `Array.prototype.slice`. */
  slice(start?: number, stop?: number): AsyncSequence<T>;
  /** Each batch, from the first, while the next are being read. Leaving the loop cancels those reads. */
  [Symbol.asyncIterator](): AsyncIterableIterator<T>;
}

/** The length of a slice, and its first index. */
function sliceOf(fn: string, length: number, start: unknown, stop: unknown): [length: number, first: number] {
  const [from, to] = [orElse(start, 0), orElse(stop, length)].map((given, side) => {
    const index = numberThat(`${fn}.slice`, side ? 'stop' : 'start', given, 'an integer', (i) => Math.trunc(i) === i);
    return index < 0 ? Math.max(index + length, 0) : Math.min(index, length);
  });
  return [Math.max(to - from, 0), from];
}

/** `cut` is called with an index from `first` to below `first + length`. */
export function sequenceOf<T>(fn: string, length: number, cut: (index: number) => T, first = 0): Sequence<T> {
  return {
    length,
    at: (index) => cut(first + indexIn(fn, 'the batch index', index, length)),
    slice(start, stop) {
      const [count, from] = sliceOf(fn, length, start, stop);
      return sequenceOf(fn, count, cut, first + from);
    },
    map(callback) {
      if (typeof callback !== 'function') throw wrongKind(`${fn}.map`, 'fn', 'a function', callback);
      return Array.from({ length }, (_, index) => callback(cut(first + index), index));
    },
    *[Symbol.iterator]() {
      for (let index = 0; index < length; index++) yield cut(first + index);
    },
  };
}

export const readPrefetch = (fn: string, value: unknown): number => nonNegative(fn, 'prefetch', orElse(value, 2));

/**
 * Starts one loop, or one `at`. The loader that it gives fetches a batch's rows, and promises the function that cuts the
 * batch from them. That is called only when the batch is handed over, so `reuse` cannot overwrite the one in hand.
 */
export type OpenLoader<T> = (job: Job, isLoop: boolean) => (index: number) => Promise<() => T>;

export function asyncSequenceOf<T>(
  fn: string,
  length: number,
  open: OpenLoader<T>,
  prefetch: number,
  first = 0,
): AsyncSequence<T> {
  return {
    length,
    at: (index) =>
      runJob(fn, undefined, async (job) => {
        const position = first + indexIn(fn, 'the batch index', index, length);
        return (await open(job, false)(position))();
      }),
    slice(start, stop) {
      const [count, from] = sliceOf(fn, length, start, stop);
      return asyncSequenceOf(fn, count, open, prefetch, first + from);
    },
    async *[Symbol.asyncIterator]() {
      if (length === 0) return;
      const job = new Job(fn);
      const load = open(job, true);
      const loading: Promise<() => T>[] = [];
      try {
        for (let index = 0, next = 0; index < length; index++) {
          for (; next < length && next <= index + prefetch; next++) {
            const batch = load(first + next);
            // A failure is reported when its batch is due, or never if the loop is left before.
            batch.catch(() => undefined);
            loading.push(batch);
          }
          const cut = await (loading.shift() as Promise<() => T>);
          await job.pause();
          yield cut();
        }
      } finally {
        job.cancel();
      }
    },
  };
}
