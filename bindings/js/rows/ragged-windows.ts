import { CONVERSION_OPTIONS, readConversion, type Overflow, type OverflowOptions } from '../array/conversion.js';
import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import { asOperands, type RaggedRows, type RowsInput } from '../array/ragged-rows.js';
import { toRaggedRows } from '../array/ragged.js';
import { resultFor } from '../array/result.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { flag, integer, MAX_INT32, oneOf, perAxis, positive } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Frame, Outside, WindowSpec } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { DTYPES, type DType } from '../layout/dtype.js';
import type { View } from '../layout/view.js';
import type { Boundary } from '../schema.generated.js';
import { readBoundaries, readOutside } from '../window/boundary.js';
import { readRowSpec, ROW_GEOMETRY_OPTIONS, type GeometrySettings, type RowGeometry } from '../window/geometry.js';
import { checkFlat, checkRoom, frameLength, readFrame, type FrameOptions } from './frame.js';

/** The options of `raggedWindows`. */
export interface RaggedWindowsOptions<D extends DType = DType, M extends boolean | DType = boolean>
  extends RowGeometry, FrameOptions, OverflowOptions {
  /** The dtype of the windows. */
  dtype?: D;
  /** Adds `mask` to the result, in the dtype named; `true` is uint8. */
  mask?: M;
}

/** The result of `raggedWindows`, for n windows. */
export interface RaggedWindows<D extends DType = DType, M extends boolean | DType = boolean> {
  /** `[n, size, ...]` */
  windows: Stack<D>;
  /** Each window's row. */
  rows: Int32Array;
  /** Its start in that row; negative in padding. */
  starts: Int32Array;
  /** How many of its cells lie inside the row, with the prefix and suffix. */
  lengths: Int32Array;
  /** With the `mask` option, `[n, size]` flags: 0 in padding, and else 1. */
  mask: M extends true ? Stack<'uint8'> : M extends DType ? Stack<M> : undefined;
}

const OPTIONS = [...ROW_GEOMETRY_OPTIONS, ...CONVERSION_OPTIONS, 'mask', 'prefix', 'suffix'] as const;

const MESSAGES = {
  tooLarge: () => 'size, dilation and pad reach beyond what starts can hold, 2^31 - 1',
  emptyAxis: () => "a row is empty, and only boundary 'constant' can be read from an empty row",
};

export function countRowWindows(fn: string, input: RaggedRows, spec: WindowSpec, boundary: Boundary): number {
  return kernels.countRaggedWindows(fn, asOperands(input), spec, boundary, MESSAGES);
}

export interface CutRows {
  readonly windows: View;
  readonly rows: View;
  readonly starts: View;
  readonly lengths: View;
  readonly mask: View | undefined;
}

/** `spec` describes the windows without their `frame`. `maskDType` asks for a mask. */
export function cutRows(
  fn: string,
  input: RaggedRows,
  spec: WindowSpec,
  outside: Outside,
  dtype: DType,
  frame?: Frame,
  maskDType?: DType,
  overflow?: Overflow,
): CutRows {
  const count = countRowWindows(fn, input, spec, outside.boundaries[0]);
  const size = spec.size + (frame === undefined ? 0 : frameLength(frame));
  const windows = resultFor(
    fn,
    { dtype, overflow },
    input.values.dtype,
    [count, size, ...input.values.shape.slice(1)],
    [],
  );
  const [rows, starts, lengths] = [0, 1, 2].map(() => allocateUnset(fn, 'int32', [count]));
  const out = { windows, rows, starts, lengths, mask: maskDType && allocateUnset(fn, maskDType, [count, size]) };
  kernels.raggedWindows(fn, asOperands(input), spec, outside, frame, out, MESSAGES);
  return out;
}

/** The geometry of what a prefix and suffix leave of each window. */
function readFramedSpec(fn: string, size: unknown, settings: GeometrySettings, frame: Frame): WindowSpec {
  const [whole] = perAxis(fn, 'size', size, 1, positive);
  checkRoom(fn, 'size', whole, frame, 1);
  const spec = readRowSpec(fn, whole - frameLength(frame), settings);
  const refuse = (name: keyof GeometrySettings, allowed: string): never => {
    throw wrongValue(fn, name, `${allowed} with a prefix or suffix`, settings[name]);
  };
  if (spec.dilation !== 1) refuse('dilation', '1');
  if (readBoundaries(fn, settings.boundary)[0] !== 'constant') refuse('boundary', "'constant'");
  if (!['none', 'end', 'cover'].includes(spec.pad)) refuse('pad', "'none', 'end' or 'cover'");
  return spec;
}

function readMask(fn: string, mask: unknown): DType | undefined {
  if (typeof mask === 'string') return oneOf(fn, 'mask', mask, DTYPES);
  return flag(fn, 'mask', mask) ? 'uint8' : undefined;
}

/**
 * Windows that never cross from one row into the next. A row shorter than the window gives none, unless `pad` says
 * so: `'cover'` keeps every entry.
 * @example raggedWindows(tokenize(docs).ids, 512, { step: 384, pad: 'cover', mask: true })
 */
export function raggedWindows<X extends ArrayInput, D extends DType = never, M extends boolean | DType = false>(
  r: RowsInput<X>,
  size: number,
  options?: RaggedWindowsOptions<D, M>,
): RaggedWindows<ResultDType<DTypeOf<X>, D>, M> {
  const fn = 'raggedWindows';
  const settings = readOptions(fn, options, OPTIONS);
  const conversion = readConversion(fn, settings);
  const input = toRaggedRows(fn, 'r', r, conversion);
  const { dtype = input.values.dtype, overflow } = conversion;
  const given = readFrame(fn, settings, dtype);
  const frame = frameLength(given) > 0 ? given : undefined;
  if (frame !== undefined) checkFlat(fn, 'with a prefix or suffix, r', input);
  const spec = frame === undefined ? readRowSpec(fn, size, settings) : readFramedSpec(fn, size, settings, frame);
  if (spec.pad !== 'none') integer(fn, 'size', spec.size + frameLength(given), 1, MAX_INT32);
  const outside = readOutside(fn, settings, dtype);
  const maskDType = readMask(fn, settings.mask);
  const cut = cutRows(fn, input, spec, outside, dtype, frame, maskDType, overflow);
  const result = {
    windows: wrapStack<ResultDType<DTypeOf<X>, D>>(cut.windows),
    rows: cut.rows.base as Int32Array,
    starts: cut.starts.base as Int32Array,
    lengths: cut.lengths.base as Int32Array,
    ...(cut.mask && { mask: wrapStack(cut.mask) }),
  };
  return result as RaggedWindows<ResultDType<DTypeOf<X>, D>, M>;
}
