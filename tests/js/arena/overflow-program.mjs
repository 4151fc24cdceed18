// Overflows the stack within calls in an arena again and again, and prints what the arena holds and gives afterwards.
import * as nd from 'ndwindow';
import { overflowWithin } from '../support/stack.js';

const room = nd.arena(2 * 300 * 8 + 300);
const x = room.array(nd.arange(300), { dtype: 'float64' });
const out = room.zeros(300);
const last = room.zeros(300, { dtype: 'uint8' }).data.fill(7);

let restarts = 0;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    if (Object.values(imports).some((group) => Object.values(group).some((item) => item.buffer === last.buffer))) {
      restarts++;
    }
    return new Instance(module, imports);
  },
});

const calls = [() => nd.rolling(x, 11).median({ out }), () => nd.roll(x, 3, { dtype: 'int8', overflow: 'clamp' })];
const overflows = overflowWithin(calls);
const median = nd.rolling(x, 11).median({ out }).get(-1);
const isIntact = x.data.every((value, i) => value === i) && last.every((value) => value === 7);
console.log(JSON.stringify({ overflows, restarted: restarts > 0, isIntact, median }));
