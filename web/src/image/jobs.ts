import { array, patches, rolling, stitcher, tileCoords, type Boundary, type NDArray } from 'ndwindow';
import { timed, type Progress } from '../work/progress.js';

const TILES_PER_REPORT = 16;

/** RGBA bytes. Unlike ImageData, they pass from a Worker without a copy. */
export interface Pixels {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

const blank = (width: number, height: number): Pixels => ({
  data: new Uint8ClampedArray(4 * width * height),
  width,
  height,
});

export function asPng({ data, width, height }: Pixels, progress: Progress): Promise<Blob> {
  progress('Writing the picture');
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas.convertToBlob();
}

export interface FilterTask {
  image: ImageData;
  statistic: 'median' | 'mean' | 'max' | 'min';
  size: number;
  options: { footprint?: 'disk' | 'cross'; boundary: Boundary; fill?: number };
}

export function filterImage(
  { image, statistic, size, options }: FilterTask,
  progress: Progress,
): { result: Pixels; ms: number } {
  progress(`Filtering by ${statistic}`);
  const result = blank(image.width, image.height);
  const [, ms] = timed(() => rolling(image, [size, size], options)[statistic]({ out: result.data }));
  return { result, ms };
}

export interface TileTask {
  image: ImageData;
  size: number;
  overlap: number;
  /** How much the stand-in model changes a tile's brightness, from 0 to 1. */
  unevenness: number;
  weights?: 'gaussian';
}

export interface Tiled {
  result: Pixels;
  /** All tiles, laid out with gaps between them. */
  sheet: Pixels;
  count: number;
}

function emptySheet(
  coords: NDArray<'int32'>,
  size: number,
): { sheet: Pixels; place: (tile: NDArray, index: number) => void } {
  const count = coords.shape[0];
  const across = coords
    .pick(null, 0)
    .toTypedArray()
    .filter((row) => row === coords.get(0, 0)).length;
  const pitch = size + Math.ceil(size / 16);
  const sheet = blank(across * pitch, (count / across) * pitch);
  const grid = array(sheet);
  const place = (tile: NDArray, index: number): void => {
    const [top, left] = [Math.floor(index / across) * pitch, (index % across) * pitch];
    tile.copy({ out: grid.slice([top, top + size], [left, left + size]) });
  };
  return { sheet, place };
}

export function tileAndStitch({ image, size, overlap, unevenness, weights }: TileTask, progress: Progress): Tiled {
  const shape = [image.height, image.width, 4];
  const coords = tileCoords(shape, [size, size], { overlap });
  const [count] = coords.shape;
  const { sheet, place } = emptySheet(coords, size);
  const canvas = stitcher(shape, { weights });
  for (let i = 0; i < count; i++) {
    if (i % TILES_PER_REPORT === 0) progress('Stitching tiles', i / count);
    const at = coords.slice([i, i + 1]);
    const gain = 1 + unevenness * Math.sin(i * i);
    const tile = patches(image, at, size, { boundary: 'edge' }).copy({ scale: [gain, gain, gain, 1] });
    canvas.add(tile, at);
    place(tile.at(0), i);
  }
  const result = blank(image.width, image.height);
  canvas.finish({ out: result.data });
  return { result, sheet, count };
}
