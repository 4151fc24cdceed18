// The entry point `ndwindow/parallel`, for hosts with the web's `Worker`.
import type { ArrayInput } from './array/ndarray.js';
import type { RankOf } from './array/rank.js';
import type { DTypeOf, PerAxis } from './array/types.js';
import { Pool } from './parallel/pool.js';
import { rollingIn } from './parallel/rolling.js';
import type { ParallelRolling, WorkersOptions } from './parallel/types.js';
import type { RollingOptions } from './rolling/fixed-plan.js';

export type { ParallelRolling, ProgressOptions, WorkerLike, WorkersOptions } from './parallel/types.js';

const pool = new Pool(
  (globalThis as { navigator?: Navigator }).navigator?.hardwareConcurrency ?? 1,
  // Bundlers find the script by this very spelling.
  () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
);

/**
 * `rolling` on all cores, without holding up this thread. Each reducer gives a promise, which a bad argument rejects. The
 * input must not change until that settles.
 * @example await rolling(imageData, [31, 31], { boundary: 'edge' }).median({ dtype: 'uint8', signal, onProgress })
 */
export function rolling<X extends ArrayInput>(
  x: X,
  size: PerAxis,
  options?: RollingOptions,
): ParallelRolling<DTypeOf<X>, RankOf<X>> {
  return rollingIn(pool, x, size, options) as ParallelRolling<DTypeOf<X>, RankOf<X>>;
}

/**
 * Changes how many Workers there are, or how one is made. Calls that are under way go on.
 * @example setWorkers({ count: 2, create: () => new Worker('/ndwindow-worker.js', { type: 'module' }) })
 */
export function setWorkers(options: WorkersOptions): void {
  pool.configure(options);
}
