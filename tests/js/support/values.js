// Seeded test data.
import { convert, isBig, isComplex, isInteger, RANGES } from './dtypes.js';
import { product } from './tensor.js';

const { BigInt } = globalThis;
const { floor, imul } = Math;

/** Gives a function that draws from [0, 1). */
export function randomSource(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = imul(state ^ (state >>> 16), 0x21f0aaad);
    return (imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
}

const LIMITS = Object.values(RANGES).flatMap(([least, most]) => [least - 1n, least, most - 1n, most, most + 1n]);

/** Where conversions go wrong: ties, the ends of each range, and values that float32 or float64 must round. */
export const EDGE_VALUES = [
  ...[0, -0, 0.5, -0.5, 1.5, -1.5, 2.5, 0.49999999999999994, 16777217, 1e-45, 5e-324, 3.5e38, -1e300],
  ...[NaN, Infinity, -Infinity],
  ...LIMITS,
  ...LIMITS.flatMap((limit) => [Number(limit) - 0.5, Number(limit) + 0.5]),
  ...[2n ** 53n + 1n, 2n ** 60n + 2n ** 36n + 1n, -(2n ** 60n + 2n ** 36n + 1n), 2n ** 63n + 2n ** 39n + 1n],
];

function drawn(dtype, shape, draw) {
  const values = [];
  for (let i = product(shape); i > 0; i--)
    values.push(convert(isComplex(dtype) ? { re: draw(), im: draw() } : draw(), dtype));
  return { dtype, shape, values };
}

/** A tensor of values from all over the dtype's range, one in eight of them from EDGE_VALUES. */
export function wildTensor(dtype, shape, seed = 1) {
  const random = randomSource(seed);
  const word = () => BigInt(random() * 2 ** 32);
  const [least, most] = RANGES[dtype] ?? [];
  return drawn(dtype, shape, () => {
    if (random() < 1 / 8) return EDGE_VALUES[floor(random() * EDGE_VALUES.length)];
    if (!isInteger(dtype)) return (random() - 0.5) * 2 ** floor(random() * 36);
    return least + (isBig(dtype) ? (word() << 32n) | word() : word() % (most - least + 1n));
  });
}

/** A tensor of whole numbers below 100 in size, whose sums are exact in any order. */
export function tameTensor(dtype, shape, seed = 1) {
  const random = randomSource(seed);
  return drawn(dtype, shape, () => (dtype[0] === 'u' ? floor(random() * 100) : floor(random() * 199) - 99));
}
