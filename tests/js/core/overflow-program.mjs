// Overflows the stack within calls of the library again and again, and prints what the library gives afterwards.
import * as nd from 'ndwindow';
import { overflowWithin } from '../support/stack.js';

const x = nd.arange(300, { dtype: 'float64' });
const calls = [
  () => nd.rolling(x, 11).median(),
  () => nd.tokenize('a b c'),
  () => nd.pad(x, 3).copy({ dtype: 'int8', overflow: 'clamp' }),
];
const overflows = overflowWithin(calls);
const medians = nd.rolling(x, 11).median();
console.log(JSON.stringify({ overflows, range: nd.arange(3).toArray(), median: medians.get(-1) }));
