// What to compute over each window. The core's table of traits says what each reducer takes and gives.
import { orElse, type Options } from '../check/options.js';
import { flag, nonNegative, numberThat, oneOf } from '../check/values.js';
import type { Statistic } from '../core/kernels.generated.js';
import { floatFor, type DType } from '../layout/dtype.js';
import {
  INTERPOLATION_NAMES,
  REDUCER_NAMES,
  REDUCER_TRAITS,
  TIES_NAMES,
  type Interpolation,
  type Ties,
  type Reducer,
} from '../schema.generated.js';

/** NumPy's ways to take a quantile that lies between two values. */
export type QuantileMethod = Interpolation;

/** The rank that equal values share: the mean, the least or the greatest of theirs. */
export type RankTies = Ties;

/** A reducer of the core, or `'median'`, which is a quantile there. */
export type ReducerName = Reducer | 'median';

type NeedsArray = { family: 'weighted' } | { inputs: 2 };

/** The name of a reducer that needs nothing but numbers to describe it. */
export type StatisticName =
  'median' | { [R in Reducer]: (typeof REDUCER_TRAITS)[R] extends NeedsArray ? never : R }[Reducer];

function needsArray(reducer: Reducer): boolean {
  const traits: { family: string; inputs: number } = REDUCER_TRAITS[reducer];
  return traits.family === 'weighted' || traits.inputs > 1;
}

export const STATISTIC_NAMES = [...REDUCER_NAMES.filter((name) => !needsArray(name)), 'median'] as StatisticName[];

/** The options that only this reducer, and those like it, take. */
export function ownOptionsOf(name: ReducerName): string[] {
  return name === 'median' ? [] : REDUCER_TRAITS[name].options.split(' ').filter((option) => option !== '');
}

export type StatisticSettings = Options<'ddof' | 'method' | 'ties' | 'pct'>;

/** What depends on the windows or on the result is left for the caller to set. Only a quantile has `q`. */
export function readStatistic(
  fn: string,
  name: ReducerName,
  { ddof, method, ties, pct }: StatisticSettings,
  q?: unknown,
): Statistic {
  return {
    reducer: name === 'median' ? 'quantile' : name,
    ddof: nonNegative(fn, 'ddof', orElse(ddof, 1)),
    q: name === 'quantile' ? numberThat(fn, 'q', q, 'a number from 0 to 1', (value) => value >= 0 && value <= 1) : 0.5,
    interpolation: oneOf(fn, 'method', method, INTERPOLATION_NAMES, 'linear'),
    minPeriods: 1,
    weights: undefined,
    positionAxis: 0,
    firstPosition: 0,
    empty: undefined,
    other: undefined,
    missing: undefined,
    footprint: undefined,
    ties: oneOf(fn, 'ties', ties, TIES_NAMES, 'average'),
    pct: flag(fn, 'pct', pct),
    cellsAfterRanked: 0,
    ranksOwnRow: false,
    ticksPerUnit: 0,
  };
}

export const isPosition = ({ reducer }: Statistic): boolean => REDUCER_TRAITS[reducer].gives === 'position';

/** The result's dtype unless told. Positions, and the counts of windows with no limit, can pass 2^24, where float32 rounds. */
export const naturalDType = (statistic: Statistic, input: DType, isUnbounded = false): DType =>
  isPosition(statistic) || (isUnbounded && statistic.reducer === 'count') ? 'float64' : floatFor(input);
