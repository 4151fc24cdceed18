// The ways that only long runs and large batches take, in place and not, against loops.
import { arena, array, batches, fold, patches } from 'ndwindow';
import { upTo } from '../support/tensor.js';

const room = arena(2 ** 22);
const PLACES = [
  ['ordinary memory', (data, shape) => array(data, { shape })],
  ['an arena', (data, shape) => room.array(array(data, { shape }))],
];

/** Values of many magnitudes, whose sum depends on its order. */
const uneven = (Storage, length) => Storage.from({ length }, (_, i) => Math.sin(i) * 7 ** (i % 23));

test('reused batches of an input too large for the cache are its stretches', () => {
  const [batchSize, seqLength, count] = [7, 301, 2100];
  const length = count * seqLength;
  const data = new Int32Array(batchSize * length).map((_, i) => i);
  const all = batches(data, { batchSize, seqLength, reuse: true });
  for (const index of [0, 1, count - 2]) {
    const places = upTo(batchSize).flatMap((row) => upTo(seqLength).map((i) => row * length + index * seqLength + i));
    const { x, y } = all.at(index);
    expect([[...x.data], [...y.data]]).toEqual([places, places.map((place) => place + 1)]);
  }
});

describe.each(PLACES)('in %s', (_, place) => {
  beforeEach(() => room.reset());

  test.each([65, 127, 128, 129, 511, 512, 2047, 2048])('rows of %i bytes are copied, and no byte more', (width) => {
    const [rows, pitch] = [5, width + 3];
    const bytes = Uint8Array.from({ length: rows * pitch }, (_, i) => 1 + (i % 251));
    const target = place(new Uint8Array(rows * pitch), [rows * pitch]).data;
    const spaced = (storage) => array(storage, { shape: [rows, width], strides: [pitch, 1] });
    spaced(place(bytes, [rows * pitch]).data).copy({ out: spaced(target) });
    expect([...target]).toEqual([...bytes].map((byte, i) => (i % pitch < width ? byte : 0)));
  });

  test.each([Uint8Array, Int32Array, Float64Array])('large reused batches of a %p are its stretches', (Storage) => {
    const [batchSize, seqLength, count] = [17, 251, 3];
    const length = count * seqLength;
    const data = Storage.from({ length: batchSize * length + 5 }, (_, i) => i % 241);
    const stretch = (first) =>
      upTo(batchSize).flatMap((row) => upTo(seqLength).map((i) => data[row * length + ((first + i) % length)]));
    const all = batches(place(data, [data.length]), { batchSize, seqLength, reuse: true });
    expect(all.map(({ x, y }) => [[...x.data], [...y.data]])).toEqual(
      upTo(count).map((index) => [stretch(index * seqLength), stretch(index * seqLength + 1)]),
    );
  });

  test.each([
    [65, 64],
    [128, 64],
    [400, 160],
    [401, 67],
    [1000, 999],
  ])('fold adds windows of %i with step %i in their order', (size, step) => {
    for (const Storage of [Float32Array, Float64Array]) {
      for (const count of [2, 3, 120]) {
        const values = uneven(Storage, count * size);
        const totals = new Float64Array((count - 1) * step + size);
        values.forEach((value, i) => (totals[Math.floor(i / size) * step + (i % size)] += value));
        const { data } = fold(place(values, [count, size]), [totals.length], { step, dtype: 'float64' });
        expect(data.findIndex((total, i) => total !== totals[i])).toBe(-1);
      }
    }
  });

  test.each([
    [Float32Array, 3, 3],
    [Uint8Array, 3, 3],
    [Uint8Array, 1, 3],
    [Uint8Array, 5, 15],
    [Uint16Array, 2, 7],
  ])('patches of a %p, %i by %i, are their cells, and no byte more', (Storage, height, width) => {
    const [side, size] = [100, height * width];
    const cells = Storage.from({ length: side * side }, (_, i) => 1 + (i % 251));
    for (const count of [16, 17, 4000]) {
      const corners = upTo(count).map((i) => [(i * 7919) % (side - 4), i % 500 === 99 ? side - 1 : i % (side - 14)]);
      const wanted = corners.flatMap(([y, x]) =>
        upTo(size).map((i) => cells[(y + Math.floor(i / width)) * side + ((x + (i % width)) % side)]),
      );
      const { data } = place(new Storage(wanted.length + 16), [wanted.length + 16]);
      const options = { anchor: 'corner', boundary: 'wrap', out: data.subarray(0, wanted.length) };
      patches(place(cells, [side, side]), corners, [height, width], options);
      expect(data.join()).toBe([...wanted, ...Array(16).fill(0)].join());
    }
  });
});
