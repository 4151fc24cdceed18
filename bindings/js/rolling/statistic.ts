// What to compute over each window.
import { floatFor, type DType } from '../array/dtype.js';
import type { Scalar } from '../array/scalar.js';
import type { View } from '../array/view.js';
import { orElse, type Options } from '../check/options.js';
import { nonNegative, numberThat, oneOf } from '../check/values.js';
import type { Call } from '../core/call.js';

/** In the order of the core's Reducer and Interpolation. */
const REDUCERS = ['count', 'sum', 'mean', 'var', 'std', 'min', 'max', 'argmin', 'argmax', 'quantile', 'dot'] as const;
const METHODS = ['linear', 'lower', 'higher', 'midpoint', 'nearest'] as const;

/** NumPy's ways to take a quantile that lies between two values. */
export type QuantileMethod = (typeof METHODS)[number];

/** The statistics that need nothing but numbers to describe them. */
export const STATISTIC_NAMES = [
  'count',
  'sum',
  'mean',
  'var',
  'std',
  'min',
  'max',
  'argmin',
  'argmax',
  'median',
  'quantile',
] as const;
/** The name of a reducer. */
export type StatisticName = (typeof STATISTIC_NAMES)[number];

export interface Statistic {
  readonly reducer: (typeof REDUCERS)[number];
  readonly ddof: number;
  readonly q: number;
  readonly method: QuantileMethod;
  /** For `dot`, as the user shaped them. */
  readonly weights?: View;
}

export type StatisticSettings = Options<'ddof' | 'q' | 'method'>;

export function readStatistic(
  fn: string,
  name: StatisticName | 'dot',
  { ddof, q, method }: StatisticSettings,
): Statistic {
  return {
    reducer: name === 'median' ? 'quantile' : name,
    ddof: nonNegative(fn, 'ddof', orElse(ddof, 1)),
    q: name === 'quantile' ? numberThat(fn, 'q', q, 'a number from 0 to 1', (value) => value >= 0 && value <= 1) : 0.5,
    method: oneOf(fn, 'method', method, METHODS, 'linear'),
  };
}

export const isPosition = ({ reducer }: Statistic): boolean => reducer === 'argmin' || reducer === 'argmax';

/** The result's dtype unless told. */
export const naturalDType = (statistic: Statistic, input: DType): DType =>
  isPosition(statistic) ? 'float64' : floatFor(input);

/** A statistic as one call of the core needs it. */
export interface Task {
  readonly statistic: Statistic;
  readonly minPeriods: number;
  /** For `dot`, laid over all axes. */
  readonly weights?: View;
  readonly empty: Scalar | undefined;
}

/** Positions count along `axis`, whose first cell is called `firstPosition`. */
export function putTask(
  call: Call,
  { statistic, minPeriods, weights, empty }: Task,
  axis: number,
  firstPosition: number,
): Call {
  call.number(REDUCERS.indexOf(statistic.reducer)).number(minPeriods).number(statistic.ddof).number(statistic.q);
  return call
    .number(METHODS.indexOf(statistic.method))
    .optionalArray(weights)
    .number(axis)
    .number(firstPosition)
    .optionalScalar(empty);
}
