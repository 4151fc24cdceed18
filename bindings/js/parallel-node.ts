// The entry point `ndwindow/parallel` in Node. It has the types of parallel.ts.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Pool } from './parallel/pool.js';
import { rollingIn } from './parallel/rolling.js';

const pool = new Pool(
  availableParallelism(),
  // A Worker would else inherit flags that are meant for the main script, and some of those stop it.
  () => new Worker(new URL('./worker-node.js', import.meta.url), { execArgv: [] }),
);

export const rolling = (x: unknown, size: unknown, options?: unknown): object => rollingIn(pool, x, size, options);

export const setWorkers = (options: unknown): void => pool.configure(options);
