// What this folder exports from `ndwindow`.
export type { Label } from '../array/labels.js';
export { buckets } from './buckets/buckets.js';
export type { Buckets, BucketsOptions } from './buckets/types.js';
export type { TimeLength, Times } from './clock.js';
export type { MeanOptions, Rolling, RollingOptions } from './fixed-plan.js';
export type { Footprint } from './footprint.js';
export type {
  MeanByOptions,
  QuantileOptions,
  RankOptions,
  Reduced,
  ReducerOptions,
  Reducers,
  SlopeOptions,
  UnboundedReducers,
  VarianceOptions,
  WindowFunction,
} from './reducers.js';
export { rollingBy, type RollingByOptions } from './rolling-by.js';
export { rolling } from './rolling.js';
export { diff, shift, type DiffOptions, type ShiftOptions } from './shift.js';
export type { QuantileMethod, RankTies, StatisticName } from './statistic.js';
export type { Closed } from './timed.js';
export type { DecayOptions, EwmStart } from './prefix/decay.js';
export { ewm, type Ewm, type EwmOptions } from './prefix/ewm.js';
export { expanding, type Expanding, type ExpandingOptions } from './prefix/expanding.js';
