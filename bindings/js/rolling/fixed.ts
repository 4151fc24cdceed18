// Windows of a fixed size: what `rolling` and `rollingStream` share.
import type { Grouping } from '../array/groups.js';
import { orElse, type Options } from '../check/options.js';
import { integer } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { AxisWindows, Outside, Statistic, WindowSpec } from '../core/kernels.generated.js';
import { windowTooLarge, type Messages } from '../core/messages.js';
import { allocate } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { float64, scalarInput, wholeScalar } from '../layout/scalar.js';
import { listView, narrowed, nthPosition, product, relaid, type View } from '../layout/view.js';
import { BOUNDARY_NAMES, MAX_WINDOW_CELLS, REDUCER_TRAITS } from '../schema.generated.js';
import { readBoundaries, readFill, type BoundarySettings } from '../window/boundary.js';
import { readSpecs, unwindowed, type GeometrySettings } from '../window/geometry.js';
import { paddedFor } from '../window/windows.js';
import { asDistances, measured, needsPivots } from './pivots.js';
import { fitsCore, inGroupOrder, reduceInGroupOrder, withSortedStatistic } from './regroup.js';

export const MISSING: Outside = { boundaries: ['missing'], fill: float64(0) };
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
  /** On one axis, how many cells of a window follow the one that its result lines up with. */
  readonly cellsAfterRanked: number;
  /** Absent where everything outside is missing. */
  readonly outside: { readonly boundaries: Outside['boundaries']; readonly fill: unknown } | undefined;
}

/** A fill of NaN is no value to be stored: it makes a constant boundary missing, and the others ignore it. */
function readGivenOutside(fn: string, settings: BoundarySettings, axes?: readonly number[]): FixedWindows['outside'] {
  if (settings.boundary === undefined && settings.fill === undefined) return undefined;
  const fill = settings.fill === undefined ? undefined : scalarInput(fn, 'fill', settings.fill, false);
  const boundaries = readBoundaries(fn, settings.boundary, axes, BOUNDARY_NAMES).map((name) =>
    name === 'constant' && Number.isNaN(fill) ? 'missing' : name,
  );
  if (boundaries.every((name) => name === 'missing')) return undefined;
  return { boundaries, fill: Number.isNaN(fill) ? undefined : fill };
}

/** `axes` are the windowed ones, where `boundary` may be a list. `cells` is how many of a window count. */
export function readFixedWindows(
  fn: string,
  settings: GeometrySettings & Options<'minPeriods'>,
  sizes: readonly number[],
  axes?: readonly number[],
  cells = Math.min(product(sizes), Number.MAX_SAFE_INTEGER),
): FixedWindows {
  const specs = readSpecs(fn, settings, sizes, sizes.length === 1 ? 'start' : 'center');
  if (settings.pad === undefined && specs.some(({ step }) => step > 1)) {
    throw new TypeError(
      `${fn}: with a step above 1, pad must be given: 'none' for pooling, or 'start', 'center', 'end', 'same' or 'cover'`,
    );
  }
  const minPeriods = integer(fn, 'minPeriods', orElse(settings.minPeriods, cells), 1, cells);
  const [{ size, pad }] = specs;
  return {
    specs,
    minPeriods,
    cellsAfterRanked: pad === 'end' ? size - 1 : pad === 'center' ? size - 1 - Math.floor(size / 2) : 0,
    outside: readGivenOutside(fn, settings, axes),
  };
}

/** The fill must fit the result's dtype, if the result is in the unit of the data. */
export function outsideFor(fn: string, { outside }: FixedWindows, dtype: DType, statistic?: Statistic): Outside {
  if (outside === undefined) return MISSING;
  const traits = statistic && REDUCER_TRAITS[statistic.reducer];
  const fill = readFill(fn, outside.fill, traits && traits.gives !== 'value' ? 'float64' : dtype);
  // Its distance to a pivot needs all its digits.
  const whole = traits?.ignoresOffset && typeof outside.fill === 'bigint' ? wholeScalar(outside.fill) : undefined;
  return { boundaries: outside.boundaries, fill: whole ?? fill };
}

export const messagesFor = (outside: Outside): Messages | undefined =>
  outside.boundaries.includes('missing') ? EDGE_MESSAGES : undefined;

const hasFill = (outside: Outside): boolean => outside.boundaries.includes('constant');

/** `reduceFixed` with pivots and a fill. The fill lies at another distance from each pivot, so each series is padded alone. */
function reduceEachSeries(
  fn: string,
  x: View,
  placed: readonly AxisWindows[],
  axes: number[],
  { boundaries, fill }: Outside,
  statistic: Statistic,
  out: View,
): void {
  const columns = x.shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
  const windows = placed.map((along, axis) => (axes.includes(axis) ? along : unwindowed(1)));
  const inside = windows.map((along) => ({ ...along, before: 0, after: 0 }));
  const firstPosition = statistic.firstPosition - windows[statistic.positionAxis].before;
  for (let column = 0; column < product(columns); column++) {
    const seriesOf = (all: View): View => {
      const shape = all.shape.map((length, axis) => (axes.includes(axis) ? length : 1));
      return relaid(all, shape, all.strides, nthPosition(relaid(all, columns, all.strides), column));
    };
    const padded = (input: View): View => {
      const { distances, pivot } = measured(fn, seriesOf(input), statistic.missing, axes);
      const distance = typeof fill.value === 'bigint' ? Number(fill.value - BigInt(pivot)) : fill.value - pivot;
      return paddedFor(fn, distances, windows, { boundaries, fill: float64(distance) }, 'float64');
    };
    const other = statistic.other && padded(statistic.other as View);
    kernels.rolling(
      fn,
      padded(x),
      inside,
      MISSING,
      { ...statistic, missing: undefined, other, firstPosition },
      seriesOf(out),
    );
  }
}

export function reduceFixed(
  fn: string,
  x: View,
  placed: readonly AxisWindows[],
  outside: Outside,
  statistic: Statistic,
  out: View,
): void {
  if (needsPivots(fn, x, statistic) && placed.some(({ size }) => size > 1)) {
    const axes = [...placed.keys()].filter((axis) => {
      const { size, step, before, count } = placed[axis];
      return size > 1 || step > 1 || before !== 0 || count !== x.shape[axis];
    });
    if (hasFill(outside)) return reduceEachSeries(fn, x, placed, axes, outside, statistic, out);
    [x, statistic] = asDistances(fn, x, statistic, axes);
  }
  kernels.rolling(fn, x, placed, outside, statistic, out, messagesFor(outside));
}

/** Rolls each group of the rows as an array of its own. */
function reduceFixedInGroups(
  fn: string,
  grouping: Grouping,
  x: View,
  windows: AxisWindows,
  outside: Outside,
  statistic: Statistic,
  out: View,
): void {
  const { offsets, sorting } = grouping;
  const rollEach = (task: Statistic, rows: View, results: View): void => {
    for (let group = 0; group + 1 < offsets.length; group++) {
      const [start, count] = [offsets[group], offsets[group + 1] - offsets[group]];
      const placed = rows.shape.map((length, axis) => (axis === 0 ? { ...windows, count } : unwindowed(length)));
      const other = task.other && narrowed(task.other as View, start, count);
      reduceFixed(
        fn,
        narrowed(rows, start, count),
        placed,
        outside,
        { ...task, other },
        narrowed(results, start, count),
      );
    }
  };
  if (needsPivots(fn, x, statistic)) {
    if (hasFill(outside)) return reduceInGroupOrder(fn, grouping, statistic, x, out, rollEach);
    [x, statistic] = asDistances(fn, x, statistic, [0], grouping);
  }
  withSortedStatistic(fn, grouping, statistic, out, (task, results) => {
    const roll = (rows: View, to: View, places?: View): void =>
      kernels.rollingGroups(fn, rows, listView(offsets), places, windows, outside, task, to, messagesFor(outside));
    if (sorting && fitsCore(x) && fitsCore(results)) roll(x, results, listView(sorting.places));
    else inGroupOrder(fn, grouping, x, results, roll);
  });
}

/** One reducer's work, with every argument checked. It is plain data, which can be posted to a Worker. */
export interface FixedTask {
  readonly fn: string;
  readonly x: View;
  readonly placed: readonly AxisWindows[];
  readonly outside: Outside;
  readonly statistic: Statistic;
  readonly out: View;
  /** With it, the rows are axis 0 of every array. */
  readonly grouping?: Grouping;
}

export function runFixedTask({ fn, x, placed, outside, statistic, out, grouping }: FixedTask): void {
  if (grouping === undefined) reduceFixed(fn, x, placed, outside, statistic, out);
  else reduceFixedInGroups(fn, grouping, x, placed[0], outside, statistic, out);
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
