import { jest } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import {
  arange,
  arena,
  batches,
  foldStream,
  NDArray,
  rolling,
  rollingByStream,
  rollingStream,
  samples,
  stitch,
  windows,
  windowStream,
} from 'ndwindow';
import { anyLayout, anyTensor, fields, forAll, targetFor, withFields } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { converted, expectTensor } from '../support/tensor.js';

const MB = 2 ** 20;

/** How often `call` copies between typed arrays, which is how bytes cross to the core. */
function copiesIn(call) {
  const set = jest.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'set');
  call();
  const copies = set.mock.calls.length;
  set.mockRestore();
  return copies;
}

describe('handing out room', () => {
  test('array gives a row-major copy of any input, converted', () => {
    const room = arena(MB);
    const drawn = withFields(fields({ x: anyTensor({ minRank: 0 }), layout: anyLayout }), ({ x }) => ({
      dtype: targetFor(x.dtype),
    }));
    forAll(drawn, ({ x, layout, dtype }) => {
      room.reset();
      room.zeros(1, { dtype: 'uint8' });
      const copy = room.array(layOut(x, layout), { dtype, overflow: 'clamp' });
      expectTensor(copy, converted(x, dtype));
      expect(copy.data.buffer).toBe(room.zeros(0).data.buffer);
    });
  });

  test('arrays of one dtype fill it to the last byte', () => {
    const room = arena(48);
    expect([room.zeros([3]) instanceof NDArray, room.used, room.capacity]).toEqual([true, 24, 48]);
    room.array([1, 2, 3]);
    expect([room.used, room.zeros([0, 5]).shape]).toEqual([48, [0, 5]]);
  });

  test('an array that does not fit is an error that takes no room', () => {
    const room = arena(100);
    room.zeros(10);
    const message = "shape [2, 3] takes 24 bytes of float32, and 80 of the arena's 100 are used; reset() it";
    expectError(() => room.zeros([2, 3], { dtype: 'float32' }), RangeError, message);
    expectError(() => room.array([1, 2, 3]), RangeError, 'arena.array: an array of shape [3] takes 24 bytes');
    expectError(() => room.array([{ re: 1, im: 2 }], { dtype: 'int8' }), TypeError, 'complex');
    expectError(() => room.array([300], { dtype: 'int8' }), RangeError, '300 does not fit');
    expect(room.used).toBe(80);
  });

  test('reset hands the same bytes out again, and zeros clears them', () => {
    const room = arena(64);
    const before = room.array([1, 2, 3]);
    room.reset();
    expect([room.used, before.toArray()]).toEqual([0, [1, 2, 3]]);
    room.zeros(2);
    expect(before.toArray()).toEqual([0, 0, 3]);
  });

  test('an array from before a reset can be copied over itself', () => {
    const room = arena(MB);
    const before = room.array(arange(100_000));
    room.reset();
    expect(room.array(before.slice([null, null, -1])).toArray()).toEqual(arange(99_999, -1, -1).toArray());
  });

  test('an arena of 1 GiB works at its far end', () => {
    const room = arena(2 ** 30);
    const { buffer, byteOffset } = room.zeros(1).data;
    const out = new Float64Array(buffer, byteOffset + 2 ** 30 - 24, 3);
    expect(copiesIn(() => rolling(room.array(Float64Array.of(1, 2, 4)), 2).sum({ out }))).toBe(1);
    expect([...out]).toEqual([NaN, 3, 6]);
  });

  testRefusals([
    ['a negative size', () => arena(-1), RangeError, 'arena: bytes must be an integer from 0 to 2013265920, got -1'],
    ['a size over the limit', () => arena(2 ** 31), RangeError, 'got 2147483648'],
    ['a size in words', () => arena('1 MB'), TypeError, "got '1 MB'"],
    ['an option of zeros alone', () => arena(8).zeros(1, { out: [0] }), TypeError, "unknown option 'out'"],
    ['a bad shape', () => arena(8).zeros([1.5]), RangeError, 'arena.zeros: shape[0]'],
    ['a shape beyond any array', () => arena(8).zeros([2 ** 20, 2 ** 20]), RangeError, 'make a larger arena'],
  ]);
});

describe('calls', () => {
  test('nothing is copied in or out, also through plain views of its arrays', () => {
    const room = arena(8 * MB);
    const [x, out] = [room.array(arange(100_000)).data.subarray(1), room.zeros(99_997 * 3).data];
    expect(copiesIn(() => windows(x, 3).copy({ out }))).toBe(0);
    expect([...out.subarray(-4)]).toEqual([99_998, 99_997, 99_998, 99_999]);
  });

  test("a Uint16Array as out takes the bits of dtype 'float16'", () => {
    const room = arena(64);
    const out = room.zeros(2, { dtype: 'uint16' }).data;
    expect(room.array([1, -2]).copy({ dtype: 'float16', out }).toArray()).toEqual([1, -2]);
    expect([...out]).toEqual([0x3c00, 0xc000]);
  });

  test('a new result is an ordinary array', () => {
    const room = arena(64);
    const x = room.array([1, 2, 4]);
    expect(rolling(x, 2).sum().data.buffer).not.toBe(x.data.buffer);
    expect(room.used).toBe(24);
  });

  test('arrays of two arenas can meet in one call', () => {
    const out = arena(64).zeros(3);
    rolling(arena(64).array([1, 2, 4]), 2).sum({ out });
    expect(out.toArray()).toEqual([NaN, 3, 6]);
  });

  test('a call that needs more working memory than an arena has gives the same values, and detaches nothing', () => {
    const room = arena(64);
    const [x, out] = [room.array([5, 7]), room.zeros(2)];
    const { data } = x;
    // One window is 72 MB.
    expect(copiesIn(() => rolling(x, 9e6, { boundary: 'wrap' }).sum({ out }))).toBeGreaterThan(0);
    expect(out.toArray()).toEqual([54e6, 54e6]);
    expect([[...data], rolling(x, 2).sum().get(1)]).toEqual([[5, 7], 12]);
  });

  test('patches in an arena are added to a stitching once', () => {
    const patches = arena(64).array([[1, 2, 3]]);
    expect(stitch(patches, [1], [4], { reduce: 'sum' }).toArray()).toEqual([1, 2, 3, 0]);
  });

  test('a failure is reported as without an arena, and the arena works afterwards', () => {
    const room = arena(64);
    const [x, out] = [room.array([1, 2, 4]), room.zeros(3, { dtype: 'int32' })];
    expectError(() => rolling(x, 2).sum({ out }), RangeError, 'the result holds NaN');
    expectError(() => rolling(x, 2).sum({ out: x }), RangeError, 'out overlaps an input');
    expect(rolling(x, 2).sum({ out, empty: -1 }).toArray()).toEqual([-1, 3, 6]);
  });

  test('an exception out of the core costs neither the arrays nor the arena', () => {
    const findings = run('overflow-program.mjs');
    expect(findings).toEqual({ overflows: 60, restarted: true, isIntact: true, median: 294 });
  });
});

test('reuse takes no room, so it leaves alone the arrays that come after a reset', () => {
  const room = arena(1024);
  const x = room.array(arange(8));
  const { used } = room;
  const results = [
    batches(x, { batchSize: 2, seqLength: 2, reuse: true }).at(1).y,
    samples(x, { inputLength: 7, reuse: true }).at(0).y,
    windowStream(8, { reuse: true }).push(x),
    rollingStream(8, 'sum', { pad: 'none', reuse: true }).push(x),
    rollingByStream(1, 'max', { reuse: true }).push(x.slice([7]), 0),
    foldStream(1, { reuse: true }).push(x.slice([6]).reshape([2, 1])),
  ];
  expect(room.used).toBe(used);
  room.reset();
  room.zeros(128);
  expect(results.map(({ data }) => data.join())).toEqual(['3,0,7,4', '7', '0,1,2,3,4,5,6,7', '28', '7', '6,7']);
});

describe('collection', () => {
  test('arenas are collected within a long synchronous loop', () => {
    const { made, wrong, mostResidentMb } = run('collection-program.mjs', 'loop');
    expect([made, wrong]).toEqual([300, 0]);
    // Kept, they would take 1,200.
    expect(mostResidentMb).toBeLessThan(400);
  });

  test('an arena lives as long as one of its arrays, and no longer', () => {
    expect(run('collection-program.mjs', 'lifetime')).toEqual({ sums: [3, 6], outlivesArrays: false });
  });
});

function run(name, ...args) {
  const program = fileURLToPath(new URL(name, import.meta.url));
  return JSON.parse(execFileSync(process.execPath, ['--expose-gc', program, ...args]));
}
