// What `expanding` and `ewm` share: an array as series that run along one axis, one for each group and column.
import { groupRows, type Grouping } from '../../array/groups.js';
import { realView } from '../../array/input.js';
import { orElse, type Options } from '../../check/options.js';
import { axisOf } from '../../check/values.js';
import type { Statistic } from '../../core/kernels.generated.js';
import type { DType } from '../../layout/dtype.js';
import type { Scalar } from '../../layout/scalar.js';
import { axisFirst, listView, type View } from '../../layout/view.js';
import { readMissing } from '../inputs.js';
import { withAllDigits } from '../pivots.js';
import { reducedByName, type Reducers, type Windowing } from '../reducers.js';
import { reduceInGroupOrder } from '../regroup.js';

export interface Series {
  readonly x: View;
  readonly axis: number;
  readonly missing: Scalar | undefined;
  readonly grouping: Grouping | undefined;
  /** Where each group starts among the rows sorted by group, and then the number of rows. */
  readonly offsets: View | undefined;
}

export function readSeries(fn: string, input: unknown, settings: Options<'axis' | 'groups' | 'missing'>): Series {
  const x = realView(fn, 'x', input);
  const axis = axisOf(fn, 'axis', orElse(settings.axis, 0), x.shape.length);
  const grouping = settings.groups === undefined ? undefined : groupRows(fn, settings.groups, x.shape[axis]);
  return {
    x,
    axis,
    missing: readMissing(fn, settings.missing, x.dtype),
    grouping,
    offsets: grouping && listView(grouping.offsets),
  };
}

/** Fills `out` from x. In both, and in the statistic's y, the rows are axis 0 and are sorted by group. */
type Scan = (fn: string, statistic: Statistic, x: View, out: View) => void;

export function windowingOver(
  fn: string,
  { x, axis, missing, grouping }: Series,
  scan: Scan,
  others?: readonly View[],
): Windowing {
  return {
    fn,
    x,
    axis,
    others,
    shape: x.shape,
    isUnbounded: true,
    reduce(name, statistic, out) {
      const other = statistic.other && axisFirst(statistic.other as View, axis);
      const [rows, task] = withAllDigits(name, axisFirst(x, axis), { ...statistic, missing, other }, grouping);
      const results = axisFirst(out, axis);
      if (grouping === undefined) return scan(name, task, rows, results);
      reduceInGroupOrder(name, grouping, task, rows, results, (...sorted) => scan(name, ...sorted));
    },
  };
}

/** The reducers that exponential weights have. This `mean` takes no `by`. */
export function reducersOver<X extends DType>(
  fn: string,
  series: Series,
  scan: Scan,
  others?: readonly View[],
): Pick<Reducers<X>, 'mean' | 'var' | 'std' | 'cov' | 'corr'> {
  const windowing = windowingOver(fn, series, scan, others);
  return {
    mean: (options) => reducedByName(windowing, 'mean', options),
    var: (options) => reducedByName(windowing, 'var', options),
    std: (options) => reducedByName(windowing, 'std', options),
    cov: (y, options) => reducedByName(windowing, 'cov', options, y),
    corr: (y, options) => reducedByName(windowing, 'corr', options, y),
  };
}
