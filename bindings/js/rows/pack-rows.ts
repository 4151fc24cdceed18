import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import { asOperands, entriesInRows, type RowsInput } from '../array/ragged-rows.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { integer, MAX_INT32, oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { withOverflow } from '../layout/view.js';
import { checkRoom, frameLength, FRAMED_ROWS_OPTIONS, readFramedRows, type FramedRowsOptions } from './frame.js';

/** The options of `packRows`. */
export interface PackRowsOptions<D extends DType = DType> extends FramedRowsOptions<D> {
  /**
   * `'split'`, the default, lays the rows end to end and cuts wherever a sequence is full. `'bestFit'` cuts only rows
   * that are longer than a sequence, at the cost of a little padding and of their order.
   */
  strategy?: 'split' | 'bestFit';
}

/** The result of `packRows`. Each array is `[n, length]`. */
export interface PackedRows<D extends DType = DType> {
  /** The sequences. */
  values: Stack<D>;
  /** Each cell's row, or -1 in padding. */
  rows: Stack<'int32'>;
  /** Each cell's place in its piece of a row, from 0. It is 0 in padding. */
  positions: Stack<'int32'>;
}

const OPTIONS = ['strategy', ...FRAMED_ROWS_OPTIONS] as const;

/**
 * Packs rows into sequences of `length` cells, with little or no padding.
 * @example packRows(ids, 1024, { suffix: [endOfText], strategy: 'bestFit' })
 */
export function packRows<X extends ArrayInput, D extends DType = never>(
  rows: RowsInput<X>,
  length: number,
  options?: PackRowsOptions<D>,
): PackedRows<ResultDType<DTypeOf<X>, D>> {
  const fn = 'packRows';
  const settings = readOptions(fn, options, OPTIONS);
  integer(fn, 'length', length, 1, MAX_INT32);
  const strategy = oneOf(fn, 'strategy', settings.strategy, ['split', 'bestFit'], 'split');
  const { input, dtype, overflow, frame } = readFramedRows(fn, rows, settings);
  checkRoom(fn, 'length', length, frame);
  const entries = entriesInRows(input);

  const rowCount = input.offsets.length - 1;
  const operands = asOperands(input);
  const rests = strategy === 'bestFit' ? allocateUnset(fn, 'int32', [rowCount]) : undefined;
  const count =
    rests === undefined
      ? Math.ceil((entries.shape[0] + rowCount * frameLength(frame)) / length)
      : kernels.planBestFit(fn, operands, frameLength(frame), length, rests);
  const [values, owners, positions] = [dtype, 'int32', 'int32'].map((each) =>
    allocateUnset(fn, each as DType, [count, length]),
  );
  kernels.packRows(fn, operands, frame, rests, { values: withOverflow(values, overflow), rows: owners, positions });
  return { values: wrapStack(values), rows: wrapStack(owners), positions: wrapStack(positions) };
}
