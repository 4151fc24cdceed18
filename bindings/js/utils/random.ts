// Random arrays, in column-major order as poornn has them.
import { wrap, type NDArray, type Out } from '../array/ndarray.js';
import { resultFor } from '../array/result.js';
import { wrongValue } from '../check/describe.js';
import { orElse, readOptions } from '../check/options.js';
import { finite, isObject, oneOf, seedOf, shapeOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { partOf, TRAITS } from '../layout/dtype.js';
import { dense, product, reversedAxes, type View } from '../layout/view.js';
import { INEXACT_DTYPES, type InexactDType } from './dtypes.js';

/** The options of the random functions. */
export interface RandomOptions {
  /** An integer that gives the same numbers on every platform. Without one, a seed is drawn. */
  seed?: number;
  /** A typed array of exactly the result's size, to back it. */
  out?: Out;
}

type Shape = number | readonly number[];

/** `draw` fills the real numbers of the result, as one axis. */
function drawn<D extends InexactDType>(
  fn: string,
  dtype: D,
  shape: unknown,
  options: unknown,
  draw: (seed: number, parts: View) => void,
): NDArray<D> {
  const settings = readOptions(fn, options, ['seed', 'out']);
  const type = oneOf(fn, 'dtype', dtype, INEXACT_DTYPES);
  const seed = seedOf(fn, settings.seed);
  const out = resultFor(fn, { dtype: type, out: settings.out }, type, shapeOf(fn, 'shape', shape).reverse(), []);
  const { parts } = TRAITS[type];
  draw(seed, dense(out.base, partOf(type), [product(out.shape) * parts], out.offset * parts));
  return wrap(reversedAxes(out));
}

function uniform<D extends InexactDType>(
  fn: string,
  dtype: D,
  shape: unknown,
  low: number,
  high: number,
  options: unknown,
): NDArray<D> {
  return drawn(fn, dtype, shape, options, (seed, parts) =>
    kernels.randomUniform(fn, seed, low, high, parts, {
      badValue: () => `no finite ${parts.dtype} lies in [${low}, ${high})`,
    }),
  );
}

/** Uniform on [0, 1), in column-major order. Real and imaginary parts are drawn independently. */
export function typedRandom<D extends InexactDType>(dtype: D, shape: Shape, options?: RandomOptions): NDArray<D> {
  return uniform('typedRandom', dtype, shape, 0, 1, options);
}

/** Standard normal, in column-major order. Real and imaginary parts are drawn independently, each with variance 1. */
export function typedRandn<D extends InexactDType>(dtype: D, shape: Shape, options?: RandomOptions): NDArray<D> {
  return drawn('typedRandn', dtype, shape, options, (seed, parts) => kernels.randomNormal('typedRandn', seed, parts));
}

/** Uniform on [-1, 1), in column-major order. Real and imaginary parts are drawn independently. */
export function typedUniform<D extends InexactDType>(dtype: D, shape: Shape, options?: RandomOptions): NDArray<D>;
/** Uniform on [low, high), in column-major order. Real and imaginary parts are drawn independently. */
export function typedUniform<D extends InexactDType>(
  dtype: D,
  shape: Shape,
  low?: number,
  high?: number,
  options?: RandomOptions,
): NDArray<D>;
export function typedUniform(dtype: InexactDType, shape: unknown, ...rest: unknown[]): NDArray {
  const fn = 'typedUniform';
  const [givenLow, givenHigh, options] =
    rest.length === 1 && isObject(rest[0]) ? [undefined, undefined, rest[0]] : rest;
  const low = finite(fn, 'low', orElse(givenLow, -1));
  const high = finite(fn, 'high', orElse(givenHigh, 1));
  if (high <= low) throw wrongValue(fn, 'high', `above low, ${low}`, high);
  return uniform(fn, dtype, shape, low, high, options);
}
