// The `prefix`, `suffix` and `fill` options: what goes around each row, and in the cells that no row takes.
import {
  CONVERSION_OPTIONS,
  NO_CONVERSION,
  readConversion,
  type Overflow,
  type OverflowOptions,
} from '../array/conversion.js';
import { toView } from '../array/input.js';
import { itemsOf } from '../array/items.js';
import type { RaggedRows } from '../array/ragged-rows.js';
import { toRaggedRows } from '../array/ragged.js';
import { describe } from '../check/describe.js';
import type { Options } from '../check/options.js';
import type { Frame } from '../core/kernels.generated.js';
import { checkConvertible, type DType } from '../layout/dtype.js';
import { fitting, float64, type ScalarInput } from '../layout/scalar.js';

/** Values to put around every row. Each must fit the result's dtype. */
export interface FrameOptions {
  /** Goes before, such as the id of `[CLS]`. */
  prefix?: Iterable<ScalarInput>;
  /** Goes after, such as the id of `[SEP]` or of the end of text. */
  suffix?: Iterable<ScalarInput>;
}

/** The options that padding and packing share. */
export interface FramedRowsOptions<D extends DType> extends FrameOptions, OverflowOptions {
  /** The value of padding; 0 by default. */
  fill?: ScalarInput;
  /** Converts the values. */
  dtype?: D;
}

export const FRAMED_ROWS_OPTIONS = ['prefix', 'suffix', 'fill', ...CONVERSION_OPTIONS] as const;

/** `dtype` is the result's. */
export function readFrame(fn: string, settings: Options<'prefix' | 'suffix' | 'fill'>, dtype: DType): Frame {
  const [prefix, suffix] = (['prefix', 'suffix'] as const).map((name) =>
    settings[name] === undefined
      ? []
      : itemsOf(fn, name, settings[name], 'a list of values', (mark, i) => {
          fitting(fn, `${name}[${i}]`, mark, dtype);
          return mark;
        }),
  );
  return {
    marks: toView(fn, 'prefix and suffix', prefix.concat(suffix), { ...NO_CONVERSION, dtype }),
    prefix: prefix.length,
    fill: settings.fill === undefined ? float64(0) : fitting(fn, 'fill', settings.fill, dtype),
  };
}

/** The cells that the prefix and suffix take. */
export const frameLength = (frame: Frame): number => frame.marks.shape[0];

/** Refuses a width that leaves fewer than `spare` cells beside the prefix and suffix. */
export function checkRoom(fn: string, name: string, width: number, frame: Frame, spare = 0): void {
  const extra = frameLength(frame);
  if (width >= extra + spare) return;
  throw new RangeError(
    `${fn}: ${name} must be at least ${extra + spare}, as prefix and suffix take ${extra}, got ${width}`,
  );
}

export function checkFlat(fn: string, name: string, { values: { shape } }: RaggedRows): void {
  if (shape.length > 1)
    throw new RangeError(`${fn}: ${name} must hold flat rows, got entries of shape ${describe(shape.slice(1))}`);
}

/** Flat rows, the dtype that they are to have, and their frame. */
export interface FramedRows {
  readonly input: RaggedRows;
  readonly dtype: DType;
  readonly overflow: Overflow;
  readonly frame: Frame;
}

export function readFramedRows(
  fn: string,
  rows: unknown,
  settings: Options<(typeof FRAMED_ROWS_OPTIONS)[number]>,
): FramedRows {
  const conversion = readConversion(fn, settings);
  const input = toRaggedRows(fn, 'rows', rows, conversion);
  checkFlat(fn, 'rows', input);
  const { dtype = input.values.dtype, overflow } = conversion;
  checkConvertible(fn, input.values.dtype, dtype);
  return { input, dtype, overflow, frame: readFrame(fn, settings, dtype) };
}
