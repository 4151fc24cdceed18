// The arguments of `rolling`, checked and turned into tasks. It names no kernel of the statistics, so a program that
// hands its tasks to Workers does not hold those.
import { groupRows, type Grouping } from '../array/groups.js';
import { realView } from '../array/input.js';
import type { Groups } from '../array/labels.js';
import type { ArrayInput, Out } from '../array/ndarray.js';
import { describe, wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { integer, oneOf } from '../check/values.js';
import type { AxisWindows, Statistic } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import type { Scalar } from '../layout/scalar.js';
import { axisFirst, type View } from '../layout/view.js';
import { REDUCER_TRAITS } from '../schema.generated.js';
import type { Boundaries, Boundary } from '../window/boundary.js';
import { GEOMETRY_OPTIONS, placeAll, readSizeOver, unwindowed, type Geometry } from '../window/geometry.js';
import { gaussianWeights, weightsOver } from '../window/weights.js';
import { outsideFor, readFixedWindows, type FixedTask, type FixedWindows } from './fixed.js';
import { readFootprint, type CellMask, type Footprint } from './footprint.js';
import { readMissing } from './inputs.js';
import {
  MEAN_OPTIONS,
  meanOf,
  reduced,
  REDUCER_OPTIONS,
  namedReducersOf,
  type MeanByOptions,
  type Reduced,
  type ReducerOptions,
  type Reducers,
  type Windowing,
} from './reducers.js';
import { isPosition, readStatistic } from './statistic.js';

/**
 * The options of `rolling`. `pad` defaults to `'start'` for one axis and `'center'` for several, so that the result
 * lines up with x. `boundary` defaults to `'missing'`, or with a `fill` to `'constant'`.
 */
export interface RollingOptions extends Geometry<Boundaries<Boundary | 'missing'>> {
  /** The fewest values that give a result; all of a window's cells by default. */
  minPeriods?: number;
  /** Moves every window this many cells back, or forward when negative. It needs one axis. */
  lag?: number;
  /** A label for each row, in any order. Each group is rolled as its own array, and the results keep x's order. */
  groups?: Groups;
  /** A value of x and y that counts as NaN does, such as a raster's nodata. */
  missing?: number | bigint | null;
  /** The cells of a window that count; `minPeriods` then defaults to their number. */
  footprint?: Footprint;
}

/** The options of the `mean` of fixed windows. */
export interface MeanOptions<D extends DType = DType, O extends Out = Out> extends MeanByOptions<D, O> {
  /** In place of `by`: an array as for `dot`, or `'gaussian'` (σ = size / 8). The mean is then Σw·v / Σw over the values. */
  weights?: ArrayInput | 'gaussian';
}

/** Statistics over windows of a fixed size. */
export interface Rolling<X extends DType = DType> extends Reducers<X> {
  /** The mean, weighted if told. That of equal values without weights is exactly their value. */
  mean<D extends DType = never, O extends Out = never>(options?: MeanOptions<D, O>): Reduced<X, D, O, this>;
  /** Σ weight · value over the cells that are not missing, for weights of the window's size. They are not flipped. */
  dot<D extends DType = never, O extends Out = never>(
    weights: ArrayInput,
    options?: ReducerOptions<D, O>,
  ): Reduced<X, D, O, this>;
}

const OPTIONS = [...GEOMETRY_OPTIONS, 'minPeriods', 'lag', 'groups', 'missing', 'footprint'] as const;
const FIXED_MEAN_OPTIONS = [...MEAN_OPTIONS, 'weights'] as const;
export const FIRST_AXIS = [0];

export class FixedPlan implements Windowing {
  readonly fn = 'rolling';
  readonly x: View;
  readonly shape: number[];
  readonly axes: number[];
  readonly axis: number | undefined;
  readonly sizes: number[];
  readonly missing: Scalar | undefined;
  readonly footprint: CellMask | undefined;
  readonly windows: FixedWindows;
  readonly placed: AxisWindows[];
  readonly grouping: Grouping | undefined;
  readonly #lag: number;
  readonly #run: (task: FixedTask) => void;

  /** Each call of a reducer gives `run` one task. */
  constructor(input: unknown, size: unknown, options: unknown, run: (task: FixedTask) => void) {
    const { fn } = this;
    const settings = readOptions(fn, options, OPTIONS);
    this.#run = run;
    const x = (this.x = realView(fn, 'x', input));
    ({ axes: this.axes, sizes: this.sizes } = readSizeOver(fn, size, settings.axis, input, x));
    this.axis = this.axes.length === 1 ? this.axes[0] : undefined;
    this.missing = readMissing(fn, settings.missing, x.dtype);
    this.footprint = settings.footprint === undefined ? undefined : readFootprint(fn, settings.footprint, this.sizes);
    this.windows = readFixedWindows(fn, settings, this.sizes, this.axes, this.footprint?.count);
    this.#lag = settings.lag === undefined ? 0 : integer(fn, 'lag', settings.lag);
    if (this.#lag !== 0) this.#checkOneAxis(fn, 'lag');
    this.placed = this.place(x, this.axes);
    this.shape = this.placed.map(({ count }) => count);
    if (settings.groups === undefined) return;
    this.#checkOneAxis(fn, 'groups');
    const [{ step, pad }] = this.windows.specs;
    if (step !== 1) throw wrongValue(fn, 'step', '1 with groups', settings.step);
    if (pad !== 'start' && pad !== 'center' && pad !== 'end')
      throw wrongValue(fn, 'pad', "'start', 'center' or 'end' with groups", settings.pad);
    this.grouping = groupRows(fn, settings.groups, x.shape[this.axes[0]]);
  }

  reduce(fn: string, statistic: Statistic, out: View): void {
    const { x, grouping, windows, footprint, placed } = this;
    if (REDUCER_TRAITS[statistic.reducer].needsOneAxis)
      this.#checkOneAxis(fn, isPosition(statistic) ? 'a position' : statistic.reducer);
    if (isPosition(statistic) && grouping && windows.outside) {
      throw new TypeError(
        `${fn}: with groups a position in padding names no row, so boundary and fill cannot be given`,
      );
    }
    const outside = outsideFor(fn, windows, out.dtype, statistic);
    if (footprint && !REDUCER_TRAITS[statistic.reducer].takesFootprint)
      throw new TypeError(`${fn}: ${statistic.reducer} takes no footprint`);
    const laid = (cells: View | undefined): View | undefined =>
      cells && weightsOver(fn, cells, grouping ? FIRST_AXIS : this.axes, this.sizes, x.shape.length);
    const [axis] = this.axes;
    const other = statistic.other as View | undefined;
    const task = {
      ...statistic,
      minPeriods: windows.minPeriods,
      cellsAfterRanked: windows.cellsAfterRanked,
      positionAxis: grouping ? 0 : axis,
      weights: laid(statistic.weights as View | undefined),
      footprint: laid(footprint?.flags),
      missing: this.missing,
      other: other && grouping ? axisFirst(other, axis) : other,
    };
    if (grouping === undefined) return this.#run({ fn, x, placed, outside, statistic: task, out });
    const rows = axisFirst(x, axis);
    const byRow = rows.shape.map((length, k) => (k === 0 ? placed[axis] : unwindowed(length)));
    this.#run({ fn, x: rows, placed: byRow, outside, statistic: task, out: axisFirst(out, axis), grouping });
  }

  /** The windows over x, or over a part of it. */
  place(x: View, axes: readonly number[]): AxisWindows[] {
    const placed = placeAll(this.fn, x.shape, axes, this.windows.specs);
    if (this.#lag === 0) return placed;
    const before = placed[axes[0]].before + this.#lag;
    if (!Number.isSafeInteger(before))
      throw wrongValue(this.fn, 'lag', 'small enough to stay within 2^53 - 1 cells', this.#lag);
    placed[axes[0]] = { ...placed[axes[0]], before };
    return placed;
  }

  #checkOneAxis(fn: string, what: string): void {
    if (this.axes.length > 1)
      throw new RangeError(`${fn}: ${what} needs one windowed axis, got the axes ${describe(this.axes)}`);
  }
}

/** All but `apply`. */
export function fixedReducersOf<X extends DType>(plan: FixedPlan): Rolling<X> {
  const reducers = namedReducersOf<X>(plan) as Rolling<X>;
  reducers.mean = (result) => {
    const fn = 'rolling.mean';
    const given = readOptions(fn, result, FIXED_MEAN_OPTIONS);
    if (given.weights === undefined) return meanOf(fn, plan, given);
    if (given.by !== undefined) throw new TypeError(`${fn}: give by or weights, not both`);
    const isNamed = typeof given.weights === 'string' && oneOf(fn, 'weights', given.weights, ['gaussian']);
    const weights = isNamed ? gaussianWeights(fn, plan.sizes) : realView(fn, 'weights', given.weights);
    return reduced(fn, plan, { ...readStatistic(fn, 'weightedMean', {}), weights }, given);
  };
  reducers.dot = (weights, result) => {
    const fn = 'rolling.dot';
    const statistic = { ...readStatistic(fn, 'dot', {}), weights: realView(fn, 'weights', weights) };
    return reduced(fn, plan, statistic, readOptions(fn, result, REDUCER_OPTIONS));
  };
  return reducers;
}
