import { array, batches, patches, rolling } from 'ndwindow';
import { MB, peakResident, report } from '../memory.js';
import { countWrong, ramp, rampAt } from '../ramp.js';

const LENGTH = 3 * 2 ** 28;
const WIDTH = 2 ** 14;
const x = ramp(Float32Array, LENGTH);
const input = x.byteLength / MB;

function wrongInPatches() {
  const corners = Array.from({ length: 3000 }, (_, i) => [LENGTH / WIDTH - 8 - 16 * i, (i * 977) % (WIDTH - 8)]);
  const { data } = patches(array(x, { shape: [-1, WIDTH] }), corners, 8, { anchor: 'corner' });
  return countWrong(data, (i) => {
    const [row, column] = corners[i >> 6];
    return rampAt((row + ((i >> 3) & 7)) * WIDTH + column + (i & 7));
  });
}

/** It cuts every batch, and checks the last y of each stream. */
function wrongInBatches() {
  const [batchSize, seqLength] = [48, 4096];
  let [wrong, reached] = [0, 0];
  for (const { y } of batches(x, { batchSize, seqLength, wrap: 'stream', reuse: true })) {
    reached += seqLength;
    const wanted = (stream) => rampAt(((stream * LENGTH) / batchSize + reached) % LENGTH);
    wrong += countWrong(y.pick(null, -1).toTypedArray(), wanted);
  }
  return wrong + (reached * batchSize === LENGTH ? 0 : 1);
}

const wrong = { patches: wrongInPatches(), batches: wrongInBatches() };
const beyondInput = peakResident() - input;
const sums = rolling(x, 3, { fill: 0 }).sum().data;
wrong.rolling = countWrong(sums, (i) => (i < 2 ? i : x[i] + x[i - 1] + x[i - 2]));

report({ input, wrong, beyondInput, beyondBoth: peakResident() - input - sums.byteLength / MB });
