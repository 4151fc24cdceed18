// Objects that describe their own flat data: tensors, images, and the results of npyjs, sharp and geotiff.
import { alternatives, describe, wrongKind } from '../check/describe.js';
import { flag, isList, nonNegative } from '../check/values.js';
import { complexOf, dtypeOfStorage, DTYPES, isComplex, isInteger, type DType } from '../layout/dtype.js';
import { fitsOnceRounded, misfitText } from '../layout/scalar.js';
import { dense, denseStrides, flattened, relaid, type View } from '../layout/view.js';
import { laidOver, overStorage, reinterpreted } from './given-layout.js';
import { copyOf } from './move.js';

type Fields = Record<string | symbol, unknown>;

/** Reads a plain array that is about to have this dtype. */
export type ReadPlain = (name: string, list: unknown[], wanted?: DType) => View;

/** The names of npyjs that say more than its typed array does, each with the dtype of that array. */
const NPYJS_DTYPES = new Map<unknown, readonly [meant: DType, stored: DType]>([
  ['f2', ['float16', 'uint16']],
  ['c8', ['complex64', 'float32']],
  ['c16', ['complex128', 'float64']],
]);

/** sharp gives pixels of every `depth` as bytes. */
const SHARP_DEPTHS = new Map<unknown, DType>([
  ['char', 'int8'],
  ['ushort', 'uint16'],
  ['short', 'int16'],
  ['uint', 'uint32'],
  ['int', 'int32'],
  ['float', 'float32'],
  ['double', 'float64'],
]);

/** The channels of an image without pixels, as in `ImageData`. */
const RGBA = 4;

/** The dtype that an object's `dtype` gives to its data, unless it is a name of another library's. */
function declaredDType(value: unknown, data: unknown): DType | undefined {
  if (DTYPES.includes(value as DType)) return value as DType;
  const [meant, stored] = NPYJS_DTYPES.get(value) ?? [];
  return stored === dtypeOfStorage(data) ? meant : undefined;
}

/** An object's field as one axis of the `declared` dtype. `claim` is the field that declares it. */
function flatData(
  fn: string,
  name: string,
  data: unknown,
  claim: string,
  declared: DType | undefined,
  read: ReadPlain,
): View {
  const stored = dtypeOfStorage(data);
  if (stored === undefined && !Array.isArray(data)) {
    const hint = typeof data === 'function' ? ' (for a TensorFlow.js tensor, its dataSync())' : '';
    throw wrongKind(fn, name, `a typed array or a plain array${hint}`, data);
  }
  const flat = stored === undefined ? read(name, data as unknown[], declared) : overStorage(fn, name, data, stored);
  if (flat.shape.length !== 1) throw wrongKind(fn, name, 'flat', data);
  if (declared === undefined || declared === flat.dtype) return flat;
  if (declared === complexOf(flat.dtype)) return dense(flat.base, declared, [Math.floor(flat.shape[0] / 2)]);
  if (declared === 'float16' && stored === 'uint16') return reinterpreted(fn, name, flat.base, declared);
  if (stored !== undefined) throw new TypeError(`${fn}: ${claim} is '${declared}', but its data is ${describe(data)}`);
  if (isInteger(declared) && !isComplex(flat.dtype)) {
    // A tensor's `type` is how its plain data is to be stored, whereas a `dtype` says what the data is already.
    const mayRound = claim.endsWith('.type');
    for (const value of flat.base as Iterable<number | bigint>) {
      if (fitsOnceRounded(value, declared) && (mayRound || Number.isInteger(Number(value)))) continue;
      throw new RangeError(`${fn}: ${claim} is '${declared}', but in its data ${misfitText(value, declared)}`);
    }
  }
  return copyOf(fn, flat, declared);
}

/** The `data` of an object, or another field, as one axis of the dtype that its `dtype` names. */
export function dataOf(fn: string, name: string, input: Fields, read: ReadPlain, key = 'data'): View {
  const data = input[key];
  return flatData(fn, `${name}.${key}`, data, `${name}.dtype`, declaredDType(input.dtype, data), read);
}

function tensorData(fn: string, name: string, tensor: Fields, read: ReadPlain): View {
  if (tensor.type === undefined) return dataOf(fn, name, tensor, read);
  const type = tensor.type === 'bool' ? 'uint8' : (tensor.type as DType);
  if (!DTYPES.includes(type)) throw wrongKind(fn, `${name}.type`, alternatives(['bool', ...DTYPES]), type);
  return flatData(fn, `${name}.data`, tensor.data, `${name}.type`, type, read);
}

/** `{data, shape}` or `{data, dims}`. */
export function fromShaped(fn: string, name: string, input: Fields, read: ReadPlain): View {
  const key = input.shape === undefined ? 'dims' : 'shape';
  const isTensor = key === 'dims' || input.type === 'float16';
  const flat = (isTensor ? tensorData : dataOf)(fn, name, input, read);
  // The `stride` of a Transformers.js tensor is a method.
  const { strides = typeof input.stride === 'function' ? undefined : input.stride, offset } = input;
  const view = laidOver(fn, flat, { shape: input[key], strides, offset }, `${name}.${key}`);
  if (!flag(fn, `${name}.fortranOrder`, input.fortranOrder || false) || strides !== undefined) return view;
  return relaid(view, view.shape, denseStrides(view.shape.slice().reverse()).reverse());
}

export const hasPixels = (input: object): boolean =>
  (input as Fields).width !== undefined && (input as Fields).height !== undefined;

const sidesOf = (fn: string, name: string, image: Fields): number[] => [
  nonNegative(fn, `${name}.height`, image.height),
  nonNegative(fn, `${name}.width`, image.width),
];

/** Flat pixels as `[height, width, channels]`, by what `image` says of them. */
export function asImage(fn: string, name: string, flat: View, image: Fields): View {
  const sides = sidesOf(fn, name, image);
  const depth = flat.dtype === 'uint8' ? SHARP_DEPTHS.get(image.depth) : undefined;
  const samples = depth === undefined ? flat : reinterpreted(fn, name, flat.base, depth);
  const open = sides.includes(0) ? RGBA : -1;
  const channels = typeof image.channels === 'number' ? nonNegative(fn, `${name}.channels`, image.channels) : open;
  return laidOver(fn, samples, { shape: [...sides, channels] }, `${name}'s [height, width, channels]`);
}

/** A plain array with `width` and `height`, once read: flat bands become `[bands, height, width]`. */
export function asRaster(fn: string, name: string, view: View, raster: Fields): View {
  const { shape } = view;
  if (shape.length === 1) return asImage(fn, name, view, raster);
  const [height, width] = sidesOf(fn, name, raster);
  const isGrid = shape[0] === height && shape[1] === width;
  if (isGrid && (shape.length > 2 || height > 1)) return view;
  return laidOver(fn, flattened(view), { shape: [shape[0], height, width] }, `${name}'s [bands, height, width]`);
}

/**
 * The first axis to cut where `count` are cut and none is named: 1 for the height and width of geotiff's list of bands,
 * and else 0. `view` is what has been read from `input`.
 */
export function firstCutAxis(input: unknown, view: View<unknown>, count: number): number {
  if (count !== 2 || view.shape.length !== 3 || !Array.isArray(input) || !hasPixels(input)) return 0;
  const band: unknown = input[0];
  return isList(band) && !isList(band[0]) ? 1 : 0;
}
