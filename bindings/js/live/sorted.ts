// A window's values in order, for its quantiles. They lie in about √n blocks that have room to spare, so that a value
// comes or goes by moving part of one block.
import type { Interpolation } from '../schema.generated.js';
import { doubles, type History } from './history.js';

const SMALLEST_BLOCK = 24;
/** How much of each block is filled when the values are spread out. */
const FILLED_SHARE = 0.75;

/** For a fraction above 0. Equal ends give that value, and interpolating towards an infinity gives it. */
function interpolate(low: number, high: number, fraction: number): number {
  const gap = high - low;
  if (!(gap < Infinity)) return low * (1 - fraction) + high * fraction;
  return fraction < 0.5 ? low + gap * fraction : high - gap * (1 - fraction);
}

export class SortedValues {
  /** How many values it holds. Missing ones are left out. */
  count = 0;
  /** The most that it can hold. */
  readonly capacity: number;
  readonly #blockLength: number;
  readonly #cells: Float64Array;
  /** How many values each block holds, at its start. */
  readonly #sizes: Int32Array;
  /** No value of a block is above its bound, and none of the next is below it. */
  readonly #bounds: Float64Array;
  /** The block in which a rank was last found, and how many values lie before it. */
  #cursor = 0;
  #beforeCursor = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
    this.#blockLength = Math.max(Math.ceil(Math.sqrt(capacity)), SMALLEST_BLOCK);
    const blocks = Math.ceil(capacity / Math.floor(this.#blockLength * FILLED_SHARE));
    this.#cells = doubles(blocks * this.#blockLength);
    this.#sizes = new Int32Array(blocks);
    this.#bounds = doubles(blocks);
  }

  /** Starts again, from the values of a window. */
  fill(history: History): void {
    this.count = 0;
    for (let position = history.start; position < history.stop; position++) {
      const value = history.at(position);
      // Adding 0 turns -0 into 0, which `remove` could not tell apart.
      if (!Number.isNaN(value)) this.#cells[this.count++] = value + 0;
    }
    this.#cells.subarray(0, this.count).sort();
    this.#spread();
  }

  insert(value: number): void {
    if (Number.isNaN(value)) return;
    const cells = this.#cells;
    const sizes = this.#sizes;
    const blockLength = this.#blockLength;
    let block = this.#blockFor(value);
    if (sizes[block] === blockLength) {
      this.#gather();
      this.#spread();
      block = this.#blockFor(value);
    }
    const first = block * blockLength;
    let at = first + sizes[block];
    for (; at > first && cells[at - 1] > value; at--) cells[at] = cells[at - 1];
    cells[at] = value + 0;
    this.#noteCountChange(block, 1);
  }

  /** The value is missing, or one that it holds. */
  remove(value: number): void {
    if (Number.isNaN(value)) return;
    const cells = this.#cells;
    const sizes = this.#sizes;
    const blockLength = this.#blockLength;
    let block = this.#blockFor(value);
    // Equal values may span several blocks, and be gone from the first.
    while (sizes[block] === 0 || cells[block * blockLength + sizes[block] - 1] < value) block++;
    let at = block * blockLength + sizes[block] - 1;
    for (let carried = cells[at]; carried > value;) {
      const next = cells[--at];
      cells[at] = carried;
      carried = next;
    }
    this.#noteCountChange(block, -1);
  }

  /** As in NumPy. There is at least one value. */
  quantile(q: number, method: Interpolation): number {
    const exact = q * (this.count - 1);
    const rank = Math.floor(exact);
    const fraction = exact - rank;
    if (fraction === 0 || method === 'lower') return this.#at(rank);
    if (method === 'higher') return this.#at(rank + 1);
    if (method === 'nearest') return this.#at(rank + (fraction === 0.5 ? rank % 2 : Math.round(fraction)));
    return interpolate(this.#at(rank), this.#at(rank + 1), method === 'midpoint' ? 0.5 : fraction);
  }

  #at(rank: number): number {
    const sizes = this.#sizes;
    while (rank < this.#beforeCursor) this.#beforeCursor -= sizes[--this.#cursor];
    while (rank >= this.#beforeCursor + sizes[this.#cursor]) this.#beforeCursor += sizes[this.#cursor++];
    return this.#cells[this.#cursor * this.#blockLength + rank - this.#beforeCursor];
  }

  /** The first block whose bound is not below the value. */
  #blockFor(value: number): number {
    const bounds = this.#bounds;
    let block = 0;
    for (let left = bounds.length; left > 1;) {
      const half = left >> 1;
      // A product in place of a branch, which would be mispredicted half the time.
      block += half * Number(bounds[block + half - 1] < value);
      left -= half;
    }
    return block;
  }

  #noteCountChange(block: number, change: number): void {
    this.#sizes[block] += change;
    this.count += change;
    this.#beforeCursor += change * Number(block < this.#cursor);
  }

  /** Moves the values together, to the start of the cells. */
  #gather(): void {
    const cells = this.#cells;
    const sizes = this.#sizes;
    const blockLength = this.#blockLength;
    for (let block = 0, to = 0; block < sizes.length; to += sizes[block++])
      cells.copyWithin(to, block * blockLength, block * blockLength + sizes[block]);
  }

  /** Deals the values at the start of the cells out evenly. */
  #spread(): void {
    const { count } = this;
    const cells = this.#cells;
    const sizes = this.#sizes;
    const bounds = this.#bounds;
    const blockLength = this.#blockLength;
    for (let block = sizes.length - 1, stop = count; block >= 0; block--) {
      const start = Math.ceil((count * block) / sizes.length);
      bounds[block] = stop === count ? Infinity : cells[stop - 1];
      sizes[block] = stop - start;
      cells.copyWithin(block * blockLength, start, stop);
      stop = start;
    }
    this.#cursor = this.#beforeCursor = 0;
  }
}
