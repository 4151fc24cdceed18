// Filters with a shaped or weighted window, and patches put back into an image.
import { random } from '../inputs.mjs';
import { DRIFT } from './common.mjs';

const SIDE = 512;

/** The offsets and weights of the cells of a square window to which `weigh(squared distance)` gives any weight. */
function cellsOf(size, weigh) {
  const [offsets, weights, half] = [[], [], size >> 1];
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const weight = weigh((y - half) ** 2 + (x - half) ** 2);
      if (weight === 0) continue;
      offsets.push(y * SIDE + x);
      weights.push(weight);
    }
  }
  return [Int32Array.from(offsets), Float64Array.from(weights)];
}

function maxAt(data, corner, offsets) {
  let max = -Infinity;
  for (let j = 0; j < offsets.length; j++) if (data[corner + offsets[j]] > max) max = data[corner + offsets[j]];
  return max;
}

function meanAt(data, corner, offsets, weights) {
  let sum = 0;
  let total = 0;
  for (let j = 0; j < offsets.length; j++) {
    sum += data[corner + offsets[j]] * weights[j];
    total += weights[j];
  }
  return sum / total;
}

const filter = ({ about, size, weigh, reduceAt, options, reduce }) => ({
  about,
  tolerance: DRIFT,
  prepare(nd) {
    const data = random(Float32Array, SIDE * SIDE, 4);
    const [offsets, weights] = cellsOf(size, weigh);
    const inner = SIDE - size + 1;
    return {
      plain() {
        const out = new Float32Array(inner * inner);
        for (let y = 0, o = 0; y < inner; y++) {
          for (let x = 0; x < inner; x++) out[o++] = reduceAt(data, y * SIDE + x, offsets, weights);
        }
        return out;
      },
      ours: () => reduce(nd.rolling({ data, shape: [SIDE, SIDE] }, [size, size], { pad: 'none', ...options })).data,
    };
  },
});

const globe = {
  about: 'mean of 5 × 5 in a 512² float32 raster whose columns wrap, and whose rows end',
  tolerance: DRIFT,
  prepare(nd) {
    const data = random(Float32Array, SIDE * SIDE, 4);
    const options = { boundary: ['missing', 'wrap'], minPeriods: 1 };
    return {
      plain() {
        const out = new Float32Array(SIDE * SIDE);
        for (let y = 0; y < SIDE; y++) {
          const [top, bottom] = [Math.max(y - 2, 0), Math.min(y + 3, SIDE)];
          for (let x = 0; x < SIDE; x++) {
            let sum = 0;
            for (let row = top; row < bottom; row++)
              for (let column = x - 2; column <= x + 2; column++) sum += data[row * SIDE + ((column + SIDE) % SIDE)];
            out[y * SIDE + x] = sum / (5 * (bottom - top));
          }
        }
        return out;
      },
      ours: () => nd.rolling({ data, shape: [SIDE, SIDE] }, [5, 5], options).mean().data,
    };
  },
};

const scattered = {
  about: '`stitcher.add` of 200 batches of 64 scattered 8 × 8 patches, summed into a 1024² image',
  tolerance: DRIFT,
  prepare(nd) {
    const [side, size, count] = [1024, 8, 64];
    const all = Array.from({ length: 200 }, (_, seed) => ({
      patches: { data: random(Float32Array, count * size * size, seed), shape: [count, size, size] },
      corners: { data: random(Int32Array, 2 * count, seed + 1, side - size), shape: [count, 2] },
    }));
    return {
      plain() {
        const sums = new Float64Array(side * side);
        for (const { patches, corners } of all) {
          for (let k = 0, i = 0; k < count; k++) {
            const corner = corners.data[2 * k] * side + corners.data[2 * k + 1];
            for (let y = 0; y < size; y++)
              for (let x = 0; x < size; x++) sums[corner + y * side + x] += patches.data[i++];
          }
        }
        return new Float32Array(sums);
      },
      ours() {
        const canvas = nd.stitcher([side, side], { anchor: 'corner', reduce: 'sum' });
        for (const { patches, corners } of all) canvas.add(patches, corners);
        return canvas.finish().data;
      },
    };
  },
};

export const images = {
  'stats-disk': filter({
    about: 'max over a disk of 11 × 11 in a 512² float32 image',
    size: 11,
    weigh: (squared) => Number(squared <= 5 ** 2),
    reduceAt: maxAt,
    options: { footprint: 'disk' },
    reduce: (windows) => windows.max(),
  }),
  'stats-blur': filter({
    about: 'Gaussian mean of 9 × 9 in a 512² float32 image',
    size: 9,
    weigh: (squared) => Math.exp(-squared / 2 / (9 / 8) ** 2),
    reduceAt: meanAt,
    reduce: (windows) => windows.mean({ weights: 'gaussian' }),
  }),
  'stats-globe': globe,
  'stitch-scattered': scattered,
};
