// Reading the header of a .npy file, for `fromNpy` and `openFile`.
import { copyOf } from '../array/move.js';
import { describe } from '../check/describe.js';
import * as kernels from '../core/kernels.generated.js';
import type { ParsedNpy } from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { TRAITS, type DType } from '../layout/dtype.js';
import { dense, narrowed, product, type Readable } from '../layout/view.js';
import { MAX_RANK, type NpyFault } from '../schema.generated.js';

export interface NpyHeader {
  readonly dtype: DType;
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
/** How much of a dtype's spelling is fetched for an error. */
const LONGEST_DESCR = 64;

const FAULTS: Record<Exclude<NpyFault, 'none'>, [ErrorConstructor, (descr: string) => string]> = {
  notNpy: [RangeError, () => 'this is not a .npy file: it does not start with \\x93NUMPY'],
  zipArchive: [
    RangeError,
    () => 'this is a zip archive, such as an .npz, and not a .npy file; unzip it and read the .npy files inside',
  ],
  version: [RangeError, () => 'this version of the .npy format is unknown; versions 1 to 3 can be read'],
  truncated: [RangeError, () => 'the .npy file is truncated: it ends within its header'],
  malformed: [
    RangeError,
    () => "the .npy header is malformed: it must be a dict of 'descr', 'fortran_order' and 'shape'",
  ],
  objectDtype: [
    TypeError,
    (descr) =>
      `the .npy file has the object dtype ${describe(descr)}, which holds pickles; save it with a numeric dtype`,
  ],
  structuredDtype: [TypeError, () => 'the .npy file has a structured dtype; save each field as an array of its own'],
  otherDtype: [
    TypeError,
    (descr) => `the .npy file has dtype ${describe(descr)}; only bool, integer, float and complex dtypes can be read`,
  ],
  shapeTooLarge: [
    RangeError,
    () => `the .npy header's shape is too large; the limits are rank ${MAX_RANK} and 2^53 - 1 elements`,
  ],
};

/** `file` is the whole file, as one axis of uint8. */
export function readNpyHeader(fn: string, file: Readable): NpyHeader {
  const size = file.shape[0];
  const lengths = allocate(fn, 'float64', [MAX_RANK]);
  const parse = (length: number): ParsedNpy => kernels.parseNpy(fn, narrowed(file, 0, Math.min(size, length)), lengths);
  let parsed = parse(USUAL_HEADER);
  const { dataOffset } = parsed;
  if (parsed.fault === 'truncated' && dataOffset > USUAL_HEADER && dataOffset <= size) {
    if (dataOffset > LONGEST_HEADER)
      throw new RangeError(`${fn}: the .npy header has ${dataOffset} bytes, over the limit of 2^20`);
    parsed = parse(dataOffset);
  }
  const { fault, dtype } = parsed;
  if (fault !== 'none') {
    const descr = copyOf(fn, narrowed(file, parsed.descrOffset, Math.min(parsed.descrLength, LONGEST_DESCR)));
    const [Kind, message] = FAULTS[fault];
    throw new Kind(`${fn}: ${message(String.fromCharCode(...(descr.base as Uint8Array)))}`);
  }
  const shape = Array.from((lengths.base as Float64Array).subarray(0, parsed.rank));
  const bytes = product(shape) * TRAITS[dtype].width;
  if (bytes > size - dataOffset) {
    throw new RangeError(
      `${fn}: the .npy file is truncated: its header claims shape ${describe(shape)}, ${bytes} bytes of data, but there are ${size - dataOffset}`,
    );
  }
  const data = dense(file.base, 'uint8', [bytes], file.offset + dataOffset);
  return {
    dtype,
    isBigEndian: parsed.bigEndian,
    isFortranOrder: parsed.fortranOrder,
    shape,
    data,
  };
}
