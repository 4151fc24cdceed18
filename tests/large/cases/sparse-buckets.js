import { buckets } from 'ndwindow';
import { peakResident, report } from '../memory.js';

// Each row lies ten million buckets after the one before it in its group.
const [ROWS, GROUPS, APART] = [1e6, 1000, 1e7];
const x = new Float64Array(ROWS).map((_, row) => row);
const groups = new Int32Array(ROWS).map((_, row) => row % GROUPS);
const times = x.map((row) => Math.floor(row / GROUPS) * APART * 60 + 7);
const bars = buckets(x, times, { every: 60, groups, skipEmpty: true });
const sums = bars.sum().data;
const isRight = (row, k) => bars.labels[k] === groups[row] && bars.starts[k] === times[row] - 7;

report({
  count: sums.length,
  wrong: sums.reduce((wrong, row, k) => wrong + !isRight(row, k), 0),
  peak: peakResident(),
});
