// A valid call of every public function and method. The sweep spoils one position of it at a time.
import * as nd from 'ndwindow';
import { openFile } from 'ndwindow/node';
import * as utils from 'ndwindow/utils';

const series = () => [3, 1, 4, 1, 5, 9];
const grid = () => nd.arange(6).reshape([2, 3]);
const image = () => nd.arange(24).reshape([6, 4]);
const rows = () => nd.ragged([[1, 2, 3], [4]]);
const times = () => [0, 1, 2, 4, 8, 9];
const groups = () => [0, 0, 0, 1, 1, 1];
const coords = () => [
  [1, 1],
  [4, 2],
];
const into = (size) => ({ dtype: 'float64', out: new Float64Array(size) });

/** Options that are named only so that the sweep reaches them. */
const absent = (...names) => Object.fromEntries(names.map((name) => [name, undefined]));
const RESULT = absent('dtype', 'out');
const GEOMETRY = { step: 1, dilation: 1, pad: 'center', boundary: 'constant', fill: 0 };
const BLEND = { reduce: 'mean', weights: 'gaussian', empty: 0 };
const SAMPLES = { inputLength: 1, targetLength: 1, shift: 1, step: 1, batchSize: 2, shuffle: true, seed: 1 };
const MORE_SAMPLES = absent('targets', 'groups', 'skipMissing', 'dropLast', 'shard', 'dtype', 'reuse');
const STATISTIC = absent('minPeriods', 'empty', 'ddof', 'q', 'method', 'dtype', 'reuse');

/** Each is `{name, run, args}`. A method's name starts with the function that made its object; `args` makes new arguments. */
const calls = [];
const add = (name, run, ...variants) => calls.push(...variants.map((args) => ({ name, run, args })));
const functionOf =
  (module) =>
  (name, ...variants) =>
    add(name, module[name], ...variants);
const main = functionOf(nd);
const helper = functionOf(utils);
const methodOf =
  (owner, make) =>
  (name, ...variants) =>
    add(`${owner}.${name}`, (...args) => make()[name](...args), ...variants);

main(
  'array',
  () => [series(), { shape: [2, 3], dtype: 'int8' }],
  () => [new Float32Array(12), { shape: [2, 3], strides: [3, 1], offset: 0, interleaved: true }],
  () => [{ data: series(), shape: [2, 3], strides: [3, 1], offset: 0 }],
  () => [{ data: new Float32Array(6), dims: [2, 3], type: 'float32' }],
  () => [{ data: new Uint8ClampedArray(8), width: 2, height: 1 }],
  () => [coords()],
);
main(
  'arange',
  () => [3, RESULT],
  () => [0, 6, 1, into(6)],
  () => [0, 6, 1],
);
main(
  'zeros',
  () => [[2, 3], RESULT],
  () => [6, into(6)],
);
main('concatenate', () => [[grid(), grid()], { axis: 1, ...RESULT }]);
main(
  'roll',
  () => [series(), 1, { axis: 0, ...RESULT }],
  () => [grid(), [1, 2], { axis: [0, 1] }],
);
main(
  'pad',
  () => [series(), { before: 1, after: 2 }, { boundary: 'reflect', ...RESULT }],
  () => [grid(), [1, 2], { axis: [0, 1], fill: 1 }],
);
main('toNpy', () => [grid()]);
main('fromNpy', () => [nd.toNpy(grid()), RESULT]);

const method = methodOf('array', grid);
method('get', () => [1, 2]);
method('set', () => [1, 2, 7]);
method('at', () => [1]);
method('slice', () => [null, [0, 2, 1]]);
method('pick', () => [null, 1]);
method('transpose', () => [[1, 0]]);
method('reshape', () => [[3, -1]]);
method(
  'copy',
  () => [RESULT],
  () => [{ scale: 2, bias: [1, 2, 3], ...RESULT }],
);
for (const name of ['toTypedArray', 'toArray', 'toString', 'copy'])
  add(
    `array.${name}`,
    (x) => nd.array(x)[name](),
    () => [series()],
  );

main(
  'windows',
  () => [series(), 2, { ...GEOMETRY, axis: 0 }],
  () => [series(), 2, absent('step', 'dilation', 'axis')],
  () => [image(), [2, 2], { axis: [0, 1], step: [1, 2], pad: { before: 1, after: [1, 0] }, boundary: 'wrap' }],
);
main(
  'fold',
  () => [nd.windows(series(), 2, GEOMETRY), [6], { ...GEOMETRY, axis: 0, ...BLEND, ...RESULT }],
  () => [[[1, 2]], 2, { step: 2, dilation: 1, pad: 'cover', boundary: 'reflect', weights: [1, 2] }],
);
main(
  'patches',
  () => [image(), coords(), [3, 2], { axis: [0, 1], anchor: 'corner', boundary: 'reflect', ...RESULT }],
  () => [series(), [1, 5], 3, { fill: 1 }],
  () => [grid(), [0, 1], 2, { paired: true, boundary: 'wrap' }],
);
main('tileCoords', () => [[6, 4], [3, 2], { overlap: 1, anchor: 'corner', ...RESULT }]);
const STITCH = { axis: [0, 1], anchor: 'center', boundary: 'wrap', ...BLEND };
main(
  'stitch',
  () => [nd.zeros([2, 3, 3]), coords(), [6, 4], { ...STITCH, ...RESULT }],
  () => [nd.zeros([6, 2]), series(), 9, { reduce: 'max' }],
);
add(
  'stitcher',
  (...args) =>
    nd
      .stitcher(...args)
      .add(nd.zeros([2, 3, 3]), coords())
      .finish(),
  () => [[6, 4], STITCH],
);
const stitching = methodOf('stitcher', () => nd.stitcher(9));
stitching('add', () => [nd.zeros([6, 2]), series()]);
stitching('finish', () => [into(9)]);

main(
  'ragged',
  () => [[[1, 2], [3]], { dtype: 'int32' }],
  () => [series(), [0, 2, 6], { dtype: 'int8' }],
);
methodOf('ragged', rows)('at', () => [1]);
main(
  'raggedWindows',
  () => [rows(), 2, { ...GEOMETRY, dtype: 'int32', mask: true }],
  () => [[Int8Array.of(1, 2), Int8Array.of(3)], 2, absent('step', 'dilation', 'pad')],
);
main(
  'tokenize',
  () => [['a b', 'c'], { split: 'whitespace', vocabulary: ['a'], unknown: 0 }],
  () => [['b', 'c'], { split: 'grapheme', vocabulary: ['a'] }],
);
add(
  'tokenize',
  (tokens) => nd.tokenize('a', { split: () => tokens }),
  () => [['a']],
);
main(
  'decode',
  () => [[[0, 1]], ['a', 'b'], { mask: [[1, 1]] }],
  () => [[[0, 1], [1]], ['a', 'b'], { mask: [[1, 1], [1]] }],
);
main(
  'textWindows',
  () => [['a b c', 'd'], 2, { split: 'codepoint', step: 1, dilation: 1, partial: true }],
  () => ['a b c', 2, absent('step', 'dilation')],
);

main('batches', () => [series(), { batchSize: 1, seqLength: 2, wrap: 'row', dtype: 'int64', reuse: true }]);
methodOf('batches', () => nd.batches(series(), { batchSize: 1, seqLength: 2 }))('at', () => [1]);
main(
  'samples',
  () => [series(), { ...SAMPLES, ...MORE_SAMPLES }],
  () => [
    series(),
    { ...SAMPLES, targets: series(), groups: groups(), shard: { index: 0, count: 2 }, skipMissing: true },
  ],
);
const sampling = methodOf('samples', () => nd.samples(series(), SAMPLES));
sampling('at', () => [1]);
sampling('epoch', () => [1]);
sampling('with', () => [{ ...SAMPLES, ...MORE_SAMPLES }]);
sampling('split', () => [[0.5, 0.5], { context: true }]);

const REDUCERS = ['count', 'sum', 'mean', 'var', 'std', 'min', 'max', 'argmin', 'argmax', 'median'];
for (const reducer of ['mean', 'max', 'median']) {
  add(
    'rolling',
    (...args) => nd.rolling(...args)[reducer](),
    () => [series(), 2, { step: 1, dilation: 1, pad: 'start', axis: 0, minPeriods: 1, lag: 1 }],
    () => [series(), 2, { groups: groups(), minPeriods: 1, lag: 0 }],
    () => [image(), [2, 2], { ...GEOMETRY, axis: [0, 1], boundary: 'reflect' }],
  );
  add(
    'rollingBy',
    (...args) => nd.rollingBy(...args)[reducer](),
    () => [series(), times(), 2, { closed: 'both', ties: 'all', axis: 0, minPeriods: 1, groups: undefined }],
  );
}
for (const [owner, make] of [
  ['rolling', () => nd.rolling(series(), 2)],
  ['rollingBy', () => nd.rollingBy(series(), times(), 2)],
]) {
  const reducing = methodOf(owner, make);
  const options = absent('dtype', 'out', 'empty');
  for (const name of REDUCERS)
    reducing(name, () => [name === 'var' || name === 'std' ? { ...options, ddof: 1 } : options]);
  reducing('quantile', () => [0.5, { ...options, method: 'lower' }]);
  reducing('apply', () => [(cells) => cells[0], options]);
  if (owner === 'rolling') reducing('dot', () => [[1, 2], options]);
}

/** Runs a stream from start to end. */
const streaming = (name, ...variants) =>
  add(
    name,
    (...args) => {
      const stream = nd[name](...args);
      return [name === 'rollingByStream' ? stream.push(series(), times()) : stream.push(series()), stream.flush()];
    },
    ...variants,
  );
streaming(
  'windowStream',
  () => [2, { ...GEOMETRY, dtype: 'int8', reuse: true }],
  () => [2, absent('step', 'dilation')],
);
streaming(
  'rollingStream',
  () => [2, 'std', { ...GEOMETRY, ...STATISTIC }],
  () => [2, 'quantile', { q: 0.5, method: 'lower' }],
);
streaming('rollingByStream', () => [2, 'mean', { closed: 'left', ...STATISTIC }]);
methodOf('windowStream', () => nd.windowStream(2))('push', () => [series()]);
methodOf('rollingStream', () => nd.rollingStream(2, 'sum'))('push', () => [series()]);
methodOf('rollingByStream', () => nd.rollingByStream(2, 'sum'))('push', () => [series(), times()]);
main('toTransformStream', () => [nd.windowStream(2)]);

/** Any file will do as raw bytes. */
const SOME_FILE = new URL(import.meta.url);
function withFile(args, use) {
  const file = openFile(...args);
  try {
    return use(file);
  } finally {
    file.close();
  }
}
add(
  'openFile',
  (options) => withFile([SOME_FILE, options], (file) => file.read(0, 0)),
  () => [{ dtype: 'uint8', shape: [-1, 1], offset: 1 }],
);
add(
  'openFile.read',
  (...args) => withFile([SOME_FILE, { dtype: 'uint8' }], (file) => file.read(...args)),
  () => [0, 2, RESULT],
);

helper('takeSlice', () => [grid(), [0, 2, 1], 1]);
helper(
  'scan2csc',
  () => [[2, 2], [4, 4], [1, 2], 'P', { order: 'C', base: 1 }],
  () => [[2], [4], 2, 'O'],
);
for (const name of ['typedRandom', 'typedRandn'])
  helper(name, () => ['complex64', [2, 3], { seed: 1, out: undefined }]);
helper('typedUniform', () => ['float32', [2, 3], 0, 5, { seed: 1, out: undefined }]);
helper('tupleProd', () => [[2, 3]]);
helper('maskedConcatenate', () => [[series(), series()], [true, true], RESULT]);
for (const name of ['dtype2token', 'dtypeR2c']) helper(name, () => ['float32']);
helper('dtypeC2r', () => ['complex64']);
add(
  'complexBackward',
  (dz, dzc, dy, options) => utils.complexBackward(dz, () => dzc)([0, 0], dy, options),
  () => [series(), series(), series(), RESULT],
);
add(
  'complexBackward',
  (xy) =>
    utils.complexBackward(
      (x) => x,
      (x, y) => y,
    )(xy, series()),
  () => [[series(), series()]],
);
helper('fsign', () => [series(), RESULT]);

export const CALLS = calls;
