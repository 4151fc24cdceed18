// Small patches that lie far apart, added a batch at a time.
import { array, stitch, stitcher } from 'ndwindow';
import { among, anyBoundaries, between, fields, forAll } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { expectTensor, toTensor } from '../support/tensor.js';
import { randomSource } from '../support/values.js';
import { anyBlend, optionsFor, toleranceFor, valuesFor } from './blends.js';

const [HEIGHT, WIDTH, BATCH] = [40, 50, 24];

test('scattered patches, a few of them at the edges, give in two batches what they do in one', () => {
  const drawn = {
    blend: anyBlend,
    boundary: anyBoundaries(2),
    rows: between(1, 4),
    columns: between(1, 4),
    channels: among([[], [1], [3]]),
  };
  forAll(
    fields(drawn),
    ({ blend, boundary, rows, columns, channels }) => {
      const random = randomSource(blend.seed);
      const places = Array.from({ length: 2 * BATCH }, () =>
        [HEIGHT, WIDTH].map((length) => Math.floor(random() * length)),
      );
      const [p, coords] = [
        layOut(valuesFor(blend, [2 * BATCH, rows, columns, ...channels]), blend.layout),
        array(places),
      ];
      const [shape, options] = [[HEIGHT, WIDTH, ...channels], { ...optionsFor(blend, [rows, columns])[0], boundary }];
      const joined = stitcher(shape, options);
      for (const batch of [
        [0, BATCH],
        [BATCH, 2 * BATCH],
      ])
        joined.add(p.slice(batch), coords.slice(batch));
      const wanted = stitch(p, coords, shape, options);
      expectTensor(joined.finish(), toTensor(wanted), toleranceFor(wanted.dtype));
    },
    60,
  );
});

test('a bad coordinate after good ones adds nothing', () => {
  const joined = stitcher([4], { reduce: 'sum' }).add([[1]], [0]);
  expectError(() => joined.add([[5], [5]], [1, 2.5]), RangeError, 'got 2.5 in row 1');
  expect(joined.finish().toArray()).toEqual([1, 0, 0, 0]);
});
