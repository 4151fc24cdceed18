import { mapTiles } from 'ndwindow';
import { MB, peakResident, report } from '../memory.js';
import { ramp } from '../ramp.js';

const [HEIGHT, WIDTH] = [4000, 6000];
/** A pixel is four bytes, which move as one word. */
const wordsOf = ({ buffer, byteOffset, length }) => new Uint32Array(buffer, byteOffset, length / 4);

function doubled({ data, shape: [count, side] }) {
  const [from, to] = [wordsOf(data), new Uint32Array(data.length)];
  for (let row = 0, at = 0; row < 2 * count * side; row++)
    for (let column = 0; column < 2 * side; column++) to[at++] = from[(row >> 1) * side + (column >> 1)];
  return { data: new Uint8Array(to.buffer), shape: [count, 2 * side, 2 * side, 4] };
}

const photo = { data: ramp(Uint8Array, HEIGHT * WIDTH * 4), shape: [HEIGHT, WIDTH, 4] };
const before = peakResident();
const { data } = await mapTiles(photo, [512, 512], doubled, { overlap: 64, weights: 'gaussian', batchSize: 2 });
const beyond = peakResident() - before - data.byteLength / MB;

const [pixels, large] = [wordsOf(photo.data), wordsOf(data)];
let wrong = 0;
for (let row = 0, at = 0; row < 2 * HEIGHT; row++)
  for (let column = 0; column < 2 * WIDTH; column++)
    wrong += large[at++] !== pixels[(row >> 1) * WIDTH + (column >> 1)];

report({ pixels: large.length, wrong, beyond });
