// Two threads draw their shards of one shuffled order from one block of shared memory.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { arange, samples } from 'ndwindow';

interface Job {
  tokens: Int32Array;
  shard?: { index: number; count: number };
}

function draw({ tokens, shard }: Job) {
  const sequence = samples(tokens, { inputLength: 3, batchSize: 8, shuffle: true, seed: 7, shard });
  return [...sequence].flatMap(({ x, y, starts }) =>
    Array.from(starts, (start, row) => ({ start, x: [...x.at(row).data], y: y.get(row, 0) })),
  );
}

if (isMainThread) {
  const tokens = new Int32Array(new SharedArrayBuffer(4 * 104));
  arange(1000, 1104, { out: tokens });
  const replies = [0, 1].map((index) => {
    const job: Job = { tokens, shard: { index, count: 2 } };
    return once(new Worker(new URL(import.meta.url), { workerData: job }), 'message');
  });
  const shards = (await Promise.all(replies)).map(([drawn]) => drawn);
  console.log(JSON.stringify({ shards, whole: draw({ tokens }) }));
} else {
  parentPort?.postMessage(draw(workerData));
}
