// Filters a picture on all cores. The Workers of `ndwindow/parallel` are children of the job's own, and end with it.
import { array, type Boundary } from 'ndwindow';
import { rolling } from 'ndwindow/parallel';
import type { Progress } from '../work/progress.js';
import { edgeOptions } from './edges.js';
import { blank, load, previewOf, type Pixels, type StoredPixels } from './pixels.js';

export interface FilterTask {
  stored: StoredPixels;
  isOpaque: boolean;
  statistic: 'median' | 'mean' | 'max' | 'min';
  size: number;
  footprint?: 'disk' | 'cross';
  boundary: Boundary;
}

/**
 * How a filter keeps the hidden colour of transparent pixels, which a canvas gives as black, out of its result.
 * - `plain`: there are none, and the bytes are filtered as they are.
 * - `premultiplied`: colours are multiplied by alpha, and divided by the filtered alpha afterwards. That weighs a mean
 *   by alpha, and is the rule of SVG's feMorphology for max and min.
 * - `masked`: hidden colours are missing values. As premultiplied zeros they would push a median to its darker cells.
 */
export type AlphaMethod = 'plain' | 'premultiplied' | 'masked';

export const alphaMethodOf = ({ isOpaque, statistic }: FilterTask): AlphaMethod =>
  isOpaque ? 'plain' : statistic === 'median' ? 'masked' : 'premultiplied';

/** Stands for a hidden colour under the `masked` method. */
export const HIDDEN = -1;

export function rollingOptionsOf(task: FilterTask): NonNullable<Parameters<typeof rolling>[2]> {
  const options = { footprint: task.footprint, ...edgeOptions(task.boundary) };
  switch (alphaMethodOf(task)) {
    case 'plain':
      return options;
    case 'premultiplied':
      return { ...options, fill: options.fill && 255 * options.fill };
    case 'masked':
      return { ...options, missing: HIDDEN, minPeriods: 1 };
  }
}

// In RGBA bytes, `i | 3` is the index of the alpha of the pixel that holds byte `i`.

function masked(bytes: Uint8ClampedArray): Int16Array {
  const cells = new Int16Array(bytes);
  for (let i = 0; i < cells.length; i += 4) if (cells[i + 3] === 0) cells.fill(HIDDEN, i, i + 3);
  return cells;
}

/** All four channels run from 0 to 255 × 255, so that nothing is rounded away. */
function premultiplied(bytes: Uint8ClampedArray): Uint16Array {
  const cells = new Uint16Array(bytes.length);
  for (let i = 0; i < cells.length; i++) cells[i] = bytes[i | 3] * (i % 4 < 3 ? bytes[i] : 255);
  return cells;
}

function unpremultiply(cells: Uint16Array, bytes: Uint8ClampedArray): void {
  for (let i = 0; i < cells.length; i++) bytes[i] = i % 4 < 3 ? (255 * cells[i]) / cells[i | 3] : cells[i] / 255;
}

export async function filterImage(
  task: FilterTask,
  progress: Progress,
): Promise<{ result: Pixels; preview: Pixels; ms: number; cores: number }> {
  const { statistic, size } = task;
  let cores = 1;
  const onProgress = (done: number, pieces: number): void => {
    cores = Math.min(pieces, navigator.hardwareConcurrency);
    progress(`Filtering by ${statistic}`, done / pieces);
  };
  onProgress(0, 1);
  const { data, width, height } = await load(task.stored);
  const result = blank(task.stored);
  const filter = (cells: Uint8ClampedArray | Int16Array | Uint16Array, out: Uint8ClampedArray | Uint16Array) => {
    const windows = rolling(array(cells, { shape: [height, width, 4] }), [size, size], rollingOptionsOf(task));
    return windows[statistic]({ out, onProgress, empty: alphaMethodOf(task) === 'masked' ? 0 : undefined });
  };
  const start = performance.now();
  if (alphaMethodOf(task) === 'premultiplied') {
    const filtered = new Uint16Array(data.length);
    await filter(premultiplied(data), filtered);
    unpremultiply(filtered, result.data);
  } else {
    await filter(task.isOpaque ? data : masked(data), result.data);
  }
  const ms = performance.now() - start;
  return { result, preview: await previewOf(result), ms, cores };
}
