// What a statistic reads beside the values of x: a second array, and a value that stands for missing ones.
import { describe } from '../check/describe.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { isBig, type DType } from '../layout/dtype.js';
import { float64, scalarInput, wholeScalar, type Scalar } from '../layout/scalar.js';
import { relaid, sameShape, type View } from '../layout/view.js';

/** A reducer's second input, in the shape of x. Where one `axis` is windowed, it may be a single series along it. */
export function shapedAsX(fn: string, name: string, y: View, shape: readonly number[], axis: number | undefined): View {
  if (sameShape(y.shape, shape)) return y;
  if (axis !== undefined && sameShape(y.shape, [shape[axis]])) {
    return relaid(
      y,
      shape,
      shape.map((_, other) => (other === axis ? y.strides[0] : 0)),
    );
  }
  const series = axis !== undefined && shape.length > 1 ? `, or be one series of ${shape[axis]}` : '';
  throw new RangeError(
    `${fn}: ${name} must have the shape of x, ${describe(shape)}${series}, got ${describe(y.shape)}`,
  );
}

/** The `missing` option for an x of this dtype. */
export function readMissing(fn: string, input: unknown, dtype: DType): Scalar | undefined {
  // geotiff gives null for a raster with no such value.
  if (input === undefined || input === null) return undefined;
  const value = scalarInput(fn, 'missing', input, false) as number | bigint;
  if (typeof value === 'number') return float64(value);
  return wholeScalar(value) ?? (isBig(dtype) ? undefined : float64(Number(value)));
}

/** x itself, or with a `missing` value a float64 copy that has NaN in its place. */
export function withMissingAsNaN(fn: string, x: View, missing: Scalar | undefined): View {
  if (missing === undefined) return x;
  const copy = allocateUnset(fn, 'float64', x.shape);
  kernels.copyMarkingMissing(fn, x, missing, copy);
  return copy;
}
