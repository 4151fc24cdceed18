import { copyInto } from '../array/move.js';
import { wrap, type NDArray, type Out, type ResultOptions } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import type { ResultDType } from '../array/types.js';
import { kindOf, wrongKind } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { checkAttached, isObject } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { dense, flattened, narrowed, reversedAxes, type Readable, type View } from '../layout/view.js';
import { readNpyHeader, type NpyHeader } from './header.js';

const FN = 'fromNpy';

/** Fills the row-major `out` from the stored bytes of its elements. */
function decodeInto(fn: string, header: NpyHeader, bytes: Readable, out: View): View {
  kernels.decodeElements(fn, bytes, header.dtype, header.isBigEndian, flattened(out));
  return out;
}

function bytesOf(input: unknown): View {
  const isBuffer = isObject(input) && /^(?:Shared)?ArrayBuffer$/.test(kindOf(input));
  if (!isBuffer && !ArrayBuffer.isView(input)) throw wrongKind(FN, 'bytes', 'a Uint8Array or an ArrayBuffer', input);
  checkAttached(FN, 'bytes', input);
  let bytes: Uint8Array;
  try {
    bytes = ArrayBuffer.isView(input)
      ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
      : new Uint8Array(input as unknown as ArrayBuffer);
  } catch (cause) {
    throw new TypeError(`${FN}: the buffer of bytes has been detached, or is longer than a Uint8Array can be`, {
      cause,
    });
  }
  return dense(bytes, 'uint8', [bytes.length]);
}

/**
 * Reads NumPy's `.npy` format, versions 1 to 3, into a new row-major array. bool reads as uint8, float16 as float32
 * unless `dtype` or `out` says otherwise.
 * @example fromNpy(await response.arrayBuffer())
 */
export function fromNpy<D extends DType = never, O extends Out = never>(
  bytes: ArrayBufferView | ArrayBufferLike,
  options?: ResultOptions<D, O>,
): NDArray<ResultDType<DType, D, O>> {
  const settings = readOptions(FN, options, RESULT_OPTIONS);
  const file = bytesOf(bytes);
  const header = readNpyHeader(FN, file, file.shape[0]);
  const { dtype, shape, isFortranOrder } = header;
  const data = narrowed(file, header.dataOffset, header.dataLength);
  const out = resultFor(FN, settings, dtype === 'float16' ? 'float32' : dtype, shape, [file]);
  if (!isFortranOrder) return wrap(decodeInto(FN, header, data, out));
  const stored = decodeInto(FN, header, data, allocate(FN, dtype, shape.slice().reverse()));
  return wrap(copyInto(FN, reversedAxes(stored), out));
}
