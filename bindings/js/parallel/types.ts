// What `ndwindow/parallel` takes and gives.
import type { ArrayInput, Out } from '../array/ndarray.js';
import type { DType } from '../layout/dtype.js';
import type { MeanOptions, Rolling } from '../rolling/fixed-plan.js';
import type {
  QuantileOptions,
  RankOptions,
  Reduced,
  ReducerOptions,
  SlopeOptions,
  VarianceOptions,
} from '../rolling/reducers.js';
import type { Signal } from '../source/types.js';

/** What each reducer takes beside its ordinary options. */
export interface ProgressOptions {
  /** Its abort rejects the promise with that reason. */
  signal?: Signal;
  /** Is called after each piece of the work, with how many are done. */
  onProgress?: (done: number, total: number) => void;
}

/** The ordinary options of each reducer. */
type OptionsOf<Name, D extends DType, O extends Out> = Name extends 'mean'
  ? MeanOptions<D, O>
  : Name extends 'var' | 'std' | 'cov'
    ? VarianceOptions<D, O>
    : Name extends 'quantile'
      ? QuantileOptions<D, O>
      : Name extends 'rank'
        ? RankOptions<D, O>
        : Name extends 'slope'
          ? SlopeOptions<D, O>
          : ReducerOptions<D, O>;

/** What comes before them. */
type OperandOf<Name> = Name extends 'quantile'
  ? [q: number]
  : Name extends 'dot'
    ? [weights: ArrayInput]
    : Name extends 'cov' | 'corr'
      ? [y: ArrayInput]
      : [];

/** The reducers of `rolling` but for `apply`, each of which gives a promise. `Rank` is what the types know of x's. */
export type ParallelRolling<X extends DType = DType, Rank = unknown> = {
  readonly [Name in Exclude<keyof Rolling, 'apply'>]: <D extends DType = never, O extends Out = never>(
    ...args: [...OperandOf<Name>, options?: OptionsOf<Name, D, O> & ProgressOptions]
  ) => Promise<Reduced<Name extends 'argmin' | 'argmax' ? 'float64' : X, D, O, Rank>>;
};

/** A `Worker` of the web, or of `node:worker_threads`. */
export interface WorkerLike {
  /** As those have it. */
  postMessage(message: never, transfer: never): void;
  /** As those have it. */
  terminate(): unknown;
}

/** The options of `setWorkers`. One that is left out stays as it is. */
export interface WorkersOptions {
  /** The most Workers that run; one for each core at first. */
  count?: number;
  /** Starts a new Worker that runs `ndwindow/worker`. */
  create?: () => WorkerLike;
}
