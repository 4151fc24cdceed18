// Element-wise arithmetic for complex networks.
import { toView } from '../array/input.js';
import { copyInto } from '../array/move.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { describe, wrongKind } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { complexOf, floatFor, isComplex, partOf, type DType } from '../layout/dtype.js';
import { sameShape, type View } from '../layout/view.js';

/** A derivative: an array of dy's shape, a function of the layer's input and output that gives one, or `null`. */
export type Derivative<X, Y> = ArrayInput | ((x: X, y: Y) => ArrayInput) | null;

/** The backward pass of an element-wise layer. */
export type Backward<X, Y> = <D extends DType = never, O extends Out = never>(
  xy: readonly [x: X, y: Y],
  dy: ArrayInput,
  options?: ResultOptions<D, O>,
) => NDArray<ResultDType<DType, D, O>>;

/** Complex if any is; single precision only if all are. */
function promoted(operands: readonly (View | undefined)[]): DType {
  const dtypes = operands.flatMap((operand) => operand?.dtype ?? []);
  const part = dtypes.every((dtype) => floatFor(partOf(dtype)) === 'float32') ? 'float32' : 'float64';
  return dtypes.some(isComplex) ? (complexOf(part) as DType) : part;
}

/**
 * The backward pass `([x, y], dy) => dz · dy + conj(dzc · dy)` of an element-wise function whose derivatives by z and
 * by its conjugate are `dz` and `dzc`. The result is complex if any operand is, and double precision if any is.
 */
export function complexBackward<X = NDArray, Y = NDArray>(dz: Derivative<X, Y>, dzc: Derivative<X, Y>): Backward<X, Y> {
  const fn = 'complexBackward';
  const read = (name: string, given: unknown): View | ((x: unknown, y: unknown) => unknown) | undefined =>
    given === null || given === undefined
      ? undefined
      : typeof given === 'function'
        ? (given as () => unknown)
        : toView(fn, name, given);
  const terms = Object.entries({ dz: read('dz', dz), dzc: read('dzc', dzc) });
  if (terms.every(([, term]) => term === undefined)) throw new TypeError(`${fn}: dz and dzc cannot both be null`);

  return (xy, dy, options) => {
    const settings = readOptions(fn, options, RESULT_OPTIONS);
    if (!Array.isArray(xy) || (xy.length as number) !== 2)
      throw wrongKind(fn, 'the first argument', 'the pair [x, y]', xy);
    const gradient = toView(fn, 'dy', dy);
    const [direct, conjugate] = terms.map(([name, term]) => {
      const view = typeof term === 'function' ? toView(fn, `the result of ${name}`, term(xy[0], xy[1])) : term;
      if (view === undefined || sameShape(view.shape, gradient.shape)) return view;
      throw new RangeError(
        `${fn}: ${name} must have the shape of dy, ${describe(gradient.shape)}, got ${describe(view.shape)}`,
      );
    });
    const operands = [direct, conjugate, gradient];
    const out = resultFor(fn, settings, promoted(operands), gradient.shape, operands);
    kernels.complexBackward(fn, direct, conjugate, gradient, out);
    return wrap(out);
  };
}

/** x / |x|, and 0 at 0, in x's dtype, with no overflow at extreme magnitudes. */
export function fsign<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  x: X,
  options?: ResultOptions<D, O>,
): NDArray<ResultDType<DTypeOf<X>, D, O>> {
  const fn = 'fsign';
  const view = toView(fn, 'x', x);
  const out = resultFor(fn, readOptions(fn, options, RESULT_OPTIONS), view.dtype, view.shape, [view]);
  const signs = out.dtype === view.dtype ? out : allocate(fn, view.dtype, view.shape);
  kernels.complexSign(fn, view, signs);
  return wrap(signs === out ? out : copyInto(fn, signs, out));
}
