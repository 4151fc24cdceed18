// Lists that users may give as any iterable.
import { wrongKind } from '../check/describe.js';
import { checkAttached, isIterable } from '../check/values.js';
import { hasBrand, NDARRAY } from './brand.js';
import { toRows } from './input.js';
import { MAX_PLAIN_ENTRIES } from './nested.js';

function checkCount(fn: string, name: string, count: unknown): void {
  if (typeof count === 'number' && count > MAX_PLAIN_ENTRIES)
    throw new RangeError(`${fn}: ${name} is over the limit of 2^26 entries`);
}

/** Refuses what is no iterable, has lost its buffer, or says that it is too long. `allowed` says what it should be. */
export function iterableOf(fn: string, name: string, value: unknown, allowed: string): Iterable<unknown> {
  if (!isIterable(value)) throw wrongKind(fn, name, allowed, value);
  checkAttached(fn, name, value);
  checkCount(fn, name, hasBrand(value, NDARRAY) ? toRows(fn, name, value).shape[0] : (value as unknown[]).length);
  return value;
}

/** This many small objects still fit a heap of 512 MB, so an endless iterable is refused in time. */
const MOST_HELD_ITEMS = 2 ** 22;

/** The entries of an iterable, each passed through `read`. */
export function itemsOf<T>(
  fn: string,
  name: string,
  value: unknown,
  allowed: string,
  read: (item: unknown, index: number) => T,
): T[] {
  const items: T[] = [];
  for (const item of iterableOf(fn, name, value, allowed)) {
    const entry = read(item, items.length);
    if (items.length === MOST_HELD_ITEMS) throw new RangeError(`${fn}: ${name} is over the limit of 2^22 entries`);
    items.push(entry);
  }
  return items;
}
