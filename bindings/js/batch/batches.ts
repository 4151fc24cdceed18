import type { ArrayFile } from '../array/array-file.js';
import { CONVERSION_OPTIONS, readConversion, type OverflowOptions } from '../array/conversion.js';
import type { ArrayInput } from '../array/ndarray.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { flag, oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { checkConvertible, type DType } from '../layout/dtype.js';
import { checkShape } from '../layout/view.js';
import { WRAP_NAMES, type Wrap } from '../schema.generated.js';
import { isSource, readRows, type AnyRows } from '../source/rows.js';
import type { ArraySource } from '../source/types.js';
import { batchCopies, batchLoader, batchViews, type Batch } from './batch-cuts.js';
import { asyncSequenceOf, readPrefetch, sequenceOf, type AsyncSequence, type Sequence } from './sequence.js';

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

const OPTIONS = ['batchSize', 'seqLength', 'wrap', 'reuse', 'view', 'prefetch', ...CONVERSION_OPTIONS] as const;
const FN = 'batches';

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
