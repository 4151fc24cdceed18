import { batches, openSource, samples } from 'ndwindow';
import { peakResident, report } from '../memory.js';
import { ramp, rampAt } from '../ramp.js';

const LENGTH = 256;
const pattern = ramp(Uint8Array, 2 ** 23);
const read = async (start, stop) => pattern.slice(rampAt(start), rampAt(start) + stop - start);
const source = await openSource({ size: 2 ** 40, read }, { dtype: 'uint8' });
let [count, wrong] = [0, 0];

const shuffled = samples(source, { inputLength: LENGTH, targetLength: LENGTH, shift: 1, shuffle: true, seed: 1 });
for await (const { x, y, starts } of shuffled.slice(0, 3000)) {
  starts.forEach((start, i) => (wrong += x.get(i, 0) !== rampAt(start) || y.get(i, -1) !== rampAt(start + LENGTH)));
  count++;
}
const shuffledPeak = peakResident();

// These read a gigabyte.
let column = 0;
for await (const { x } of batches(source, { batchSize: 32, seqLength: 4096 }).slice(0, 8192)) {
  wrong += x.get(-1, 0) !== rampAt(31 * 2 ** 35 + column);
  column += 4096;
  count++;
}

report({ count, wrong, shuffledPeak, peak: peakResident() });
