// Cutting the batches of `batches`: as views, as copies, or after fetching their rows.
import { copyInto } from '../array/move.js';
import { wrapStack, type Stack } from '../array/ndarray.js';
import * as kernels from '../core/kernels.generated.js';
import type { BatchSpec } from '../core/kernels.generated.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { relaid, replaced, type Readable, type View } from '../layout/view.js';
import { RowCache } from '../source/row-cache.js';
import type { SourceRows } from '../source/rows.js';
import { batchAllocator } from './allocator.js';
import { pairCopier } from './choose-copy.js';
import type { CopySettings, PairCopier } from './copy-types.js';
import { convertingGather, streamBlockRows } from './fetch.js';
import type { OpenLoader } from './sequence.js';

const FN = 'batches';

/** Inputs, and the same one place on. Each is `[batchSize, seqLength, ...]`. */
export interface Batch<D extends DType = DType> {
  /** The inputs. */
  x: Stack<D>;
  /** The targets: what follows each input. */
  y: Stack<D>;
}

/** How the input is laid out as streams. */
interface Streams {
  readonly spec: BatchSpec;
  /** The rows of one stream. */
  readonly length: number;
  /** The shape of x, and of y. */
  readonly shape: readonly number[];
  /** The index of the batch whose y wraps around, or -1. */
  readonly wrapping: number;
}

/** Gives views of the `seqLength` rows of every stream from some row of it on. */
function stretches(data: Readable, { length, shape }: Streams): (row: number) => Readable {
  const strides = [length * data.strides[0], ...data.strides];
  return (row) => relaid(data, shape, strides, data.offset + row * data.strides[0]);
}

export function batchViews<D extends DType>(data: Readable, streams: Streams): (index: number) => Batch<D> {
  const { spec, shape, wrapping } = streams;
  const stretchAt = stretches(data, streams) as (row: number) => View;
  return (index) => {
    const row = index * spec.seqLength;
    const y = index === wrapping ? allocateUnset(FN, data.dtype, shape) : stretchAt(row + 1);
    if (index === wrapping) kernels.cutTargets(FN, data, spec, index, y);
    return { x: wrapStack(stretchAt(row)), y: wrapStack(y) };
  };
}

/** Sets `starts` to the first row of each stream in batch `index`. */
function placeStarts({ spec, length }: Streams, index: number, starts: Float64Array): Float64Array {
  for (let stream = 0; stream < starts.length; stream++) starts[stream] = stream * length + index * spec.seqLength;
  return starts;
}

const newStarts = (count: number): Float64Array => allocate(FN, 'float64', [count]).base as Float64Array;

const wrappingCopier =
  (data: Readable, streams: Streams): PairCopier =>
  (_, x, y) => {
    copyInto(FN, stretches(data, streams)(streams.length - streams.spec.seqLength), x);
    kernels.cutTargets(FN, data, streams.spec, streams.wrapping, y);
  };

/** Gives a batch its memory, and has it filled. */
function batchCutter<D extends DType>(
  { shape }: Streams,
  settings: CopySettings,
): (starts: Float64Array, copy: PairCopier) => Batch<D> {
  const allocateX = batchAllocator(settings, settings.dtype, shape);
  const allocateY = batchAllocator(settings, settings.dtype, shape);
  return (starts, copy) => {
    // y comes first, as `shiftedCopier` asks.
    const y = allocateY(shape[0]);
    const x = allocateX(shape[0]);
    copy(starts, x, y);
    return { x: wrapStack(x), y: wrapStack(y) };
  };
}

export function batchCopies<D extends DType>(
  data: Readable,
  streams: Streams,
  settings: CopySettings,
): (index: number) => Batch<D> {
  const { batchSize, seqLength } = streams.spec;
  const cut = batchCutter<D>(streams, settings);
  let copy: PairCopier | undefined;
  let starts: Float64Array | undefined;
  return (index) => {
    placeStarts(streams, index, (starts ??= newStarts(batchSize)));
    if (index === streams.wrapping) return cut(starts, wrappingCopier(data, streams));
    copy ??= pairCopier(settings, data, { inputLength: seqLength, targetOffset: 1, targetLength: seqLength });
    return cut(starts, copy);
  };
}

/** Fetches the first and the last batch of each stream. As streams of two batches, they wrap as the whole would. */
async function fetchWrapping(cache: RowCache, source: SourceRows, streams: Streams): Promise<PairCopier> {
  const { batchSize, seqLength } = streams.spec;
  const starts = newStarts(2 * batchSize).map((_, i) => Math.ceil(i / 2) * streams.length - (i % 2) * seqLength);
  const gather = await cache.request(starts, [[0, seqLength]], 0);
  const ends = allocateUnset(FN, source.dtype, replaced(source.shape, 0, starts.length * seqLength));
  gather(starts, [0, seqLength], ends);
  return wrappingCopier(ends, { ...streams, length: 2 * seqLength, wrapping: 1 });
}

export function batchLoader<D extends DType>(
  source: SourceRows,
  streams: Streams,
  settings: CopySettings,
): OpenLoader<Batch<D>> {
  const { batchSize, seqLength } = streams.spec;
  return (job, isLoop) => {
    const cut = batchCutter<D>(streams, { ...settings, reuse: settings.reuse && isLoop });
    const cache = new RowCache(job, source);
    const copierOf = convertingGather(FN, source);
    const blockRows = isLoop ? streamBlockRows(source, batchSize, streams.length) : 0;

    async function fetchWithin(starts: Float64Array, isLast: boolean): Promise<PairCopier> {
      const gather = await cache.request(starts, [[0, seqLength + 1]], isLast ? 0 : blockRows);
      return (_, x, y) => [x, y].forEach((out, shift) => copierOf(gather, [shift, seqLength])(starts, out));
    }

    return async (index) => {
      const starts = placeStarts(streams, index, newStarts(batchSize));
      const copy = await (index === streams.wrapping
        ? fetchWrapping(cache, source, streams)
        : fetchWithin(starts, (index + 1) * seqLength === streams.length));
      return () => cut(starts, copy);
    };
  };
}
