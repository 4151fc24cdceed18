import { buckets, rolling } from 'ndwindow';
import { report } from '../memory.js';

// More bytes than the core sorts at once, and more rows in a bucket than a window may hold.
const ROWS = 2 ** 25 + 6;
const GROUPS = 3;
const x = new Float64Array(ROWS).map((_, row) => row);
const groups = new Uint8Array(ROWS).map((_, row) => row % GROUPS);
const sums = rolling(x, 2, { groups }).sum().data;
const whole = buckets(x, x, { every: ROWS });

report({
  wrong: sums.reduce((wrong, sum, row) => wrong + !Object.is(sum, row < GROUPS ? NaN : 2 * row - GROUPS), 0),
  isRight: whole.mean().get(0) === (ROWS - 1) / 2 && whole.argmax().get(0) === ROWS - 1,
});
