import { windows } from 'ndwindow';
import { peakResident, report, retained } from '../memory.js';
import { ramp, rampAt } from '../ramp.js';

const x = ramp(Float32Array, 100e6);
windows([1, 2], 1);
const [heldBefore, peakBefore] = [retained(), peakResident()];
const view = windows(x, 1000);

report({
  held: retained() - heldBefore,
  peak: peakResident() - peakBefore,
  shape: view.shape,
  isRight: view.base === x && view.get(-2, 500) === rampAt(100e6 - 1001 + 500),
});
