// Every kind of array input, as a View.
import { kindOf, wrongKind } from '../check/describe.js';
import { isObject } from '../check/values.js';
import { checkReal, dtypeOfStorage, type DType } from '../layout/dtype.js';
import { checkIntact, type Readable, type View } from '../layout/view.js';
import { arrowView, isArrow } from './arrow.js';
import { FILE, hasBrand, NDARRAY, RAGGED, VIEW } from './brand.js';
import { asImage, asRaster, dataOf, fromShaped, hasPixels, type ReadPlain } from './described.js';
import { laidOver, overStorage } from './given-layout.js';
import { fromNested } from './nested.js';

const ALLOWED =
  'an NDArray, a typed array, a plain array, an Arrow vector, {data, shape}, {data, dims} or {data, width, height}';

/** The advice to add to the error for an input that is no array. */
function adviceFor(input: unknown): string {
  if (typeof input === 'string') return ' (slide cuts text and any other items; tokenize turns text into ids)';
  if (!isObject(input)) return '';
  if (typeof input.getChild === 'function') return ' (for a column of an Arrow table, its getChild(name))';
  if (Symbol.iterator in input || Symbol.asyncIterator in input) return ' (slide cuts any iterable)';
  // An empty object is what postMessage makes of an NDArray.
  const isPosted = kindOf(input) === 'Object' && Object.keys(input).length === 0;
  return isPosted ? ' (to post an NDArray, send {data: x.toTypedArray(), shape: x.shape, dtype: x.dtype})' : '';
}

function fromObject(fn: string, name: string, input: Record<string | symbol, unknown>, isStrict: boolean): View {
  const read: ReadPlain = (path, list, wanted) => toView(fn, path, list, wanted, isStrict);
  if (input[NDARRAY] !== undefined) return laidOver(fn, dataOf(fn, name, input, read, 'base'), input);
  if (input[RAGGED] !== undefined) throw new TypeError(`${fn}: ${name} is ragged; use raggedWindows, or its values`);
  if (input[FILE] !== undefined)
    throw new TypeError(`${fn}: ${name} is a file; read(start, stop) gives its rows as an array`);
  if (input.shape !== undefined || input.dims !== undefined) return fromShaped(fn, name, input, read);
  // sharp gives `{data, info}`.
  const image = isObject(input.info) && !hasPixels(input) ? input.info : input;
  if (hasPixels(image)) return asImage(fn, name, dataOf(fn, name, input, read), image);
  if (isArrow(input)) return arrowView(fn, name, input);
  throw wrongKind(fn, name, ALLOWED + adviceFor(input), input);
}

/**
 * `wanted` is the dtype that the caller will convert to, if it knows. Plain bigints go straight there, out of sight of
 * `checkFits`, so `isStrict` refuses those that do not fit.
 */
export function toView(fn: string, name: string, input: unknown, wanted?: DType, isStrict = false): View {
  if (!isObject(input)) throw wrongKind(fn, name, ALLOWED + adviceFor(input), input);
  const dtype = dtypeOfStorage(input);
  // geotiff puts `width` and `height` on its list of bands, or on its one typed array of interleaved ones.
  if (dtype !== undefined) {
    const flat = overStorage(fn, name, input, dtype);
    return hasPixels(input) ? asImage(fn, name, flat, input) : flat;
  }
  const own = input[VIEW] as View | undefined;
  if (own !== undefined) {
    checkIntact(fn, own);
    return own;
  }
  if (!Array.isArray(input)) return fromObject(fn, name, input, isStrict);
  const view = fromNested(fn, name, input, (path, row) => rowView(fn, path, row), wanted, isStrict);
  return hasPixels(input) ? asRaster(fn, name, view, input) : view;
}

let rowDepth = 0;

/** An array within a plain array. Its `data` may be a plain array in turn, and must not lead back to the start. */
function rowView(fn: string, name: string, row: unknown): View {
  try {
    if (++rowDepth > 2) throw new RangeError(`${fn}: ${name} contains itself, or nests arrays within objects`);
    return toView(fn, name, row);
  } finally {
    rowDepth--;
  }
}

export function realView(fn: string, name: string, input: unknown): View {
  const view = toView(fn, name, input);
  checkReal(fn, name, view.dtype);
  return view;
}

/** An array with at least one axis. */
export function checkRows(fn: string, name: string, { shape }: Readable): void {
  if (shape.length === 0) throw new RangeError(`${fn}: ${name} has rank 0, and needs at least one axis`);
}

/** An array or an open file, whose axis 0 is its rows. */
export function rowSource(fn: string, name: string, input: unknown, wanted?: DType, isStrict = false): Readable {
  const rows = hasBrand(input, FILE)
    ? (input[FILE] as (fn: string) => Readable)(fn)
    : toView(fn, name, input, wanted, isStrict);
  checkRows(fn, name, rows);
  return rows;
}
