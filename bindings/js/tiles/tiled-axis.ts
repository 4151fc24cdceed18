// The tiles along one axis, and which of its cells they share.
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { countUpTo } from '../source/search.js';

export interface TiledAxis {
  /** Which axis of x it is. */
  readonly axis: number;
  readonly length: number;
  /** A tile's cells, without the margins. */
  readonly size: number;
  readonly step: number;
  readonly margin: number;
  /** The first cell of each tile. */
  readonly starts: Int32Array;
}

export function tileStarts(fn: string, length: number, size: number, step: number, count: number): Int32Array {
  const starts = allocateUnset(fn, 'int32', [count, 1]);
  kernels.tileCoords(fn, [length], [size], [step], [0], starts);
  return starts.base as Int32Array;
}

/** Adjacent cells that are finished together: either all lie in one tile alone, or each lies in several. */
export interface Zone {
  readonly start: number;
  readonly stop: number;
  /** How many tiles have a cell of it. */
  readonly depth: number;
  /** Whether each of those tiles has all of it. */
  readonly isEven: boolean;
}

/** The zones divide the axis, so every tile that has this cell finds the same one. */
function zoneAt({ starts, size, step, length }: TiledAxis, cell: number): Zone {
  const first = countUpTo(starts, cell - size);
  const last = countUpTo(starts, cell) - 1;
  if (first < last && 2 * step < size) {
    // A zone from each tile's edge to the next would make size / step of them for a tile, so these take half a tile.
    const half = Math.ceil(size / 2);
    const from = cell - (cell % half);
    const [start, stop] = [Math.max(from, starts[1]), Math.min(from + half, starts[starts.length - 2] + size)];
    return { start, stop, depth: countUpTo(starts, stop - 1) - countUpTo(starts, start - size), isEven: false };
  }
  return {
    start: Math.max(starts[last], first === 0 ? 0 : starts[first - 1] + size),
    stop: Math.min(starts[first] + size, last + 1 === starts.length ? length : starts[last + 1]),
    depth: last + 1 - first,
    isEven: true,
  };
}

/** The zones that have a cell of this tile, in order. */
export function zonesOf(axis: TiledAxis, tile: number): Zone[] {
  const zones = [zoneAt(axis, axis.starts[tile])];
  const end = Math.min(axis.starts[tile] + axis.size, axis.length);
  for (let cell = zones[0].stop; cell < end; cell = zones[zones.length - 1].stop) zones.push(zoneAt(axis, cell));
  return zones;
}

/** The place on each axis of the tile that is `index` in row-major order. */
export function placesOf(axes: readonly TiledAxis[], index: number): number[] {
  const places = axes.map(() => 0);
  for (let k = axes.length - 1; k >= 0; index = Math.floor(index / axes[k--].starts.length))
    places[k] = index % axes[k].starts.length;
  return places;
}
