// Where a result goes: the `dtype`, `overflow` and `out` options.
import { describe, wrongKind } from '../check/describe.js';
import type { Options } from '../check/options.js';
import { isObject } from '../check/values.js';
import { allocateUnset } from '../layout/allocate.js';
import { checkConvertible, complexOf, isClampedStorage, isComplex, type DType } from '../layout/dtype.js';
import { overlaps, overlapsItself } from '../layout/overlap.js';
import {
  checkShape,
  dense,
  inShape,
  isDense,
  product,
  sameShape,
  withOverflow,
  type Readable,
  type View,
} from '../layout/view.js';
import { NDARRAY } from './brand.js';
import { CONVERSION_OPTIONS, readConversion, readOverflow } from './conversion.js';
import { reinterpreted } from './given-layout.js';
import { toView } from './input.js';

export const RESULT_OPTIONS = [...CONVERSION_OPTIONS, 'out'] as const;
export type ResultSettings = Options<(typeof RESULT_OPTIONS)[number]>;

function readOut(fn: string, out: unknown, asked: DType | undefined, natural: DType, size: number): View {
  if (!isObject(out) || Array.isArray(out) || (out[NDARRAY] === undefined && Array.isArray(out.data))) {
    throw wrongKind(fn, 'out', 'a typed array or an NDArray', out);
  }
  const view = toView(fn, 'out', out);
  if (!ArrayBuffer.isView(out)) return view;
  if (asked === 'float16' && view.dtype === 'uint16') return reinterpreted(fn, 'out', view.base, asked);
  const complex = isComplex(asked ?? natural) ? complexOf(view.dtype) : undefined;
  const entries = product(view.shape);
  // Floats stand for complex pairs, unless there is just one for each element: that asks for a real result.
  return complex !== undefined && (size === 0 || entries !== size) ? dense(view.base, complex, [entries / 2]) : view;
}

/** The rule for writing to `out`, or to a new array. A `Uint8ClampedArray` clamps numbers unless told, as it always does. */
export function overflowInto(fn: string, { overflow }: ResultSettings, out: View | undefined): View['overflow'] {
  return overflow === undefined && out !== undefined && isClampedStorage(out.base)
    ? 'clampNumbers'
    : readOverflow(fn, overflow);
}

/**
 * The row-major array to fill, in full: `out`, or a new one that is unset. `natural` is the dtype that the result has
 * unless told. With `anyLayout`, `out` may also be any view of the result's shape.
 */
export function resultFor(
  fn: string,
  settings: ResultSettings,
  natural: DType,
  shape: readonly number[],
  inputs: readonly (Readable | undefined)[],
  anyLayout = false,
): View {
  const { dtype, overflow } = readConversion(fn, settings);
  if (dtype !== undefined) checkConvertible(fn, natural, dtype);
  if (settings.out === undefined) return withOverflow(allocateUnset(fn, dtype ?? natural, shape), overflow);

  checkShape(fn, shape);
  const size = product(shape);
  const given = readOut(fn, settings.out, dtype, natural, size);
  const out = withOverflow(given, overflowInto(fn, settings, given));
  if (dtype !== undefined && dtype !== out.dtype)
    throw new TypeError(`${fn}: out is ${out.dtype}, but dtype is '${dtype}'`);
  checkConvertible(fn, natural, out.dtype);
  if (product(out.shape) !== size) {
    throw new RangeError(
      `${fn}: out must have ${size} elements, for shape ${describe(shape)}, got ${product(out.shape)}`,
    );
  }
  for (const input of inputs) {
    if (input !== undefined && overlaps(out, input))
      throw new RangeError(`${fn}: out overlaps an input; give it memory of its own`);
  }
  if (isDense(out)) return inShape(out, shape);
  if (anyLayout && sameShape(out.shape, shape)) {
    if (!overlapsItself(out)) return out;
    throw new RangeError(
      `${fn}: out overlaps itself, with strides ${describe(out.strides)}; give it memory of its own`,
    );
  }
  const allowed = anyLayout ? `row-major or of shape ${describe(shape)}` : 'row-major';
  throw new RangeError(
    `${fn}: out must be ${allowed}, got shape ${describe(out.shape)} with strides ${describe(out.strides)}`,
  );
}

/** An array in which to put a result together before it is copied to `out`, with the same dtype and `overflow`. */
export const scratchFor = (fn: string, out: View, shape = out.shape): View =>
  withOverflow(allocateUnset(fn, out.dtype, shape), out.overflow);
