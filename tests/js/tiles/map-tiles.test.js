import fc from 'fast-check';
import { arange, array, mapTiles, patches, rolling, stitch, tileCoords, toNpy, zeros } from 'ndwindow';
import { openFile } from 'ndwindow/node';
import { temporaryFolder } from '../file/folder.js';
import {
  among,
  anyBoundaries,
  anyDType,
  anyLayout,
  anySeed,
  anyShape,
  between,
  fields,
  forAllAsync,
  listOf,
  realDType,
  withFields,
} from '../support/arbitraries.js';
import { expectRejection, testRejections } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { bytesRead, settle, sourceOf, watchedSource } from '../support/sources.js';
import { expectTensor, tensor, toTensor, upTo, valueAt } from '../support/tensor.js';
import { tameTensor, wildTensor } from '../support/values.js';

const { write } = temporaryFolder();
const same = (tiles) => tiles;

/** A shape, some of its axes in any order, and `{size, overlap, margin, scale}` for each of those. */
const anyTiling = withFields(
  withFields(fields({ shape: anyShape({ minLength: 1, maxLength: 11 }) }), ({ shape }) => ({
    axis: fc.shuffledSubarray(upTo(shape.length), { minLength: 1 }),
  })),
  ({ axis }) => ({
    cuts: listOf(
      withFields(
        fields({ size: between(1, 7), margin: among([0, 0, 1, 2, (12 / axis.length ** 2) | 0]), scale: between(1, 2) }),
        ({ size }) => ({
          overlap: between(0, size - 1),
        }),
      ),
      axis.length,
    ),
    boundary: anyBoundaries(axis.length),
    batchSize: between(1, 5),
    seed: anySeed,
  }),
).map(({ cuts, ...rest }) => {
  const [sizes, overlap, margin, scales] = ['size', 'overlap', 'margin', 'scale'].map((key) =>
    cuts.map((cut) => cut[key]),
  );
  const { shape, seed, ...options } = rest;
  return { shape, seed, sizes, scales, options: { ...options, overlap, margin } };
});

/** Repeats each cell on the cut axes, adds a last axis, and mixes in the corner, so that tiles disagree where they meet. */
function enlarged(tiles, coords, axes, scales) {
  const given = toTensor(tiles);
  const factors = given.shape.map((_, axis) => scales[axes.indexOf(axis - 1)] ?? 1);
  const marks = coords.toArray().map((corner) => corner.reduce((sum, cell) => 3 * sum + cell));
  return tensor('float64', [...given.shape.map((length, axis) => length * factors[axis]), 2], (index) => {
    const value = valueAt(
      given,
      factors.map((factor, axis) => Math.floor(index[axis] / factor)),
    );
    return Number(value) + marks[index[0]] * index.at(-1);
  });
}

test('it gives what patches, the function and stitch give', async () => {
  const more = () => ({ dtype: realDType, layout: anyLayout, taper: among([undefined, 'gaussian', 'hann', 'list']) });
  await forAllAsync(
    withFields(anyTiling, more),
    async ({ shape, seed, sizes, scales, options, dtype, layout, taper }) => {
      const { axis, overlap, margin, boundary } = options;
      const x = layOut(tameTensor(dtype, shape, seed), layout);
      const scaled = (list) => list.map((length, k) => length * scales[k]);
      const weights = taper === 'list' ? layOut(tensor('float32', scaled(sizes), (index) => 1 + index.at(-1))) : taper;
      const coords = tileCoords(
        axis.map((a) => shape[a]),
        sizes,
        { overlap, anchor: 'corner' },
      );
      const placed = { axis, anchor: 'corner' };

      const seen = { tiles: [], corners: [] };
      const fn = (tiles, corners) => {
        seen.tiles.push(...tiles.toArray());
        seen.corners.push(corners.toArray());
        return layOut(enlarged(tiles, corners, axis, scales), layout);
      };
      const result = await mapTiles(x, sizes, fn, { ...options, weights });

      const corners = coords.toArray();
      const outer = corners.map((corner) => corner.map((cell, k) => cell - margin[k]));
      const withMargins = patches(
        x,
        outer,
        sizes.map((size, k) => size + 2 * margin[k]),
        { ...placed, boundary },
      );
      expect(JSON.stringify([seen.corners.flat(), seen.corners[0].length])).toBe(
        JSON.stringify([corners, Math.min(options.batchSize, corners.length)]),
      );
      expect(String(seen.tiles)).toBe(String(withMargins.toArray()));
      const trimmed = layOut(enlarged(patches(x, coords, sizes, placed), coords, axis, scales));
      const whole = [...shape.map((length, a) => length * (scales[axis.indexOf(a)] ?? 1)), 2];
      expectTensor(result, toTensor(stitch(trimmed, corners.map(scaled), whole, { ...placed, weights })), 1e-12);
    },
    120,
  );
});

test('with a margin, a filter gives what it gives on the whole picture', async () => {
  const drawn = fields({
    shape: listOf(between(1, 40), 2),
    sizes: listOf(between(3, 16), 2),
    margin: listOf(between(0, 3), 2),
    overlap: between(0, 2),
    boundary: anyBoundaries(2),
    seed: anySeed,
  });
  await forAllAsync(
    drawn,
    async ({ shape, sizes, seed, ...options }) => {
      const x = layOut(tameTensor('float32', [...shape, 3], seed));
      const window = options.margin.map((margin) => 2 * margin + 1);
      const filter = (input, axis, boundary) => rolling(input, window, { axis, pad: 'center', boundary }).median();
      const result = await mapTiles(x, sizes, (tiles) => filter(tiles, [1, 2], 'constant'), {
        ...options,
        batchSize: 3,
      });
      expectTensor(result, toTensor(filter(x, [0, 1], options.boundary)), 0);
    },
    60,
  );
});

test('a file and a source give the tiles that memory gives, and every dtype comes back as it was', async () => {
  await forAllAsync(
    withFields(anyTiling, () => ({ dtype: anyDType })),
    async ({ shape, seed, sizes, options, dtype }) => {
      const x = layOut(tameTensor(dtype, shape, seed));
      const file = openFile(write('x.npy', toNpy(x)));
      const seen = [];
      for (const input of [x, file, await sourceOf(x, [seed % 5])]) {
        const tiles = [];
        const result = await mapTiles(input, sizes, (batch) => (tiles.push(batch.data.join()), batch), options);
        expectTensor(result, toTensor(x));
        seen.push(tiles.join());
      }
      file.close();
      expect(seen).toEqual([seen[0], seen[0], seen[0]]);
    },
    120,
  );
});

test.each(['int64', 'uint64', 'float64', 'complex128'])(
  'cells of %s that one tile has alone are copied exactly',
  async (dtype) => {
    const x = wildTensor(dtype, [6, 8]);
    expectTensor(await mapTiles(layOut(x), [3, 4], same, { weights: 'gaussian' }), x);
  },
);

test.each([3, 4])('the %i channels of a pixel share its weight', async (channels) => {
  const x = tameTensor('float64', [20, 30, channels]);
  expectTensor(await mapTiles(layOut(x), [12, 16], same, { overlap: 6, weights: 'gaussian' }), x, 1e-14);
});

test('a source is read once, a row of tiles at a time', async () => {
  const { source, log } = await watchedSource(1000);
  const readsAtCall = [];
  await mapTiles(source, 250, (tiles) => (readsAtCall.push(log.reads.length), tiles));
  expect([readsAtCall, bytesRead(log)]).toEqual([[1, 2, 3, 4], 1000]);
});

test('channels may become classes, or go, and the dtype is that of the results', async () => {
  const image = arange(24, { dtype: 'uint8' }).reshape([2, 4, 3]);
  const result = await mapTiles(image, [2, 2], (tiles) => tiles.pick(null, null, null, 1).copy({ dtype: 'int16' }));
  expect([result.dtype, result.toArray()]).toEqual([
    'int16',
    [
      [1, 4, 7, 10],
      [13, 16, 19, 22],
    ],
  ]);
});

test('fn may change its tiles, refill one array, promise its result, or give a tensor or lists', async () => {
  const x = arange(7, { dtype: 'float32' });
  const reused = new Float32Array(4);
  for (const fn of [
    (tiles) => tiles.copy({ scale: 2, out: reused }),
    async (tiles) => (tiles.data.set(tiles.data.map((value) => 2 * value)), { data: tiles.data, dims: tiles.shape }),
    (tiles) => tiles.toArray().map((tile) => tile.map((value) => 2 * value)),
  ])
    expect((await mapTiles(x, 4, fn, { overlap: 2 })).toArray()).toEqual([0, 2, 4, 6, 8, 10, 12]);
  expect(x.toArray()).toEqual(upTo(7));
});

test("geotiff's bands are cut along height and width", async () => {
  const bands = Object.assign([Uint8Array.from(upTo(12))], { width: 4, height: 3 });
  const shapes = new Set();
  const result = await mapTiles(bands, [2, 2], (tiles) => (shapes.add(tiles.shape.join()), tiles));
  expect([[...shapes], result.shape, [...result.data]]).toEqual([['1,1,2,2'], [1, 3, 4], upTo(12)]);
});

test("the boundary is 'reflect', or 'constant' where only fill is given", async () => {
  const firstTile = async (options) => {
    let tile;
    await mapTiles([1, 2, 3], 4, (tiles) => (tile = tiles), { margin: 1, ...options });
    return tile.at(0).toArray();
  };
  expect([await firstTile(), await firstTile({ fill: 9 })]).toEqual([
    [2, 1, 2, 3, 2, 1],
    [9, 1, 2, 3, 9, 9],
  ]);
});

test('a blend is rounded once, and only values that are written must fit', async () => {
  const levels = (_, coords) => [coords.get(0, 0) === 0 ? [200, 300] : [151.2, 7]];
  expect((await mapTiles(zeros(3), 2, levels, { dtype: 'uint8' })).toArray()).toEqual([200, 226, 7]);
  const [over, out] = [() => [[300, -1]], new Uint8ClampedArray(3)];
  await expectRejection(mapTiles(zeros(3), 2, over, { dtype: 'uint8' }), RangeError, /300.*uint8/);
  await mapTiles(zeros(3), 2, over, { out });
  expect([...out]).toEqual([255, 150, 0]);
});

test('calls of fn do not overlap, and progress counts tiles', async () => {
  const events = [];
  const fn = async (tiles) => (events.push('start'), await settle(), events.push('end'), tiles);
  await mapTiles(zeros(10), 2, fn, { batchSize: 3, onProgress: (done, total) => events.push(`${done}/${total}`) });
  expect(events).toEqual(['start', 'end', '3/5', 'start', 'end', '5/5']);
});

test('an error of fn rejects with that error, and fn is not called again', async () => {
  const failure = new Error('no model');
  let calls = 0;
  await expect(mapTiles(zeros(9), 1, (tiles) => (++calls === 2 ? Promise.reject(failure) : tiles))).rejects.toBe(
    failure,
  );
  expect(calls).toBe(2);
});

test('an abort rejects at once, and after it fn is not called and out is not written', async () => {
  const [controller, reason, out] = [new AbortController(), new Error('enough'), new Int32Array(3)];
  let [calls, release] = [0];
  const fn = (tiles) => (++calls === 2 ? new Promise((resolve) => (release = () => resolve(tiles))) : tiles);
  const options = { signal: controller.signal, out };
  const running = mapTiles(arange(1, 4), 1, fn, options);
  await settle();
  controller.abort(reason);
  await expect(running).rejects.toBe(reason);
  release();
  await expect(mapTiles(arange(3), 1, fn, options)).rejects.toBe(reason);
  await settle();
  expect([calls, [...out]]).toEqual([2, [1, 0, 0]]);
});

test('a timer can abort a job whose fn never waits', async () => {
  const busy = (tiles) => {
    for (const end = performance.now() + 1; performance.now() < end;);
    return tiles;
  };
  const running = mapTiles(zeros(5000), 1, busy, { signal: AbortSignal.timeout(1) });
  await expect(running).rejects.toMatchObject({ name: 'TimeoutError' });
});

const grid = zeros([4, 4]);
const inTurn =
  (...results) =>
  () =>
    results.shift();
testRejections([
  ['one size for two axes', () => mapTiles(grid, 2, same), TypeError, 'size must be a list'],
  ['an axis without cells', () => mapTiles(zeros([3, 0]), [2, 2], same), RangeError, 'no cells on axis 1'],
  [
    'an overlap of a whole tile',
    () => mapTiles(grid, [2, 2], same, { overlap: 2 }),
    RangeError,
    'overlap must be less',
  ],
  ['a negative margin', () => mapTiles(grid, [2, 2], same, { margin: -1 }), RangeError, 'margin must be'],
  ['no function', () => mapTiles(grid, [2, 2], {}), TypeError, 'fn must be a function'],
  ['no result', () => mapTiles(grid, [2, 2], () => {}), TypeError, "fn's result must be"],
  [
    'a result without its batch axis',
    () => mapTiles(grid, [2, 2], (tiles) => tiles.at(0)),
    RangeError,
    'each of the 1 tiles',
  ],
  [
    'a result without its margins',
    () => mapTiles([1, 2], 2, () => [[1, 2]], { margin: 1 }),
    RangeError,
    'must be 4 long',
  ],
  [
    'a result without a cut axis',
    () => mapTiles(grid, [2, 2], () => [[1, 2]]),
    RangeError,
    'its axis 2 must be 2 long',
  ],
  [
    'a later result of another shape',
    () => mapTiles([1, 2], 1, inTurn([[1]], [[1, 2]])),
    RangeError,
    'and now float64 of shape [2]',
  ],
  ['a later result of another dtype', () => mapTiles([1, 2], 1, inTurn([[1]], [[1n]])), TypeError, 'and now int64'],
  [
    'weights of the unscaled size',
    () => mapTiles([1, 2], 2, () => [[1, 2, 3, 4]], { weights: [1, 1] }),
    RangeError,
    "window's size, [4]",
  ],
  [
    'weights that leave an integer cell without any',
    () => mapTiles(arange(3), 2, same, { weights: [0, 0] }),
    RangeError,
    'weights that add up to 0',
  ],
  ['x as out', () => mapTiles(grid, [2, 2], same, { out: grid }), RangeError, 'out overlaps an input'],
  ['an out of another size', () => mapTiles(grid, [2, 2], same, { out: array([1]) }), RangeError, 'out must have 16'],
]);
