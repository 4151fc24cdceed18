// What this folder exports from `ndwindow`.
export type { Label } from '../array/groups.js';
export { buckets, type Buckets, type BucketsOptions } from './buckets.js';
export type { Footprint } from './footprint.js';
export type {
  QuantileOptions,
  RankOptions,
  Reduced,
  ReducerOptions,
  Reducers,
  VarianceOptions,
  WindowFunction,
} from './reducers.js';
export { rollingBy, type RollingByOptions } from './rolling-by.js';
export { rolling, type MeanOptions, type Rolling, type RollingOptions } from './rolling.js';
export type { QuantileMethod, RankTies, StatisticName } from './statistic.js';
export type { Closed, Times } from './timed.js';
