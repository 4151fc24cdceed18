// A callback of `apply` may take the buffers that it can reach away.
import { rolling, rollingBy } from 'ndwindow';
import { expectError } from '../support/errors.js';

const detach = ({ buffer }) => buffer.byteLength > 0 && structuredClone(buffer, { transfer: [buffer] });
const sum = (cells) => cells.reduce((a, b) => a + b);

test.each([Float64Array, Float32Array])('rollingBy is right after its callback has detached x, a %p', (Type) => {
  const x = Type.of(1, 2, 4, 8);
  const sums = rollingBy(x, [0, 1, 2, 3], 2).apply((cells) => (detach(x), sum(cells)));
  expect(x.byteLength).toBe(0);
  expect(sums.toArray()).toEqual([1, 3, 6, 12]);
});

test.each([
  ['rolling', () => rolling([1, 2, 4, 8], 2)],
  ['rollingBy', () => rollingBy([1, 2, 4, 8], [0, 1, 2, 3], 2)],
])('%s refuses a callback that detaches its cells', (_, windows) => {
  expectError(
    () => windows().apply((cells) => (detach(cells), 0)),
    TypeError,
    'the cells that fn is given has been detached',
  );
});
