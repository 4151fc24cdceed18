// What a stream holds, and what a push reads.
import { rollingByStream, rollingStream } from 'ndwindow';
import { inSmallHeap } from '../support/small-heap.js';

/** Pushes three windows of flat frames. It gives the last result's values, and the bytes held for each byte of a window. */
function streamFrames({ rollingStream, zeros }, size, name) {
  const frame = zeros([1, 120, 160, 3], { dtype: 'uint8' });
  const stream = rollingStream(size, name, { reuse: true, dtype: 'float32' });
  const arrayBytes = () => (globalThis.gc(), globalThis.gc(), process.memoryUsage().arrayBuffers);
  const before = arrayBytes();
  let result;
  for (let i = 0; i < 3 * size; i++) {
    frame.data.fill(i % size);
    result = stream.push(frame);
  }
  const share = (arrayBytes() - before) / (size * frame.size);
  stream.reset();
  return { values: [...new Set(result.data)], share };
}

test.each([
  [30, 'mean', 14.5, 3],
  [140, 'max', 139, 5],
])('frames in a window of %d take a small multiple of its bytes, and no heap', (size, name, wanted, most) => {
  const { values, share } = inSmallHeap(32, streamFrames, size, name);
  expect(values).toEqual([wanted]);
  expect(share).toBeLessThan(most);
});

test('a dilation of 300,000 takes no heap', () => {
  const lastSums = ({ rollingStream }) => {
    const stream = rollingStream(3, 'sum', { dilation: 300_000, reuse: true });
    const chunk = new Float64Array(50);
    for (let row = 0; row < 700_000; row += 50) stream.push(chunk.map((_, i) => row + i));
    return [700_000, 700_001].map((row) => stream.push(row).get(0));
  };
  expect(inSmallHeap(32, lastSums)).toEqual([1_200_000, 1_200_003]);
});

/** The bytes that `run` moves in long runs between the core and JavaScript's arrays. */
function bytesMovedBy(run) {
  const { set } = Uint8Array.prototype;
  let bytes = 0;
  Uint8Array.prototype.set = function (from, at) {
    bytes += from.length;
    set.call(this, from, at);
  };
  try {
    run();
  } finally {
    delete Uint8Array.prototype.set;
  }
  return bytes;
}

describe.each([
  ['rollingStream', (size, name, options) => rollingStream(size, name, { minPeriods: 1, ...options })],
  ['rollingStream with a fill', (size, name, options) => rollingStream(size, name, { fill: 1, ...options })],
  ['rollingByStream', rollingByStream],
])('a push to a %s does not read its window again', (_, open) => {
  const SIZE = 4000;
  test.each([
    ['mean', 'ordinary values', (row) => row % 7],
    ['argmax', 'missing values', (row) => (row % 3 === 0 ? NaN : row % 7)],
    ['kurt', 'values of every magnitude', (row) => 10 ** ((row % 600) - 300)],
    ['sum', '64-bit integers', (row) => 2n ** 50n + BigInt(row), { dtype: 'int64' }],
  ])('for the %s of %s', (name, __, valueAt, options = {}) => {
    const stream = open(SIZE, name, options);
    const bytes = bytesMovedBy(() => {
      for (let row = 0; row < 2.5 * SIZE; row++) stream.push(valueAt(row), row);
    });
    const perPush = bytes / (2.5 * SIZE);
    expect(perPush).toBeGreaterThan(8);
    expect(perPush).toBeLessThan((8 * SIZE) / 32);
  });
});
