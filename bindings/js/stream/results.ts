// The statistic and the results of `rollingStream` and `rollingByStream`.
import { readConversion, type Conversion } from '../array/conversion.js';
import { ResultPool } from '../array/pool.js';
import type { Options } from '../check/options.js';
import { flag, oneOf } from '../check/values.js';
import type { Statistic } from '../core/kernels.generated.js';
import { checkReal, type DType } from '../layout/dtype.js';
import { emptyFor, type Scalar } from '../layout/scalar.js';
import type { View } from '../layout/view.js';
import {
  naturalDType,
  ownOptionsOf,
  readStatistic,
  STATISTIC_NAMES,
  type QuantileMethod,
  type RankTies,
} from '../rolling/statistic.js';
import type { Carry } from './carry.js';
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
  /** For `'rank'`: the rank that equal values share; `'average'` by default. */
  ties?: RankTies;
  /** For `'rank'`: whether to divide by the count. */
  pct?: boolean;
}

const OWN_OPTIONS = ['ddof', 'q', 'method', 'ties', 'pct'] as const;
export const STATISTIC_OPTIONS = [...STREAM_OPTIONS, 'minPeriods', 'empty', ...OWN_OPTIONS] as const;

const usersOf = (option: string): string[] =>
  option === 'q' ? ['quantile'] : STATISTIC_NAMES.filter((name) => ownOptionsOf(name).includes(option));

export class StreamResults {
  readonly statistic: Statistic;
  readonly reuses: boolean;
  readonly conversion: Conversion;
  /** The `dtype` option. */
  readonly dtype: DType | undefined;
  /** The `empty` option, for the array that `take` last gave. */
  #empty: Scalar | undefined;
  readonly #givenEmpty: unknown;
  readonly #pool: ResultPool;
  /** The dtypes of the latest rows, and of their results. */
  #rowDType: DType | undefined;
  #resultDType: DType = 'float64';
  readonly #fn: string;

  constructor(
    fn: string,
    statistic: unknown,
    settings: Options<(typeof STATISTIC_OPTIONS)[number]>,
    windows: Pick<Statistic, 'minPeriods'> & Partial<Pick<Statistic, 'cellsAfterRanked'>>,
  ) {
    this.#fn = fn;
    const name = oneOf(fn, 'statistic', statistic, STATISTIC_NAMES);
    for (const option of OWN_OPTIONS) {
      if (settings[option] === undefined || usersOf(option).includes(name)) continue;
      throw new TypeError(`${fn}: ${option} does nothing for '${name}'; it is for ${usersOf(option).join(' and ')}`);
    }
    const { minPeriods, cellsAfterRanked = 0 } = windows;
    this.statistic = { ...readStatistic(fn, name, settings, settings.q), minPeriods, cellsAfterRanked };
    this.conversion = readConversion(fn, settings);
    this.dtype = this.conversion.dtype;
    if (this.dtype !== undefined) checkReal(fn, 'dtype', this.dtype);
    this.#givenEmpty = settings.empty;
    emptyFor(fn, this.#givenEmpty, this.dtype ?? 'float64');
    this.reuses = flag(fn, 'reuse', settings.reuse);
    this.#pool = new ResultPool(fn, this.reuses, this.conversion.overflow);
  }

  /** The array for `count` results over the carry's rows. */
  take(carry: Carry, count: number): View {
    if (carry.dtype !== this.#rowDType) {
      checkReal(this.#fn, 'chunk', carry.dtype);
      const to = this.dtype ?? naturalDType(this.statistic, carry.dtype);
      this.#empty = emptyFor(this.#fn, this.#givenEmpty, to);
      this.#rowDType = carry.dtype;
      this.#resultDType = to;
    }
    return this.#pool.take(this.#resultDType, carry.shapeOf(count));
  }

  /** The statistic, with what the core needs to know of the carry and of the array that `take` last gave. */
  taskFor(carry: Carry): Statistic {
    return { ...this.statistic, firstPosition: carry.first, empty: this.#empty };
  }
}
