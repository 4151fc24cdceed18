// A function over the tiles of a photograph. The function costs little, so that the tiling shows.
import { random } from '../inputs.mjs';
import { DRIFT } from './common.mjs';

const [HEIGHT, WIDTH, SIZE] = [1200, 1600, 256];

/** Visits each tile as a new array. The last on each axis moves back to end at the edge. */
function forEachTile(data, channels, step, visit) {
  const corners = (length) =>
    Array.from({ length: Math.ceil((length - SIZE) / step) + 1 }, (_, i) => Math.min(i * step, length - SIZE));
  const line = SIZE * channels;
  for (const top of corners(HEIGHT)) {
    for (const left of corners(WIDTH)) {
      const tile = new data.constructor(SIZE * line);
      for (let row = 0, from = (top * WIDTH + left) * channels; row < SIZE; row++, from += WIDTH * channels)
        tile.set(data.subarray(from, from + line), row * line);
      visit(tile, top, left);
    }
  }
}

const blend = {
  about: '`mapTiles` of a 1200 × 1600 × 3 float32 image in tiles of 256², with an overlap of 32 and Gaussian weights',
  tolerance: DRIFT,
  prepare(nd) {
    const data = random(Float32Array, HEIGHT * WIDTH * 3, 4);
    const bell = Float32Array.from({ length: SIZE }, (_, i) => Math.exp(-32 * ((i - (SIZE - 1) / 2) / SIZE) ** 2));
    return {
      plain() {
        const [sums, weights] = [new Float32Array(data.length), new Float32Array(HEIGHT * WIDTH)];
        forEachTile(data, 3, SIZE - 32, (tile, top, left) => {
          for (let y = 0, from = 0; y < SIZE; y++) {
            for (let x = 0, pixel = (top + y) * WIDTH + left; x < SIZE; x++, pixel++) {
              const weight = bell[y] * bell[x];
              weights[pixel] += weight;
              for (let channel = 0; channel < 3; channel++) sums[3 * pixel + channel] += weight * tile[from++];
            }
          }
        });
        for (let pixel = 0; pixel < weights.length; pixel++)
          for (let channel = 0; channel < 3; channel++) sums[3 * pixel + channel] /= weights[pixel];
        return sums;
      },
      async ours() {
        const options = { overlap: 32, weights: 'gaussian' };
        return (await nd.mapTiles({ data, shape: [HEIGHT, WIDTH, 3] }, [SIZE, SIZE], (tiles) => tiles, options)).data;
      },
    };
  },
};

/** Each RGBA pixel of a tile, four times. */
function doubled({ buffer, byteOffset }) {
  const [from, to] = [new Uint32Array(buffer, byteOffset, SIZE * SIZE), new Uint32Array(4 * SIZE * SIZE)];
  for (let y = 0, at = 0; y < 2 * SIZE; y++)
    for (let x = 0; x < 2 * SIZE; x++) to[at++] = from[(y >> 1) * SIZE + (x >> 1)];
  return new Uint8Array(to.buffer);
}

const upscale = {
  about:
    'the same in RGBA, doubled in size, with no overlap; we blend where the last tiles move back, and the loop overwrites',
  prepare(nd) {
    const data = random(Uint8Array, HEIGHT * WIDTH * 4, 4, 256);
    const line = 8 * SIZE;
    return {
      plain() {
        const large = new Uint8Array(4 * data.length);
        forEachTile(data, 4, SIZE, (tile, top, left) => {
          const result = doubled(tile);
          for (let row = 0; row < 2 * SIZE; row++)
            large.set(result.subarray(row * line, (row + 1) * line), 8 * ((2 * top + row) * WIDTH + left));
        });
        return large;
      },
      async ours() {
        const enlarge = (tiles) => ({ data: doubled(tiles.data), shape: [1, 2 * SIZE, 2 * SIZE, 4] });
        return (await nd.mapTiles({ data, shape: [HEIGHT, WIDTH, 4] }, [SIZE, SIZE], enlarge)).data;
      },
    };
  },
};

export const tiles = { 'tiles-blend': blend, 'tiles-upscale': upscale };
