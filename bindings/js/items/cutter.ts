// The windows of items that arrive one at a time.

/** What becomes of the windows that start inside and reach beyond the end. */
export type Ending = 'drop' | 'partial' | 'last' | 'wrap';

export class Cutter<T> {
  /** The next window, of which `count` items have arrived. Items between two windows count from below zero. */
  private held: T[] = [];
  private count = 0;
  /** Whether the latest item ended a window. */
  private isAtWindowEnd = false;
  /** The first items, as many as a window that wraps can need. */
  private readonly head: T[] = [];

  constructor(
    private readonly size: number,
    private readonly step: number,
    private readonly ending: Ending,
  ) {}

  /** The window that this item ends, if there is one. The caller may keep and change it. */
  add(item: T): T[] | undefined {
    const { held, size, step } = this;
    if (this.ending === 'wrap' && this.head.length < size - 1) this.head.push(item);
    if (this.count >= 0) held[this.count] = item;
    this.isAtWindowEnd = ++this.count === size;
    if (!this.isAtWindowEnd) return undefined;
    const window = held.slice();
    this.count = size - step;
    for (let i = step; i < size; i++) held[i - step] = held[i];
    return window;
  }

  /** The windows that the end cuts short. */
  *finish(): Generator<T[], void, undefined> {
    const { held, count, head, size, ending } = this;
    if (ending === 'drop' || (ending === 'last' && this.isAtWindowEnd)) return;
    for (let start = 0; start < count; start += this.step) {
      const window = held.slice(start, count);
      if (ending === 'wrap') for (let i = 0; window.length < size; i++) window.push(head[i % head.length]);
      yield window;
      if (ending === 'last') return;
    }
  }
}
