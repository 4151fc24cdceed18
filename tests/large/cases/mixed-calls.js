// Nothing here yields to the event loop, so no finalizer can run.
import * as nd from 'ndwindow';
import { growthOver, peakResident, report, wasmHeap } from '../memory.js';

const x = nd.arange(64, { dtype: 'float64' });
const image = x.reshape([8, 8]);
const npy = nd.toNpy(image);
const fail = () => {
  throw new RangeError('from the callback');
};

/** Each call, and what it gives. */
const WORKING = [
  [() => nd.windows(x, 4, { pad: 'end', boundary: 'wrap' }).copy().get(-1, -1), 2],
  [() => nd.patches(image, [[0, 0]], 3, { boundary: 'reflect' }).get(0, 0, 0), 9],
  [() => nd.fold(nd.windows(x, 4), [64], { reduce: 'mean' }).get(9), 9],
  [() => nd.rolling(x, 5).median().get(9), 7],
  [() => nd.rolling(image, [3, 3]).max().get(1, 1), 18],
  [() => nd.rollingBy(x, x, 3).var().get(9), 1],
  [
    () =>
      nd
        .rolling([1, 2], 2)
        .apply((cells) => nd.rolling(cells, 2).sum().get(1))
        .get(1),
    3,
  ],
  [() => nd.tokenize('to be or not to be').ids.values.get(5), 1],
  [() => nd.raggedWindows([[1, 2, 3], [4]], 2).windows.get(1, 1), 3],
  [() => nd.fromNpy(npy).get(7, 7), 63],
  // These are abandoned half way.
  [() => nd.batches(x, { batchSize: 2, seqLength: 4 })[Symbol.iterator]().next().value.y.get(1, 0), 33],
  [() => nd.samples(x, { inputLength: 4, shuffle: true })[Symbol.iterator]().next().value.starts.length, 32],
  [() => nd.windowStream(5).push(x).get(1, 4), 5],
  [() => nd.rollingStream(5, 'max').push(x).get(9), 9],
  [() => nd.stitcher([8, 8]).add(image.reshape([1, 8, 8]), [[4, 4]]) !== undefined, true],
];

/** They fail in the checks, in the core, and in code of the user's. */
const FAILING = [
  () => nd.windows(x, 0),
  () => nd.rolling(x, 5).mean({ dtype: 'int32' }),
  () => nd.rollingBy([1, 2], [2, 1], 1),
  () => nd.fromNpy(npy.subarray(0, 30)),
  () => nd.rolling(x, 5).apply(fail),
];

let [calls, wrong] = [0, 0];
const growth = growthOver(10, () => {
  for (const end = calls + 100_000; calls < end; calls += WORKING.length + FAILING.length) {
    for (const [call, wanted] of WORKING) if (call() !== wanted) wrong++;
    for (const call of FAILING) {
      try {
        call();
        wrong++;
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
      }
    }
  }
});

report({ calls, wrong, growth, heap: wasmHeap(), peak: peakResident() });
