// Copying one view into another.
import { Call } from '../core/call.js';
import { allocateUnset } from './allocate.js';
import { checkConvertible, type DType } from './dtype.js';
import type { Scalar } from './scalar.js';
import { checkIntact, entriesOf, isDense, product, type Readable, type View } from './view.js';

/** The two have the same shape. */
export function copyInto(fn: string, from: Readable, to: View): View {
  new Call(fn).array(from).array(to).run('copy');
  return to;
}

/** The same for computed values, where NaN becomes `empty`, and without that is an error in an integer dtype. */
export function copyResultsInto(fn: string, from: View, to: View, empty: Scalar | undefined): void {
  new Call(fn).array(from).array(to).optionalScalar(empty).run('copyResults');
}

/** A new row-major array. */
export function copyOf(fn: string, from: Readable, dtype: DType = from.dtype): View {
  checkConvertible(fn, from.dtype, dtype);
  return copyInto(fn, from, allocateUnset(fn, dtype, from.shape));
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
    entriesOf(to).set(entriesOf(from) as never);
  } else {
    copyInto(fn, from, to);
  }
}
