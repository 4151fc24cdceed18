import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import { canOverflow, checkFits } from '../array/overflow.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions, type Options } from '../check/options.js';
import { integer, MAX_INT32, oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Frame, PadSides } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { DTYPES, type DType } from '../layout/dtype.js';
import { listView, narrowed, type View } from '../layout/view.js';
import {
  blankFrame,
  checkRoom,
  extraOf,
  FRAMED_ROWS_OPTIONS,
  readFramedRows,
  type FramedRows,
  type FramedRowsOptions,
} from './frame.js';
import { longestRow } from './rows.js';

/** The options of `padRows`. */
export interface PadRowsOptions<D extends DType = DType, M extends DType = DType> extends FramedRowsOptions<D> {
  /** The width of the result. By default it is that of the longest row, with its prefix and suffix. */
  length?: number;
  /** In place of `length`: the most that the width may be. */
  maxLength?: number;
  /** Where the padding goes; `'end'` by default. */
  side?: 'start' | 'end';
  /** Where a row that is too long loses values; `'end'` by default. It keeps its prefix and suffix. */
  truncate?: 'start' | 'end';
  /** The dtype of the mask; `'uint8'` by default. */
  mask?: M;
}

/** The result of `padRows`, for n rows. */
export interface PaddedRows<D extends DType = DType, M extends DType = DType> {
  /** `[n, width]` */
  values: Stack<D>;
  /** `[n, width]` flags: 0 in padding, and else 1. */
  mask: Stack<M>;
  /** How many cells of each row are not padding. */
  lengths: Int32Array;
}

export const PAD_OPTIONS = ['length', 'maxLength', 'side', 'truncate', 'mask', ...FRAMED_ROWS_OPTIONS] as const;
const SIDES = ['start', 'end'] as const;

/** Rows, and how to pad them. */
export interface Padding extends FramedRows {
  readonly sides: PadSides;
  readonly maskDType: DType;
  /** The bounds on the width of a result. */
  readonly narrowest: number;
  readonly widest: number;
}

export function readPadding(fn: string, rows: unknown, settings: Options<(typeof PAD_OPTIONS)[number]>): Padding {
  const { length, maxLength } = settings;
  const isFixed = length !== undefined;
  if (isFixed && maxLength !== undefined) throw new TypeError(`${fn}: give length or maxLength, not both`);
  const name = isFixed ? 'length' : 'maxLength';
  const widest =
    isFixed || maxLength !== undefined ? integer(fn, name, isFixed ? length : maxLength, 1, MAX_INT32) : MAX_INT32;
  const sides = {
    padsStart: oneOf(fn, 'side', settings.side, SIDES, 'end') === 'start',
    truncatesStart: oneOf(fn, 'truncate', settings.truncate, SIDES, 'end') === 'start',
  };
  const maskDType = oneOf(fn, 'mask', settings.mask, DTYPES, 'uint8');
  const { input, dtype, frame } = readFramedRows(fn, rows, settings);
  checkRoom(fn, name, widest, frame);
  return { input, dtype, frame, sides, maskDType, narrowest: isFixed ? widest : 0, widest };
}

/** The width of a result whose longest row has this many values of its own. */
export const widthFor = ({ frame, narrowest, widest }: Padding, longest: number): number =>
  Math.max(Math.min(longest + extraOf(frame), widest), narrowest);

/** Pads the rows that lie from each of `starts` to the same entry of `stops`. */
export function padded<D extends DType, M extends DType>(
  fn: string,
  padding: Padding,
  starts: View,
  stops: View,
  width: number,
): PaddedRows<D, M> {
  const { values } = padding.input;
  const shape = [starts.shape[0], width];
  const mask = allocateUnset(fn, padding.maskDType, shape);
  const lengths = allocateUnset(fn, 'int32', starts.shape);
  const layOut = (dtype: DType, frame: Frame): View => {
    const out = { values: allocateUnset(fn, dtype, shape), mask, lengths };
    kernels.padRows(fn, { values, starts, stops }, frame, padding.sides, out);
    return out.values;
  };
  // Values that are cut off need not fit.
  if (canOverflow(values.dtype, padding.dtype))
    checkFits(fn, 'rows', layOut(values.dtype, blankFrame(fn, padding.frame)), padding.dtype);
  return {
    values: wrapStack(layOut(padding.dtype, padding.frame)),
    mask: wrapStack(mask),
    lengths: lengths.base as Int32Array,
  };
}

/**
 * Pads or truncates rows to one width, and gives the attention mask that goes with them.
 * @example padRows(ids, { maxLength: 512, prefix: [101], suffix: [102], dtype: 'int64', mask: 'int64' })
 */
export function padRows<X extends ArrayInput, D extends DType = never, M extends DType = never>(
  rows: Iterable<X>,
  options?: PadRowsOptions<D, M>,
): PaddedRows<ResultDType<DTypeOf<X>, D>, ResultDType<'uint8', M>> {
  const fn = 'padRows';
  const padding = readPadding(fn, rows, readOptions(fn, options, PAD_OPTIONS));
  const { offsets } = padding.input;
  const [starts, stops] = [0, 1].map((first) => narrowed(listView(offsets), first, offsets.length - 1));
  return padded(fn, padding, starts, stops, widthFor(padding, longestRow(offsets)));
}
