// The `footprint` option: which cells of a window count.
import { realView } from '../array/input.js';
import { copyOf } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import { describe, wrongValue } from '../check/describe.js';
import { oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { windowTooLarge } from '../core/messages.js';
import { allocate } from '../layout/allocate.js';
import { product, sameShape, type View } from '../layout/view.js';
import { MAX_WINDOW_CELLS, NAMED_FOOTPRINT_NAMES } from '../schema.generated.js';

/** An array of the window's size whose zeros leave cells out, or a shape by name, which needs odd sizes. */
export type Footprint = ArrayInput | 'disk' | 'cross';

export interface CellMask {
  /** Flat and row-major, in the order of the sizes: 1 for a cell that counts, else 0. */
  readonly flags: View<Uint8Array>;
  readonly count: number;
}

function fillFromArray(fn: string, input: unknown, sizes: readonly number[], flags: Uint8Array): void {
  const given = realView(fn, 'footprint', input);
  if (!sameShape(given.shape, sizes) && !sameShape(given.shape, [flags.length])) {
    throw new RangeError(
      `${fn}: footprint must have the window's size, ${describe(sizes)}, got shape ${describe(given.shape)}`,
    );
  }
  (copyOf(fn, given, 'float64').base as Float64Array).forEach((value, cell) => {
    if (Number.isNaN(value)) throw wrongValue(fn, `cell ${cell} of footprint`, 'a number, 0 to leave it out', value);
    flags[cell] = Number(value !== 0);
  });
}

export function readFootprint(fn: string, input: unknown, sizes: readonly number[]): CellMask {
  const cells = product(sizes);
  if (cells > MAX_WINDOW_CELLS) throw new RangeError(`${fn}: with a footprint, ${windowTooLarge(cells)}`);
  const flags = allocate(fn, 'uint8', [cells]) as View<Uint8Array>;
  if (typeof input === 'string') {
    const name = oneOf(fn, 'footprint', input, NAMED_FOOTPRINT_NAMES);
    if (cells % 2 === 0) throw wrongValue(fn, 'size', `odd on every axis for footprint '${name}'`, sizes);
    kernels.drawFootprint(fn, name, sizes, flags);
  } else {
    fillFromArray(fn, input, sizes, flags.base);
  }
  const count = flags.base.reduce((sum, flag) => sum + flag, 0);
  if (count === 0) throw new RangeError(`${fn}: footprint must keep at least one cell, got only zeros`);
  return { flags, count };
}
