// Tensors as NDArrays, laid out in memory in every way that an input can be.
import { array } from 'ndwindow';
import { isComplex, STORAGE } from './dtypes.js';
import { addressOf, forEachIndex } from './tensor.js';

/**
 * `order` lists the axes from the slowest to the fastest (axes that the array lacks are skipped), `steps` gives each
 * axis's step (negative runs backwards; 1 when absent), and `lead` counts the unused elements in front.
 */
export const LAYOUTS = {
  'row-major': {},
  offset: { lead: 3 },
  transposed: { order: [5, 4, 3, 2, 1, 0] },
  reversed: { steps: [-1, -1, -1, -1, -1, -1] },
  strided: { steps: [2, 3], lead: 1 },
  scattered: { order: [1, 5, 0, 3, 2, 4], steps: [-2, 1, -1, 2], lead: 5 },
};

/** What the storage holds between the elements. */
export const UNUSED_BYTE = 0x5a;

/** An NDArray with the tensor's elements, up to rank 6. */
export function layOut({ dtype, shape, values }, { order = [0, 1, 2, 3, 4, 5], steps = [], lead = 0 } = {}) {
  const strides = [];
  let offset = lead;
  let extent = 1;
  for (const axis of order.filter((axis) => axis < shape.length).reverse()) {
    strides[axis] = extent * (steps[axis] ?? 1);
    if (strides[axis] < 0) offset -= strides[axis] * Math.max(shape[axis] - 1, 0);
    extent = Math.abs(strides[axis]) * Math.max(shape[axis], 1);
  }
  const interleaved = isComplex(dtype);
  const base = new STORAGE[dtype]((extent + 2 * lead) * (interleaved ? 2 : 1));
  new Uint8Array(base.buffer).fill(UNUSED_BYTE);
  forEachIndex(shape, (index, position) => {
    const at = addressOf(strides, offset, index);
    if (interleaved) [base[2 * at], base[2 * at + 1]] = [values[position].re, values[position].im];
    else base[at] = values[position];
  });
  return array(base, { shape, strides, offset, interleaved });
}

/** One element, repeated to fill a shape of any size. */
export const repeated = (shape, storage = Float64Array.of(1)) => array(storage, { shape, strides: shape.map(() => 0) });

/** The bytes of a typed array, sharing its memory. */
export const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);

/** Takes a typed array's buffer away, as a transfer to a worker does. */
export function detach(storage) {
  structuredClone(storage.buffer, { transfer: [storage.buffer] });
  return storage;
}

/** A Float64Array of fixed length over a buffer that `resize` can shrink. */
export const shrinkable = (length) =>
  new Float64Array(new ArrayBuffer(8 * length, { maxByteLength: 8 * length }), 0, length);
