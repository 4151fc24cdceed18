// Every kind of array input, as a View.
import { alternatives, describe, kindOf, wrongKind } from '../check/describe.js';
import { checkAttached, isObject, nonNegative } from '../check/values.js';
import { checkReal, complexOf, dtypeOfStorage, DTYPES, type DType, type TypedArray } from '../layout/dtype.js';
import { checkIntact, dense, type Readable, type View } from '../layout/view.js';
import { FILE, hasBrand, NDARRAY, RAGGED, VIEW } from './brand.js';
import { laidOver } from './given-layout.js';
import { copyOf } from './move.js';
import { fromNested } from './nested.js';

const ALLOWED = 'an NDArray, a typed array, a plain array, {data, shape}, {data, dims} or {data, width, height}';
const SENDING = ' (to post an NDArray, send {data: x.toTypedArray(), shape: x.shape})';

function overStorage(fn: string, name: string, storage: TypedArray, dtype: DType): View {
  if (storage.byteLength === 0) checkAttached(fn, name, storage);
  return { base: storage, dtype, shape: [storage.length], strides: [1], offset: 0 };
}

/** The `data` or `base` of an object, as one axis. `declared` is what the object says that it holds. */
function flatData(fn: string, name: string, data: unknown, declared: unknown, wanted?: DType): View {
  if (!Array.isArray(data) && dtypeOfStorage(data) === undefined) {
    const hint = typeof data === 'function' ? ' (for a TensorFlow.js tensor, its dataSync())' : '';
    throw wrongKind(fn, name, `a typed array or a plain array${hint}`, data);
  }
  const flat = toView(fn, name, data, wanted);
  if (flat.shape.length !== 1) throw wrongKind(fn, name, 'flat', data);
  const complex = complexOf(flat.dtype);
  return complex !== undefined && declared === complex
    ? dense(flat.base, complex, [Math.floor(flat.shape[0] / 2)])
    : flat;
}

function fromTensor(fn: string, name: string, tensor: Record<string, unknown>): View {
  const type = tensor.type === 'bool' ? 'uint8' : (tensor.type as DType | undefined);
  if (type !== undefined && !DTYPES.includes(type))
    throw wrongKind(fn, `${name}.type`, alternatives(['bool', ...DTYPES]), type);
  const { data } = tensor;
  let flat = flatData(fn, `${name}.data`, data, type, type);
  if (type !== undefined && type !== flat.dtype) {
    if (!Array.isArray(data))
      throw new TypeError(`${fn}: ${name}.type is '${type}', but its data is ${describe(data)}`);
    flat = copyOf(fn, flat, type);
  }
  return laidOver(fn, flat, { shape: tensor.dims }, `${name}.dims`);
}

function fromImage(fn: string, name: string, image: Record<string, unknown>): View {
  const shape = [nonNegative(fn, `${name}.height`, image.height), nonNegative(fn, `${name}.width`, image.width), -1];
  const flat = flatData(fn, `${name}.data`, image.data, undefined);
  if (shape.includes(0)) shape[2] = 4;
  return laidOver(fn, flat, { shape }, `${name}'s [height, width, channels]`);
}

function fromObject(fn: string, name: string, input: Record<string | symbol, unknown>): View {
  if (input[NDARRAY] !== undefined) return laidOver(fn, flatData(fn, `${name}.base`, input.base, input.dtype), input);
  if (input[RAGGED] !== undefined) throw new TypeError(`${fn}: ${name} is ragged; use raggedWindows, or its values`);
  if (input[FILE] !== undefined)
    throw new TypeError(`${fn}: ${name} is a file; read(start, stop) gives its rows as an array`);
  if (input.dims !== undefined && input.shape === undefined) return fromTensor(fn, name, input);
  if (input.shape !== undefined) {
    const { shape, strides = input.stride, offset } = input;
    return laidOver(
      fn,
      flatData(fn, `${name}.data`, input.data, input.dtype),
      { shape, strides, offset },
      `${name}.shape`,
    );
  }
  if (input.width !== undefined && input.height !== undefined) return fromImage(fn, name, input);
  // An empty object is what postMessage makes of an NDArray.
  const hint = kindOf(input) === 'Object' && Object.keys(input).length === 0 ? SENDING : '';
  throw wrongKind(fn, name, ALLOWED + hint, input);
}

/**
 * `wanted` is the dtype that the caller will convert to, if it knows. Plain bigints go straight there, out of sight of
 * `checkFits`, so `isStrict` refuses those that do not fit.
 */
export function toView(fn: string, name: string, input: unknown, wanted?: DType, isStrict = false): View {
  if (!isObject(input)) {
    throw wrongKind(fn, name, ALLOWED + (typeof input === 'string' ? ' (tokenize turns text into ids)' : ''), input);
  }
  const dtype = dtypeOfStorage(input);
  if (dtype !== undefined) return overStorage(fn, name, input as unknown as TypedArray, dtype);
  const own = input[VIEW] as View | undefined;
  if (own !== undefined) {
    checkIntact(fn, own);
    return own;
  }
  if (Array.isArray(input)) return fromNested(fn, name, input, (path, row) => rowView(fn, path, row), wanted, isStrict);
  return fromObject(fn, name, input);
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
