// Every kind of array input, as a View.
import { kindOf, wrongKind } from '../check/describe.js';
import { isObject } from '../check/values.js';
import { checkReal, dtypeOfStorage } from '../layout/dtype.js';
import { checkIntact, type View } from '../layout/view.js';
import { isArrow } from './arrow-column.js';
import { arrowView } from './arrow.js';
import { FILE, NDARRAY, RAGGED, SOURCE, VIEW } from './brand.js';
import { NO_CONVERSION, type Conversion } from './conversion.js';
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

function fromObject(fn: string, name: string, input: Record<string | symbol, unknown>, conversion: Conversion): View {
  const read: ReadPlain = (path, list, dtype) => toView(fn, path, list, { ...conversion, dtype, overflow: 'error' });
  if (input[NDARRAY] !== undefined) return laidOver(fn, dataOf(fn, name, input, read, 'base'), input);
  if (input[RAGGED] !== undefined) throw new TypeError(`${fn}: ${name} is ragged; use raggedWindows, or its values`);
  if (input[FILE] !== undefined)
    throw new TypeError(`${fn}: ${name} is a file; read(start, stop) gives its rows as an array`);
  if (input[SOURCE] !== undefined)
    throw new TypeError(`${fn}: ${name} is a source; await read(start, stop) gives its rows as an array`);
  if (input.shape !== undefined || input.dims !== undefined) return fromShaped(fn, name, input, read);
  // sharp gives `{data, info}`.
  const image = isObject(input.info) && !hasPixels(input) ? input.info : input;
  if (hasPixels(image)) return asImage(fn, name, dataOf(fn, name, input, read), image);
  if (isArrow(input)) return arrowView(fn, name, input, conversion.mayRound);
  throw wrongKind(fn, name, ALLOWED + adviceFor(input), input);
}

/**
 * The input in its own dtype. `conversion` is what the caller will do with it: plain bigints have no dtype of their
 * own, so they go straight to a 64-bit one that it names.
 */
export function toView(fn: string, name: string, input: unknown, conversion = NO_CONVERSION): View {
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
  if (!Array.isArray(input)) return fromObject(fn, name, input, conversion);
  const view = fromNested(fn, name, input, (path, row) => rowView(fn, path, row, conversion), conversion);
  return hasPixels(input) ? asRaster(fn, name, view, input) : view;
}

let rowDepth = 0;

/** An array within a plain array. Its `data` may be a plain array in turn, and must not lead back to the start. */
function rowView(fn: string, name: string, row: unknown, { mayRound }: Conversion): View {
  try {
    if (++rowDepth > 2) throw new RangeError(`${fn}: ${name} contains itself, or nests arrays within objects`);
    return toView(fn, name, row, { ...NO_CONVERSION, mayRound });
  } finally {
    rowDepth--;
  }
}

export function realView(fn: string, name: string, input: unknown, conversion?: Conversion): View {
  const view = toView(fn, name, input, conversion);
  checkReal(fn, name, view.dtype);
  return view;
}

/** An array with at least one axis. */
export function checkRows(fn: string, name: string, { shape }: Pick<View, 'shape'>): void {
  if (shape.length === 0) throw new RangeError(`${fn}: ${name} has rank 0, and needs at least one axis`);
}

/** An array whose axis 0 is its rows. */
export function toRows(fn: string, name: string, input: unknown, conversion?: Conversion): View {
  const rows = toView(fn, name, input, conversion);
  checkRows(fn, name, rows);
  return rows;
}
