// Training batches from a Blob, as a page gets them from a picked file.
import { tokens } from '../inputs.mjs';

const [BATCH_SIZE, LENGTH] = [32, 256];

const readTokens = async (blob, start, count) =>
  new Int32Array(await blob.slice(4 * start, 4 * (start + count)).arrayBuffer());

/** The batch whose rows start at `column` of each piece. */
function batchOf(pieces, column) {
  const [x, y] = [new Int32Array(BATCH_SIZE * LENGTH), new Int32Array(BATCH_SIZE * LENGTH)];
  pieces.forEach((piece, k) => {
    x.set(piece.subarray(column, column + LENGTH), k * LENGTH);
    y.set(piece.subarray(column + 1, column + LENGTH + 1), k * LENGTH);
  });
  return [x, y];
}

async function lastBatch(sequence) {
  let last;
  for await (last of sequence);
  return [last.x.data, last.y.data];
}

const job = (about, prepare) => ({
  about,
  async prepare(nd) {
    const blob = new Blob([tokens(5e6)]);
    return prepare(nd, blob, await nd.openSource(blob, { dtype: 'int32' }));
  },
});

export const sources = {
  'source-batches': job(
    'batches of 32 × 256 int32 from a 20 MB `Blob`; the loop reads 256 at a time',
    (nd, blob, source) => {
      const all = nd.batches(source, { batchSize: BATCH_SIZE, seqLength: LENGTH, wrap: 'none' });
      const streamLength = all.length * LENGTH;
      return {
        async plain() {
          let last;
          for (let first = 0; first < streamLength; first += 256 * LENGTH) {
            const count = Math.min(256 * LENGTH, streamLength - first);
            const reads = Array.from({ length: BATCH_SIZE }, (_, k) =>
              readTokens(blob, k * streamLength + first, count + 1),
            );
            const pieces = await Promise.all(reads);
            for (let column = 0; column < count; column += LENGTH) last = batchOf(pieces, column);
          }
          return last;
        },
        ours: () => lastBatch(all),
      };
    },
  ),

  'source-samples': job('20 shuffled batches of 32 × 256 from that `Blob`', async (nd, blob, source) => {
    const options = { inputLength: LENGTH, targetLength: LENGTH, shift: 1, shuffle: true, seed: 1 };
    const some = nd.samples(source, options).slice(0, 20);
    const order = [];
    for await (const { starts } of some) order.push([...starts]);
    return {
      async plain() {
        let last;
        for (const starts of order)
          last = batchOf(await Promise.all(starts.map((start) => readTokens(blob, start, LENGTH + 1))), 0);
        return last;
      },
      ours: () => lastBatch(some),
    };
  }),
};
