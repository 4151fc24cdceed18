// Means of `fold` and `stitch` that could come out as NaN although their values are finite.
import { concatenate, fold, foldStream, patches, stitch, stitcher, tileCoords, windows } from 'ndwindow';
import { between, fields, forAll } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { expectTensor } from '../support/tensor.js';
import { tameTensor } from '../support/values.js';

const HANN = { weights: 'hann', reduce: 'mean' };

test('tiles under the Hann window give the picture back, at once or one at a time', () => {
  const model = { height: between(1, 30), width: between(1, 30), size: between(2, 9), overlap: between(0, 1) };
  forAll(
    fields(model),
    ({ height, width, size, overlap }) => {
      const image = tameTensor('float64', [height, width, 3], size);
      const coords = tileCoords(image.shape, [size, size], { overlap });
      const tiles = patches(layOut(image), coords, size);
      expectTensor(stitch(tiles, coords, image.shape, HANN), image, 1e-12);
      const canvas = stitcher(image.shape, HANN);
      for (let k = coords.shape[0] - 1; k >= 0; k--) canvas.add(tiles.slice([k, k + 1]), coords.slice([k, k + 1]));
      expectTensor(canvas.finish(), image, 1e-12);
    },
    40,
  );
});

test('frames under the Hann window give the signal back, for rows wider than a tile too', () => {
  forAll(
    fields({ count: between(1, 6), step: between(1, 4), width: between(1, 700) }),
    ({ count, step, width }) => {
      const signal = tameTensor('float64', [(count - 1) * step + 4, width], count);
      const frames = windows(layOut(signal), 4, { step });
      expectTensor(fold(frames, signal.shape, { step, ...HANN }), signal, 1e-12);
      const stream = foldStream(4, { step, ...HANN });
      expectTensor(concatenate([...frames.map((frame) => stream.push([frame])), stream.flush()]), signal, 1e-12);
    },
    30,
  );
});

test('values without weight count only where no other reaches, whichever comes first', () => {
  const pieces = [
    [[2, 2], 1],
    [[4, 4], 1],
    [[7, 7], 0],
  ];
  const meansOf = (list) =>
    list
      .reduce((canvas, [values, at]) => canvas.add([values], [at]), stitcher(4, { anchor: 'corner', ...HANN }))
      .finish()
      .toArray();
  expect(meansOf(pieces.slice(0, 2))).toEqual([NaN, 3, 3, NaN]);
  expect([meansOf(pieces), meansOf(pieces.toReversed())]).toEqual(Array(2).fill([7, 7, 3, NaN]));
});

describe.each([
  [
    'fold',
    (pair, options) =>
      fold(
        [
          [1, pair[0]],
          [pair[1], 1],
        ],
        3,
        options,
      ).get(1),
  ],
  [
    'stitch',
    (pair, options) =>
      stitch(
        pair.map((value) => [value]),
        [0, 0],
        1,
        options,
      ).get(0),
  ],
  [
    'stitch of scattered patches',
    (pair, options) =>
      stitch(
        pair.map((value) => [value]),
        [0, 0],
        99,
        options,
      ).get(0),
  ],
  [
    'stitcher',
    (pair, options) =>
      pair
        .reduce((canvas, value) => canvas.add([[value]], [0]), stitcher(1, options))
        .finish()
        .get(0),
  ],
  [
    'foldStream',
    (pair, options) =>
      ((stream) => (stream.push([[1, pair[0]]]), stream.push([[pair[1], 1]]).get(0)))(foldStream(2, options)),
  ],
])('a mean of %s', (_, meanOf) => {
  const MEAN = { reduce: 'mean' };

  test('is refused where its sum overflows', () => {
    expectError(() => meanOf([1.5e308, 1.5e308], MEAN), RangeError, 'beyond the range of float64');
  });

  test('is given where that stays in range, or a value is not finite', () => {
    expect(
      [
        [8e307, 8e307],
        [Infinity, 1],
        [NaN, 1],
      ].map((pair) => meanOf(pair, MEAN)),
    ).toEqual([8e307, Infinity, NaN]);
    expect(meanOf([1.5e308, 1.5e308], { reduce: 'sum' })).toBe(Infinity);
  });
});

test('a mean is refused where its weights make it overflow', () => {
  for (const [value, weight] of [
    [1e200, 1e200],
    [1e-9, 1e308],
  ])
    expectError(() => stitch([[value], [value]], [0, 0], 1, { weights: [weight] }), RangeError, 'beyond the range');
});
