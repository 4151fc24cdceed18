// What the tests of `patches` and `stitch` share.
import { among, anyAxes, anyBoundaries, between, fields, listOf, maybe } from '../support/arbitraries.js';
import { upTo } from '../support/tensor.js';
import { randomSource } from '../support/values.js';

/** `{coords, sizes, options}` for a few patches, inside and outside an array of this rank with short axes. */
export const anyPlacement = (rank) =>
  between(1, rank).chain((count) =>
    fields({
      coords: listOf(
        listOf(between(-9, 15), count).chain((far) => among([far, far.map((c) => Math.abs(c) % 6)])),
        1,
        5,
      ),
      sizes: listOf(between(1, count > 2 ? 4 : 9), count),
      options: fields({
        axis: maybe(anyAxes(rank, count)),
        anchor: maybe(among(['center', 'corner'])),
        boundary: maybe(anyBoundaries(count)),
      }),
    }),
  );

/** Rows of coordinates all over axes of these lengths, and a little beyond. */
export function spreadCoords(count, lengths) {
  const random = randomSource(count);
  return upTo(count).map(() => lengths.map((length) => Math.floor(random() * (length + 6)) - 3));
}
