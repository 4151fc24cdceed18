import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as nd from 'ndwindow';
import * as node from 'ndwindow/node';
import * as parallel from 'ndwindow/parallel';
import * as utils from 'ndwindow/utils';
import { repository } from '../../support/project.js';
import { expectError } from '../support/errors.js';
import { detach, shrinkable } from '../support/layouts.js';
import { CALLS } from './calls.js';
import { optionsLeftOut, sweep } from './sweep.js';

const names = [...new Set(CALLS.map(({ name }) => name))];
const callsOf = (name) => CALLS.filter((call) => call.name === name);

test.each(names)('%s gives a usable result or its own error for any value in any position', async (name) => {
  for (const call of callsOf(name)) expect(await sweep(call)).toEqual([]);
});

test('the sweep covers every exported function', () => {
  // The script of a Worker exports nothing.
  const { exports } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));
  expect(Object.keys(exports).filter((entry) => !entry.endsWith('.json'))).toEqual([
    '.',
    './utils',
    './node',
    './parallel',
    './worker',
  ]);
  const exported = Object.keys({ ...nd, ...node, ...utils }).filter((name) => name !== 'NDArray');
  exported.push(...Object.keys(parallel).map((name) => `parallel ${name}`));
  expect(exported.filter((name) => !names.includes(name))).toEqual([]);
});

test('the sweep covers every option', async () => {
  for (const name of names) expect([name, await optionsLeftOut(callsOf(name))]).toEqual([name, []]);
  expect(await optionsLeftOut([{ run: nd.slide, args: () => [[1], 1, { step: 1 }] }])).toEqual(['partial', 'wrap']);
});

test('the sweep covers every method that takes arguments', async () => {
  const source = await nd.openSource(new Blob([new Uint8Array(2)]), { dtype: 'uint8' });
  const file = node.openFile(new URL(import.meta.url), { dtype: 'uint8' });
  file.close();
  const owners = {
    openSource: source,
    openFile: file,
    'async batches': nd.batches(source, { batchSize: 1, seqLength: 1 }),
    'async samples': nd.samples(source, { inputLength: 1 }),
    'slicedAsync samples': nd.samples(source, { inputLength: 1 }).slice(),
    'sliced samples': nd.samples([1, 2], { inputLength: 1 }).slice(),
    'parallel rolling': parallel.rolling([1], 1),
    array: nd.zeros(1),
    arena: nd.arena(0),
    ragged: nd.ragged([]),
    stitcher: nd.stitcher(1),
    batches: nd.batches([1], { batchSize: 1, seqLength: 1 }),
    samples: nd.samples([1, 2], { inputLength: 1 }),
    paddedBatches: nd.paddedBatches([[1]], { batchSize: 1 }),
    tokenizer: nd.tokenizer(),
    rolling: nd.rolling([1], 1),
    rollingBy: nd.rollingBy([1], [1], 1),
    buckets: nd.buckets([1], [1], { every: 1 }),
    expanding: nd.expanding([1]),
    ewm: nd.ewm([1], { span: 1 }),
    liveWindow: nd.liveWindow({ size: 1 }),
    liveEwm: nd.liveEwm({ span: 1 }),
    foldStream: nd.foldStream(1),
    windowStream: nd.windowStream(1),
    rollingStream: nd.rollingStream(1, 'sum'),
    rollingByStream: nd.rollingByStream(1, 'sum'),
  };
  const methods = Object.entries(owners).flatMap(([owner, object]) =>
    [...Object.keys(object), ...Object.getOwnPropertyNames(Object.getPrototypeOf(object))]
      .filter((key) => !(key in {}) && typeof object[key] === 'function' && !/^[^(]*\(\)/.test(object[key]))
      .map((key) => `${owner}.${key}`),
  );
  expect(methods.length).toBeGreaterThan(30);
  expect(methods.filter((name) => !names.includes(name))).toEqual([]);
});

test('a detached buffer is still noticed once the checks have been optimised for resizable ones', () => {
  const arrays = [shrinkable(4), new Int32Array(4), new Float64Array(4)].map((storage) => nd.array(storage));
  const lost = nd.array(new Float64Array(4));
  detach(lost.base);
  for (let round = 0; round < 50; round++) {
    for (let i = 0; i < 2000; i++) nd.array(arrays[i % 3].base).get(0);
    expectError(() => lost.get(0), TypeError, 'get: the buffer');
    expectError(() => nd.array(lost.base), TypeError, 'array: the buffer');
  }
});

test('user code that takes an input away in the middle of a call gets an error or what it held, and not stale data', () => {
  const first = Float64Array.of(1, 2);
  function* parts() {
    yield first;
    detach(first);
    yield [3];
  }
  expect(nd.concatenate(parts()).toArray()).toEqual([1, 2, 3]);

  const dy = Float64Array.of(1);
  const backward = utils.complexBackward(() => detach(dy) && [1], null);
  expectError(() => backward([0, 0], dy), TypeError, 'complexBackward: the buffer');
});

test('user code may call the library in the middle of a call', () => {
  const options = {
    get fill() {
      return nd.roll([7, 8], 1).get(1);
    },
  };
  expect(nd.pad([1], 1, options).toArray()).toEqual([7, 1, 7]);
  const split = (document) => nd.textWindows(document, 2).map((pair) => pair.join('+'));
  expect(nd.tokenize('a b c', { split }).vocabulary).toEqual(['a+b', 'b+c']);
});

test('a stray time that would ask for gigabytes of empty buckets is refused, with the times at both ends', () => {
  const call = () => nd.buckets([1, 2], [0, 1_700_000_000_000], { every: 1000 });
  expectError(call, RangeError, 'buckets: 1700000001 buckets from 0 to 1700000001000 are over the limit of 2^27');
});

test('a stream takes any number of rows without cells at once', () => {
  const chunk = nd.zeros([2 ** 50, 0]);
  expect(nd.rollingStream(2, 'sum').push(chunk).shape).toEqual(chunk.shape);
});
