// The `overflow` option: refusing the values that an integer dtype would clamp.
import { describe } from '../check/describe.js';
import { oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { isComplex, isInteger, TRAITS, type DType } from '../layout/dtype.js';
import { integerRange } from '../layout/scalar.js';
import { nthPosition, relaid, type Readable } from '../layout/view.js';
import { copyOf } from './move.js';

/** What becomes of a value that an integer `dtype` cannot hold: the nearest one that it can, or a `RangeError`. */
export type Overflow = 'clamp' | 'error';

/** The option of the functions that can refuse to clamp. */
export interface OverflowOptions {
  /** With `'error'`, a value that an integer `dtype` cannot hold once rounded is a `RangeError`. By default `'clamp'`. */
  overflow?: Overflow;
}

/** Whether the option is `'error'`. */
export const readOverflow = (fn: string, value: unknown): boolean =>
  oneOf(fn, 'overflow', value, ['clamp', 'error'], 'clamp') === 'error';

/** Whether a conversion can meet a value that does not fit. */
export function canOverflow(from: DType, to: DType): boolean {
  if (from === to || !isInteger(to) || isComplex(from)) return false;
  const losesSign = TRAITS[from].kind === 'signed' && TRAITS[to].kind === 'unsigned';
  return !isInteger(from) || losesSign || TRAITS[from].width >= TRAITS[to].width;
}

export function overflowError(fn: string, name: string, value: unknown, dtype: DType): RangeError {
  const [least, most] = integerRange(dtype);
  return new RangeError(
    `${fn}: ${name} holds ${describe(value)}, which does not fit ${dtype} (${least} to ${most}); give another dtype`,
  );
}

/** Refuses a view with a value that `dtype` would clamp. It costs nothing where none can be. */
export function checkFits(fn: string, name: string, view: Readable, dtype: DType): void {
  if (!canOverflow(view.dtype, dtype)) return;
  const index = kernels.firstMisfit(fn, view, dtype);
  if (index < 0) return;
  const element = relaid(view, [], [], nthPosition(view, index));
  throw overflowError(fn, name, copyOf(fn, element, isInteger(view.dtype) ? view.dtype : 'float64').base[0], dtype);
}
