// Making arrays.
import { describe, wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { finite, flag, isObject, MAX_INT32, shapeOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { complexOf, isBig, isComplex, type DType } from '../layout/dtype.js';
import { ROUNDING } from '../layout/rounding.js';
import { dense, entriesOf, flattened, isDense, replaced, type View } from '../layout/view.js';
import { CONVERSION_OPTIONS, readConversion, type OverflowOptions } from './conversion.js';
import { laidOver } from './given-layout.js';
import { reshaped } from './indexing.js';
import { toView } from './input.js';
import { copyOf } from './move.js';
import {
  wrap,
  type ArrayInput,
  type NDArray,
  type Out,
  type ResultOptions,
  type Stack,
  type Vector,
} from './ndarray.js';
import type { AxesOf } from './rank.js';
import { RESULT_OPTIONS, resultFor } from './result.js';
import type { ComplexFor, DTypeOf, ResultDType, StackShape } from './types.js';

/** The options of `array`. */
export interface ArrayOptions<D extends DType = DType> extends OverflowOptions {
  /** It may hold one -1, for whatever length fits. */
  shape?: number | readonly number[];
  /** In elements; zero and negative are allowed. */
  strides?: readonly number[];
  /** The position of the first element, in elements. */
  offset?: number;
  /** Converts, into a copy, if it is not the input's own. */
  dtype?: D;
  /** Reads floats as complex pairs: real part, then imaginary. */
  interleaved?: boolean;
}

const ARRAY_OPTIONS = ['shape', 'strides', 'offset', 'interleaved', ...CONVERSION_OPTIONS] as const;

function checkDense(view: View, option: string): void {
  if (!isDense(view)) throw new TypeError(`array: ${option} needs a row-major input; give its base, or a copy()`);
}

function asPairs(view: View): View {
  const dtype = complexOf(view.dtype);
  if (dtype === undefined) throw new TypeError(`array: interleaved needs float32 or float64, got ${view.dtype}`);
  checkDense(view, 'interleaved');
  const last = view.shape.length - 1;
  if (view.shape[last] % 2 !== 0) {
    throw new RangeError(`array: interleaved needs a last axis of even length, got shape ${describe(view.shape)}`);
  }
  return dense(entriesOf(view), dtype, replaced(view.shape, last, view.shape[last] / 2));
}

/**
 * An `NDArray` over the input, sharing its memory unless it is a plain array or `dtype` converts it.
 * @example array(new Float32Array(12), { shape: [3, -1] })
 */
export function array<X extends ArrayInput, D extends DType = never>(
  input: X,
  options: ArrayOptions<D> & { interleaved: true },
): NDArray<ResultDType<ComplexFor<DTypeOf<X>>, D>>;
/**
 * An `NDArray` of this shape over the input, sharing its memory unless it is a plain array or `dtype` converts it.
 * @example array(new Float32Array(12), { shape: [3, -1] })
 */
export function array<X extends ArrayInput, D extends DType = never>(
  input: X,
  options: ArrayOptions<D> & { shape: StackShape },
): Stack<ResultDType<DTypeOf<X>, D>>;
/**
 * An `NDArray` copied from a list of rows.
 * @example array([[1, 2], [3, 4]], { dtype: 'int32' })
 */
export function array<X extends readonly ArrayInput[], D extends DType = never>(
  input: X,
  options?: ArrayOptions<D> & { shape?: undefined },
): Stack<ResultDType<DTypeOf<X>, D>, AxesOf<X>>;
/**
 * An `NDArray` over the input, sharing its memory unless it is a plain array or `dtype` converts it.
 * @example array(new Float32Array(12), { shape: [3, -1] })
 */
export function array<X extends ArrayInput, D extends DType = never>(
  input: X,
  options?: ArrayOptions<D>,
): NDArray<ResultDType<DTypeOf<X>, D>>;
export function array(input: ArrayInput, options?: ArrayOptions): NDArray {
  const settings = readOptions('array', options, ARRAY_OPTIONS);
  const conversion = readConversion('array', settings);
  let view = toView('array', 'input', input, conversion);
  if (flag('array', 'interleaved', settings.interleaved) && !isComplex(view.dtype)) view = asPairs(view);
  if (settings.strides !== undefined || settings.offset !== undefined) {
    checkDense(view, 'strides or offset');
    if (settings.strides !== undefined && settings.shape === undefined)
      throw new TypeError('array: strides needs shape');
    view = laidOver('array', flattened(view), settings);
  } else if (settings.shape !== undefined) {
    view = reshaped('array', view, settings.shape);
  }
  const { dtype = view.dtype, overflow } = conversion;
  return wrap(dtype === view.dtype ? view : copyOf('array', view, dtype, overflow));
}

/** How many of start + i · step come before `stop`. With fractions, one that is within rounding of it does not. */
function countSteps(start: number, stop: number, step: number): number {
  const count = Math.max(Math.ceil((stop - start) / step), (stop - start) * Math.sign(step) > 0 ? 1 : 0);
  if (count === 0 || [start, stop, step].every(Number.isInteger)) return count;
  const magnitude = Math.max(Math.abs(start), Math.abs(stop), Math.abs(stop - start));
  const slack = Math.min(ROUNDING * magnitude, Math.abs(step) / 2);
  return (stop - (start + (count - 1) * step)) * Math.sign(step) <= slack ? count - 1 : count;
}

type Counted<D extends DType, O> = Vector<ResultDType<'int32' | 'float64', D, O>>;

/** The numbers from 0 up to, and without, `stop`: int32 if that is an integer that fits, else float64. */
export function arange<D extends DType = never, O extends Out = never>(
  stop: number,
  options?: ResultOptions<D, O>,
): Counted<D, O>;
/** The numbers from `start` up to, and without, `stop`: int32 if both are integers that fit, else float64. */
export function arange<D extends DType = never, O extends Out = never>(
  start: number,
  stop: number,
  options?: ResultOptions<D, O>,
): Counted<D, O>;
/**
 * The numbers from `start` towards `stop`, `step` apart: int32 if all three are integers that fit, else float64. A last
 * value that is within rounding of `stop` is left out.
 */
export function arange<D extends DType = never, O extends Out = never>(
  start: number,
  stop: number,
  step: number | undefined,
  options?: ResultOptions<D, O>,
): Counted<D, O>;
export function arange(...given: unknown[]): NDArray {
  while (given.length > 1 && given.at(-1) === undefined) given.pop();
  const hasOptions = given.length > 3 || (given.length > 1 && isObject(given.at(-1)));
  const settings = readOptions('arange', hasOptions ? given.pop() : undefined, RESULT_OPTIONS);
  const numbers = given[1] === undefined ? [0, given[0], given[2]] : given;
  const start = finite('arange', 'start', numbers[0]);
  const stop = finite('arange', 'stop', numbers[1]);
  const step = numbers[2] === undefined ? 1 : finite('arange', 'step', numbers[2]);
  if (step === 0) throw wrongValue('arange', 'step', 'a number other than 0', step);

  const fits = [start, stop, step].every(
    (value) => Number.isInteger(value) && value >= -MAX_INT32 - 1 && value <= MAX_INT32,
  );
  const length = countSteps(start, stop, step);
  const out = resultFor('arange', settings, fits ? 'int32' : 'float64', [length], []);
  kernels.arange('arange', start, step, out);
  return wrap(out);
}

/** An array of zeros: float64 unless told. */
export function zeros<D extends DType = never, O extends Out = never>(
  shape: StackShape,
  options?: ResultOptions<D, O>,
): Stack<ResultDType<'float64', D, O>>;
/** An array of zeros: float64 unless told. */
export function zeros<D extends DType = never, O extends Out = never>(
  shape: number | readonly number[],
  options?: ResultOptions<D, O>,
): NDArray<ResultDType<'float64', D, O>>;
export function zeros(shape: number | readonly number[], options?: ResultOptions): NDArray {
  const settings = readOptions('zeros', options, RESULT_OPTIONS);
  const lengths = shapeOf('zeros', 'shape', shape);
  if (settings.out === undefined)
    return wrap(allocate('zeros', readConversion('zeros', settings).dtype ?? 'float64', lengths));
  const out = resultFor('zeros', settings, 'float64', lengths, []);
  const entries = entriesOf(out);
  if (isBig(out.dtype)) (entries as BigInt64Array).fill(0n);
  else (entries as Float64Array).fill(0);
  return wrap(out);
}
