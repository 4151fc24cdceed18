// Cutting batches of tiles with their margins, from memory, a file or a source.
import type { Outside } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { dense, product, replaced, type Readable, type View } from '../layout/view.js';
import type { Job } from '../source/job.js';
import { isSource, type AnyRows, type SourceRows } from '../source/rows.js';
import { boundaryOn, extractInto } from '../window/boundary.js';
import type { TiledAxis } from './tiled-axis.js';

/** The part of x that one row of tiles is cut from: on the first cut axis, the cells from `first` on. */
interface Band {
  readonly cells: Readable;
  readonly first: number;
}

/**
 * A band that ends at an edge of x is longer than what a tile needs beyond it, so the boundary reads the same cells in
 * the band as in x. Only `'wrap'` reads the other end, and its band goes round.
 */
async function fetchBand(job: Job, x: SourceRows, tiled: TiledAxis, place: number, outside: Outside): Promise<Band> {
  const { axis, length, size, margin } = tiled;
  const [from, to] = [tiled.starts[place] - margin, tiled.starts[place] + size + margin];
  const [first, stop] =
    boundaryOn(outside, axis) !== 'wrap'
      ? [Math.max(from, 0), Math.min(to, length)]
      : to - from < length
        ? [from, to]
        : [0, length];
  const cells = allocateUnset(job.fn, x.dtype, replaced(x.shape, axis, stop - first));
  const inner = product(x.shape.slice(axis + 1));
  const reads: Promise<void>[] = [];
  for (let outer = 0, count = product(x.shape.slice(0, axis)); outer < count; outer++) {
    for (let at = first, run: number; at < stop; at += run) {
      const cell = (at + length) % length;
      run = Math.min(stop - at, length - cell);
      const target = dense(cells.base, x.dtype, [run * inner], (outer * (stop - first) + at - first) * inner);
      reads.push(x.base.fetchInto(job, target, (outer * length + cell) * inner));
    }
  }
  await Promise.all(reads);
  return { cells, first };
}

/** Gives the function that cuts the tiles at some places, in row-major order, into one new array. */
export function tileCutter(
  job: Job,
  x: AnyRows,
  axes: readonly TiledAxis[],
  outside: Outside,
): (tiles: readonly number[][]) => Promise<View> {
  const shape = x.shape.slice();
  for (const { axis, size, margin } of axes) shape[axis] = size + 2 * margin;
  let latest: { place: number; band: Promise<Band> } | undefined;

  function bandAt(source: SourceRows, place: number): Promise<Band> {
    if (latest?.place !== place) latest = { place, band: fetchBand(job, source, axes[0], place, outside) };
    return latest.band;
  }

  return async (tiles) => {
    const batch = allocateUnset(job.fn, x.dtype, [tiles.length, ...shape]);
    const bands = isSource(x) ? await Promise.all(tiles.map(([place]) => bandAt(x, place))) : undefined;
    tiles.forEach((places, i) => {
      const { cells, first } = bands?.[i] ?? { cells: x as Readable, first: 0 };
      const origin = shape.map(() => 0);
      axes.forEach(
        ({ axis, starts, margin }, k) => (origin[axis] = starts[places[k]] - margin - (k === 0 ? first : 0)),
      );
      extractInto(job.fn, cells, origin, outside, dense(batch.base, x.dtype, shape, i * product(shape)));
    });
    return batch;
  };
}
