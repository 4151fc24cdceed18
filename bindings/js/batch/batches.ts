import type { ArrayFile } from '../array/array-file.js';
import { rowSource } from '../array/input.js';
import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import { ResultPool } from '../array/result.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { flag, oneOf, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { checkConvertible, optionalDType, type DType } from '../layout/dtype.js';
import { checkShape } from '../layout/view.js';
import { WRAP_NAMES, type Wrap } from '../schema.generated.js';
import { sequenceOf, type Sequence } from './sequence.js';

/** The options of `batches`. */
export interface BatchesOptions<D extends DType = DType> {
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
}

/** Inputs, and the same one place on. Each is `[batchSize, seqLength, ...]`. */
export interface Batch<D extends DType = DType> {
  /** The inputs. */
  x: Stack<D>;
  /** The targets: what follows each input. */
  y: Stack<D>;
}

const OPTIONS = ['batchSize', 'seqLength', 'wrap', 'dtype', 'reuse'] as const;

/**
 * (x, y) batches for a language model. The rows are laid out as `batchSize` streams, and batch b is their b-th
 * stretch; rows that do not fill a batch are left out.
 * @example for (const { x, y } of batches(tokens, { batchSize: 32, seqLength: 128 })) train(x.data, y.data);
 */
export function batches<X extends ArrayInput | ArrayFile, D extends DType = never>(
  x: X,
  options: BatchesOptions<D>,
): Sequence<Batch<ResultDType<DTypeOf<X>, D>>> {
  const fn = 'batches';
  const settings = readOptions(fn, options, OPTIONS);
  const wanted = optionalDType(fn, settings.dtype);
  const data = rowSource(fn, 'x', x, wanted);
  const dtype = wanted ?? data.dtype;
  checkConvertible(fn, data.dtype, dtype);
  const batchSize = positive(fn, 'batchSize', settings.batchSize);
  const seqLength = positive(fn, 'seqLength', settings.seqLength);
  const spec = { batchSize, seqLength, wrap: oneOf(fn, 'wrap', settings.wrap, WRAP_NAMES, 'row') };
  const reuse = flag(fn, 'reuse', settings.reuse);
  const shape = [batchSize, seqLength, ...data.shape.slice(1)];
  checkShape(fn, shape);

  const inputs = new ResultPool(fn, reuse);
  const targets = new ResultPool(fn, reuse);
  return sequenceOf(fn, kernels.batchCount(fn, spec, data.shape[0]), (index) => {
    const input = inputs.take(dtype, shape);
    const target = targets.take(dtype, shape);
    kernels.cutBatch(fn, data, spec, index, input, target);
    return { x: wrapStack(input), y: wrapStack(target) };
  });
}
