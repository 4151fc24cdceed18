// Cutting items into windows, each a new array that the caller may keep and change.

/** What becomes of the windows that start inside and reach beyond the end. */
export type Ending = 'drop' | 'partial' | 'last' | 'wrap';

export interface Plan {
  readonly size: number;
  readonly step: number;
  readonly ending: Ending;
}

/**
 * The windows that the end cuts short. `rest` is the items from the first one's start on, and `head` the first items of
 * all. `isCovered` says that a whole window has ended at the last item.
 */
function* lastWindows<T>({ size, step, ending }: Plan, rest: T[], head: T[], isCovered: boolean): Generator<T[]> {
  if (ending === 'drop' || (ending === 'last' && isCovered)) return;
  for (let start = 0; start < rest.length; start += step) {
    const window = rest.slice(start);
    if (ending === 'wrap') for (let i = 0; window.length < size; i++) window.push(head[i % head.length]);
    yield window;
    if (ending === 'last') return;
  }
}

/** The windows of items that arrive one at a time. */
class Cutter<T> {
  /** The next window starts at `start`, and has its items up to `stop`. Between two windows, `stop` is the lesser. */
  readonly #held: T[] = [];
  #start = 0;
  #stop = 0;
  #isAtWindowEnd = false;
  /** The first items, as many as a window that wraps can need. */
  readonly #head: T[] = [];
  readonly #plan: Plan;

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  /** The window that this item ends, if there is one. */
  add(item: T): T[] | undefined {
    const held = this.#held;
    const start = this.#start;
    const { size, step, ending } = this.#plan;
    if (ending === 'wrap' && this.#head.length < size - 1) this.#head.push(item);
    if (this.#stop >= start) held[this.#stop] = item;
    const stop = ++this.#stop;
    this.#isAtWindowEnd = stop - start === size;
    if (!this.#isAtWindowEnd) return undefined;

    const window = held.slice(start, stop);
    const next = start + step;
    if (next < size) {
      // The items that have left are let go.
      for (let i = start; i < next; i++) held[i] = item;
      this.#start = next;
    } else {
      // Moving down only once in a window's length costs O(1) an item.
      for (let i = next; i < stop; i++) held[i - next] = held[i];
      for (let i = Math.max(start, stop - next); step < size && i < stop; i++) held[i] = item;
      this.#start = 0;
      this.#stop -= next;
    }
    return window;
  }

  finish(): Generator<T[]> {
    const rest = this.#held.slice(this.#start, Math.max(this.#stop, 0));
    return lastWindows(this.#plan, rest, this.#head, this.#isAtWindowEnd);
  }
}

export function* cutIterable<T>(items: Iterable<T>, plan: Plan): IterableIterator<T[]> {
  const cutter = new Cutter<T>(plan);
  for (const item of items) {
    const window = cutter.add(item);
    if (window !== undefined) yield window;
  }
  yield* cutter.finish();
}

export async function* cutAsync<T>(items: AsyncIterable<T>, plan: Plan): AsyncIterableIterator<T[]> {
  const cutter = new Cutter<T>(plan);
  for await (const item of items) {
    const window = cutter.add(item);
    if (window !== undefined) yield window;
  }
  yield* cutter.finish();
}

/** A plain array holds its windows already. */
export function* cutArray<T>(items: T[], plan: Plan): IterableIterator<T[]> {
  const { size, step } = plan;
  let start = 0;
  for (; start + size <= items.length; start += step) yield items.slice(start, start + size);
  yield* lastWindows(plan, items.slice(start), items, start > 0 && start - step + size === items.length);
}
