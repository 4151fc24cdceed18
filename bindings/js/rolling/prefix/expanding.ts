import type { Groups } from '../../array/labels.js';
import type { ArrayInput } from '../../array/ndarray.js';
import type { RankOf } from '../../array/rank.js';
import type { DTypeOf } from '../../array/types.js';
import { orElse, readOptions } from '../../check/options.js';
import { positive } from '../../check/values.js';
import * as kernels from '../../core/kernels.generated.js';
import type { Messages } from '../../core/messages.js';
import type { DType } from '../../layout/dtype.js';
import { growingReducersOf, type BoundedReducer, type UnboundedReducers } from '../reducers.js';
import { readSeries, windowingOver } from './series.js';

/** The options of `expanding`. */
export interface ExpandingOptions {
  /** The axis along which the window grows; 0 by default. */
  axis?: number;
  /** The fewest values that give a result; 1 by default. */
  minPeriods?: number;
  /** A label for each row, in any order. Each group is its own series, and the results keep x's order. */
  groups?: Groups;
  /** A value of x and y that is missing, as NaN is. */
  missing?: number | bigint | null;
}

/** Statistics over all the rows so far. `Rank` is what the types know of the rank of x. */
export type Expanding<X extends DType = DType, Rank = unknown> = Omit<UnboundedReducers<X> & Rank, BoundedReducer>;

const OPTIONS = ['axis', 'minPeriods', 'groups', 'missing'] as const;

const MESSAGES: Messages = {
  windowTooLarge: (rows) => `a series of ${rows} rows is over the limit of 2^24 for quantiles and ranks`,
};

/**
 * Statistics over a window that grows: that of row i is the rows from 0 to i.
 * @example expanding(prices).max() // the high so far
 */
export function expanding<X extends ArrayInput>(x: X, options?: ExpandingOptions): Expanding<DTypeOf<X>, RankOf<X>> {
  const fn = 'expanding';
  const settings = readOptions(fn, options, OPTIONS);
  const series = readSeries(fn, x, settings);
  const minPeriods = positive(fn, 'minPeriods', orElse(settings.minPeriods, 1));
  const windowing = windowingOver(fn, series, (name, statistic, rows, out) =>
    kernels.expanding(name, rows, series.offsets, { ...statistic, minPeriods }, out, MESSAGES),
  );
  return growingReducersOf<DTypeOf<X>>(windowing) as Expanding<DTypeOf<X>, RankOf<X>>;
}
