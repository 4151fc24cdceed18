import { report } from './report.mjs';
import { array, concatenate, fromNpy, rolling, toNpy } from '../node_modules/ndwindow/dist/esm/index.js';

const bitsOf = ({ buffer, byteOffset, length }) => new Uint16Array(buffer, byteOffset, length);

report(() => {
  const native = Float16Array.of(1.5, -2.5);
  const x = array(native);
  const bits = array({ data: Uint16Array.of(0x3c00), shape: [1], dtype: 'float16' });
  const out = new Uint16Array(2);
  const filled = array([1.5, -2.5]).copy({ dtype: 'float16', out });
  // Steps of 2^-13 in the exponent pass every half several times, and scaled integers meet its ties.
  const doubles = Float64Array.from({ length: 360_000 }, (_, i) => (i % 2 ? 2 ** (i / 8192 - 27) : -i / 4));
  const theirs = bitsOf(Float16Array.from(doubles));
  return {
    input: [x.dtype, x.data === native, x.get(1)],
    joined: [...concatenate([x, bits, filled]).data],
    out: [...out],
    sums: [...rolling(native, 2, { pad: 'none' }).sum().data],
    saved: [...fromNpy(toNpy(native), { out: new Float16Array(2) }).data],
    roundsAlike: bitsOf(array(doubles, { dtype: 'float16' }).data).every((half, i) => half === theirs[i]),
  };
});
