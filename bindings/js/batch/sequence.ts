import { wrongKind } from '../check/describe.js';
import { indexIn } from '../check/values.js';

/** A lazy sequence of batches. Each is cut when it is asked for, and iterating again repeats them. */
export interface Sequence<T> extends Iterable<T> {
  /** The number of batches. */
  readonly length: number;
  /** One batch. Negative indices count from the end. */
  at(index: number): T;
  /** A plain array of `fn(batch, index)` for each batch. */
  map<U>(fn: (batch: T, index: number) => U): U[];
  /** Each batch, from the first. */
  [Symbol.iterator](): IterableIterator<T>;
}

/** `cut` is called with an index from 0 to below `length`. */
export function sequenceOf<T>(fn: string, length: number, cut: (index: number) => T): Sequence<T> {
  return {
    length,
    at: (index) => cut(indexIn(fn, 'the batch index', index, length)),
    map(callback) {
      if (typeof callback !== 'function') throw wrongKind(`${fn}.map`, 'fn', 'a function', callback);
      return Array.from({ length }, (_, index) => callback(cut(index), index));
    },
    *[Symbol.iterator]() {
      for (let index = 0; index < length; index++) yield cut(index);
    },
  };
}
