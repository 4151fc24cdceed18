// Plain arrays, single elements and conversions.
import { distinctWords, noise } from '../inputs.mjs';
import { lastOf } from './common.mjs';

const HALF_LEAST_NORMAL = 2 ** -14;
const HALF_LEAST = 2 ** -24;
/** Adding and removing this rounds a small float64 to a whole number, ties to even. */
const ROUNDER = 2 ** 52;
/** The difference of the exponent biases, at its place in a float32. */
const REBIAS = (127 - 15) << 23;
const DROPPED_BITS = 13;
const UNDER_HALF = (1 << (DROPPED_BITS - 1)) - 1;

/** The bits of the nearest float16s, for values within its range. */
function toHalves(data) {
  const bits = new Int32Array(data.buffer);
  const out = new Uint16Array(data.length);
  for (let i = 0; i < data.length; i++) {
    const size = Math.abs(data[i]);
    const rebiased = (bits[i] & 0x7fffffff) - REBIAS;
    const half =
      size < HALF_LEAST_NORMAL
        ? size / HALF_LEAST + ROUNDER - ROUNDER
        : (rebiased + UNDER_HALF + ((rebiased >> DROPPED_BITS) & 1)) >> DROPPED_BITS;
    out[i] = half | ((bits[i] >>> 31) << 15);
  }
  return out;
}

function* slices(items, size) {
  for (let i = 0; i + size <= items.length; i++) yield items.slice(i, i + size);
}

export const arrays = {
  'items-to-array': {
    about: '`windows(x, 8).toArray()` of a list of 100k numbers',
    prepare(nd) {
      const x = Array.from(noise(1e5));
      return {
        plain: () => Array.from({ length: x.length - 7 }, (_, i) => x.slice(i, i + 8)),
        ours: () => nd.windows(x, 8).toArray(),
      };
    },
  },
  'items-slide': {
    about: '`slide` of 3 over 200k strings, against a generator',
    prepare(nd) {
      const words = distinctWords(2e5);
      return { plain: () => lastOf(slices(words, 3)), ours: () => lastOf(nd.slide(words, 3)) };
    },
  },
  'array-get': {
    about: 'the sum of a 500 × 500 array by `get`, against indexing its data',
    prepare(nd) {
      const side = 500;
      const data = noise(side * side);
      const x = nd.array(data, { shape: [side, side] });
      return {
        plain() {
          let sum = 0;
          for (let i = 0; i < side; i++) for (let j = 0; j < side; j++) sum += data[i * side + j];
          return sum;
        },
        ours() {
          let sum = 0;
          for (let i = 0; i < side; i++) for (let j = 0; j < side; j++) sum += x.get(i, j);
          return sum;
        },
      };
    },
  },
  'array-iterate': {
    about: 'the sum of 250k elements by `for…of`, against the same over their typed array',
    prepare(nd) {
      const data = noise(25e4);
      const x = nd.array(data);
      // Two loops, so that each sees one kind of iterator.
      return {
        plain() {
          let sum = 0;
          for (const value of data) sum += value;
          return sum;
        },
        ours() {
          let sum = 0;
          for (const value of x) sum += value;
          return sum;
        },
      };
    },
  },
  'array-float16': {
    about: '1M float32 rounded to float16',
    prepare(nd) {
      const data = Float32Array.from(noise(1e6));
      return {
        plain: () => toHalves(data),
        ours() {
          const out = new Uint16Array(data.length);
          nd.array(data).copy({ dtype: 'float16', out });
          return out;
        },
      };
    },
  },
};
