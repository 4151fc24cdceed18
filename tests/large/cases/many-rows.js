// Rows that are far more numerous than long.
import { ragged } from 'ndwindow';
import { peakResident, report } from '../memory.js';
import { countWrong } from '../ramp.js';

function* refilled(row, count) {
  for (let i = 0; i < count; i++) yield row.fill(i);
}

const plain = ragged(refilled([0], 5e6));
const peak = peakResident();
const typed = ragged(refilled(new Int32Array(1), 3e7));

report({
  rows: [plain.length, typed.length],
  wrong: countWrong(plain.values.data, (i) => i) + countWrong(typed.values.data, (i) => i),
  peak,
});
