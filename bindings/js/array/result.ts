// Where a result goes: the `dtype`, `out` and `reuse` options.
import { describe, wrongKind } from '../check/describe.js';
import type { Options } from '../check/options.js';
import { isObject } from '../check/values.js';
import { arenaOf, type ArenaMemory } from '../core/arena-memory.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import {
  checkConvertible,
  complexOf,
  isComplex,
  optionalDType,
  TRAITS,
  type DType,
  type TypedArray,
} from '../layout/dtype.js';
import { overlaps, overlapsItself } from '../layout/overlap.js';
import { checkShape, dense, isDense, product, sameShape, type Readable, type View } from '../layout/view.js';
import { NDARRAY } from './brand.js';
import { reinterpreted } from './given-layout.js';
import { claimArray, clear } from './in-arena.js';
import { toView } from './input.js';

export const RESULT_OPTIONS = ['dtype', 'out'] as const;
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
  const dtype = optionalDType(fn, settings.dtype);
  if (dtype !== undefined) checkConvertible(fn, natural, dtype);
  if (settings.out === undefined) return allocateUnset(fn, dtype ?? natural, shape);

  checkShape(fn, shape);
  const size = product(shape);
  const out = readOut(fn, settings.out, dtype, natural, size);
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
  if (isDense(out)) return dense(out.base, out.dtype, shape, out.offset);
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

/** Gives a new array each time, or under `reuse` the same memory. */
export class ResultPool {
  private kept: TypedArray | undefined;
  private dtype: DType | undefined;
  /** The arena that was asked for the kept memory, and how often it had been reset by then. */
  private arena: ArenaMemory | undefined;
  private resets: number | undefined;

  constructor(
    private readonly fn: string,
    private readonly reuses: boolean,
  ) {}

  /**
   * A row-major array to fill in full from `inputs`. Reused memory lies in the arena of the first of them that has one,
   * if there is room, until that arena is reset.
   */
  take(dtype: DType, shape: readonly number[], inputs?: readonly (Readable | undefined)[]): View {
    if (!this.reuses) return allocateUnset(this.fn, dtype, shape);
    const isCurrent = this.dtype === dtype && this.arena?.resets === this.resets;
    const bytes = isCurrent ? (this.kept?.byteLength ?? 0) : 0;
    // Storage of no bytes may have been detached, and then cannot even back an empty result.
    if (this.kept === undefined || bytes === 0 || bytes < product(shape) * TRAITS[dtype].width) {
      this.kept = this.renew(dtype, shape, inputs ?? []).base;
    }
    return dense(this.kept, dtype, shape);
  }

  /** The array is cleared, because it outlives a call that fails before filling it, and a later result shows all of it. */
  private renew(dtype: DType, shape: readonly number[], inputs: readonly (Readable | undefined)[]): View {
    let arena: ArenaMemory | undefined;
    for (const input of inputs) {
      const home = arenaOf(input?.base);
      arena ??= home;
      if (home === arena) home?.retain((input as View).base);
    }
    const claimed = arena && claimArray(this.fn, arena, dtype, shape);
    const view = claimed === undefined ? allocate(this.fn, dtype, shape) : clear(claimed);
    this.dtype = dtype;
    this.arena = arena;
    this.resets = arena?.resets;
    return view;
  }
}
