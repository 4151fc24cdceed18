// Single elements, as JavaScript values.
import { describe } from '../check/describe.js';
import { indexIn } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import {
  isBig,
  isClampedStorage,
  isComplex,
  isInteger,
  isStoredAsBits,
  type DType,
  type ElementOf,
} from '../layout/dtype.js';
import { fitsOnceRounded, misfitText, scalarInput } from '../layout/scalar.js';
import { checkIntact, dense, lostBuffer, nthPosition, product, reach, relaid, type View } from '../layout/view.js';
import { copyInto, copyOf } from './move.js';
import { checkPlainSize } from './nested.js';

export type Element = ElementOf<DType>;

/** The position in the storage of the element with this index. */
export function positionOf(fn: string, view: View, index: readonly unknown[], count = index.length): number {
  const { shape, strides } = view;
  if (count !== shape.length) {
    throw new RangeError(
      `${fn}: an array of shape ${describe(shape)} takes ${shape.length} indices, got ${Math.max(count, 0)}`,
    );
  }
  let position = view.offset;
  for (let axis = 0; axis < count; axis++) {
    const given = index[axis];
    const isPlain = typeof given === 'number' && given >>> 0 === given && given < shape[axis];
    position += (isPlain ? given : indexIn(fn, 'index', given, shape[axis])) * strides[axis];
  }
  return position;
}

/** `fn` is the public function, for the error where the buffer no longer holds the element. */
export function elementAt(view: View, position: number, fn = 'get'): Element {
  const { base, dtype } = view;
  const entry = base[isComplex(dtype) ? 2 * position + 1 : position] as number | bigint | undefined;
  if (entry === undefined) throw lostBuffer(fn, view);
  if (isComplex(dtype)) return { re: base[2 * position] as number, im: entry as number };
  return isStoredAsBits(dtype) ? kernels.halfValue(fn, entry as number) : entry;
}

/** Element `index` of a view in row-major order. */
export function nthElement(view: View, index: number): Element {
  return elementAt(view, nthPosition(view, index));
}

export function setElement(view: View, position: number, given: unknown): void {
  const { base, dtype } = view;
  // A number that reads back unchanged needs no check or rounding, which for an integer dtype would call the core.
  if (typeof given === 'number' && !isComplex(dtype) && !isBig(dtype) && !isStoredAsBits(dtype)) {
    const before = base[position];
    base[position] = given;
    if (base[position] === given) return;
    base[position] = before;
  }
  const value = scalarInput('set', 'value', given, isComplex(dtype));
  checkIntact('set', view);
  if (typeof value === 'object' || isComplex(dtype)) {
    base[2 * position] = typeof value === 'object' ? value.re : Number(value);
    base[2 * position + 1] = typeof value === 'object' ? value.im : 0;
  } else if (isClampedStorage(base) ? Number.isNaN(value) : isInteger(dtype) && !fitsOnceRounded(value, dtype)) {
    throw new RangeError(`set: ${misfitText(value, dtype)}`);
  } else if (isBig(dtype) && (typeof value === 'bigint' || Number.isInteger(value))) {
    base[position] = BigInt(value);
  } else if (isClampedStorage(base) || !(isInteger(dtype) || isStoredAsBits(dtype))) {
    base[position] = Number(value);
  } else {
    copyInto('set', dense(Float64Array.of(Number(value)), 'float64', []), relaid(view, [], [], position));
  }
}

/** Lists are made at full length, since growing one leaves spare capacity. V8 makes a longer one as a slow dictionary. */
const LONGEST_PRESIZED = 2 ** 24;

/** Plain arrays over the first `depth` axes, of `leaf(position)`; for none, that value itself. */
function nest(view: View, depth: number, leaf: (position: number) => unknown): unknown {
  const build = (axis: number, start: number): unknown[] => {
    const length = view.shape[axis];
    const stride = view.strides[axis];
    const list = new Array<unknown>(Math.min(length, LONGEST_PRESIZED));
    if (axis === depth - 1) for (let i = 0; i < length; i++) list[i] = leaf(start + i * stride);
    else for (let i = 0; i < length; i++) list[i] = build(axis + 1, start + i * stride);
    return list;
  };
  return depth === 0 ? leaf(view.offset) : build(0, view.offset);
}

/** Apart from `nest`, so that V8 sees only numbers stored here, and makes lists that hold them unboxed. */
function numbersFrom(base: Float64Array, start: number, stride: number, length: number): number[] {
  const list = new Array<number>(Math.min(length, LONGEST_PRESIZED));
  for (let i = 0; i < length; i++) list[i] = base[start + i * stride];
  return list;
}

/** Nested plain arrays of the elements, or of `leaf(position)`; for rank 0, that value itself. */
export function toNested(fn: string, view: View, leaf?: (position: number) => unknown): unknown {
  const { dtype, shape, strides } = view;
  checkIntact(fn, view);
  checkPlainSize(fn, shape);
  if (leaf !== undefined || shape.length === 0 || isBig(dtype) || isComplex(dtype))
    return nest(view, shape.length, leaf ?? ((position) => elementAt(view, position)));
  if (isStoredAsBits(dtype)) return toNested(fn, copyOf(fn, view, 'float32'));
  const last = shape.length - 1;
  const [base, stride, length] = [view.base as Float64Array, strides[last], shape[last]];
  const first = reach(view, -1);
  const span = reach(view, 1) + 1 - first;
  const size = product(shape);
  const listsOverlap = stride === 1 && size > 0 && size > 2 * span;
  if (!listsOverlap) return nest(view, last, (start) => numbersFrom(base, start, stride, length));
  // Overlapping windows are sliced from one list of all their elements, which is a block copy.
  const all = numbersFrom(base, first, 1, span);
  return nest(view, last, (start) => all.slice(start - first, start - first + length));
}
