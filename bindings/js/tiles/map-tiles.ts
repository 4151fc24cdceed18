import type { ArrayFile } from '../array/array-file.js';
import { readConversion, unconverted } from '../array/conversion.js';
import { toView } from '../array/input.js';
import {
  wrap,
  wrapStack,
  type ArrayInput,
  type NDArray,
  type Out,
  type ResultOptions,
  type Stack,
} from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { DTypeOf, PerAxis, ResultDType } from '../array/types.js';
import { describe, wrongKind } from '../check/describe.js';
import { copyOptions, orElse, type Options } from '../check/options.js';
import { isList, nonNegative, perAxis, positive } from '../check/values.js';
import { readBlend } from '../fold/blend.js';
import type { DType } from '../layout/dtype.js';
import type { ScalarInput } from '../layout/scalar.js';
import { dense, product, relaid, sameShape, type View } from '../layout/view.js';
import { runJob, type Job } from '../source/job.js';
import { isSource, readRows, type AnyRows } from '../source/rows.js';
import type { ArraySource, Signal } from '../source/types.js';
import { BOUNDARY_OPTIONS, readOutside, type Boundaries } from '../window/boundary.js';
import { readSizeOver } from '../window/geometry.js';
import { readTileSteps } from '../window/tiles.js';
import { tileCutter } from './cut.js';
import { Mosaic } from './mosaic.js';
import { placesOf, tileStarts, type TiledAxis } from './tiled-axis.js';

/** The options of `mapTiles`. */
export interface MapTilesOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** The axes to cut; by default the first k, or the height and width of geotiff's bands. */
  axis?: PerAxis;
  /** The cells that neighbouring tiles share, and blend; 0 by default. */
  overlap?: PerAxis;
  /** The cells of context on each side of a tile, which are trimmed from its result; 0 by default. */
  margin?: PerAxis;
  /** What lies outside x: `'reflect'` by default, or `'constant'` where only `fill` is given. */
  boundary?: Boundaries;
  /** The constant; 0 by default. It must fit x's dtype. */
  fill?: ScalarInput;
  /** For the mean where tiles meet: `'gaussian'`, `'hann'`, or an array over the cut axes of a trimmed result. */
  weights?: ArrayInput | 'gaussian' | 'hann';
  /** The most tiles for one call of `fn`; 1 by default. */
  batchSize?: number;
  /** Its abort rejects the promise, and `fn` is not called again. */
  signal?: Signal;
  /** It is called after each batch, with counts of tiles. */
  onProgress?: (done: number, total: number) => void;
}

const FN = 'mapTiles';
const OPTIONS = [
  'axis',
  'overlap',
  'margin',
  'weights',
  'batchSize',
  'signal',
  'onProgress',
  ...BOUNDARY_OPTIONS,
  ...RESULT_OPTIONS,
] as const;
type Settings = Options<(typeof OPTIONS)[number]>;

/** `x` is what has been read from `input`. */
function readAxes(input: unknown, x: AnyRows, size: unknown, settings: Settings): TiledAxis[] {
  if (!isList(size) && settings.axis === undefined && x.shape.length > 1) {
    throw new TypeError(
      `${FN}: size must be a list, one for each axis to cut of shape ${describe(x.shape)}, got ${describe(size)}`,
    );
  }
  const { axes, sizes } = readSizeOver(FN, size, settings.axis, input, x);
  const lengths = axes.map((axis) => x.shape[axis]);
  if (lengths.includes(0))
    throw new RangeError(`${FN}: x has no cells on axis ${axes[lengths.indexOf(0)]}, of shape ${describe(x.shape)}`);
  const margins = perAxis(FN, 'margin', orElse(settings.margin, 0), axes.length, nonNegative);
  const { steps, counts } = readTileSteps(FN, lengths, sizes, settings.overlap);
  return axes.map((axis, k) => {
    const starts = tileStarts(FN, lengths[k], sizes[k], steps[k], counts[k]);
    return { axis, length: lengths[k], size: sizes[k], step: steps[k], margin: margins[k], starts };
  });
}

/** How many times as long as the tiles the results are, on each cut axis. */
function scalesOf(axes: readonly TiledAxis[], tiles: View, results: View): number[] {
  return axes.map(({ axis }) => {
    const scale = results.shape[axis + 1] / tiles.shape[axis + 1];
    if (Number.isInteger(scale) && scale > 0) return scale;
    throw new RangeError(
      `${FN}: for tiles of shape ${describe(tiles.shape)}, fn gave ${describe(results.shape)}; its axis ${axis + 1} ` +
        `must be ${tiles.shape[axis + 1]} long, margins included, or a whole multiple of that`,
    );
  });
}

/** `first` is the first result of the first call, if this is a later one. */
function checkResults(tiles: View, results: View, first: View<unknown> | undefined): void {
  const { shape, dtype } = results;
  if (shape[0] !== tiles.shape[0]) {
    throw new RangeError(
      `${FN}: for tiles of shape ${describe(tiles.shape)}, fn gave ${describe(shape)}; ` +
        `its first axis must have a result for each of the ${tiles.shape[0]} tiles`,
    );
  }
  if (first === undefined || (first.dtype === dtype && sameShape(first.shape, shape.slice(1)))) return;
  throw new (first.dtype === dtype ? RangeError : TypeError)(
    `${FN}: fn gave ${first.dtype} results of shape ${describe(first.shape)} at first, ` +
      `and now ${dtype} of shape ${describe(shape.slice(1))}`,
  );
}

const entryOf = (stack: View, i: number): View =>
  relaid(stack, stack.shape.slice(1), stack.strides.slice(1), stack.offset + i * stack.strides[0]);

type TileFunction = (tiles: Stack, coords: Stack<'int32'>) => unknown;

async function mapAll(job: Job, input: unknown, size: unknown, fn: TileFunction, settings: Settings): Promise<View> {
  const conversion = readConversion(FN, settings);
  const x = readRows(FN, 'x', input, unconverted(conversion.dtype));
  const axes = readAxes(input, x, size, settings);
  const { fill, onProgress } = settings;
  if (typeof fn !== 'function') throw wrongKind(FN, 'fn', 'a function', fn);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw wrongKind(FN, 'onProgress', 'a function', onProgress);
  const boundary = orElse(settings.boundary, fill === undefined ? 'reflect' : 'constant');
  const cutAxes = axes.map(({ axis }) => axis);
  const cut = tileCutter(job, x, axes, readOutside(FN, { boundary, fill }, x.dtype, cutAxes));
  const blend = readBlend(FN, { weights: settings.weights }, 'mean');
  const batchSize = positive(FN, 'batchSize', orElse(settings.batchSize, 1));
  const total = product(axes.map(({ starts }) => starts.length));

  /** The first results say what the whole looks like. */
  function begin(tiles: View, results: View): { first: View<unknown>; out: View; mosaic: Mosaic } {
    const scales = scalesOf(axes, tiles, results);
    const first = dense(undefined, results.dtype, results.shape.slice(1));
    const shape = first.shape.slice();
    axes.forEach(({ axis, length }, k) => (shape[axis] = length * scales[k]));
    const out = resultFor(FN, settings, first.dtype, shape, [isSource(x) ? undefined : x, results]);
    return { first, out, mosaic: new Mosaic(FN, axes, scales, blend, first, out) };
  }

  let whole: ReturnType<typeof begin> | undefined;
  for (let done = 0; done < total;) {
    const batch = Array.from({ length: Math.min(batchSize, total - done) }, (_, i) => placesOf(axes, done + i));
    const corners = Int32Array.from(batch.flatMap((places) => places.map((place, k) => axes[k].starts[place])));
    await job.pause();
    const tiles = await cut(batch);
    job.throwIfCancelled();
    const given = await fn(wrapStack(tiles), wrapStack(dense(corners, 'int32', [batch.length, axes.length])));
    job.throwIfCancelled();
    const results = toView(FN, "fn's result", given, unconverted(conversion.dtype));
    checkResults(tiles, results, whole?.first);
    const { mosaic } = (whole ??= begin(tiles, results));
    batch.forEach((places, i) => mosaic.add(entryOf(results, i), places));
    done += batch.length;
    (onProgress as MapTilesOptions['onProgress'])?.(done, total);
  }
  return (whole as ReturnType<typeof begin>).out;
}

/**
 * Runs a function or a model over an array that is too large for it, a few tiles at a time, and puts the results
 * together. `fn` gets tiles as `[n, ...]` and their corners as `[n, k]`. It gives or promises n results, as long as the
 * tiles on each cut axis or a whole multiple of that; their other axes are free.
 * @example await mapTiles(photo, [256, 256], (tiles) => model.run(tiles), { overlap: 32, weights: 'gaussian' })
 */
export async function mapTiles<
  X extends ArrayInput | ArrayFile | ArraySource,
  R extends ArrayInput,
  D extends DType = never,
  O extends Out = never,
>(
  x: X,
  size: PerAxis,
  fn: (tiles: Stack<DTypeOf<X>>, coords: Stack<'int32'>) => R | PromiseLike<R>,
  options?: MapTilesOptions<D, O>,
): Promise<NDArray<ResultDType<DTypeOf<R>, D, O>>> {
  const settings = copyOptions(FN, options, OPTIONS);
  return wrap(await runJob(FN, settings.signal, (job) => mapAll(job, x, size, fn as TileFunction, settings)));
}
