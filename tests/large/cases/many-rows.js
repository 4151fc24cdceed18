// Rows that are far more numerous than long.
import { ragged } from 'ndwindow';
import { peakResident, report } from '../memory.js';
import { countWrong } from '../ramp.js';

const listed = ragged(Array.from({ length: 5e6 }, (_, i) => [i]));
const peak = peakResident();

function* refilled(count) {
  const row = new Int32Array(1);
  for (let i = 0; i < count; i++) yield row.fill(i);
}
const streamed = ragged(refilled(3e7));

report({
  rows: [listed.length, streamed.length],
  wrong: countWrong(listed.values.data, (i) => i) + countWrong(streamed.values.data, (i) => i),
  peak,
});
