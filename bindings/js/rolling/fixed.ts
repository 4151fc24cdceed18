// Windows of a fixed size: what `rolling` and `rollingStream` share.
import { orElse, type Options } from '../check/options.js';
import { integer } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { AxisWindows, Outside, Statistic, WindowSpec } from '../core/kernels.generated.js';
import { windowTooLarge, type Messages } from '../core/messages.js';
import { allocate } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { float64, scalarInput } from '../layout/scalar.js';
import { product, type View } from '../layout/view.js';
import { MAX_WINDOW_CELLS, REDUCER_TRAITS } from '../schema.generated.js';
import { readBoundary, readOutside, type BoundarySettings } from '../window/boundary.js';
import { readSpecs, type GeometrySettings } from '../window/geometry.js';

const MISSING: Outside = { boundary: 'constant', fill: float64(NaN) };
/** How many cells `apply` fetches at a time. */
const CELLS_AT_ONCE = 16384;
/** Where the outside is missing, NaN mostly comes from the edges, and `empty` alone would paint a border. */
const EDGE_MESSAGES = {
  nanInInteger: () =>
    'the result holds NaN, which an integer dtype cannot; give boundary or minPeriods for windows that reach outside, ' +
    'or give empty, the value to use instead',
};

export interface FixedWindows {
  readonly specs: readonly WindowSpec[];
  readonly minPeriods: number;
  /** Absent where everything outside is missing. */
  readonly outside: BoundarySettings | undefined;
}

/** `cells` is how many of a window count. */
export function readFixedWindows(
  fn: string,
  settings: GeometrySettings & Options<'minPeriods'>,
  sizes: readonly number[],
  cells = Math.min(product(sizes), Number.MAX_SAFE_INTEGER),
): FixedWindows {
  const specs = readSpecs(fn, settings, sizes, sizes.length === 1 ? 'start' : 'center');
  if (settings.pad === undefined && specs.some(({ step }) => step > 1)) {
    throw new TypeError(
      `${fn}: with a step above 1, pad must be given: 'none' for pooling, or 'start', 'center', 'end', 'same' or 'cover'`,
    );
  }
  const minPeriods = integer(fn, 'minPeriods', orElse(settings.minPeriods, cells), 1, cells);
  const boundary = readBoundary(fn, settings.boundary);
  const fill = settings.fill === undefined ? undefined : scalarInput(fn, 'fill', settings.fill, false);
  const isMissing = Number.isNaN(fill)
    ? boundary === 'constant'
    : settings.boundary === undefined && fill === undefined;
  return {
    specs,
    minPeriods,
    outside: isMissing ? undefined : { boundary, fill: Number.isNaN(fill) ? undefined : fill },
  };
}

/** The fill must fit the result's dtype, if the result is in the unit of the data. */
export function outsideFor(fn: string, { outside }: FixedWindows, dtype: DType, statistic?: Statistic): Outside {
  if (outside === undefined) return MISSING;
  return readOutside(fn, outside, statistic && REDUCER_TRAITS[statistic.reducer].gives !== 'value' ? 'float64' : dtype);
}

export const messagesFor = (outside: Outside): Messages | undefined =>
  outside === MISSING ? EDGE_MESSAGES : undefined;

export function reduceFixed(
  fn: string,
  x: View,
  placed: readonly AxisWindows[],
  outside: Outside,
  statistic: Statistic,
  out: View,
): void {
  kernels.rolling(fn, x, placed, outside, statistic, out, messagesFor(outside));
}

/** Fills the row-major float64 `out` with `each` of every window that has enough values. Zeros in `footprint` leave cells out. */
export function visitFixed(
  fn: string,
  x: View,
  placed: readonly AxisWindows[],
  outside: Outside,
  minPeriods: number,
  each: (cells: Float64Array) => number,
  out: View,
  footprint?: Uint8Array,
): void {
  const size = product(placed.map((axis) => axis.size));
  const total = product(out.shape);
  if (total === 0) return;
  if (size > MAX_WINDOW_CELLS) throw new RangeError(`${fn}: ${windowTooLarge(size)}`);
  const block = allocate(fn, 'float64', [Math.max(Math.min(CELLS_AT_ONCE, total * size), size)]);
  const fetched = block.base as Float64Array;
  const cells = new Float64Array(size);
  for (let done = 0; done < total;) {
    const count = kernels.listWindowCells(fn, x, placed, outside, done, block);
    for (let window = 0; window < count; window++) {
      let values = 0;
      for (let j = 0; j < size; j++) {
        cells[j] = footprint?.[j] === 0 ? NaN : fetched[window * size + j];
        if (!Number.isNaN(cells[j])) values++;
      }
      out.base[out.offset + done++] = values < minPeriods ? NaN : each(cells);
    }
  }
}
