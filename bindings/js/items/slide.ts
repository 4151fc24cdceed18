// Windows of any items. Nothing here may import the core: a bundle of these alone holds no WebAssembly.
import { wrongKind, wrongValue } from '../check/describe.js';
import { orElse, readOptions } from '../check/options.js';
import { checkAttached, flag, isIterable, isObject, positive } from '../check/values.js';
import { cutArray, cutAsync, cutIterable, type Ending, type Plan } from './cut.js';
import { chunksOfStream, type ItemStream } from './readable-stream.js';

/** The options of `slide`. */
export interface SlideOptions {
  /** The distance between windows; 1 by default. */
  step?: number;
  /** Also gives the windows that the end cuts short: all of them, or with `'last'` none after one reaches the end. */
  partial?: boolean | 'last';
  /** Completes the windows that the end cuts short with items from the start. */
  wrap?: boolean;
}

const OPTIONS = ['step', 'partial', 'wrap'] as const;

/** Wrapping makes a window of any size from a single item, and engines die on plain arrays much longer than this. */
const LONGEST_WRAPPED = 2 ** 26;

function readEnding(fn: string, partial: unknown, wrap: unknown): Ending {
  if (partial !== undefined && typeof partial !== 'boolean' && partial !== 'last')
    throw (typeof partial === 'string' ? wrongValue : wrongKind)(fn, 'partial', "true, false or 'last'", partial);
  if (!flag(fn, 'wrap', wrap)) return partial === 'last' ? partial : partial ? 'partial' : 'drop';
  if (partial) throw new TypeError(`${fn}: give partial or wrap, not both`);
  return 'wrap';
}

type Windows = IterableIterator<unknown[]> | AsyncIterableIterator<unknown[]>;

function windowsOf(fn: string, items: unknown, plan: Plan): Windows {
  // The slices of a subclass would be of that class.
  if (Array.isArray(items) && items.constructor === Array) return cutArray(items, plan);
  checkAttached(fn, 'items', items);
  if (typeof items === 'string' || isIterable(items)) return cutIterable(items, plan);
  if (isObject(items) && typeof items[Symbol.asyncIterator] === 'function')
    return cutAsync(items as unknown as AsyncIterable<unknown>, plan);
  if (isObject(items) && typeof items.getReader === 'function')
    return cutAsync(chunksOfStream(items as unknown as ItemStream<unknown>), plan);
  throw wrongKind(fn, 'items', 'an iterable, an async iterable or a ReadableStream', items);
}

/**
 * A new array for each window of `size` items of any iterable, read only as far as is asked for.
 * @example [...slide(['a', 'b', 'c'], 2)] // [['a', 'b'], ['b', 'c']]
 */
export function slide<T>(items: Iterable<T>, size: number, options?: SlideOptions): IterableIterator<T[]>;
/** A new array for each window of `size` items of an async iterable or a stream, read only as far as is asked for. */
export function slide<T>(
  items: AsyncIterable<T> | ItemStream<T>,
  size: number,
  options?: SlideOptions,
): AsyncIterableIterator<T[]>;
export function slide(items: unknown, size: number, options?: SlideOptions): Windows {
  const fn = 'slide';
  const { step, partial, wrap } = readOptions(fn, options, OPTIONS);
  const ending = readEnding(fn, partial, wrap);
  if (positive(fn, 'size', size) > LONGEST_WRAPPED && ending === 'wrap')
    throw wrongValue(fn, 'size', 'at most 2^26 with wrap', size);
  return windowsOf(fn, items, { size, step: positive(fn, 'step', orElse(step, 1)), ending });
}

/**
 * The items of any iterable in arrays of `size`, of which the last may be shorter.
 * @example [...chunks('abcde', 2)] // [['a', 'b'], ['c', 'd'], ['e']]
 */
export function chunks<T>(items: Iterable<T>, size: number): IterableIterator<T[]>;
/** The items of an async iterable or a stream in arrays of `size`, of which the last may be shorter. */
export function chunks<T>(items: AsyncIterable<T> | ItemStream<T>, size: number): AsyncIterableIterator<T[]>;
export function chunks(items: unknown, size: number): Windows {
  return windowsOf('chunks', items, { size: positive('chunks', 'size', size), step: size, ending: 'partial' });
}
