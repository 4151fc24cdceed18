import { expanding } from 'ndwindow';
import { MB, peakResident, report } from '../memory.js';

const LENGTH = 100e6;
const OFFSET = 1e9;

// Row i holds OFFSET + i, so the mean up to it is OFFSET + i / 2, and the variance is (i + 1)(i + 2) / 12.
const x = new Float64Array(LENGTH);
for (let i = 0; i < LENGTH; i++) x[i] = OFFSET + i;
const before = peakResident();
const means = expanding(x).mean().data;
const beyond = peakResident() - before - means.byteLength / MB;

let wrong = 0;
for (let i = 0; i < LENGTH; i++) if (!(Math.abs(means[i] / (OFFSET + i / 2) - 1) < 1e-15)) wrong++;
const variances = expanding(x).var({ out: means }).data;
for (let i = 1; i < LENGTH; i++) if (!(Math.abs((12 * variances[i]) / ((i + 1) * (i + 2)) - 1) < 1e-9)) wrong++;

report({ wrong, beyond });
