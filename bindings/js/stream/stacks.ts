// The saved states that let the core reduce a stream's next windows without reading all their rows again. The method
// and the layout are in src/stream/stacks.hpp.
import * as kernels from '../core/kernels.generated.js';
import type { Outside, SavedStacks, StackWindows, Statistic } from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { isBig, type DType } from '../layout/dtype.js';
import { narrowed, relaid, type View } from '../layout/view.js';
import { needsPivots } from '../rolling/pivots.js';
import { REDUCER_TRAITS, STATE_ENTRIES, SUFFIX_PERIOD } from '../schema.generated.js';
import type { Carry } from './carry.js';

/** Windows that share fewer rows are read again: that is as quick, and keeps no state for each column. */
const FEWEST_SHARED_ROWS = 128;
/** Moving the stacks on by one cell costs about as much as reading this many again. */
const CELLS_PER_MERGED_CELL = 64;

/** The positions from `start` up to, and without, `stop`. */
export interface Range {
  readonly start: number;
  readonly stop: number;
}

type Saved = Omit<SavedStacks, 'origin' | 'merged'> & { origin: number; merged: number };

/**
 * Windows with a dilation lie on that many lattices: position p of the one at `phase` is row `phase + p · dilation`.
 * Each has its own stacks. They are only a cache of the carry's rows, and catch up after pushes that did not use them.
 */
export class Stacks {
  readonly #fn: string;
  readonly #carry: Carry;
  readonly #statistic: Statistic;
  readonly #dilation: number;
  readonly #byPhase = new Map<number, Saved>();
  /** The dtype of the rows from which the states were made. */
  #dtype: DType | undefined;
  /** How many rows of the stream `needsPivots` has searched, or Infinity once it has found a value. */
  #searchedRows = 0;

  constructor(fn: string, carry: Carry, statistic: Statistic, dilation = 1) {
    this.#fn = fn;
    this.#carry = carry;
    this.#statistic = statistic;
    this.#dilation = dilation;
  }

  /** Whether the stream has had an integer that float64 would round, and that this statistic needs whole. */
  needsPivots(): boolean {
    if (!isBig(this.#carry.dtype)) return false;
    const { total, first, staged, rows } = this.#carry;
    const start = Math.max(this.#searchedRows, first);
    if (start === Infinity) return true;
    const isFound = needsPivots(this.#fn, narrowed(rows, start - first, total + staged - start), this.#statistic);
    this.#searchedRows = isFound ? Infinity : total;
    return isFound;
  }

  /** Whether to use the stacks for windows that all hold `shared` positions, and move on by `moved` in all. */
  suit(shared: number, moved: number): boolean {
    // A window of time may shrink for good, and the states of a burst should not outlive its rows.
    if (Math.max(shared, this.#carry.total - this.#carry.first) < FEWEST_SHARED_ROWS) this.#byPhase.clear();
    const isMergeable = REDUCER_TRAITS[this.#statistic.reducer].family === 'mergeable';
    const isQuicker = shared >= Math.max(FEWEST_SHARED_ROWS, CELLS_PER_MERGED_CELL * moved);
    return isMergeable && isQuicker && this.#carry.rowCells > 0 && !this.needsPivots();
  }

  /**
   * Fills `out` with windows of one lattice, from the one that ends at `windows.stop` to the `last`. It gives false
   * where the core refuses a result or memory runs short: reading the windows again then reports that, or does without.
   */
  reduce(phase: number, windows: StackWindows, last: Range, outside: Outside, task: Statistic, out: View): boolean {
    const { rows, rowCells, first, dtype } = this.#carry;
    if (dtype !== this.#dtype) this.#byPhase.clear();
    this.#dtype = dtype;
    const asTable = (view: View): View => relaid(view, [view.shape[0], rowCells], [view.strides[0], 1]);
    try {
      const stacks = this.#savedFor(phase, last.start, windows.stop);
      stacks.origin = phase - first;
      kernels.rollingFromStacks(this.#fn, asTable(rows), windows, outside, task, stacks, asTable(out));
      stacks.merged = last.stop;
      return true;
    } catch (error) {
      // The other lattices may already hold rows of this push.
      this.#byPhase.clear();
      if (error instanceof RangeError) return false;
      throw error;
    }
  }

  reset(): void {
    this.#byPhase.clear();
    this.#searchedRows = 0;
  }

  /** The stacks of a lattice for windows that all hold these positions: new ones, once the older stack has run out. */
  #savedFor(phase: number, start: number, stop: number): Saved {
    const before = this.#byPhase.get(phase);
    if (before !== undefined && start < before.split) return before;
    const split = stop - 1;
    const shape = [1 + Math.ceil((split - start) / SUFFIX_PERIOD), (this.#carry.rowCells + 1) * STATE_ENTRIES];
    const states = before?.states.shape[0] === shape[0] ? before.states : allocate(this.#fn, 'float64', shape);
    const saved = { states, origin: 0, dilation: this.#dilation, split, merged: split };
    this.#byPhase.set(phase, saved);
    return saved;
  }
}
