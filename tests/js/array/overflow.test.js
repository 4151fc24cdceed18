// Integer results refuse the values that they cannot hold, unless they are told to clamp.
import fc from 'fast-check';
import * as nd from 'ndwindow';
import { among, anyLayout, anySeed, anyTensor, between, fields, forAll, realDType } from '../support/arbitraries.js';
import { clampingTo, convert, fits, RANGES } from '../support/dtypes.js';
import { expectError, testRefusals } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { tensor, toTensor, upTo } from '../support/tensor.js';
import { randomSource } from '../support/values.js';

const { array, zeros } = nd;
const integerDType = among(Object.keys(RANGES));

/** A value as the error quotes it: whole numbers have all their digits. */
const quoted = (value) => (Number.isInteger(value) && Math.abs(value) < 1e21 ? BigInt(value) : value);

test('array and copy name a value that would be clamped, and else convert as clamping does', () => {
  const x = anyTensor({ dtype: realDType, minRank: 0, maxRank: 2, maxLength: 3 });
  const check = ({ x, layout, dtype }) => {
    const source = layOut(x, layout);
    const misfit = x.values.find((value) => !fits(value, dtype));
    for (const call of [() => array(source, { dtype }), () => source.copy({ dtype })]) {
      if (misfit === undefined) expect(call().toArray()).toEqual(source.copy(clampingTo(dtype)).toArray());
      else expectError(call, RangeError, `: ${quoted(misfit)} does not fit ${dtype}`);
    }
  };
  forAll(fields({ x, layout: anyLayout, dtype: integerDType }), check, 400);
});

const N = 240;
const rowsOf = (x) => nd.ragged(x, [3, 10, 10, 40, 47, 190, 230]);
const times = upTo(N);
const interleaved = upTo(N).map((row) => row % 3);
const pushed = (stream, x, ...rest) => nd.concatenate([stream.push(x, ...rest), stream.flush()]);

/** Most of these leave some values of x out, which then need not fit. */
const CALLS = {
  concatenate: (x, options) => nd.concatenate([x.slice([0, 9]), x.slice([20, 150])], options),
  pad: (x, options) => nd.pad(x.slice([5, 99]), 70, { fill: 1, ...options }),
  patches: (x, options) => nd.patches(x, [0, ...upTo(50).map((k) => 4 * k + 3)], 3, options),
  ragged: (x, options) => nd.ragged(rowsOf(x), options).values.slice([3, 230]),
  raggedWindows: (x, options) => nd.raggedWindows(rowsOf(x), 2, { step: 5, pad: 'end', ...options }).windows,
  'raggedWindows with a prefix': (x, options) =>
    nd.raggedWindows(rowsOf(x), 3, { step: 5, prefix: [1], ...options }).windows,
  padRows: (x, options) => nd.padRows(rowsOf(x), { maxLength: 20, ...options }).values,
  paddedBatches: (x, options) => nd.paddedBatches(rowsOf(x), { batchSize: 9, maxLength: 20, ...options }).at(0).values,
  packRows: (x, options) => nd.packRows(rowsOf(x), 16, { strategy: 'bestFit', ...options }).values,
  batches: (x, options) => {
    const batch = nd.batches(x, { batchSize: 2, seqLength: 40, ...options }).at(x.size % 3);
    return nd.concatenate([batch.x, batch.y]);
  },
  samples: (x, options) => {
    const batch = nd.samples(x, { inputLength: 3, step: 7, ...options }).at(0);
    return nd.concatenate([batch.x, batch.y], { axis: 1 });
  },
  fromNpy: (x, options) => nd.fromNpy(nd.toNpy(x.slice([0, 99])), options),
  windowStream: (x, options) => pushed(nd.windowStream(2, { step: 5, pad: 3, ...options }), x),
  rolling: (x, options) => nd.rolling(x, 2, { step: 3, pad: 'none' }).first(options),
  'rolling in groups': (x, options) => nd.rolling(x, 2, { groups: interleaved, minPeriods: 1 }).min(options),
  rollingBy: (x, options) => nd.rollingBy(x, times, 2, { groups: interleaved }).max(options),
  buckets: (x, options) =>
    nd.buckets(x.reshape([1, N]), times, { every: 9, axis: 1, groups: interleaved }).last(options),
  expanding: (x, options) => nd.expanding(x, { groups: interleaved }).min(options),
  shift: (x, options) => nd.shift(x, 2, { groups: interleaved, empty: 0, ...options }),
  rollingStream: (x, options) => pushed(nd.rollingStream(1, 'max', options), x.slice([0, 30])),
  rollingByStream: (x, options) => pushed(nd.rollingByStream(1, 'last', options), x.slice([0, 30]), upTo(30)),
};

test.each(Object.entries(CALLS))('%s refuses exactly where a value that it writes does not fit', (_, call) => {
  const model = {
    from: among(['int16', 'int32', 'float32', 'float64']),
    dtype: among(['int8', 'uint8']),
    seed: anySeed,
  };
  const check = ({ from, dtype, seed, layout, misfits, wild }) => {
    const random = randomSource(seed);
    const x = tensor(from, [N], () => Math.floor(random() * 100));
    for (let k = 0; k < misfits; k++) x.values[Math.floor(random() * N)] = wild;
    const source = layOut(x, layout);
    const natural = toTensor(call(source, {})).values;
    const clamped = natural.map((value) => convert(value, dtype));
    expect(toTensor(call(source, clampingTo(dtype))).values).toEqual(clamped);
    if (natural.includes(wild)) expectError(() => call(source, { dtype }), RangeError, `${wild} does not fit ${dtype}`);
    else expect(toTensor(call(source, { dtype })).values).toEqual(clamped);
  };
  forAll(
    fields({ ...model, layout: anyLayout, misfits: fc.noBias(between(0, 3)), wild: among([256, -129]) }),
    check,
    40,
  );
});

test('values are rounded first, after any scale', () => {
  expect(array([-0.5, 255.4], { dtype: 'uint8' }).toArray()).toEqual([0, 255]);
  expect(array([1000]).copy({ scale: 0.25, dtype: 'uint8' }).toArray()).toEqual([250]);
  expect(array([1e300], { dtype: 'float32' }).toArray()).toEqual([Infinity]);
});

test('a Uint8ClampedArray clamps numbers, also through a view and in set, but takes no NaN', () => {
  const image = { data: new Uint8ClampedArray(4).fill(9), width: 1, height: 1 };
  const pixel = array(image).at(0).at(0);
  array([1.5, -1, 2]).copy({ scale: 255, out: pixel.slice([0, 3]) });
  expect([...image.data]).toEqual([255, 0, 255, 9]);
  pixel.set(3, 1e9);
  pixel.set(0, -5n);
  expectError(() => pixel.set(1, NaN), RangeError, 'set: NaN does not fit uint8');
  expect([...image.data]).toEqual([0, 0, 255, 255]);
  expectError(() => array([1, NaN, 1, 1]).copy({ out: image }), RangeError, 'NaN does not fit uint8');
});

test('a result that was clamped does not pass that on', () => {
  const clamped = array([300], clampingTo('uint8'));
  expectError(() => clamped.set(0, 300), RangeError, '300 does not fit');
  expectError(() => array([300]).copy({ out: clamped }), RangeError, '300 does not fit');
});

test('a stream that refuses a result goes on as before it', () => {
  for (const from of [Float64Array, Int32Array]) {
    const stream = nd.rollingStream(2, 'sum', { dtype: 'uint8', minPeriods: 1 });
    stream.push(from.of(100));
    expectError(() => stream.push(from.of(200)), RangeError, '300 does not fit uint8');
    expect(stream.push(from.of(5)).toArray()).toEqual([105]);
  }
});

const MOST = 2n ** 63n - 1n;
const sums = (x, options) => nd.rolling(x, 2).sum(options);
testRefusals([
  ['a tie that rounds beyond the range', () => array([255.5], { dtype: 'uint8' }), RangeError, 'uint8 (0 to 255)'],
  [
    'a plain bigint beyond uint64',
    () => array([2n ** 64n], { dtype: 'uint64' }),
    RangeError,
    'at input[0], 18446744073709551616',
  ],
  [
    'a negative among mixed rows',
    () => array([Int8Array.of(-1), Uint8Array.of(1)], { dtype: 'uint64' }),
    RangeError,
    '-1',
  ],
  [
    "plain data beyond a tensor's type",
    () => array({ data: [300], dims: [1], type: 'uint8' }),
    RangeError,
    '300 does not fit',
  ],
  [
    'an exact sum beyond int64',
    () => sums([MOST, MOST], { dtype: 'int64', empty: 0 }),
    RangeError,
    `${2n * MOST} does not`,
  ],
  [
    'an infinite statistic beside NaN',
    () => sums([1, Infinity], { dtype: 'int32', empty: 0 }),
    RangeError,
    'Infinity does not',
  ],
  ['NaN in a clamped statistic', () => sums([1, 2], clampingTo('int8')), RangeError, 'give empty'],
  ['a position', () => nd.expanding(nd.arange(300)).argmax({ dtype: 'uint8' }), RangeError, '256 does not fit'],
  ['a folded stream', () => nd.foldStream(1, { dtype: 'int8' }).push([[200]]), RangeError, '200 does not fit'],
  [
    'a later bigint of a stream',
    () => ((stream) => [stream.push([1n]), stream.push([MOST + 1n])])(nd.windowStream(1)),
    RangeError,
    'fit int64',
  ],
  ['an unknown rule', () => zeros(1, { overflow: 'wrap' }), RangeError, "overflow must be 'clamp' or 'error'"],
]);
