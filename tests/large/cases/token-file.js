// The file is sparse: zeros, but for some islands of tokens that tell their own position.
import { closeSync, ftruncateSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { batches, samples } from 'ndwindow';
import { openFile } from 'ndwindow/node';
import { peakResident, report } from '../memory.js';
import { countWrong } from '../ramp.js';

const TOKENS = 2 ** 33;
const LENGTH = 256;
const tokenAt = (position) => 1 + (position % 65_521);

const folder = mkdtempSync(join(tmpdir(), 'ndwindow-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const path = join(folder, 'train.bin');
const descriptor = openSync(path, 'w');
ftruncateSync(descriptor, 2 * TOKENS);

const file = openFile(path, { dtype: 'uint16' });
const shuffled = samples(file, { inputLength: LENGTH, targetLength: LENGTH, shift: 1, shuffle: true, seed: 1 });
const inOrder = batches(file, { batchSize: 4, seqLength: LENGTH, wrap: 'stream', dtype: 'int32' });

// The order does not depend on the tokens, so the islands can go where these batches will look.
const chosen = [0, 1, 2, 1e6, 1e8, -2, -1];
const starts = chosen.flatMap((index) => [...shuffled.at(index).starts]);
const streamStarts = [0, 1, 2, 3].map((stream) => (stream * TOKENS) / 4 + 1000 * LENGTH);
for (const start of [...starts, ...streamStarts]) {
  const island = Uint16Array.from({ length: LENGTH + 1 }, (_, i) => tokenAt(start + i));
  writeSync(descriptor, island, 0, island.byteLength, 2 * start);
}
closeSync(descriptor);

function wrongIn({ x, y }, firsts) {
  const position = (i) => firsts[Math.floor(i / LENGTH)] + (i % LENGTH);
  return countWrong(x.data, (i) => tokenAt(position(i))) + countWrong(y.data, (i) => tokenAt(position(i) + 1));
}

let wrong = wrongIn(inOrder.at(1000), streamStarts);
for (const batch of chosen.map((index) => shuffled.at(index))) wrong += wrongIn(batch, batch.starts);
let drawn = 0;
for (const { x } of shuffled.with({ dtype: 'int64' }).epoch(1)) if ((drawn += x.shape[0]) >= 20_000) break;
file.close();

report({
  count: shuffled.count,
  checkedBeyond32Bits: starts.filter((start) => start > 2 ** 32).length,
  wrong,
  peak: peakResident(),
});
