import { array, mapTiles, patches, tileCoords, type NDArray } from 'ndwindow';
import type { Progress } from '../work/progress.js';
import {
  blank,
  canvasPen,
  imageDataOf,
  load,
  PREVIEW_SIDE,
  previewOf,
  type Pixels,
  type Size,
  type StoredPixels,
} from './pixels.js';

const TILES_PER_REPORT = 16;
/** The gap between the tiles of a sheet, as a share of their side. */
const GAP = 1 / 16;

export interface TileTask {
  stored: StoredPixels;
  size: number;
  overlap: number;
  /** How much the stand-in model changes a tile's brightness, from 0 to 1. */
  unevenness: number;
  weights?: 'gaussian';
}

/** The stand-in for a model: it makes the tile with this index lighter or darker. */
function model({ unevenness }: TileTask, tiles: NDArray, index: number): NDArray {
  const gain = 1 + unevenness * Math.sin(index * index);
  return tiles.copy({ scale: [gain, gain, gain, 1] });
}

const coordsOf = ({ stored, size, overlap }: TileTask): NDArray<'int32'> =>
  tileCoords([stored.height, stored.width], [size, size], { overlap });

interface SheetLayout extends Size {
  /** The side of a tile on the sheet, in pixels. */
  side: number;
  cornerOf: (index: number) => [top: number, left: number];
}

/** A sheet has all tiles with gaps between them, and every `step`th row and column of each. */
function sheetLayout(task: TileTask, step: number): SheetLayout {
  const rows = coordsOf(task).pick(null, 0).toTypedArray();
  const across = rows.lastIndexOf(rows[0]) + 1;
  const side = Math.ceil(task.size / step);
  const gap = Math.ceil(side * GAP);
  const pitch = side + gap;
  return {
    width: across * pitch - gap,
    height: (rows.length / across) * pitch - gap,
    side,
    cornerOf: (index) => [Math.floor(index / across) * pitch, (index % across) * pitch],
  };
}

/** `sheet` is only a preview: with overlap, the whole of it has several times the picture's pixels. */
export async function tileAndStitch(
  task: TileTask,
  progress: Progress,
): Promise<{ result: Pixels; preview: Pixels; sheet: Pixels; count: number }> {
  const { stored, size, overlap, weights } = task;
  const whole = sheetLayout(task, 1);
  const step = Math.ceil(Math.max(whole.width, whole.height) / PREVIEW_SIDE);
  const layout = sheetLayout(task, step);
  const [sheet, result] = [blank(layout), blank(stored)];
  const grid = array(sheet);
  let count = 0;
  const runModel = (tiles: NDArray): NDArray => {
    const [top, left] = layout.cornerOf(count);
    const changed = model(task, tiles, count++);
    const thinned = changed.pick(0).slice([0, size, step], [0, size, step]);
    thinned.copy({ out: grid.slice([top, top + layout.side], [left, left + layout.side]) });
    return changed;
  };
  const onProgress = (done: number, total: number): void => {
    if (done % TILES_PER_REPORT === 1) progress('Stitching tiles', done / total);
  };
  const options = { overlap, boundary: 'edge', weights, out: result.data, onProgress } as const;
  await mapTiles(await load(stored), [size, size], runModel, options);
  return { result, preview: await previewOf(result), sheet: await previewOf(sheet), count };
}

/** The sheet of tiles at full size. */
export async function tilesAsPng(task: TileTask, progress: Progress): Promise<Blob> {
  const { size } = task;
  const [layout, coords] = [sheetLayout(task, 1), coordsOf(task)];
  const pen = canvasPen(layout);
  const [image, tile] = [await load(task.stored), imageDataOf(blank({ width: size, height: size }))];
  const [count] = coords.shape;
  for (let i = 0; i < count; i++) {
    if (i % TILES_PER_REPORT === 0) progress('Laying out tiles', i / count);
    const [top, left] = layout.cornerOf(i);
    model(task, patches(image, coords.slice([i, i + 1]), size, { boundary: 'edge' }), i).copy({ out: tile.data });
    pen.putImageData(tile, left, top);
  }
  progress('Writing the picture');
  return pen.canvas.convertToBlob();
}
