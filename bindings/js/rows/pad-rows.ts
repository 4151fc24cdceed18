import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import { longestRow, type RowsInput } from '../array/ragged-rows.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { listView, narrowed, withOverflow, type View } from '../layout/view.js';
import { checkRoom, frameLength, readFramedRows, type FramedRows, type FramedRowsOptions } from './frame.js';
import { padIds } from './pad-ids.js';
import { PAD_OPTIONS, readPadRules, widthFor, type PadRules, type PadSettings } from './pad-rules.js';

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
  /** The dtype of the mask; `'uint8'` by default, and for `true`. */
  mask?: M | true;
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

export function readRowsToPad(fn: string, rows: unknown, settings: PadSettings, rules: PadRules): FramedRows {
  const framed = readFramedRows(fn, rows, settings);
  checkRoom(fn, settings.length === undefined ? 'maxLength' : 'length', rules.widest, framed.frame);
  return framed;
}

const wrapPadded = <D extends DType, M extends DType>(out: Record<keyof PaddedRows, View>): PaddedRows<D, M> => ({
  values: wrapStack(out.values),
  mask: wrapStack(out.mask),
  lengths: out.lengths.base as Int32Array,
});

/** Pads the rows that lie from each of `starts` to the same entry of `stops`. The longest has `longest` values. */
export function padded<D extends DType, M extends DType>(
  fn: string,
  { input: { values }, dtype, overflow, frame }: FramedRows,
  rules: PadRules,
  [starts, stops]: readonly View[],
  longest: number,
): PaddedRows<D, M> {
  const shape = [starts.shape[0], widthFor(rules, longest + frameLength(frame))];
  const out = {
    values: withOverflow(allocateUnset(fn, dtype, shape), overflow),
    mask: allocateUnset(fn, rules.maskDType, shape),
    lengths: allocateUnset(fn, 'int32', starts.shape),
  };
  kernels.padRows(fn, { values, starts, stops }, frame, rules.sides, out);
  return wrapPadded(out);
}

/**
 * Pads or truncates rows to one width, and gives the attention mask that goes with them.
 * @example padRows(ids, { maxLength: 512, prefix: [101], suffix: [102], dtype: 'int64', mask: 'int64' })
 */
export function padRows<X extends ArrayInput, D extends DType = never, M extends DType = never>(
  rows: RowsInput<X>,
  options?: PadRowsOptions<D, M>,
): PaddedRows<ResultDType<DTypeOf<X>, D>, ResultDType<'uint8', M>> {
  const fn = 'padRows';
  const settings = readOptions(fn, options, PAD_OPTIONS);
  const rules = readPadRules(fn, settings);
  const ids = padIds(fn, rows, rules, settings);
  if (ids !== undefined) return wrapPadded(ids);
  const framed = readRowsToPad(fn, rows, settings, rules);
  const { offsets } = framed.input;
  const ends = [0, 1].map((first) => narrowed(listView(offsets), first, offsets.length - 1));
  return padded(fn, framed, rules, ends, longestRow(offsets));
}
