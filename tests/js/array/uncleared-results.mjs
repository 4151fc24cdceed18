// Prints a digest of each kind of large result, where memory that is not cleared holds the byte given as an argument.
import assert from 'node:assert';
import { createHash } from 'node:crypto';

let allocations = 0;
Buffer.allocUnsafeSlow = (bytes) => {
  allocations++;
  return Buffer.alloc(bytes, Number(process.argv[2]));
};
const nd = await import('ndwindow');
const utils = await import('ndwindow/utils');

const x = nd.arange(20001, { dtype: 'float64' });
const image = nd.arange(101 * 101).reshape([101, 101]);
const groups = Array.from({ length: x.size }, (_, row) => row % 3);
const cut = nd.raggedWindows(nd.ragged(x, [0, 2, 2, 20001]), 5, { pad: 'end', mask: true });
const batch = nd.batches(x, { batchSize: 50, seqLength: 200 }).at(-1);
const sample = nd.samples(x, { inputLength: 9, targetLength: 9, batchSize: 5000 }).at(-1);

/** The whole buffer behind a reused result that follows a larger one, which failed before it was filled. */
function afterFailure(stream, ...times) {
  const values = new Float64Array(200_000).fill(NaN, 0, 1);
  assert.throws(() => stream.push(values, ...times.map(() => new Float64Array(values.length))), /holds NaN/);
  return new Uint8Array(stream.push([1], ...times).data.buffer);
}

const results = {
  reusedRolling: afterFailure(nd.rollingStream(1, 'mean', { dtype: 'int32', reuse: true })),
  reusedByTime: afterFailure(nd.rollingByStream(1, 'mean', { dtype: 'int32', reuse: true }), [0]),
  ...cut,
  batchX: batch.x,
  batchY: batch.y,
  sampleX: sample.x,
  sampleY: sample.y,
  sampleStarts: sample.starts,
  zeros: nd.zeros(20001),
  complex: x.copy({ dtype: 'complex128' }),
  joined: nd.concatenate([x, [], x]),
  padded: nd.pad(x, 9000),
  paddedWindows: nd.windows(x, 3, { step: 7, pad: 5000 }).base,
  patches: nd.patches(image, [-500, 0, 500], 40),
  tiles: nd.tileCoords([900, 900], [9, 9]),
  foldWithGaps: nd.fold(nd.windows(x, 2, { step: 5 }), x.shape, { step: 5 }),
  foldOfNothing: nd.fold(nd.zeros([0, 30000]), x.shape),
  stitchOfNothing: nd.stitcher(image.shape, { reduce: 'sum' }).finish(),
  rolled: nd.rolling(x, 30000).sum(),
  grouped: nd.rolling(x, 3, { groups }).argmax(),
  timed: nd.rollingBy(x, x, 0).count(),
  streamed: nd.rollingStream(3, 'mean').push(x),
  loaded: nd.fromNpy(nd.toNpy(image.transpose())),
  indices: utils.scan2csc([3, 3], image.shape, 1, 'P').indices,
  random: utils.typedRandn('complex64', [5001], { seed: 1 }),
  signs: utils.fsign(x),
};

// Users can reach all of a result's buffer.
const digest = (result) =>
  createHash('sha256')
    .update(new Uint8Array((result.base ?? result).buffer))
    .digest('hex');
const digests = Object.fromEntries(Object.entries(results).map(([name, result]) => [name, digest(result)]));
console.log(JSON.stringify({ allocations, digests }));
