// Overflows the stack within calls of the library again and again, and prints what the library gives afterwards.
import * as nd from 'ndwindow';

const x = nd.arange(300, { dtype: 'float64' });
const calls = [
  () => nd.rolling(x, 11).median(),
  () => nd.tokenize('a b c'),
  () => nd.pad(x, 3).copy({ dtype: 'int8' }),
];
let overflows = 0;
for (let round = 0; round < 60; round++) {
  const descend = () => {
    calls[round % calls.length]();
    descend();
  };
  // Starting from near the end of the stack keeps this quick, and a frame more each round moves the overflow along.
  const fromDepth = (frames) => (frames > 0 ? fromDepth(frames - 1) + 1 : descend());
  try {
    fromDepth(7000 + round);
  } catch (error) {
    if (/call stack/.test(error.message)) overflows++;
  }
}
const medians = nd.rolling(x, 11).median();
console.log(JSON.stringify({ overflows, range: nd.arange(3).toArray(), median: medians.get(-1) }));
