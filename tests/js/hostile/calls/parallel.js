import { Worker } from 'node:worker_threads';
import { rolling, setWorkers } from 'ndwindow/parallel';
import { absent, add, groups, image, methodOf, series } from './common.js';
import { REDUCERS } from './statistics.js';

add(
  'parallel rolling',
  (...args) => rolling(...args).max(),
  () => [series(), 2, { groups: groups(), lag: 1, axis: 0, minPeriods: 1, missing: 1 }],
  () => [image(), [2, 2], { boundary: ['wrap', 'constant'], fill: 1, step: 1, dilation: 1, pad: 'center' }],
  () => [image(), [3, 3], { footprint: 'disk', overlap: 2 }],
);

const reducing = methodOf('parallel rolling', () => rolling(series(), 2));
const reducers = {
  ...REDUCERS,
  dot: () => [[1, 2], ...REDUCERS.sum()],
  mean: () => [{ ...REDUCERS.mean()[0], weights: undefined }],
};
delete reducers.apply;
for (const [name, args] of Object.entries(reducers))
  reducing(name, () => args().with(-1, { ...args().at(-1), ...absent('signal', 'onProgress') }));

const create = () => new Worker(new URL('../../../../dist/esm/worker-node.js', import.meta.url));
// The sweeps after this one need Workers that work.
add(
  'parallel setWorkers',
  (options) => [setWorkers(options), setWorkers({ count: 2, create })],
  () => [{ count: 2, create }],
);
