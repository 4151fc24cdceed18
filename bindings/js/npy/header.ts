// Reading the header of a .npy file, for `fromNpy` and `openFile`.
import { DTYPES, TRAITS, type DType } from '../array/dtype.js';
import { dense, narrowed, product, type Readable } from '../array/view.js';
import { allocate } from '../array/allocate.js';
import { copyInto } from '../array/move.js';
import { describe } from '../check/describe.js';
import { MAX_RANK } from '../check/values.js';
import { Call } from '../core/call.js';

export interface NpyHeader {
  /** As stored: float16 is uint16 with `isHalf`. */
  readonly dtype: DType;
  readonly isHalf: boolean;
  readonly isBigEndian: boolean;
  readonly isFortranOrder: boolean;
  readonly shape: number[];
  /** The bytes of the elements. */
  readonly data: Readable;
}

// Minifiers turn any plainer spelling into the character itself, which a page that is not UTF-8 misreads.
export const NPY_MAGIC = `${String.fromCharCode(...Uint8Array.of(0x93))}NUMPY`;

/** NumPy itself refuses headers of more than 10,000 bytes unless told otherwise. */
const LONGEST_HEADER = 2 ** 20;
const USUAL_HEADER = 4096;
const TRUNCATED = 4;

/** In the order of the core's NpyFault, after the one for no fault. */
const FAULTS: [ErrorConstructor, (descr: string) => string][] = [
  [RangeError, () => 'this is not a .npy file: it does not start with \\x93NUMPY'],
  [
    RangeError,
    () => 'this is a zip archive, such as an .npz, and not a .npy file; unzip it and read the .npy files inside',
  ],
  [RangeError, () => 'this version of the .npy format is unknown; versions 1 to 3 can be read'],
  [RangeError, () => 'the .npy file is truncated: it ends within its header'],
  [RangeError, () => "the .npy header is malformed: it must be a dict of 'descr', 'fortran_order' and 'shape'"],
  [
    TypeError,
    (descr) =>
      `the .npy file has the object dtype ${describe(descr)}, which holds pickles; save it with a numeric dtype`,
  ],
  [TypeError, () => 'the .npy file has a structured dtype; save each field as an array of its own'],
  [
    TypeError,
    (descr) => `the .npy file has dtype ${describe(descr)}; only bool, integer, float and complex dtypes can be read`,
  ],
  [RangeError, () => `the .npy header's shape is too large; the limits are rank ${MAX_RANK} and 2^53 - 1 elements`],
];

/** `file` is the whole file, as one axis of uint8. */
export function readNpyHeader(fn: string, file: Readable): NpyHeader {
  const size = file.shape[0];
  const parse = (length: number): number[] =>
    Array.from(
      new Call(fn)
        .array(narrowed(file, 0, Math.min(size, length)))
        .run('parseNpy')
        .subarray(0, 9 + MAX_RANK),
    );
  let fields = parse(USUAL_HEADER);
  if (fields[0] === TRUNCATED && fields[5] > USUAL_HEADER && fields[5] <= size) {
    if (fields[5] > LONGEST_HEADER)
      throw new RangeError(`${fn}: the .npy header has ${fields[5]} bytes, over the limit of 2^20`);
    fields = parse(fields[5]);
  }
  const [fault, code, isHalf, isBigEndian, isFortranOrder, dataOffset, descrOffset, descrLength, rank] = fields;
  if (fault !== 0) {
    const length = Math.min(descrLength, 64);
    const descr = copyInto(fn, narrowed(file, descrOffset, length), allocate(fn, 'uint8', [length]));
    const [Kind, message] = FAULTS[fault - 1];
    throw new Kind(`${fn}: ${message(String.fromCharCode(...(descr.base as Uint8Array)))}`);
  }
  const dtype = DTYPES[code];
  const shape = fields.slice(9, 9 + rank);
  const bytes = product(shape) * TRAITS[dtype].width;
  if (bytes > size - dataOffset) {
    throw new RangeError(
      `${fn}: the .npy file is truncated: its header claims shape ${describe(shape)}, ${bytes} bytes of data, but there are ${size - dataOffset}`,
    );
  }
  const data = dense(file.base, 'uint8', [bytes], file.offset + dataOffset);
  return {
    dtype,
    isHalf: isHalf === 1,
    isBigEndian: isBigEndian === 1,
    isFortranOrder: isFortranOrder === 1,
    shape,
    data,
  };
}
