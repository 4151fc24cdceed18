import { Worker } from 'node:worker_threads';
import type { NDArray } from 'ndwindow';
import { rolling, setWorkers, type ParallelRolling } from 'ndwindow/parallel';
import { dtypeOf, typeOf } from './expect.js';

const x = Float32Array.of(1, 4, 9);
const pairs = rolling(x, 2);
const { signal } = new AbortController();

dtypeOf(await pairs.mean({ weights: 'gaussian', signal })).is('float32');
dtypeOf(await pairs.argmax({ onProgress: (done, total) => done / total })).is('float64');
dtypeOf(await pairs.quantile(0.5, { method: 'lower', dtype: 'uint8', empty: 0 })).is('uint8');
dtypeOf(await pairs.cov(x, { ddof: 0, out: new Float64Array(3) })).is('float64');
typeOf((await pairs.dot([1, 2])).toArray()).is<number[]>(true);
export const anyArray: Promise<NDArray> = (pairs as ParallelRolling).median();

export function compiledOnly() {
  setWorkers({ count: 2, create: () => new Worker('./worker.js') });
  // @ts-expect-error A function cannot be posted to a Worker.
  void pairs.apply(() => 1);
  // @ts-expect-error It needs q.
  void pairs.quantile();
  // @ts-expect-error Only a variance has it.
  void pairs.sum({ ddof: 1 });
}
