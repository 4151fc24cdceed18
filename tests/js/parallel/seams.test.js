// Across the seams of its pieces, `ndwindow/parallel` gives what the ordinary `rolling` gives.
import fc from 'fast-check';
import * as nd from 'ndwindow';
import { rolling, setWorkers } from 'ndwindow/parallel';
import * as any from '../rolling/arbitraries.js';
import { labelsOf, seriesOf } from '../rolling/series.js';
import { among, between, fields, forAllAsync, listOf, maybe } from '../support/arbitraries.js';
import { expectRejection } from '../support/errors.js';
import { product, upTo } from '../support/tensor.js';
import { setTileBytes } from '../support/tiles.js';

beforeAll(() => setWorkers({ count: 3 }));

/** Each reducer with its arguments, from x's partner, weights for a window, and the options of the result. */
const CALLS = {
  ...Object.fromEntries(
    'count sum mean min max argmin argmax median first last rms skew kurt mad mode slope'
      .split(' ')
      .map((name) => [name, ({ result }) => [name, result]]),
  ),
  std: ({ result }) => ['std', { ...result, ddof: 0 }],
  var: ({ result }) => ['var', result],
  quantile: ({ result }) => ['quantile', 0.3, { ...result, method: 'higher' }],
  rank: ({ result }) => ['rank', { ...result, ties: 'max', pct: true }],
  cov: ({ y, result }) => ['cov', y, result],
  corr: ({ y, result }) => ['corr', y, result],
  against: ({ y, result }) => ['slope', { ...result, against: y }],
  by: ({ y, result }) => ['mean', { ...result, by: y.copy({ dtype: 'float64', scale: 0, bias: 2 }) }],
  dot: ({ weights, result }) => ['dot', weights, result],
  gaussian: ({ result }) => ['mean', { ...result, weights: 'gaussian' }],
};

const tame = any.data({ texture: among(['noise']), hazards: fc.subarray(['holes']) });
const common = {
  data: tame,
  other: tame,
  share: any.shares,
  calls: fc.shuffledSubarray(Object.keys(CALLS), { minLength: 5, maxLength: 5 }),
  result: among([{}, {}, { dtype: 'float64' }, { dtype: 'float64', empty: -7 }]),
  marks: fc.boolean(),
};

let mostPieces = 0;

async function expectOrdinary(x, size, options, [name, ...args]) {
  const onProgress = (_, total) => (mostPieces = Math.max(mostPieces, total));
  const promise = rolling(x, size, options)[name](...args.with(-1, { ...args.at(-1), onProgress }));
  let wanted;
  try {
    wanted = nd.rolling(x, size, options)[name](...args);
  } catch (error) {
    return expectRejection(promise, error.constructor, error.message);
  }
  const got = await promise;
  expect([name, got.dtype, got.shape]).toEqual([name, wanted.dtype, wanted.shape]);
  const scale = wanted.data.reduce(
    (most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most),
    1,
  );
  const slack = scale * (x.dtype === 'float32' ? 1e-5 : 1e-8);
  const differs = (value, i) => !Object.is(value, got.data[i]) && !(Math.abs(Number(value - got.data[i])) <= slack);
  const i = wanted.data.findIndex(differs);
  if (i >= 0) throw new Error(`${name}: result ${i} of [${got.shape}] is ${got.data[i]}, not ${wanted.data[i]}`);
}

async function check({ data, other, shape, size, options, share, calls, result, marks }) {
  // Such small tiles make a piece of every few windows.
  setTileBytes(256);
  const [{ x, values }, { x: y }] = [data, other].map((drawn) => seriesOf(drawn, shape, 6));
  const cells = product([size].flat());
  const weights = nd.arange(cells).reshape([size].flat());
  const minPeriods = any.periodsFor(share, options.footprint ? 1 : cells);
  const all = { ...options, minPeriods, missing: marks ? values[0] : undefined };
  await Promise.all(calls.map((call) => expectOrdinary(x, size, all, CALLS[call]({ y, weights, result }))));
}

async function forDraws(runs, model, optionsOf) {
  mostPieces = 0;
  await forAllAsync(fields({ ...common, ...model }), (drawn) => check({ ...drawn, options: optionsOf(drawn) }), runs);
  expect(mostPieces).toBeGreaterThan(5);
}

test('on one axis of a series or table, with every pad, boundary, step, dilation and lag', () =>
  forDraws(
    400,
    {
      shape: fc.oneof(listOf(between(0, 300), 1), listOf(between(1, 40), 2)),
      axis: among([0, -1]),
      size: fc.oneof(between(1, 6), between(1, 90)),
      geometry: any.geometries(1),
      lag: maybe(fc.oneof(between(-9, 9), between(-400, 400))),
    },
    ({ geometry, axis, lag }) => ({ ...geometry, axis, lag }),
  ));

test('on two axes in any order, each with its boundary, and with footprints', () =>
  forDraws(
    300,
    {
      shape: listOf(fc.oneof(between(1, 4), between(1, 30)), 3),
      axis: fc.shuffledSubarray(upTo(3), { minLength: 2, maxLength: 2 }),
      size: listOf(between(1, 5), 2),
      geometry: fc.oneof(any.outsidesOf(2), any.geometries(2)),
      footprint: maybe(among(['disk'])),
    },
    ({ geometry, axis, footprint }) => ({ ...geometry, axis, footprint }),
  ));

test('within groups, few or many, adjacent or interleaved', () =>
  forDraws(
    300,
    {
      shape: fc.oneof(listOf(between(0, 300), 1), listOf(between(1, 40), 2)),
      axis: among([0, -1]),
      size: between(1, 9),
      grouping: fc.oneof(any.groupings(3), any.groupings(90)),
      placement: fields({
        pad: among(['start', 'center', 'end']),
        dilation: maybe(between(1, 3)),
        lag: maybe(between(-3, 3)),
      }),
      outside: any.outsides(),
    },
    ({ shape, axis, grouping, placement, outside }) => ({
      ...placement,
      ...outside,
      axis,
      groups: labelsOf(grouping, shape.at(axis)),
    }),
  ));

test('64-bit integers keep their digits, beside any boundary', async () => {
  setTileBytes(256);
  const big = 2n ** 62n;
  const x = nd.array(BigInt64Array.from({ length: 200 }, (_, i) => big + BigInt((i * 37) % 101)));
  for (const outside of [{}, { boundary: 'wrap' }, { fill: big }]) {
    for (const call of [
      ['argmax', {}],
      ['var', {}],
      ['rank', {}],
    ])
      await expectOrdinary(x, 5, { ...outside, lag: -1 }, call);
    const [got, wanted] = [rolling, nd.rolling].map((roll) => roll(x, 5, outside).max({ dtype: 'int64', empty: 0 }));
    expect((await got).data).toEqual(wanted.data);
  }
});

test('out is filled where it lies, and its dtype and rule of overflow hold in the Workers', async () => {
  setTileBytes(256);
  const x = nd.arange(300);
  const room = new Uint8ClampedArray(302).fill(9);
  const result = await rolling(x, 2, { boundary: 'edge' }).max({ out: room.subarray(1, -1) });
  expect([...room]).toEqual([9, ...upTo(300).map((value) => Math.min(value, 255)), 9]);
  expect(result.data.buffer).toBe(room.buffer);

  const arena = nd.arena(10_000);
  const out = arena.zeros([300]);
  await rolling(arena.array(x), 2, { fill: 0 }).sum({ out });
  expect(out.toArray()).toEqual(upTo(300).map((value) => Math.max(2 * value - 1, 0)));
  expect((await rolling(x, 1).max({ dtype: 'float16' })).toArray()).toEqual(upTo(300));

  await expectRejection(rolling(x, 1).max({ dtype: 'uint8' }), RangeError, /^rolling.max: .* does not fit uint8/);
  await expectRejection(rolling(x, 2).max({ dtype: 'int32' }), RangeError, 'give boundary or minPeriods');
});

test('a piece that is copied in several slices gives the ordinary result', async () => {
  setTileBytes(128 * 1024);
  const x = nd.arange(2e6, { dtype: 'float32' });
  const groups = new Uint8Array(x.size).map((_, row) => row % 2);
  await expectOrdinary(x, 600_001, { boundary: 'wrap' }, ['min', {}]);
  await expectOrdinary(x, 3, { groups }, ['argmin', {}]);
});
