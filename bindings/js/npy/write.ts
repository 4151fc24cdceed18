import { toView } from '../array/input.js';
import { copyInto } from '../array/move.js';
import type { ArrayInput } from '../array/ndarray.js';
import { allocate } from '../layout/allocate.js';
import { isComplex, TRAITS, type DType } from '../layout/dtype.js';
import { dense, isDense, product, reversedAxes } from '../layout/view.js';
import { NPY_MAGIC } from './header.js';

const FN = 'toNpy';
/** The data starts at a multiple of this. */
const ALIGNMENT = 64;
/** NumPy leaves room for the slowest axis's length to grow to this many digits. */
const GROWTH_DIGITS = 21;

function headerText(dtype: DType, shape: readonly number[], isFortranOrder: boolean): string {
  const { width } = TRAITS[dtype];
  const descr = `${width === 1 ? '|' : '<'}${isComplex(dtype) ? 'c' : dtype[0]}${width}`;
  const tuple = `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;
  const slowest = shape.at(isFortranOrder ? -1 : 0);
  const growth = slowest === undefined ? 0 : GROWTH_DIGITS - String(slowest).length;
  const dict = `{'descr': '${descr}', 'fortran_order': ${isFortranOrder ? 'True' : 'False'}, 'shape': ${tuple}, }${' '.repeat(growth)}`;
  // The magic string, the version and the length come before the dict, and a newline after it.
  const padding = ALIGNMENT - ((NPY_MAGIC.length + 4 + dict.length + 1) % ALIGNMENT);
  const length = dict.length + padding + 1;
  return `${NPY_MAGIC}${String.fromCharCode(1, 0, length & 0xff, length >> 8)}${dict}${' '.repeat(padding)}\n`;
}

/** A Uint8Array over an ArrayBuffer, in a way that every TypeScript version can spell. */
type OwnBytes = ReturnType<Uint8Array['slice']>;

/** The bytes that `numpy.save` would write for this array. */
export function toNpy(x: ArrayInput): OwnBytes {
  const view = toView(FN, 'x', x);
  const isFortranOrder = !isDense(view) && isDense(reversedAxes(view));
  const header = headerText(view.dtype, view.shape, isFortranOrder);
  const { width, Storage } = TRAITS[view.dtype];
  const bytes = allocate(FN, 'uint8', [header.length + product(view.shape) * width]).base as OwnBytes;
  for (let i = 0; i < header.length; i++) bytes[i] = header.charCodeAt(i);
  const stored = isFortranOrder ? reversedAxes(view) : view;
  copyInto(FN, stored, dense(new Storage(bytes.buffer), view.dtype, stored.shape, header.length / width));
  return bytes;
}
