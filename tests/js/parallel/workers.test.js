// The life of a call, and of its Workers.
import { Worker } from 'node:worker_threads';
import * as nd from 'ndwindow';
import { rolling, setWorkers } from 'ndwindow/parallel';
import { expectRejection, testRefusals, testRejections } from '../support/errors.js';

const SCRIPT = new URL('../../../dist/esm/worker-node.js', import.meta.url);
const x = Float64Array.from({ length: 100_000 }, (_, i) => (i * 7919) % 1013);
const medians = nd.rolling(x, 21).median().data;

/** The Workers that the test at hand has started. */
let started;
const useWorkers = (count, start = () => new Worker(SCRIPT)) =>
  setWorkers({ count, create: () => started[started.push(start()) - 1] });

beforeEach(() => {
  started = [];
  useWorkers(2);
});

const expectMedians = async (options) => expect((await rolling(x, 21).median(options)).data).toEqual(medians);

test('it has every reducer of the ordinary rolling but apply', () => {
  expect(Object.keys(rolling(x, 2))).toEqual(Object.keys(nd.rolling(x, 2)).filter((name) => name !== 'apply'));
});

test('Workers start with the first call, and serve the later ones', async () => {
  const windows = rolling(x, 21);
  expect(started).toEqual([]);
  await windows.mean();
  await expectMedians();
  expect(started).toHaveLength(2);
});

test('progress counts each piece once, and a small job is one piece', async () => {
  const seen = [];
  await expectMedians({ onProgress: (...args) => seen.push(args) });
  expect(seen).toEqual(Array.from({ length: 16 }, (_, i) => [i + 1, 16]));
  await rolling([1, 2], 2).sum({ onProgress: (...args) => seen.push(args) });
  expect(seen.slice(16)).toEqual([[1, 1]]);
});

test('several calls at once share the Workers, and one that fails spoils no other', async () => {
  const sizes = [3, 21, 50, 101];
  const failing = expectRejection(rolling(x, 5).mean({ dtype: 'int8' }), RangeError, 'rolling.mean');
  const results = await Promise.all(sizes.map((size) => rolling(x, size).median()));
  expect(results.map(({ data }) => data)).toEqual(sizes.map((size) => nd.rolling(x, size).median().data));
  await failing;
  expect(started).toHaveLength(2);
});

test('an abort in mid-call rejects with its reason, and nothing is written or reported after it', async () => {
  const controller = new AbortController();
  const reason = new Error('enough');
  const out = new Float64Array(x.length);
  let [calls, atAbort] = [0, undefined];
  const onProgress = () => {
    if (++calls !== 3) return;
    controller.abort(reason);
    atAbort = out.slice();
  };
  await expect(rolling(x, 21).median({ signal: controller.signal, onProgress, out })).rejects.toBe(reason);
  await expectMedians();
  expect([calls, out]).toEqual([3, atAbort]);
  expect(out.at(-1)).toBe(0);
});

test('a signal that has aborted starts nothing', async () => {
  await expect(rolling(x, 21).median({ signal: AbortSignal.abort('early') })).rejects.toBe('early');
  expect(started).toEqual([]);
});

test('an error of onProgress rejects the call', async () => {
  const error = new Error('no bar');
  const onProgress = () => {
    throw error;
  };
  await expect(rolling(x, 21).median({ onProgress })).rejects.toBe(error);
  await expectMedians();
});

test('if a Worker is stopped, its call rejects and the next one works', async () => {
  const onProgress = (done) => done === 1 && started.forEach((worker) => worker.terminate());
  await expectRejection(rolling(x, 101).mad({ onProgress }), Error, 'rolling.mad: a Worker died');
  await Promise.all(started.map((worker) => worker.terminate()));
  await expectMedians();
});

test('a Worker that ends while it is idle is replaced', async () => {
  await expectMedians();
  await started[0].terminate();
  await expectMedians();
  expect(started).toHaveLength(3);
});

test('a script that throws, or a create that does, is named as the cause', async () => {
  useWorkers(2, () => new Worker('throw new Error("broken")', { eval: true }));
  await expectRejection(rolling(x, 3).sum(), Error, /did not start \(broken\).*setWorkers/);
  useWorkers(2, () => new Worker('relative.js'));
  await expect(rolling(x, 3).sum()).rejects.toMatchObject({ cause: { code: 'ERR_WORKER_PATH' } });
  useWorkers(2, () => ({}));
  await expectRejection(rolling(x, 3).sum(), TypeError, 'must be a Worker, got an object');
});

test.each(['null', "'ready'", '{}', '{ failure: null }', 'new Uint8Array(3)', 'new Float64Array(1e6)'])(
  'a Worker that posts %s of its own accord fails its call, and the next one works',
  async (message) => {
    const script = `require('node:worker_threads').parentPort.postMessage(${message}); import('${SCRIPT}');`;
    useWorkers(1, () => new Worker(started.length === 0 ? script : SCRIPT, { eval: started.length === 0 }));
    await expectRejection(rolling(x, 21).median(), Error, 'it posted a message that ndwindow/worker does not');
    await expectMedians();
  },
);

test('setWorkers in mid-call lets the call finish, and ends the Workers that are too many', async () => {
  await expectMedians({ onProgress: (done) => done === 2 && setWorkers({ count: 1 }) });
  await expectMedians();
  expect(started).toHaveLength(2);
  const ended = () => started.filter(({ threadId }) => threadId === -1);
  while (ended().length === 0) await new Promise((resume) => setTimeout(resume, 10));
  expect(ended()).toHaveLength(1);
});

test('the input stays whole, and an empty one needs no Worker', async () => {
  expect((await rolling([], 3).mean()).shape).toEqual([0]);
  expect(started).toEqual([]);
  const weights = Float64Array.of(1, 1);
  await rolling(x, 2).dot(weights);
  expect([x.length, weights.length]).toEqual([100_000, 2]);
});

testRejections([
  ['a bad size', () => rolling(x, 0).mean(), RangeError, 'rolling: size must be a positive integer, got 0'],
  ['no array', () => rolling('text', 2).mean(), TypeError, 'rolling: x must be'],
  ['an unknown option', () => rolling(x, 2).mean({ ddof: 1 }), TypeError, "rolling.mean: unknown option 'ddof'"],
  ['a bad q', () => rolling(x, 2).quantile(2), RangeError, 'rolling.quantile: q must be'],
  ['an out over x', () => rolling(x, 2).sum({ out: x }), RangeError, 'out overlaps an input'],
  ['options that are no object', () => rolling(x, 2).sum(5), TypeError, 'options must be a plain object'],
  ['a bad signal', () => rolling(x, 2).sum({ signal: true }), TypeError, 'signal must be an AbortSignal'],
  ['a bad onProgress', () => rolling(x, 2).sum({ onProgress: 1 }), TypeError, 'onProgress must be a function'],
]);

testRefusals([
  ['no Workers', () => setWorkers({ count: 0 }), RangeError, 'setWorkers: count must be an integer from 1 to 1024'],
  ['a create that is no function', () => setWorkers({ create: 'worker.js' }), TypeError, 'create must be a function'],
  ['a bare count', () => setWorkers(2), TypeError, 'options must be a plain object'],
]);
