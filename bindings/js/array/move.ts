// Copying one view into another.
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { checkConvertible, setEntries, type DType } from '../layout/dtype.js';
import { checkIntact, entriesOf, isDense, product, withOverflow, type Readable, type View } from '../layout/view.js';
import type { Overflow } from './conversion.js';

/** The two have the same shape. */
export function copyInto(fn: string, from: Readable, to: View): View {
  kernels.copy(fn, from, to);
  return to;
}

/** A new row-major array. */
export function copyOf(fn: string, from: Readable, dtype: DType = from.dtype, overflow: Overflow = 'error'): View {
  checkConvertible(fn, from.dtype, dtype);
  return copyInto(fn, from, withOverflow(allocateUnset(fn, dtype, from.shape), overflow));
}

/** The view itself if it is row-major and of this dtype, else a copy that is. */
export function denseAs(fn: string, view: View, dtype: DType = view.dtype): View {
  checkIntact(fn, view);
  return view.dtype === dtype && isDense(view) ? view : copyOf(fn, view, dtype);
}

/** Like `copyInto`, but quicker for a few adjacent elements: rows of a list, or a stream's chunk. */
export function appendInto(fn: string, from: View, to: View): void {
  if (product(from.shape) === 0) return;
  if (from.dtype === to.dtype && isDense(from) && isDense(to)) {
    checkIntact(fn, from);
    setEntries(entriesOf(to), entriesOf(from));
  } else {
    copyInto(fn, from, to);
  }
}
