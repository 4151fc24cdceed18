import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import { asOperands, type RowsInput } from '../array/ragged-rows.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { flag, integer, MAX_INT32, oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { withOverflow } from '../layout/view.js';
import { checkRoom, frameLength, FRAMED_ROWS_OPTIONS, readFramedRows, type FramedRowsOptions } from './frame.js';
import { SIDES } from './pad-rules.js';

/** The options of `packRows`. */
export interface PackRowsOptions<D extends DType = DType> extends FramedRowsOptions<D> {
  /**
   * `'split'`, the default, lays the rows end to end and cuts wherever a sequence is full. `'bestFit'` cuts only rows
   * that are longer than a sequence, at the cost of a little padding and of their order.
   */
  strategy?: 'split' | 'bestFit';
  /** Where a row longer than a sequence loses values. It keeps its prefix and suffix. By default it loses none. */
  truncate?: 'end' | 'start';
  /** Adds `indices` to the result. */
  indices?: boolean;
}

/** The result of `packRows`. Each array is `[n, length]`. */
export interface PackedRows<D extends DType = DType> {
  /** The sequences. */
  values: Stack<D>;
  /** Each cell's row, or -1 in padding. */
  rows: Stack<'int32'>;
  /** Each cell's place in its piece of a row, from 0. It is 0 in padding. */
  positions: Stack<'int32'>;
  /** With `indices: true`: each cell's place in its whole row, prefix included and after truncation, or -1 in padding. */
  indices?: Stack<'int32'>;
}

const OPTIONS = ['strategy', 'truncate', 'indices', ...FRAMED_ROWS_OPTIONS] as const;

/**
 * Packs rows into sequences of `length` cells, with little or no padding.
 * @example packRows(ids, 1024, { suffix: [endOfText], strategy: 'bestFit' })
 */
export function packRows<X extends ArrayInput, D extends DType = never>(
  rows: RowsInput<X>,
  length: number,
  options: PackRowsOptions<D> & { indices: true },
): Required<PackedRows<ResultDType<DTypeOf<X>, D>>>;
/**
 * Packs rows into sequences of `length` cells, with little or no padding.
 * @example packRows(ids, 1024, { suffix: [endOfText], strategy: 'bestFit' })
 */
export function packRows<X extends ArrayInput, D extends DType = never>(
  rows: RowsInput<X>,
  length: number,
  options?: PackRowsOptions<D>,
): PackedRows<ResultDType<DTypeOf<X>, D>>;
export function packRows(rows: unknown, length: number, options?: PackRowsOptions): PackedRows {
  const fn = 'packRows';
  const settings = readOptions(fn, options, OPTIONS);
  integer(fn, 'length', length, 1, MAX_INT32);
  const strategy = oneOf(fn, 'strategy', settings.strategy, ['split', 'bestFit'], 'split');
  const truncate = settings.truncate === undefined ? undefined : oneOf(fn, 'truncate', settings.truncate, SIDES);
  const hasIndices = flag(fn, 'indices', settings.indices);
  const { input, dtype, overflow, frame } = readFramedRows(fn, rows, settings);
  checkRoom(fn, 'length', length, frame);

  const operands = asOperands(input);
  const extra = frameLength(frame);
  const truncation = {
    mostEntries: truncate === undefined ? MAX_INT32 : length - extra,
    atStart: truncate === 'start',
  };
  const rests = strategy === 'bestFit' ? allocateUnset(fn, 'int32', [input.offsets.length - 1]) : undefined;
  const shape = [kernels.planPacking(fn, operands, truncation, extra, length, rests), length];
  const [values, owners, positions] = [dtype, 'int32', 'int32'].map((each) => allocateUnset(fn, each as DType, shape));
  const indices = hasIndices ? allocateUnset(fn, 'int32', shape) : undefined;
  const out = { values: withOverflow(values, overflow), rows: owners, positions, indices };
  kernels.packRows(fn, operands, truncation, frame, rests, out);
  const packed: PackedRows = { values: wrapStack(values), rows: wrapStack(owners), positions: wrapStack(positions) };
  if (indices !== undefined) packed.indices = wrapStack(indices);
  return packed;
}
