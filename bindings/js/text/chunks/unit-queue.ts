import type { Unit } from './unit.js';

/** A unit's start, end and kind. */
const FIELDS = 3;
/** V8 allocates a typed array of up to 64 bytes on its own heap, which is much quicker than a separate buffer. */
const INITIAL_CAPACITY = 5;

const unitAt = (fields: Int32Array, at: number): Unit => ({
  start: fields[at],
  end: fields[at + 1],
  kind: fields[at + 2],
});

function* unitsIn(fields: Int32Array): Generator<Unit> {
  for (let at = 0; at < fields.length; at += FIELDS) yield unitAt(fields, at);
}

/**
 * A list of units that are found as they are asked for. A chunk may have millions, so they are kept as numbers in a typed
 * array, outside the heap, and not as objects.
 */
export class UnitQueue {
  #fields = new Int32Array(FIELDS * INITIAL_CAPACITY);
  /** Where the fields of unit 0 lie. */
  #offset = 0;
  #count = 0;
  /** A stack: the next units come from the last of these. */
  readonly #sources: Iterator<Unit>[];

  constructor(source: Iterator<Unit>) {
    this.#sources = [source];
  }

  /** Whether there is a unit at this index. The other methods take only an index that has passed this. */
  has(index: number): boolean {
    const sources = this.#sources;
    while (index >= this.#count) {
      if (sources.length === 0) return false;
      const next = sources[sources.length - 1].next();
      if (next.done === true) sources.pop();
      else this.#push(next.value);
    }
    return true;
  }

  at(index: number): Unit {
    return unitAt(this.#fields, this.#placeOf(index));
  }

  startOf(index: number): number {
    return this.#fields[this.#placeOf(index)];
  }

  endOf(index: number): number {
    return this.#fields[this.#placeOf(index) + 1];
  }

  /** Whether the unit has any of these shapes or traits. */
  is(index: number, kinds: number): boolean {
    return (this.#fields[this.#placeOf(index) + 2] & kinds) !== 0;
  }

  mark(index: number, trait: number): void {
    this.#fields[this.#placeOf(index) + 2] |= trait;
  }

  /** Puts one or more parts in the place of a unit. Indices above `index` must pass `has` again. */
  replace(index: number, parts: Iterator<Unit>): void {
    if (index + 1 < this.#count)
      this.#sources.push(unitsIn(this.#fields.slice(this.#placeOf(index + 1), this.#placeOf(this.#count))));
    this.#sources.push(parts);
    this.#count = index;
    this.has(index);
  }

  /** Removes the first `count` units. */
  drop(count: number): void {
    this.#offset = this.#placeOf(count);
    this.#count -= count;
  }

  #placeOf(index: number): number {
    return this.#offset + FIELDS * index;
  }

  #push({ start, end, kind }: Unit): void {
    if (this.#placeOf(this.#count) === this.#fields.length) {
      const kept = this.#fields.subarray(this.#offset);
      if (2 * kept.length > this.#fields.length) this.#fields = new Int32Array(2 * kept.length);
      this.#fields.set(kept);
      this.#offset = 0;
    }
    const at = this.#placeOf(this.#count++);
    this.#fields[at] = start;
    this.#fields[at + 1] = end;
    this.#fields[at + 2] = kind;
  }
}
