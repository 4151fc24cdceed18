// The workloads: for each, an input, ndwindow's call and a plain loop that gives the same result.
//
// `plain(emit)` and `ours(input, emit, out)` return their result, or hand a sequence of arrays to `emit`. Ours gets
// `input` or its copy in an arena, and the array to reuse, if any.
import { documents, random, walk } from './inputs.mjs';
import * as images from './plain/images.mjs';
import * as moves from './plain/moves.mjs';
import * as series from './plain/series.mjs';
import { text } from './plain/text.mjs';

const SIDE = 1024;

const frames = (about, make, width, step) => ({
  about,
  prepare(nd) {
    const data = make();
    return {
      input: data,
      ours: (input, _, out) => nd.windows(input, width, { step }).copy({ out }).data,
      plain: () => moves.frame({ data, width, step }),
    };
  },
});

const audio = () => random(Float32Array, 4.8e6, 4);

const batches = {
  about: '610 (x, y) batches of 64 × 256 int32',
  prepare(nd) {
    const job = { data: random(Int32Array, 1e7, 4, 30000), rows: 64, seq: 256 };
    const ours = (input, emit, out) => {
      for (const { x, y } of nd.batches(input, { batchSize: job.rows, seqLength: job.seq, reuse: Boolean(out) })) {
        emit(x.data);
        emit(y.data);
      }
    };
    return { input: job.data, ours, plain: (emit) => moves.batches(job, emit) };
  },
};

const shuffled = {
  about: '200 shuffled batches of 256 × 96 × 8 float32',
  prepare(nd) {
    const job = { data: random(Float32Array, 200000 * 8, 4), features: 8, width: 96, batch: 256 };
    const first = (data, reuse, use) => {
      const options = { inputLength: job.width, batchSize: job.batch, shuffle: true, seed: 1, reuse };
      const all = nd.samples({ data, shape: [-1, job.features] }, options);
      for (let index = 0; index < 200; index++) use(all.at(index));
    };
    // The plain loop is handed the order, and cuts no y.
    const order = [];
    first(job.data, false, ({ starts }) => order.push(...starts));
    const starts = Int32Array.from(order);
    return {
      input: job.data,
      ours: (input, emit, out) => first(input, Boolean(out), ({ x }) => emit(x.data)),
      plain: (emit) => moves.shuffled({ ...job, starts }, emit),
    };
  },
};

const patches = (size, count) => ({
  about: `${count / 1000}k wrapped ${size} × ${size} patches of a 1024² float32 image`,
  prepare(nd) {
    const data = random(Float32Array, SIDE * SIDE, 4);
    const [rows, cols] = [5, 6].map((seed) => random(Int32Array, count, seed, SIDE));
    const coords = {
      data: Int32Array.from({ length: 2 * count }, (_, i) => (i % 2 ? cols : rows)[i >> 1]),
      shape: [count, 2],
    };
    return {
      input: data,
      ours: (input, _, out) =>
        nd.patches({ data: input, shape: [SIDE, SIDE] }, coords, size, { boundary: 'wrap', out }).data,
      plain: () => moves.patches({ data, side: SIDE, size, rows, cols }),
    };
  },
});

const im2col = {
  about: '3 × 3 columns of a padded 64 × 56 × 56 float32 tensor',
  prepare(nd) {
    const job = { data: random(Float32Array, 64 * 56 * 56, 4), channels: 64, side: 56 };
    const cut = (data) => nd.windows({ data, shape: [64, 56, 56] }, [3, 3], { axis: [1, 2], pad: 1 });
    return {
      input: job.data,
      ours: (input, _, out) => cut(input).transpose([0, 3, 4, 1, 2]).copy({ out }).data,
      plain: () => moves.im2col(job),
    };
  },
};

const fold = {
  about: 'overlap-add of the frames of frame-audio',
  tolerance: 1e-4,
  prepare(nd) {
    const [width, step] = [400, 160];
    const data = moves.frame({ data: audio(), width, step });
    const length = (data.length / width - 1) * step + width;
    return {
      input: data,
      ours: (input, _, out) => nd.fold({ data: input, shape: [-1, width] }, [length], { step, out }).data,
      plain: () => moves.fold({ data, width, step }),
    };
  },
};

const rolling = (name, loop, width) => ({
  about: `rolling ${name} of 1M float64, window ${width}`,
  tolerance: name === 'mean' || name === 'std' ? 1e-4 : 0,
  prepare(nd) {
    const data = walk(1e6);
    return {
      input: data,
      ours: (input, _, out) => nd.rolling(input, width, { pad: 'none' })[name]({ out }).data,
      plain: () => loop({ data, width }),
    };
  },
});

const filter = (name, loop, size, dtype) => ({
  about: `${size} × ${size} ${name} filter of a 1024² ${dtype} image`,
  tolerance: name === 'mean' ? 1e-4 : 0,
  prepare(nd) {
    const data = dtype === 'uint8' ? random(Uint8Array, SIDE * SIDE, 4, 256) : random(Float32Array, SIDE * SIDE, 4);
    return {
      input: data,
      ours: (input, _, out) =>
        nd.rolling({ data: input, shape: [SIDE, SIDE] }, [size, size], { boundary: 'edge' })[name]({ dtype, out }).data,
      plain: () => loop({ data, side: SIDE, size }),
    };
  },
});

const words = {
  about:
    '6-word windows of 5,000 documents, 5 MB; it has no `out` and no arena, so all three of its times are of one call',
  prepare(nd) {
    const data = documents(5000, 1000, 30000);
    return {
      input: data,
      ours: (input) => nd.raggedWindows(nd.tokenize(input).ids, 6).windows.data,
      plain: () => text({ data, width: 6 }),
    };
  },
};

const LOOPS = { mean: series.rollMean, std: series.rollStd, max: series.rollMax, median: series.rollMedian };

export const workloads = {
  'frame-6': frames('1M int32 windows of 6', () => random(Int32Array, 1e6, 4, 30000), 6, 1),
  'frame-audio': frames('30k float32 frames of 400, step 160', audio, 400, 160),
  batches,
  shuffled,
  'patches-3': patches(3, 100000),
  'patches-15': patches(15, 20000),
  im2col,
  fold,
  ...Object.fromEntries(
    Object.entries(LOOPS).flatMap(([name, loop]) =>
      [5, 101, 1001].map((width) => [`roll-${name}-${width}`, rolling(name, loop, width)]),
    ),
  ),
  'median-3x3': filter('median', images.median2d, 3, 'uint8'),
  'max-15x15': filter('max', images.max2d, 15, 'float32'),
  'mean-15x15': filter('mean', images.mean2d, 15, 'float32'),
  text: words,
};
