// The results of a short chunk, from summaries of the rows before it: the core would read a whole window again.
import { ResultPool } from '../array/pool.js';
import * as kernels from '../core/kernels.generated.js';
import type { Outside, Statistic } from '../core/kernels.generated.js';
import { isBig, isInteger, type DType } from '../layout/dtype.js';
import { clamped, type Scalar } from '../layout/scalar.js';
import type { View } from '../layout/view.js';
import { Running } from '../live/running.js';
import type { Choice, Summary } from '../live/summaries.js';
import { TwoStacks, type Series } from '../live/two-stacks.js';
import { REDUCER_TRAITS, type Reducer } from '../schema.generated.js';
import type { Carry } from './carry.js';

/** A new cell costs about as much here as this many of any cell in the core, and a call to the core as this many. */
const CORE_CELLS_PER_NEW_CELL = 24;
const CORE_CELLS_PER_CALL = 2000;

/** The sum of integers, or one of them, without rounding. */
class Exact implements Summary {
  count = 0;
  value = 0n;
  position = 0;

  constructor(
    private readonly lane: Lane,
    private readonly reducer: Reducer,
  ) {}

  extend(from: Exact, _: number, position: number): void {
    const one = { count: 1, value: BigInt(this.lane.cellAt(position)), position };
    if (position < from.position) this.merge(one, from);
    else this.merge(from, one);
  }

  join(a: Exact, b: Exact): void {
    this.merge(a, b);
  }

  private merge(a: Pick<Exact, 'count' | 'value' | 'position'>, b: typeof a): void {
    const { reducer } = this;
    const prefersLater = reducer === 'last' || (reducer !== 'first' && b.value > a.value === (reducer === 'max'));
    const kept = a.count === 0 || (b.count > 0 && prefersLater) ? b : a;
    this.value = reducer === 'sum' ? a.value + b.value : kept.value;
    this.position = kept.position;
    this.count = a.count + b.count;
  }
}

const EXACT_REDUCERS: readonly Reducer[] = ['sum', 'min', 'max', 'first', 'last'];

/** The cells of one column that dilated windows share: position p is row `phase + p · dilation`. */
class Lane implements Series {
  start = 0;
  stop = 0;
  readonly running: Running;
  exact: TwoStacks<Exact> | undefined;

  constructor(
    private readonly owner: Incremental,
    private readonly phase: number,
    private readonly column: number,
  ) {
    this.running = new Running(this, owner.statistic.minPeriods);
  }

  at(position: number): number {
    const cell = this.cellAt(position);
    if (typeof cell === 'number') return cell;
    if (!Number.isSafeInteger(Number(cell))) this.owner.noteRounded();
    return Number(cell);
  }

  cellAt(position: number): number | bigint {
    return this.owner.cellAt(this.rowAt(position), this.column);
  }

  rowAt(position: number): number {
    return this.phase + position * this.owner.dilation;
  }
}

type Read = (lane: Lane, statistic: Statistic) => number;

const valueOf =
  (choice: Choice): Read =>
  (lane) =>
    lane.running.pick(choice)?.value ?? NaN;
const rowOf =
  (choice: Choice): Read =>
  (lane) =>
    lane.rowAt(lane.running.pick(choice)?.position ?? NaN);

/** The reducers that are not here are always left to the core. */
const READS: Partial<Record<Reducer, Read>> = {
  count: ({ running }) => running.count(),
  sum: ({ running }) => running.sum(),
  mean: ({ running }) => running.mean(),
  rms: ({ running }) => running.rms(),
  var: ({ running }, { ddof }) => running.var(ddof),
  std: ({ running }, { ddof }) => running.std(ddof),
  skew: ({ running }) => running.skew(),
  kurt: ({ running }) => running.kurt(),
  min: valueOf('min'),
  max: valueOf('max'),
  first: valueOf('first'),
  last: valueOf('last'),
  argmin: rowOf('min'),
  argmax: rowOf('max'),
};

/**
 * Its summaries are only a cache of the carry's rows: they catch up after a push that went to the core, and are dropped
 * after one that failed.
 */
export class Incremental {
  private readonly read: Read | undefined;
  private readonly unconverted: ResultPool;
  private lanes: (Lane | undefined)[] = [];
  /** True from `begin` until an `end` that succeeds. */
  private isPushing = false;
  private outside: Outside | undefined;
  private empty: Scalar | undefined;
  private isExact = false;
  private hasMissing = false;
  private hasMisfit = false;
  /** Whether the stream has had an integer that the core must measure from a pivot. */
  private needsPivots = false;
  /** Where the results go: the push's result, or float64 that the core converts. */
  private results: View | undefined;
  private written = 0;

  constructor(
    private readonly fn: string,
    private readonly carry: Carry,
    readonly statistic: Statistic,
    readonly dilation = 1,
  ) {
    this.read = READS[statistic.reducer];
    this.unconverted = new ResultPool(fn, true);
  }

  /** Whether it is quicker than the core, for windows that move on by this many rows in all. */
  suits(rows: number): boolean {
    const { total, first, rowCells } = this.carry;
    const extraCost = (rows * CORE_CELLS_PER_NEW_CELL - (total - first)) * rowCells;
    return this.read !== undefined && !this.needsPivots && rowCells > 0 && extraCost < CORE_CELLS_PER_CALL;
  }

  /** Starts on the results of a push. `outside` is for windows that start before the first row. */
  begin(out: View, empty: Scalar | undefined, outside?: Outside): void {
    if (this.isPushing) this.lanes = [];
    this.isPushing = true;
    this.outside = outside;
    this.empty = empty;
    this.hasMissing = this.hasMisfit = false;
    this.written = 0;
    const isPlain = out.dtype === 'float64' || out.dtype === 'float32';
    this.isExact =
      !isPlain &&
      isInteger(out.dtype) &&
      isInteger(this.carry.dtype) &&
      EXACT_REDUCERS.includes(this.statistic.reducer);
    this.results = isPlain || this.isExact ? out : this.unconverted.take('float64', out.shape);
  }

  /** Gives the next result: that of `size` cells from a row of the stream. Neither end of a window may go back. */
  put(firstRow: number, size: number): void {
    const { dilation, lanes } = this;
    const { rowCells } = this.carry;
    const { base, dtype } = this.results as View;
    const start = dilation === 1 ? firstRow : Math.floor(firstRow / dilation);
    const phase = firstRow - start * dilation;
    for (let column = 0; column < rowCells; column++) {
      const lane = (lanes[phase * rowCells + column] ??= new Lane(this, phase, column));
      lane.start = start;
      lane.stop = start + size;
      const result = this.isExact ? this.exactly(lane, dtype) : (this.read as Read)(lane, this.statistic);
      if (Number.isNaN(result)) this.putMissing();
      else base[this.written++] = result;
    }
  }

  /** False where the push is left to the core: for its pivots, or to report a result that `out` cannot hold. */
  end(out: View): boolean {
    if (this.needsPivots || (this.hasMisfit && out.overflow === 'error')) return false;
    if (this.hasMissing && this.empty === undefined && isInteger(out.dtype)) return false;
    if (this.results !== out) kernels.copyResults(this.fn, this.results as View, out, this.empty);
    this.isPushing = false;
    return true;
  }

  reset(): void {
    this.lanes = [];
    this.needsPivots = false;
  }

  noteRounded(): void {
    this.needsPivots = REDUCER_TRAITS[this.statistic.reducer].ignoresOffset;
  }

  /** NaN is missing. */
  cellAt(row: number, column: number): number | bigint {
    return row >= 0 ? this.carry.cellAt(row, column) : this.cellBefore(row, column);
  }

  private putMissing(): void {
    const { base, dtype } = this.results as View;
    const { empty } = this;
    this.hasMissing = true;
    if (empty?.dtype === dtype) base[this.written] = empty.value;
    else if (!this.isExact) base[this.written] = NaN;
    this.written++;
  }

  /** A stream waits for the rows that its padding mirrors, so one reflection always lands inside. */
  private cellBefore(row: number, column: number): number | bigint {
    const { boundary, fill } = this.outside as Outside;
    if (boundary === 'constant') return fill.dtype === 'float32' ? Math.fround(Number(fill.value)) : fill.value;
    return this.carry.cellAt(boundary === 'edge' ? 0 : boundary === 'reflect' ? -row : -row - 1, column);
  }

  private exactly(lane: Lane, dtype: DType): number | bigint {
    const { reducer, minPeriods } = this.statistic;
    const { count, value } = (lane.exact ??= new TwoStacks(lane, () => new Exact(lane, reducer))).read();
    if (count < minPeriods) return NaN;
    const nearest = clamped(value, dtype);
    this.hasMisfit ||= nearest !== value;
    return isBig(dtype) ? nearest : Number(nearest);
  }
}
