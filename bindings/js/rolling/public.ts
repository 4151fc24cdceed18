// What this folder exports from `ndwindow`.
export type {
  QuantileOptions,
  Reduced,
  ReducerOptions,
  Reducers,
  VarianceOptions,
  WindowFunction,
} from './reducers.js';
export { rollingBy, type RollingByOptions } from './rolling-by.js';
export { rolling, type Rolling, type RollingOptions } from './rolling.js';
export type { QuantileMethod, StatisticName } from './statistic.js';
export type { Closed, Times } from './timed.js';
