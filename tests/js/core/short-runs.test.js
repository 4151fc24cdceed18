import { array } from 'ndwindow';
import { bytesOf } from '../support/layouts.js';
import { upTo } from '../support/tensor.js';

const PITCH = 1001;
const ROWS = 300;

/** The words of a signalling NaN in float64, among ordinary ones. */
const WORDS = [1, 0x7ff00000, 0x3ff00000, 2, 0xfff00001, 3, 0x80000000];

test.each([1, 3, 4, 15, 16, 17, 31, 32, 33, 40, 64, 112, 113])(
  'far rows of %i bytes keep every bit, at any alignment',
  (width) => {
    const bytes = bytesOf(Uint32Array.from({ length: (ROWS * PITCH) / 4 }, (_, i) => WORDS[i % WORDS.length]));
    const wanted = Buffer.concat(upTo(ROWS).map((row) => bytes.subarray(row * PITCH, row * PITCH + width)));
    const spaced = (storage) => array(storage, { shape: [ROWS, width], strides: [PITCH, 1] });
    expect(wanted.equals(spaced(bytes).copy().data)).toBe(true);

    const target = new Uint8Array(ROWS * PITCH);
    array(wanted, { shape: [ROWS, width] }).copy({ out: spaced(target) });
    expect(Buffer.from(bytes.map((byte, i) => (i % PITCH < width ? byte : 0))).equals(target)).toBe(true);
  },
);
