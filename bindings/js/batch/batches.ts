import type { ArrayFile } from '../array/array-file.js';
import { CONVERSION_OPTIONS, readConversion, type OverflowOptions } from '../array/conversion.js';
import { rowSource } from '../array/input.js';
import { copyInto } from '../array/move.js';
import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { flag, oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { BatchSpec } from '../core/kernels.generated.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import { checkConvertible, type DType } from '../layout/dtype.js';
import { checkShape, relaid, type Readable, type View } from '../layout/view.js';
import { WRAP_NAMES, type Wrap } from '../schema.generated.js';
import { batchAllocator } from './allocator.js';
import { pairCopier } from './choose-copy.js';
import type { CopySettings, PairCopier } from './copy-types.js';
import { sequenceOf, type Sequence } from './sequence.js';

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
}

/** Inputs, and the same one place on. Each is `[batchSize, seqLength, ...]`. */
export interface Batch<D extends DType = DType> {
  /** The inputs. */
  x: Stack<D>;
  /** The targets: what follows each input. */
  y: Stack<D>;
}

const OPTIONS = ['batchSize', 'seqLength', 'wrap', 'reuse', 'view', ...CONVERSION_OPTIONS] as const;
const FN = 'batches';

/** The input, laid out as streams. */
interface Streams {
  readonly data: Readable;
  readonly spec: BatchSpec;
  /** The rows of one stream. */
  readonly length: number;
  /** The shape of x, and of y. */
  readonly shape: readonly number[];
  /** The index of the batch whose y wraps around, or -1. */
  readonly wrapping: number;
}

/** Gives views of the `seqLength` rows of every stream from some row of it on. */
function stretches({ data, length, shape }: Streams): (row: number) => Readable {
  const strides = [length * data.strides[0], ...data.strides];
  return (row) => relaid(data, shape, strides, data.offset + row * data.strides[0]);
}

function batchViews<D extends DType>(streams: Streams): (index: number) => Batch<D> {
  const { data, spec, shape, wrapping } = streams;
  const stretchAt = stretches(streams) as (row: number) => View;
  return (index) => {
    const row = index * spec.seqLength;
    const y = index === wrapping ? allocateUnset(FN, data.dtype, shape) : stretchAt(row + 1);
    if (index === wrapping) kernels.cutTargets(FN, data, spec, index, y);
    return { x: wrapStack(stretchAt(row)), y: wrapStack(y) };
  };
}

function batchCopies<D extends DType>(streams: Streams, settings: CopySettings): (index: number) => Batch<D> {
  const { data, spec, length, shape, wrapping } = streams;
  const { batchSize, seqLength } = spec;
  const allocateX = batchAllocator(settings, settings.dtype, shape);
  const allocateY = batchAllocator(settings, settings.dtype, shape);
  let copy: PairCopier | undefined;
  let starts: Float64Array | undefined;

  function cutWrapping(x: View, y: View): void {
    copyInto(FN, stretches(streams)(length - seqLength), x);
    kernels.cutTargets(FN, data, spec, wrapping, y);
  }

  function cutWithin(index: number, x: View, y: View): void {
    copy ??= pairCopier(settings, data, { inputLength: seqLength, targetOffset: 1, targetLength: seqLength });
    starts ??= allocate(FN, 'float64', [batchSize]).base as Float64Array;
    for (let stream = 0; stream < batchSize; stream++) starts[stream] = stream * length + index * seqLength;
    copy(starts, x, y);
  }

  return (index) => {
    // y comes first, as `shiftedCopier` asks.
    const y = allocateY(batchSize);
    const x = allocateX(batchSize);
    if (index === wrapping) cutWrapping(x, y);
    else cutWithin(index, x, y);
    return { x: wrapStack(x), y: wrapStack(y) };
  };
}

function checkViewable(data: Readable, dtype: DType, reuse: boolean): void {
  const refusal = (what: string): TypeError => new TypeError(`${FN}: view cannot go with ${what}`);
  if (reuse) throw refusal('reuse, as a view has no memory of its own');
  if (dtype !== data.dtype) throw refusal(`dtype '${dtype}', as a view of x is ${data.dtype}`);
  if (!ArrayBuffer.isView(data.base)) throw refusal('a file, whose rows are not in memory');
}

/**
 * (x, y) batches for a language model. The rows are laid out as `batchSize` streams, and batch b is their b-th
 * stretch; rows that do not fill a batch are left out.
 * @example for (const { x, y } of batches(tokens, { batchSize: 32, seqLength: 128 })) train(x.data, y.data);
 */
export function batches<X extends ArrayInput | ArrayFile, D extends DType = never>(
  x: X,
  options: BatchesOptions<D>,
): Sequence<Batch<ResultDType<DTypeOf<X>, D>>> {
  const settings = readOptions(FN, options, OPTIONS);
  const conversion = readConversion(FN, settings);
  const data = rowSource(FN, 'x', x, conversion);
  const { dtype = data.dtype, overflow } = conversion;
  checkConvertible(FN, data.dtype, dtype);
  const batchSize = positive(FN, 'batchSize', settings.batchSize);
  const seqLength = positive(FN, 'seqLength', settings.seqLength);
  const spec = { batchSize, seqLength, wrap: oneOf(FN, 'wrap', settings.wrap, WRAP_NAMES, 'row') };
  const reuse = flag(FN, 'reuse', settings.reuse);
  const view = flag(FN, 'view', settings.view);
  if (view) checkViewable(data, dtype, reuse);
  const shape = [batchSize, seqLength, ...data.shape.slice(1)];
  checkShape(FN, shape);

  const count = kernels.batchCount(FN, spec, data.shape[0]);
  const streams = { data, spec, length: count * seqLength, shape, wrapping: spec.wrap === 'none' ? -1 : count - 1 };
  const copying = { fn: FN, batchSize, spacing: streams.length, dtype, overflow, reuse };
  return sequenceOf(FN, count, view ? batchViews(streams) : batchCopies(streams, copying));
}
