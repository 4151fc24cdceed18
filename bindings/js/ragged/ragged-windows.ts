import { wrapStack, type ArrayInput, type Stack } from '../array/ndarray.js';
import { resultFor } from '../array/result.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { readOptions } from '../check/options.js';
import { flag, integer, MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Outside, WindowSpec } from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { optionalDType, type DType } from '../layout/dtype.js';
import { flattened, listView, type View } from '../layout/view.js';
import { readOutside, type Boundary } from '../window/boundary.js';
import { readRowSpec, ROW_GEOMETRY_OPTIONS, type RowGeometry } from '../window/geometry.js';
import { toRaggedRows, type RaggedRows } from './ragged.js';

/** The options of `raggedWindows`. */
export interface RaggedWindowsOptions<D extends DType = DType, M extends boolean = boolean> extends RowGeometry {
  /** The dtype of the windows. */
  dtype?: D;
  /** Adds `mask` to the result. */
  mask?: M;
}

/** The result of `raggedWindows`, for n windows. */
export interface RaggedWindows<D extends DType = DType, M extends boolean = boolean> {
  /** `[n, size, ...]` */
  windows: Stack<D>;
  /** Each window's row. */
  rows: Int32Array;
  /** Its start in that row; negative in padding. */
  starts: Int32Array;
  /** How many of its cells lie inside the row. */
  lengths: Int32Array;
  /** With `mask: true`, `[n, size]` flags: 1 inside the row, and 0 in padding. */
  mask: M extends true ? Stack<'uint8'> : undefined;
}

const OPTIONS = [...ROW_GEOMETRY_OPTIONS, 'dtype', 'mask'] as const;

const MESSAGES = {
  tooLarge: () => 'size, dilation and pad reach beyond what starts can hold, 2^31 - 1',
  emptyAxis: () => "a row is empty, and only boundary 'constant' can be read from an empty row",
};

const asOperands = ({ values, offsets }: RaggedRows): kernels.Ragged => ({ values, offsets: listView(offsets) });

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

export function cutRows(
  fn: string,
  input: RaggedRows,
  spec: WindowSpec,
  outside: Outside,
  dtype: DType,
  hasMask: boolean,
): CutRows {
  const count = countRowWindows(fn, input, spec, outside.boundary);
  const windows = resultFor(fn, { dtype }, input.values.dtype, [count, spec.size, ...input.values.shape.slice(1)], []);
  const [rows, starts, lengths] = [0, 1, 2].map(() => allocateUnset(fn, 'int32', [count]));
  const mask = hasMask ? allocateUnset(fn, 'uint8', [count, spec.size]) : undefined;
  const out = { windows, rows, starts, lengths, mask: mask && flattened(mask) };
  kernels.raggedWindows(fn, asOperands(input), spec, outside, out, MESSAGES);
  return { windows, rows, starts, lengths, mask };
}

/**
 * Windows that never cross from one row into the next. A row shorter than the window gives none, unless `pad` says
 * so: `'cover'` keeps every entry.
 * @example raggedWindows(tokenize(docs).ids, 512, { step: 384, pad: 'cover', mask: true })
 */
export function raggedWindows<X extends ArrayInput, D extends DType = never, M extends boolean = false>(
  r: Iterable<X>,
  size: number,
  options?: RaggedWindowsOptions<D, M>,
): RaggedWindows<ResultDType<DTypeOf<X>, D>, M> {
  const fn = 'raggedWindows';
  const settings = readOptions(fn, options, OPTIONS);
  const wanted = optionalDType(fn, settings.dtype);
  const input = toRaggedRows(fn, 'r', r, wanted);
  const dtype = wanted ?? input.values.dtype;
  const spec = readRowSpec(fn, size, settings);
  if (spec.pad !== 'none') integer(fn, 'size', spec.size, 1, MAX_INT32);
  const cut = cutRows(fn, input, spec, readOutside(fn, settings, dtype), dtype, flag(fn, 'mask', settings.mask));
  const result = {
    windows: wrapStack<ResultDType<DTypeOf<X>, D>>(cut.windows),
    rows: cut.rows.base as Int32Array,
    starts: cut.starts.base as Int32Array,
    lengths: cut.lengths.base as Int32Array,
    ...(cut.mask && { mask: wrapStack<'uint8'>(cut.mask) }),
  };
  return result as RaggedWindows<ResultDType<DTypeOf<X>, D>, M>;
}
