// The statistic and the results of `rollingStream` and `rollingByStream`.
import { ResultPool } from '../array/result.js';
import type { Options } from '../check/options.js';
import { flag, oneOf } from '../check/values.js';
import type { Statistic } from '../core/kernels.generated.js';
import { checkReal, optionalDType, type DType } from '../layout/dtype.js';
import { emptyFor } from '../layout/scalar.js';
import { replaced, type View } from '../layout/view.js';
import {
  naturalDType,
  ownOptionsOf,
  readStatistic,
  STATISTIC_NAMES,
  type QuantileMethod,
} from '../rolling/statistic.js';
import { STREAM_OPTIONS, type StreamOptions } from './types.js';

/** The options of a stream's statistic. */
export interface StatisticOptions<D extends DType = DType> extends StreamOptions<D> {
  /** The fewest values that give a result. */
  minPeriods?: number;
  /** What stands for NaN. An integer result that would hold NaN needs it. */
  empty?: number | bigint;
  /** For `'var'` and `'std'`; 1 by default. */
  ddof?: number;
  /** For `'quantile'`, which needs it: from 0 to 1. */
  q?: number;
  /** For `'quantile'`; `'linear'` by default. */
  method?: QuantileMethod;
}

export const STATISTIC_OPTIONS = [...STREAM_OPTIONS, 'minPeriods', 'empty', 'ddof', 'q', 'method'] as const;

const usersOf = (option: string): string[] =>
  option === 'q' ? ['quantile'] : STATISTIC_NAMES.filter((name) => ownOptionsOf(name).includes(option));

export class StreamResults {
  readonly statistic: Statistic;
  readonly reuses: boolean;
  /** Where the user gave one. */
  readonly dtype: DType | undefined;
  private readonly empty: unknown;
  private readonly pool: ResultPool;

  constructor(
    private readonly fn: string,
    statistic: unknown,
    settings: Options<(typeof STATISTIC_OPTIONS)[number]>,
    private readonly minPeriods: number,
  ) {
    const name = oneOf(fn, 'statistic', statistic, STATISTIC_NAMES);
    for (const option of ['ddof', 'q', 'method'] as const) {
      if (settings[option] === undefined || usersOf(option).includes(name)) continue;
      throw new TypeError(`${fn}: ${option} does nothing for '${name}'; it is for ${usersOf(option).join(' and ')}`);
    }
    this.statistic = readStatistic(fn, name, settings, settings.q);
    this.dtype = optionalDType(fn, settings.dtype);
    if (this.dtype !== undefined) checkReal(fn, 'dtype', this.dtype);
    this.empty = settings.empty;
    emptyFor(fn, this.empty, this.dtype ?? 'float64');
    this.reuses = flag(fn, 'reuse', settings.reuse);
    this.pool = new ResultPool(fn, this.reuses);
  }

  /** The array for `count` results over these rows, and the statistic that fills it. `firstRow` is the first's number. */
  prepare(rows: View, count: number, firstRow: number): { out: View; statistic: Statistic } {
    const { fn, minPeriods } = this;
    checkReal(fn, 'chunk', rows.dtype);
    const dtype = this.dtype ?? naturalDType(this.statistic, rows.dtype);
    const statistic = {
      ...this.statistic,
      minPeriods,
      firstPosition: firstRow,
      empty: emptyFor(fn, this.empty, dtype),
    };
    return { out: this.pool.take(dtype, replaced(rows.shape, 0, count)), statistic };
  }
}
