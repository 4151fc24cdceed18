import type { Span } from './units.js';

/** V8 allocates a typed array of up to 64 bytes on its own heap, which is much quicker than a separate buffer. */
const INITIAL_CAPACITY = 8;

/**
 * The units from the first of the current chunk on, which are found as they are asked for. A chunk may have millions, so
 * they are kept as numbers in a typed array, outside the heap, and not as objects.
 */
export class UnitQueue {
  /** The start and the end of each unit. */
  #bounds = new Int32Array(2 * INITIAL_CAPACITY);
  #count = 0;
  #source: Iterator<Span> = [].values();

  /** Empties the queue, and takes its units from `source` from now on. */
  restart(source: Iterator<Span>): void {
    this.#source = source;
    this.#count = 0;
  }

  /** Whether there is a unit at this index. `startOf` and `endOf` take only an index that has passed this. */
  has(index: number): boolean {
    while (index >= this.#count) {
      const next = this.#source.next();
      if (next.done === true) return false;
      this.#push(next.value);
    }
    return true;
  }

  startOf(index: number): number {
    return this.#bounds[2 * index];
  }

  endOf(index: number): number {
    return this.#bounds[2 * index + 1];
  }

  /** Removes the first `count` units. */
  drop(count: number): void {
    this.#bounds.copyWithin(0, 2 * count, 2 * this.#count);
    this.#count -= count;
  }

  #push({ start, end }: Span): void {
    const at = 2 * this.#count++;
    if (at === this.#bounds.length) {
      const grown = new Int32Array(2 * at);
      grown.set(this.#bounds);
      this.#bounds = grown;
    }
    this.#bounds[at] = start;
    this.#bounds[at + 1] = end;
  }
}
