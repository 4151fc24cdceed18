// Long calls of `rolling`, in Node on one thread and on all cores. native/cores.py has the same jobs.
import { random, walk } from './inputs.mjs';
import { check } from './measure.mjs';
import { race } from './race.mjs';

const image = (Type, shape, scale) => ({ data: random(Type, shape[0] * shape[1], 4, scale), shape });
const EDGE = { boundary: 'edge' };

export const cores = {
  'cores-photo-median': {
    about: '31 × 31 median of a 2000 × 3000 uint8 image',
    input: () => image(Uint8Array, [2000, 3000], 256),
    call: (rolling, x) => rolling(x, [31, 31], EDGE).median({ dtype: 'uint8' }),
  },
  'cores-float-median': {
    about: '7 × 7 median of a 1024² float32 image',
    input: () => image(Float32Array, [1024, 1024]),
    call: (rolling, x) => rolling(x, [7, 7], EDGE).median(),
  },
  'cores-blur': {
    about: '31 × 31 Gaussian mean of a 2048² float32 image',
    input: () => image(Float32Array, [2048, 2048]),
    call: (rolling, x) => rolling(x, [31, 31], EDGE).mean({ weights: 'gaussian' }),
  },
  'cores-median': {
    about: 'Median of 101 in each column of a `[1M, 4]` float64 table',
    input: () => ({ data: walk(4e6), shape: [1e6, 4] }),
    call: (rolling, x) => rolling(x, 101).median(),
  },
  'cores-mean': {
    about: 'Mean of 101 in the same table',
    input: () => ({ data: walk(4e6), shape: [1e6, 4] }),
    call: (rolling, x) => rolling(x, 101).mean(),
  },
};

/** How far sums may differ that are added in another order. */
const TOLERANCE = 1e-6;

/** `{one, all}` in ms. */
export async function measureCores(nd, parallel, name) {
  const { input, call } = cores[name];
  const x = input();
  const runs = { one: () => call(nd.rolling, x), all: () => call(parallel.rolling, x) };
  check(name, (await runs.all()).data, runs.one().data, TOLERANCE);
  return race(runs, { rounds: 7 });
}
