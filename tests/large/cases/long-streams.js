import { rollingByStream, rollingStream, windowStream } from 'ndwindow';
import { growthOver, peakResident, report } from '../memory.js';
import { countWrong, rampAt } from '../ramp.js';

const CHUNK = 125;
const ROUND = 1e6;
/** One period of the ramp, so that every full window holds 0 to 250. */
const SIZE = 251;

const frames = windowStream(SIZE, { step: 100 });
const means = rollingStream(SIZE, 'mean', { pad: 'none' });
const medians = rollingStream(SIZE, 'median', { pad: 'none', reuse: true });
const maxima = rollingByStream(10 * SIZE, 'max');
const [values, times] = [new Float64Array(CHUNK), new Float64Array(CHUNK)];
const counts = { frames: 0, means: 0, medians: 0, maxima: 0 };
let [rows, wrong] = [0, 0];

/** `wanted` is given the number of a result. */
function tally(name, results, wanted) {
  wrong += countWrong(results.toTypedArray(), (i) => wanted(counts[name] + i));
  counts[name] += results.size;
}

const growth = growthOver(10, () => {
  for (const end = rows + ROUND; rows < end; rows += CHUNK) {
    for (let i = 0; i < CHUNK; i++) [values[i], times[i]] = [rampAt(rows + i), 10 * (rows + i)];
    tally('frames', frames.push(values).pick(null, -1), (frame) => rampAt(100 * frame + SIZE - 1));
    tally('means', means.push(values), () => 125);
    tally('medians', medians.push(values), () => 125);
    tally('maxima', maxima.push(values, times), (row) => Math.min(row, 250));
  }
});

report({ rows, counts, wrong, growth, peak: peakResident() });
