import { describe } from '../check/describe.js';
import { orElse, readOptions } from '../check/options.js';
import { axisOf } from '../check/values.js';
import { allocateUnset } from '../layout/allocate.js';
import { isComplex, TRAITS, type DType } from '../layout/dtype.js';
import { narrowed, product, replaced, withOverflow, type View } from '../layout/view.js';
import { hasBrand, NDARRAY } from './brand.js';
import { readConversion } from './conversion.js';
import { toView } from './input.js';
import { iterableOf } from './items.js';
import { appendInto } from './move.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from './ndarray.js';
import { overflowInto, RESULT_OPTIONS, resultFor, type ResultSettings } from './result.js';
import type { DTypeOf, ResultDType } from './types.js';

/** The options of `concatenate`. */
export interface ConcatenateOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** The axis to join along; 0 by default. */
  axis?: number;
}

const OPTIONS = [...RESULT_OPTIONS, 'axis'] as const;

/** The most arrays in one call, and the most bytes that are kept of those that an iterable may refill. */
const MOST_ARRAYS = 2 ** 24;
const MOST_KEPT_BYTES = 2 ** 32;
/** Each part takes a few hundred bytes of the heap, so a run of this many small ones is joined at once. */
const LONGEST_RUN = 1024;
const LARGEST_SMALL_BYTES = 16384;

const bytesOf = ({ shape, dtype }: View): number => product(shape) * TRAITS[dtype].width;

/** Calls `visit` with each array of an iterable, and tells it whether the iterable may yet refill that array's buffer. */
export function forEachArray(
  fn: string,
  arrays: unknown,
  settings: ResultSettings,
  visit: (part: View, index: number, mayChange: boolean) => void,
): void {
  const conversion = readConversion(fn, settings);
  const isSettled = Array.isArray(arrays) || hasBrand(arrays, NDARRAY);
  let index = 0;
  for (const item of iterableOf(fn, 'arrays', arrays, 'a list of arrays')) {
    if (index === MOST_ARRAYS) throw new RangeError(`${fn}: arrays is over the limit of 2^24 entries`);
    visit(toView(fn, `arrays[${index}]`, item, conversion), index++, !isSettled);
  }
}

/** Joins arrays that come one at a time. */
export class Joiner {
  readonly #fn: string;
  readonly #settings: ResultSettings & { readonly axis?: unknown };
  readonly #parts: View[] = [];
  #first: { readonly index: number; readonly part: View } | undefined;
  #axis = 0;
  /** How many of the last parts are small, and not yet joined. */
  #run = 0;
  #keptBytes = 0;

  constructor(fn: string, settings: ResultSettings & { readonly axis?: unknown }) {
    this.#fn = fn;
    this.#settings = settings;
  }

  /** The arguments are those of `forEachArray`. */
  add(part: View, index: number, mayChange: boolean): void {
    this.#check(part, index);
    if (mayChange && (this.#keptBytes += bytesOf(part)) > MOST_KEPT_BYTES)
      throw new RangeError(`${this.#fn}: arrays is over the limit of 2^32 bytes for an iterable; give a list`);
    this.#parts.push(mayChange ? this.#filled(allocateUnset(this.#fn, part.dtype, part.shape), [part]) : part);
    this.#run = bytesOf(part) > LARGEST_SMALL_BYTES ? 0 : this.#run + 1;
    if (this.#run < LONGEST_RUN) return;
    this.#parts.push(this.#joinedRun(this.#parts.splice(-LONGEST_RUN)));
    this.#run = 0;
  }

  /** Absent where no array has been added. */
  finish(): View | undefined {
    const parts = this.#parts;
    if (parts.length === 0) return undefined;
    const { dtype } = parts.find((part) => isComplex(part.dtype)) ?? parts[0];
    return this.#filled(resultFor(this.#fn, this.#settings, dtype, this.#shapeOf(parts), parts), parts);
  }

  #check(part: View, index: number): void {
    const [fn, settings] = [this.#fn, this.#settings];
    if (this.#first === undefined) this.#axis = axisOf(fn, 'axis', orElse(settings.axis, 0), part.shape.length);
    const first = (this.#first ??= { index, part });
    const { shape, dtype } = first.part;
    if (part.shape.length !== shape.length || part.shape.some((n, axis) => axis !== this.#axis && n !== shape[axis])) {
      throw new RangeError(
        `${fn}: arrays[${index}] has shape ${describe(part.shape)} and arrays[${first.index}] has ${describe(shape)}; they may differ only on axis ${this.#axis}`,
      );
    }
    if (part.dtype !== dtype && settings.dtype === undefined && settings.out === undefined) {
      throw new TypeError(
        `${fn}: arrays[${index}] is ${part.dtype} and arrays[${first.index}] is ${dtype}; give the dtype to convert them to`,
      );
    }
  }

  /** Parts of several dtypes are converted as they will be in the result. */
  #joinedRun(parts: readonly View[]): View {
    const [fn, settings] = [this.#fn, this.#settings];
    const shape = this.#shapeOf(parts);
    const { dtype } = parts[0];
    if (parts.every((part) => part.dtype === dtype)) return this.#filled(allocateUnset(fn, dtype, shape), parts);
    const out = settings.out === undefined ? undefined : toView(fn, 'out', settings.out);
    const isAnyComplex = parts.some((part) => isComplex(part.dtype));
    const common = isAnyComplex ? 'complex128' : (readConversion(fn, settings).dtype ?? (out as View).dtype);
    return this.#filled(withOverflow(allocateUnset(fn, common, shape), overflowInto(fn, settings, out)), parts);
  }

  #shapeOf(parts: readonly View[]): number[] {
    const length = parts.reduce((total, { shape }) => total + shape[this.#axis], 0);
    return replaced(parts[0].shape, this.#axis, length);
  }

  #filled(out: View, parts: readonly View[]): View {
    let start = 0;
    for (const part of parts) {
      appendInto(this.#fn, part, narrowed(out, start, part.shape[this.#axis], this.#axis));
      start += part.shape[this.#axis];
    }
    return out;
  }
}

/** The arrays joined along one axis, as in NumPy. Mixed dtypes are an error unless `dtype` is given. */
export function concatenate<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  arrays: Iterable<X>,
  options?: ConcatenateOptions<D, O>,
): NDArray<ResultDType<DTypeOf<X>, D, O>> {
  const fn = 'concatenate';
  const settings = readOptions(fn, options, OPTIONS);
  const joiner = new Joiner(fn, settings);
  forEachArray(fn, arrays, settings, (part, index, mayChange) => joiner.add(part, index, mayChange));
  const joined = joiner.finish();
  if (joined === undefined) throw new RangeError(`${fn}: arrays must hold at least one array, got []`);
  return wrap(joined);
}
