import { readConversion } from '../array/conversion.js';
import { copyOf } from '../array/move.js';
import { wrap, type NDArray } from '../array/ndarray.js';
import { ResultPool } from '../array/pool.js';
import type { ResultDType } from '../array/types.js';
import { describe } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { flag, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Stitching } from '../core/kernels.generated.js';
import { BLEND_OPTIONS, blendWeights, finishInto, readBlend, whileAdding, type BlendOptions } from '../fold/blend.js';
import { checkReal, floatFor, type DType } from '../layout/dtype.js';
import { emptyFor } from '../layout/scalar.js';
import { entriesOf, narrowed, product, relaid, type View } from '../layout/view.js';
import { stepFor, unwindowed } from '../window/geometry.js';
import { Carry } from './carry.js';
import { branded, STREAM_OPTIONS, type Stream, type StreamOptions } from './types.js';

/** The options of `foldStream`, with the defaults of `fold`. */
export interface FoldStreamOptions<D extends DType = DType> extends BlendOptions, StreamOptions<D> {
  /** The distance between frames; 1 by default. */
  step?: number;
  /** In place of `step`: how many rows a frame shares with the next. */
  overlap?: number;
}

const FN = 'foldStream';
const OPTIONS = ['step', 'overlap', ...BLEND_OPTIONS, ...STREAM_OPTIONS] as const;

/** Running totals, in storage that is used again. */
class TotalsBuffer {
  readonly #totals = new ResultPool(FN, true);
  readonly #cover = new ResultPool(FN, true);

  /** Totals of this shape that start with those of `held`, and are blank after them. */
  startFrom(shape: readonly number[], initial: number, held: Stitching | undefined): Stitching {
    const start = (pool: ResultPool, lengths: readonly number[], blank: number, first: View | undefined): View => {
      const view = pool.take('float64', lengths);
      const entries = (view.base as Float64Array).fill(blank, 0, product(lengths));
      if (first !== undefined) entries.set(entriesOf(first) as Float64Array);
      return view;
    };
    const coverShape = shape.map((length, axis) => (axis === 0 ? length : Math.min(length, 1)));
    return {
      totals: start(this.#totals, shape, initial, held?.totals as View | undefined),
      cover: start(this.#cover, coverShape, 0, held?.cover as View | undefined),
    };
  }
}

const rowsOf = ({ totals, cover }: Stitching, start: number, count: number): Stitching => ({
  totals: narrowed(totals as View, start, count),
  cover: narrowed(cover as View, start, count),
});

/**
 * `fold` for frames that come in chunks, `[n, size, ...]`: it undoes `windowStream`. Each `push` gives the rows that no
 * later frame can reach, and `flush` the rest.
 * @example const sound = foldStream(1024, { step: 256, weights: 'hann', reduce: 'wola', empty: 0 }); sound.push(frames);
 */
export function foldStream<D extends DType = never>(
  size: number,
  options?: FoldStreamOptions<D>,
): Stream<NDArray<ResultDType<'float32' | 'float64', D>>> {
  const settings = readOptions(FN, options, OPTIONS);
  const step = stepFor(FN, settings, positive(FN, 'size', size));
  const blend = readBlend(FN, settings, 'sum');
  const given = blendWeights(FN, blend, [0], [size], 1);
  const weights = given && copyOf(FN, given, 'float64');
  const { total: initial } = kernels.blankStitching(FN, whileAdding(blend));
  const conversion = readConversion(FN, settings);
  const wanted = conversion.dtype;
  if (wanted !== undefined) checkReal(FN, 'dtype', wanted);
  emptyFor(FN, blend.empty, wanted ?? 'float64');
  const reuses = flag(FN, 'reuse', settings.reuse);
  const pool = new ResultPool(FN, reuses, conversion.overflow);

  /** It keeps no frame, only their dtype and shape. */
  const frames = new Carry(FN, 'frames', conversion);
  /** A push fills the buffer that `held` is not in, so that one that fails changes nothing. */
  const buffers = [new TotalsBuffer(), new TotalsBuffer()];
  /** The totals of the rows that the next frame shares with earlier ones. */
  let held: Stitching | undefined;
  /** How many of those rows may hold a term that is large enough to overflow. */
  let rowsAtRisk = 0;

  const resultOf = (count: number): View =>
    pool.take(wanted ?? floatFor(frames.dtype), [count, ...frames.shapeOf(0).slice(2)]);

  /** Adds the frames to new totals, after `gap` rows that no frame reaches. */
  const added = (chunk: View, gap: number): { state: Stitching; mayOverflow: boolean } => {
    const [count, , ...row] = chunk.shape;
    const state = buffers[0].startFrom([gap + (count - 1) * step + size, ...row], initial, held);
    const axes = [
      { windows: { size, step, dilation: 1, before: -gap, after: 0, count }, windowAxis: 0, cellAxis: 1 },
      ...row.map((length, axis) => ({ windows: unwindowed(length), windowAxis: axis + 2, cellAxis: -1 })),
    ];
    const laid = weights && relaid(weights, [size, ...row.map(() => 1)], [1, ...row.map(() => 0)]);
    return { state, mayOverflow: kernels.foldAdd(FN, chunk, axes, whileAdding(blend, laid), state) };
  };

  const push = (input: unknown): View => {
    const chunk = frames.read(input);
    const [count, cells] = chunk.shape;
    checkReal(FN, 'frames', chunk.dtype);
    if (count > 0 && cells !== size)
      throw new RangeError(`${FN}: frames must have shape [n, ${size}, ...], got ${describe(chunk.shape)}`);
    frames.stage(narrowed(chunk, 0, 0));
    const gap = count > 0 && held !== undefined ? Math.max(step - size, 0) : 0;
    const done = count === 0 ? 0 : gap + (count - 1) * step + Math.min(step, size);
    const out = resultOf(done);
    if (count > 0) {
      const { state, mayOverflow } = added(chunk, gap);
      const [rows] = state.totals.shape;
      finishInto(FN, blend, rowsOf(state, 0, done), mayOverflow || rowsAtRisk > 0, out);
      held = rowsOf(state, done, rows - done);
      rowsAtRisk = Math.max((mayOverflow ? rows : rowsAtRisk) - done, 0);
      buffers.reverse();
    }
    frames.skip(count);
    return out;
  };
  const reset = (): void => {
    held = undefined;
    rowsAtRisk = 0;
    frames.reset();
  };
  const flush = (): View => {
    frames.stageNothing();
    const out = resultOf(held?.totals.shape[0] ?? 0);
    if (held !== undefined) finishInto(FN, blend, held, rowsAtRisk > 0, out);
    reset();
    return out;
  };
  return branded(
    { push: (chunk: unknown) => wrap(push(chunk)), flush: () => wrap(flush()), reset },
    { reuses, needsTimes: false },
  );
}
