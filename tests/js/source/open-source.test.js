import { array, batches, mapTiles, openSource, samples, toNpy, windows } from 'ndwindow';
import { anyTensor, between, forAllAsync, listOf, targetFor, withFields } from '../support/arbitraries.js';
import { clampingTo } from '../support/dtypes.js';
import { expectError, expectRejection, testRejections } from '../support/errors.js';
import { bytesOf, layOut } from '../support/layouts.js';
import { byteAt, settle, sourceOf, watchedSource } from '../support/sources.js';
import { expectTensor, toTensor } from '../support/tensor.js';

const blobOf = (...bytes) => new Blob([Uint8Array.from(bytes)]);
const UINT8 = { dtype: 'uint8' };

test('read gives the rows of a list of .npy files, in any dtype', async () => {
  const drawn = withFields(
    anyTensor({ maxLength: 9 }).map((x) => ({ x })),
    ({ x }) => ({
      cuts: listOf(between(0, x.shape[0]), 0, 3),
      ends: listOf(between(0, x.shape[0]), 2),
      dtype: targetFor(x.dtype),
    }),
  );
  await forAllAsync(drawn, async ({ x, cuts, ends, dtype }) => {
    const whole = layOut(x);
    const source = await sourceOf(whole, cuts);
    const [start, stop] = ends.toSorted((a, b) => a - b);
    expect([source.dtype, source.shape, source.ranges.length]).toEqual([x.dtype, x.shape, cuts.length + 1]);
    expectTensor(await source.read(), x);
    const outcome = (read) => read().then(toTensor, ({ name }) => name);
    expect(await outcome(() => source.read(start, stop, clampingTo(dtype)))).toEqual(
      await outcome(async () => whole.slice([start, stop]).copy(clampingTo(dtype))),
    );
  });
});

test('each raw file of a list has its own offset, which need not be aligned', async () => {
  const files = [blobOf(9, 1, 0, 2, 0), blobOf(9), new File([Uint8Array.of(9, 3, 1, 4, 0)], 'last.bin')];
  const source = await openSource(files, { dtype: 'uint16', offset: 1, shape: [-1, 2] });
  expect(source.ranges).toEqual([
    [0, 1],
    [1, 1],
    [1, 2],
  ]);
  expect((await source.read()).toArray()).toEqual([
    [1, 2],
    [259, 4],
  ]);
});

test('a .npy header that is longer than the first read is read whole', async () => {
  const header = "{'descr':'<i2','fortran_order':False,'shape':(2,)}".padEnd(9999) + '\n';
  const start = Buffer.from('\x93NUMPY\x01\x00\x10\x27', 'latin1');
  const source = await openSource(new Blob([start, header, Int16Array.of(7, -7)]));
  expect((await source.read()).toArray()).toEqual([7, -7]);
});

test('a long read comes in pieces, and is right beyond 2^32', async () => {
  const { source, log } = await watchedSource(2 ** 40);
  const start = 2 ** 39 + 5;
  const { data } = await source.read(start, start + 9e6);
  expect(data.every((byte, i) => byte === byteAt(start + i))).toBe(true);
  expect(log.reads.map(({ start, stop }) => stop - start)).toEqual([2 ** 22, 2 ** 22, 9e6 - 2 ** 23]);
});

test('a reader may hand out a Buffer, or a part of a larger array', async () => {
  const bytes = bytesOf(Float64Array.of(1.5, -2));
  const read = async (start, stop) => Buffer.concat([Buffer.of(0), bytes]).subarray(start + 1, stop + 1);
  expect((await (await openSource({ size: 16, read }, { dtype: 'float64' })).read()).toArray()).toEqual([1.5, -2]);
});

test('the options count as they were at the call', async () => {
  const options = { dtype: 'uint8', offset: 1 };
  const opening = openSource(blobOf(1, 2, 3), options);
  options.offset = 2;
  expect((await (await opening).read()).toArray()).toEqual([2, 3]);
});

test('a failed read has its cause, leaves out as it was, and can be tried again', async () => {
  const { source, log } = await watchedSource(2 ** 23);
  const cause = new Error('the disk broke');
  log.before = async ({ start }) => {
    if (start > 0) throw cause;
  };
  const out = new Uint8Array(2 ** 23).fill(255);
  await expect(source.read(0, 2 ** 23, { out })).rejects.toMatchObject({
    name: 'RangeError',
    message: "read: cannot read bytes 4194304 to 8388608 of 'source': the disk broke",
    cause,
  });
  expect(out.every((byte) => byte === 255)).toBe(true);
  log.before = () => {};
  await source.read(0, 2 ** 23, { out });
  expect(out.at(-1)).toBe(byteAt(2 ** 23 - 1));
});

test('an abort rejects at once with its reason, also where the reader ignores it, and out is never written', async () => {
  const { source, log } = await watchedSource(100);
  let release;
  log.before = () => new Promise((resolve) => (release = resolve));
  const [controller, out, reason] = [new AbortController(), new Uint8Array(4), new Error('enough')];
  const reading = source.read(10, 14, { out, signal: controller.signal });
  await settle();
  controller.abort(reason);
  await expect(reading).rejects.toBe(reason);
  release();
  await settle();
  expect([log.reads[0].signal.reason, [...out]]).toEqual([reason, [0, 0, 0, 0]]);
  await expect(source.read(0, 1, { signal: controller.signal })).rejects.toBe(reason);
  expect(log.reads).toHaveLength(1);
});

const reading = (result) => openSource({ size: 4, read: async () => result }, UINT8);
const fortran = Buffer.from(
  Buffer.from(
    toNpy([
      [1, 2],
      [3, 4],
    ]),
  )
    .toString('latin1')
    .replace('False', 'True '),
  'latin1',
);

testRejections([
  ['a number', () => openSource(42), TypeError, 'source must be a Blob, an http(s) URL or {size, read}, got 42'],
  ['bytes in memory', () => openSource(new Uint8Array(4)), TypeError, 'got a Uint8Array'],
  ['a path', () => openSource('train.bin'), RangeError, 'ndwindow/node has openFile'],
  ['a file URL', () => openSource(new URL(import.meta.url)), RangeError, 'ndwindow/node has openFile'],
  ['an empty list', () => openSource([]), RangeError, 'at least one file'],
  ['a bad entry', () => openSource([blobOf(1), null], UINT8), TypeError, 'source[1] must be'],
  ['a size with a fraction', () => openSource({ size: 1.5, read() {} }), RangeError, 'source.size must be'],
  ['a raw file without dtype', () => openSource(new File(['ab'], 'ids.bin')), TypeError, "'ids.bin' needs dtype"],
  ['a byte left over', () => openSource(blobOf(1, 2, 3), { dtype: 'int16' }), RangeError, "no multiple of int16's 2"],
  ['a truncated .npy', () => openSource(new Blob([toNpy([1, 2]).subarray(0, -1)])), RangeError, 'truncated'],
  ['Fortran order', () => openSource(new Blob([fortran])), RangeError, 'Fortran order'],
  [
    'files of two dtypes',
    () => openSource([[1], Int8Array.of(1)].map((x) => new Blob([toNpy(x)]))),
    RangeError,
    "'source[1]' has int8 rows",
  ],
  ['a short read', () => reading(new Uint8Array(3)), RangeError, '3 bytes came in place of 4'],
  ['a long read', () => reading(new Uint8Array(5)), RangeError, '5 bytes came in place of 4'],
  [
    'a read of other things',
    () => reading(new ArrayBuffer(4)),
    RangeError,
    'must promise a Uint8Array, got an ArrayBuffer',
  ],
  ['rows beyond the end', () => sourceOf(array([1])).then((source) => source.read(0, 2)), RangeError, 'stop must be'],
  [
    'a signal that is none',
    () => sourceOf(array([1])).then((source) => source.read(0, 1, { signal: {} })),
    TypeError,
    'an AbortSignal',
  ],
]);

test.each([
  ['a Blob', blobOf(1, 2, 3)],
  ['a list of Files', [new File(['abc'], 'a.bin')]],
  ['a URL', new URL('https://example.com/train.bin')],
  ['a URL as a string', 'https://example.com/train'],
  ['a relative URL', 'data/train.bin'],
  ['a reader', { size: 3, read() {} }],
  ['an imitation of an open file', { dtype: 'uint8', shape: [3], ranges: [[0, 3]], read() {}, close() {} }],
])('%s in place of the data gets an error that points to openSource', async (_, input) => {
  expectError(() => batches(input, { batchSize: 1, seqLength: 1 }), TypeError, /^batches: x must be .* openSource/);
  expectError(() => samples(input, { inputLength: 1 }), TypeError, /^samples: x must be .* openSource/);
  expectError(() => samples([1, 2, 3], { inputLength: 1, targets: input }), TypeError, /targets must be .* openSource/);
  await expectRejection(
    mapTiles(input, 2, (tiles) => tiles),
    TypeError,
    'openSource',
  );
});

test('other functions say how to read a source', async () => {
  const source = await sourceOf(array([1, 2]));
  expectError(() => windows(source, 2), TypeError, 'x is a source; await read(start, stop)');
});
