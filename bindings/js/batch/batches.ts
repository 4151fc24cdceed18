import type { ArrayFile } from '../array/array-file.js';
import { CONVERSION_OPTIONS, readConversion, type OverflowOptions } from '../array/conversion.js';
import { copyInto } from '../array/move.js';
import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { flag, oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { BatchSpec } from '../core/kernels.generated.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import { checkConvertible, type DType } from '../layout/dtype.js';
import { checkShape, relaid, replaced, type Readable, type View } from '../layout/view.js';
import { WRAP_NAMES, type Wrap } from '../schema.generated.js';
import { RowCache } from '../source/row-cache.js';
import { isSource, readRows, type AnyRows, type SourceRows } from '../source/rows.js';
import type { ArraySource } from '../source/types.js';
import { batchAllocator } from './allocator.js';
import { pairCopier } from './choose-copy.js';
import type { CopySettings, PairCopier } from './copy-types.js';
import { convertingGather, streamBlockRows } from './fetch.js';
import {
  asyncSequenceOf,
  readPrefetch,
  sequenceOf,
  type AsyncSequence,
  type OpenLoader,
  type Sequence,
} from './sequence.js';

/** The options of `batches`. */
export interface BatchesOptions<D extends DType = DType> extends OverflowOptions {
  /** The number of parallel streams. */
  batchSize: number;
  /** The rows of each stream in one batch. */
  seqLength: number;
  /** The last y of a stream: its own first element (`'row'`, the default), the next stream's, or the true next one. */
  wrap?: Wrap;
  /** Converts on the way, such as uint16 tokens to int64. */
  dtype?: D;
  /** Refills one pair of arrays, so that a batch is valid only until the next is cut. */
  reuse?: boolean;
  /** Gives strided views of the input in place of copies. Only a y that wraps, the last, is a copy. */
  view?: boolean;
  /** From a source, how many batches are read while the loop's body runs; 2 by default. */
  prefetch?: number;
}

/** Inputs, and the same one place on. Each is `[batchSize, seqLength, ...]`. */
export interface Batch<D extends DType = DType> {
  /** The inputs. */
  x: Stack<D>;
  /** The targets: what follows each input. */
  y: Stack<D>;
}

const OPTIONS = ['batchSize', 'seqLength', 'wrap', 'reuse', 'view', 'prefetch', ...CONVERSION_OPTIONS] as const;
const FN = 'batches';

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

function batchViews<D extends DType>(data: Readable, streams: Streams): (index: number) => Batch<D> {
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

function batchCopies<D extends DType>(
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

function batchLoader<D extends DType>(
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

function checkViewable(data: AnyRows, dtype: DType, reuse: boolean): void {
  const refusal = (what: string): TypeError => new TypeError(`${FN}: view cannot go with ${what}`);
  if (reuse) throw refusal('reuse, as a view has no memory of its own');
  if (dtype !== data.dtype) throw refusal(`dtype '${dtype}', as a view of x is ${data.dtype}`);
  if (!ArrayBuffer.isView(data.base)) throw refusal('a file or a source, whose rows are not in memory');
}

/**
 * (x, y) batches for a language model. The rows are laid out as `batchSize` streams, and batch b is their b-th
 * stretch; rows that do not fill a batch are left out.
 * @example for (const { x, y } of batches(tokens, { batchSize: 32, seqLength: 128 })) train(x.data, y.data);
 */
export function batches<X extends ArrayInput | ArrayFile, D extends DType = never>(
  x: X,
  options: BatchesOptions<D>,
): Sequence<Batch<ResultDType<DTypeOf<X>, D>>>;
/**
 * The same batches from a source, which are read while the loop runs.
 * @example for await (const { x, y } of batches(source, { batchSize: 32, seqLength: 128 })) train(x.data, y.data);
 */
export function batches<S extends DType, D extends DType = never>(
  x: ArraySource<S>,
  options: BatchesOptions<D>,
): AsyncSequence<Batch<ResultDType<S, D>>>;
export function batches(x: unknown, options: unknown): Sequence<Batch> | AsyncSequence<Batch> {
  const settings = readOptions(FN, options, OPTIONS);
  const conversion = readConversion(FN, settings);
  const data = readRows(FN, 'x', x, conversion);
  const { dtype = data.dtype, overflow } = conversion;
  checkConvertible(FN, data.dtype, dtype);
  const batchSize = positive(FN, 'batchSize', settings.batchSize);
  const seqLength = positive(FN, 'seqLength', settings.seqLength);
  const spec = { batchSize, seqLength, wrap: oneOf(FN, 'wrap', settings.wrap, WRAP_NAMES, 'row') };
  const reuse = flag(FN, 'reuse', settings.reuse);
  const prefetch = readPrefetch(FN, settings.prefetch);
  const view = flag(FN, 'view', settings.view);
  if (view) checkViewable(data, dtype, reuse);
  const shape = [batchSize, seqLength, ...data.shape.slice(1)];
  checkShape(FN, shape);

  const count = kernels.batchCount(FN, spec, data.shape[0]);
  const streams = { spec, length: count * seqLength, shape, wrapping: spec.wrap === 'none' ? -1 : count - 1 };
  const copying = { fn: FN, batchSize, spacing: streams.length, dtype, overflow, reuse };
  if (isSource(data)) return asyncSequenceOf(FN, count, batchLoader(data, streams, copying), prefetch);
  return sequenceOf(FN, count, view ? batchViews(data, streams) : batchCopies(data, streams, copying));
}
