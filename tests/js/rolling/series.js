// Seeded data of the kinds that break rolling statistics.
import { array } from 'ndwindow';
import { STORAGE } from '../support/dtypes.js';
import { product } from '../support/tensor.js';
import { randomSource } from '../support/values.js';
import { tabulate } from './twin-windows.js';

const { floor } = Math;

const pick = (random, list) => list[floor(random() * list.length)];

/** Each makes the function from a row to its value. `reach` is about a window's length. */
export const TEXTURES = {
  noise: (random) => () => random() * 255 - 100 + random() * 2 ** -24,
  ties: (random) => () => floor(random() * 4),
  offset: (random) => () => 1e9 + random(),
  ascending: () => (row) => row * 0.1,
  descending: () => (row) => 200 - row * 0.1,
  flats(random, reach) {
    let [value, end] = [0, 0];
    return (row) => {
      if (row >= end) [value, end] = [pick(random, [0.1, 1 / 3, 0, 255, -7.7, 1e9 + 0.1]), row + random() * 3 * reach];
      return value;
    };
  },
};

/** The values that each puts in, and whether they come in runs. */
export const HAZARDS = {
  spikes: { values: [1e20, -1e20] },
  infinities: { values: [Infinity, -Infinity] },
  holes: { values: [NaN] },
  gaps: { values: [NaN], runs: true },
};

/** The same elements, laid out in memory in different ways. */
export const LAYOUTS = {
  dense: (x) => x,
  transposed: (x) => x.transpose().copy().transpose(),
  reversed: (x) => x.slice([null, null, -1]).copy().slice([null, null, -1]),
  shifted(x) {
    const storage = new STORAGE[x.dtype](x.size + 1);
    storage.set(x.data, 1);
    return array(storage.subarray(1), { shape: x.shape });
  },
};

/**
 * `x` for the library, and its row-major `values` as numbers. Textures and runs lie along `axis`. Hazards are for float
 * dtypes, and come about once in `rarity` windows.
 */
export function seriesOf(data, shape, reach = 4, axis = 0) {
  const { dtype = 'float64', texture = 'noise', hazards = [], rarity = 3, layout = 'dense', seed = 1 } = data;
  const random = randomSource(seed);
  const rows = shape[axis];
  const inner = product(shape.slice(axis + 1));
  const numbers = new Float64Array(product(shape));
  for (let lane = 0; lane * rows < numbers.length; lane++) {
    const first = floor(lane / inner) * rows * inner + (lane % inner);
    const valueAt = TEXTURES[texture](random, reach);
    for (let row = 0; row < rows; row++) numbers[first + row * inner] = valueAt(row);
    for (const { values, runs } of dtype.startsWith('float') ? hazards.map((name) => HAZARDS[name]) : []) {
      const distance = () => floor(random() * 2 * rarity * reach);
      for (let row = distance(); row < rows; row += distance()) {
        const end = row + 1 + (runs ? random() * 1.5 * reach : 0);
        for (; row < end && row < rows; row++) numbers[first + row * inner] = pick(random, values);
      }
    }
  }
  const isBig = dtype.endsWith('int64');
  const storage = new STORAGE[dtype](
    isBig ? tabulate(numbers.length, (i) => BigInt(floor(Math.abs(numbers[i])))) : numbers,
  );
  return { x: LAYOUTS[layout](array(storage, { shape })), values: isBig ? Array.from(storage, Number) : storage };
}

/** A label for each row: in adjacent runs, or interleaved. */
export function labelsOf({ count, isAdjacent, areStrings, seed }, rows) {
  const random = randomSource(seed);
  const labels = tabulate(rows, () => floor(random() * count));
  if (isAdjacent) labels.sort((a, b) => b - a);
  return areStrings ? labels.map((label) => `ticker ${label}`) : labels;
}

/** Whole, ascending times, with ties and jumps. */
export function timesOf(seed, rows) {
  const random = randomSource(seed);
  let time = -20;
  return tabulate(rows, () => (time += pick(random, [0, 0, 1, 1, 1, 2, 3, 11])));
}
