import { windows } from 'ndwindow';
import { MB, peakResident, report, wasmHeap } from '../memory.js';
import { countWrong, ramp, rampAt } from '../ramp.js';

const SIZE = 16;
const x = ramp(Uint8Array, 2 ** 24 + SIZE - 1);
const before = peakResident();
// With a conversion, every element passes through the WebAssembly heap.
const { data } = windows(x, SIZE).copy({ dtype: 'float32' });
const converted = countWrong(data, (i) => rampAt(Math.floor(i / SIZE) + (i % SIZE)));

windows(ramp(Float32Array, 2 ** 18 + 1023), 1024).copy({ out: data });
const moved = countWrong(data, (i) => rampAt((i >> 10) + (i & 1023)));

const result = data.byteLength / MB;
report({ result, wrong: converted + moved, heap: wasmHeap(), beyond: peakResident() - before - result });
