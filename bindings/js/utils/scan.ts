import { describe, wrongValue } from '../check/describe.js';
import { orElse, readOptions } from '../check/options.js';
import { integer, MAX_INT32, oneOf, perAxis, positive, shapeOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { product } from '../layout/view.js';
import { place } from '../window/geometry.js';

/** The options of `scan2csc`. */
export interface ScanOptions {
  /** How windows, cells and flat indices count: column-major (`'F'`, the default) or row-major. */
  order?: 'F' | 'C';
  /** 0 by default; 1 gives Fortran's numbering of both arrays. */
  base?: 0 | 1;
}

/** A CSC pattern with a column for each window. */
export interface ScanPattern {
  /** Where each window's cells start in `indices`, and then their end. */
  indptr: Int32Array;
  /** The flat indices of the cells. */
  indices: Int32Array;
  /** The number of windows on each axis. */
  outShape: number[];
}

/**
 * The index map of a convolution: which flat cells of the image each window holds. Window i starts at i · stride.
 * `'P'` (periodic) wraps, with n / stride windows an axis; `'O'` (open) has (n − kernel) / stride + 1.
 */
export function scan2csc(
  kernelShape: readonly number[],
  imgInShape: readonly number[],
  strides: number | readonly number[],
  boundary: 'P' | 'O',
  options?: ScanOptions,
): ScanPattern {
  const fn = 'scan2csc';
  const settings = readOptions(fn, options, ['order', 'base']);
  const order = oneOf(fn, 'order', settings.order, ['F', 'C'], 'F');
  const base = integer(fn, 'base', orElse(settings.base, 0), 0, 1);
  const shape = shapeOf(fn, 'imgInShape', imgInShape, positive);
  if (shape.length === 0) throw wrongValue(fn, 'imgInShape', 'a list of at least one length', imgInShape);
  const sizes = perAxis(fn, 'kernelShape', kernelShape, shape.length, positive);
  const steps = perAxis(fn, 'strides', strides, shape.length, positive);
  const isPeriodic = oneOf(fn, 'boundary', boundary, ['P', 'O']) === 'P';

  const placed = shape.map((length, axis) => {
    const [size, step] = [sizes[axis], steps[axis]];
    if (!isPeriodic && size > length)
      throw new RangeError(`${fn}: on axis ${axis} the open kernel, ${size}, is longer than the image, ${length}`);
    if ((isPeriodic ? length : length - size) % step !== 0) {
      const stepped = isPeriodic ? `the length ${length}` : `the length ${length} less the kernel ${size}`;
      throw new RangeError(`${fn}: on axis ${axis} the stride ${step} does not divide ${stepped}`);
    }
    return place(fn, { size, step, dilation: 1, pad: isPeriodic ? 'end' : 'none', before: 0, after: 0 }, length);
  });
  const outShape = placed.map(({ count }) => count);
  const entries = product(outShape) * product(sizes);
  if (Math.max(entries, product(shape)) + base > MAX_INT32) {
    throw new RangeError(
      `${fn}: an image of ${describe(shape)} with ${entries} indices is over the limit of int32, 2^31 - 1`,
    );
  }
  const indptr = allocateUnset(fn, 'int32', [product(outShape) + 1]);
  const indices = allocateUnset(fn, 'int32', [entries]);
  if (order === 'F') for (const list of [shape, placed]) list.reverse();
  kernels.scanToCsc(fn, shape, placed, base, indptr, indices);
  return { indptr: indptr.base as Int32Array, indices: indices.base as Int32Array, outShape };
}
