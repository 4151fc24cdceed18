import { array, patches, stitcher, tileCoords } from 'ndwindow';
import { growthOver, peakResident, report, wasmHeap } from '../memory.js';
import { countWrong, ramp, rampAt } from '../ramp.js';

const SHAPE = [6000, 4000, 3];
const TILE = [256, 256];
const BATCH = 8;
const PASSES = 3;

const image = array(ramp(Uint8Array, 6000 * 4000 * 3), { shape: SHAPE });
const coords = tileCoords(SHAPE, TILE, { overlap: 32 });
const canvas = stitcher(SHAPE, { weights: 'gaussian' });
const growth = growthOver(PASSES, () => {
  for (let first = 0; first < coords.shape[0]; first += BATCH) {
    const some = coords.slice([first, first + BATCH]);
    canvas.add(patches(image, some, TILE), some);
  }
});
const wrong = countWrong(canvas.finish({ dtype: 'uint8' }).data, rampAt);

report({ tiles: PASSES * coords.shape[0], wrong, growth, heap: wasmHeap(), peak: peakResident() });
