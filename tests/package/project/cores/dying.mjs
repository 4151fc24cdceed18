// The first Worker cannot be loaded, and the second throws in mid-call.
import { rolling, setWorkers } from '../node_modules/ndwindow/dist/esm/parallel.js';
import { report } from '../pages/report.mjs';

const scripts = ['absent.mjs', 'throwing.mjs', '../node_modules/ndwindow/dist/esm/worker.js'];
setWorkers({ count: 1, create: () => new Worker(new URL(scripts.shift(), import.meta.url), { type: 'module' }) });

const attempt = () =>
  rolling([1, 2, 4], 2, { fill: 0 })
    .sum()
    .then((sums) => sums.toArray(), String);

report(async () => [await attempt(), await attempt(), await attempt()]);
