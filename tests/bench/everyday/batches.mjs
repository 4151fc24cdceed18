// Training batches that are small, strided, views, or read from a file.
import { random, tokens } from '../inputs.mjs';
import { lastOf } from './common.mjs';

/** Cuts every wrap-around batch, and gives the last. */
function cutBatches(data, batchSize, seqLength) {
  const rowLength = Math.floor(data.length / (batchSize * seqLength)) * seqLength;
  let x, y;
  for (let column = 0; column < rowLength; column += seqLength) {
    x = new Int32Array(batchSize * seqLength);
    y = new Int32Array(batchSize * seqLength);
    for (let row = 0, o = 0; row < batchSize; row++) {
      for (let from = row * rowLength + column, end = from + seqLength; from < end; from++, o++) {
        x[o] = data[from];
        y[o] = data[from + 1];
      }
      y[o - 1] = data[row * rowLength + ((column + seqLength) % rowLength)];
    }
  }
  return [x, y];
}

const wrapped = (about, length, options) => ({
  about,
  prepare(nd) {
    const data = tokens(length);
    return {
      plain: () => cutBatches(data, options.batchSize, options.seqLength),
      ours() {
        const { x, y } = lastOf(nd.batches(data, options));
        return [x.toTypedArray(), y.toTypedArray()];
      },
    };
  },
});

const BATCH_SIZE = 32;

/** The first `count` shuffled batches of next-step samples. `cut(starts)` is the loop, which is handed the order. */
function drawing(nd, source, length, count, cut) {
  const all = nd.samples(source, {
    inputLength: length,
    targetLength: length,
    shift: 1,
    batchSize: BATCH_SIZE,
    shuffle: true,
    seed: 1,
  });
  const order = Array.from({ length: count }, (_, index) => Int32Array.from(all.at(index).starts));
  return {
    plain: () => order.map(cut),
    ours: () =>
      order.map((_, index) => {
        const { x, y } = all.at(index);
        return [x.data, y.data];
      }),
  };
}

/** Samples of every `pitch`-th value of an array. */
const drawn = (about, make, pitch, length, count) => ({
  about,
  prepare(nd) {
    const data = make();
    const column = nd.array(data, { shape: [data.length / pitch], strides: [pitch] });
    return drawing(nd, column, length, count, (starts) => {
      const x = new data.constructor(BATCH_SIZE * length);
      const y = new data.constructor(BATCH_SIZE * length);
      for (let k = 0, o = 0; k < BATCH_SIZE; k++) {
        for (let j = 0, from = starts[k] * pitch; j < length; j++, o++, from += pitch) {
          x[o] = data[from];
          y[o] = data[from + pitch];
        }
      }
      return [x, y];
    });
  },
});

const fromFile = {
  about: '200 shuffled (x, y) batches of 32 × 256 int32 from a cached 20 MB file; Node only',
  needsNode: true,
  async prepare(nd) {
    const [fs, { tmpdir }, { join }, { openFile }] = await Promise.all(
      ['node:fs', 'node:os', 'node:path', 'ndwindow/node'].map((name) => import(name)),
    );
    const folder = fs.mkdtempSync(join(tmpdir(), 'ndwindow-bench-'));
    const path = join(folder, 'tokens.bin');
    fs.writeFileSync(path, tokens(5e6));
    const [file, descriptor] = [openFile(path, { dtype: 'int32' }), fs.openSync(path)];
    const length = 256;
    const sample = new Int32Array(length + 1);
    const [head, tail] = [sample.subarray(0, length), sample.subarray(1)];
    const cut = (starts) => {
      const [x, y] = [new Int32Array(BATCH_SIZE * length), new Int32Array(BATCH_SIZE * length)];
      for (let k = 0; k < BATCH_SIZE; k++) {
        fs.readSync(descriptor, sample, 0, sample.byteLength, starts[k] * sample.BYTES_PER_ELEMENT);
        x.set(head, k * length);
        y.set(tail, k * length);
      }
      return [x, y];
    };
    return {
      ...drawing(nd, file, length, 200, cut),
      close() {
        file.close();
        fs.closeSync(descriptor);
        fs.rmSync(folder, { recursive: true });
      },
    };
  },
};

export const batches = {
  'batches-small': wrapped('(x, y) batches of 8 × 16 over 300k int32', 3e5, { batchSize: 8, seqLength: 16 }),
  'batches-view': {
    ...wrapped('batches of 64 × 256 over 5M int32, as views; the loop copies, so this is in no mean', 5e6, {
      batchSize: 64,
      seqLength: 256,
      view: true,
    }),
    isUnlike: true,
  },
  'samples-small': drawn('2,000 shuffled (x, y) batches of 32 × 8 int32', () => tokens(1e6), 1, 8, 2000),
  'samples-column': drawn(
    '200 shuffled batches of 32 × 96 from one of 20 float32 columns',
    () => random(Float32Array, 2e6, 4),
    20,
    96,
    200,
  ),
  'samples-file': fromFile,
};
