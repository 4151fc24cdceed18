// Reading the header of a .npy file, for `fromNpy`, `openFile` and `openSource`.
import { copyOf } from '../array/move.js';
import { describe } from '../check/describe.js';
import * as kernels from '../core/kernels.generated.js';
import type { ParsedNpy } from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { TRAITS, type DType } from '../layout/dtype.js';
import { narrowed, product, type Readable } from '../layout/view.js';
import { MAX_RANK, type NpyFault } from '../schema.generated.js';

export interface NpyHeader {
  readonly dtype: DType;
  readonly isBigEndian: boolean;
  readonly isFortranOrder: boolean;
  readonly shape: number[];
  /** The byte at which the elements start, and how many bytes they take. */
  readonly dataOffset: number;
  readonly dataLength: number;
}

// Minifiers turn any plainer spelling into the character itself, which a page that is not UTF-8 misreads.
export const NPY_MAGIC = `${String.fromCharCode(...Uint8Array.of(0x93))}NUMPY`;

/** NumPy itself refuses headers of more than 10,000 bytes unless told otherwise. */
const LONGEST_HEADER = 2 ** 20;
/** How many bytes to read of a file whose header is not known yet. */
export const USUAL_HEADER = 4096;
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

/** Parses the first `length` bytes of `head`, or all if it has fewer. The shape goes into `lengths`. */
const parse = (fn: string, head: Readable, length: number, lengths = allocate(fn, 'float64', [MAX_RANK])): ParsedNpy =>
  kernels.parseNpy(fn, narrowed(head, 0, Math.min(head.shape[0], length)), lengths);

/** Whether the first `USUAL_HEADER` bytes of a file of `size` bytes ended within a header that the file has whole. */
function isLongHeader(fn: string, { fault, dataOffset }: ParsedNpy, size: number): boolean {
  const isLong = fault === 'truncated' && dataOffset > USUAL_HEADER && dataOffset <= size;
  if (isLong && dataOffset > LONGEST_HEADER)
    throw new RangeError(`${fn}: the .npy header has ${dataOffset} bytes, over the limit of 2^20`);
  return isLong;
}

/** How many bytes `readNpyHeader` needs of a file of `size` bytes. `head` has at least the first `USUAL_HEADER`. */
export function headLength(fn: string, head: Readable, size: number): number {
  const parsed = parse(fn, head, USUAL_HEADER);
  return isLongHeader(fn, parsed, size) ? parsed.dataOffset : Math.min(size, USUAL_HEADER);
}

/** `head` is the start of a file of `size` bytes, as one axis of uint8. */
export function readNpyHeader(fn: string, head: Readable, size: number): NpyHeader {
  const lengths = allocate(fn, 'float64', [MAX_RANK]);
  let parsed = parse(fn, head, USUAL_HEADER, lengths);
  if (isLongHeader(fn, parsed, size)) parsed = parse(fn, head, parsed.dataOffset, lengths);
  const { fault, dtype, dataOffset } = parsed;
  if (fault !== 'none') {
    const descr = copyOf(fn, narrowed(head, parsed.descrOffset, Math.min(parsed.descrLength, LONGEST_DESCR)));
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
  const { bigEndian: isBigEndian, fortranOrder: isFortranOrder } = parsed;
  return { dtype, isBigEndian, isFortranOrder, shape, dataOffset, dataLength: bytes };
}
