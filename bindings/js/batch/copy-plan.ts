// Where the words of one sample lie, worked out once for all the batches of a sequence.
import { MAX_INT32 } from '../check/values.js';
import { TRAITS } from '../layout/dtype.js';
import { denseStrides, product, reach, replaced, type View } from '../layout/view.js';

/** Elements move as integer words of at most 32 bits, which keep every bit, and keep the loops to three kinds of array. */
export type Words = Uint8Array | Uint16Array | Int32Array;
type WordClass = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => Words;

/** From this many words on, a call to `set` is quicker than a loop. */
const LONG_RUN = 32;
/** Bounds the memory of a plan. */
const MAX_LINES = 2 ** 16;

/** How one sample is copied, as lines of evenly spaced words. All but `wordBytes` are counted in words. */
export interface CopyPlan {
  readonly Word: WordClass;
  readonly wordBytes: number;
  readonly source: Words;
  /** From one row of the source to the next, and from one sample of the target to the next. */
  readonly fromPitch: number;
  readonly toPitch: number;
  /** Where each line of the sample at row 0 starts in the source, and where that of sample 0 does in the target. */
  readonly fromLines: Int32Array;
  readonly toLines: Int32Array;
  /** The length of a line, and the spacing of its words. */
  readonly count: number;
  readonly fromStep: number;
  readonly toStep: number;
  /** Whether a line is at least LONG_RUN words that are adjacent on both sides. */
  readonly hasLongRuns: boolean;
}

/** The offset of each index of a layout, in row-major order. */
function offsetsOf(shape: readonly number[], strides: readonly number[], first: number): Int32Array {
  const offsets = new Int32Array(product(shape)).fill(first);
  for (let axis = shape.length - 1, known = 1; axis >= 0; known *= shape[axis--]) {
    for (let i = known; i < known * shape[axis]; i++) offsets[i] = offsets[i - known] + strides[axis];
  }
  return offsets;
}

/**
 * Plans batches of samples of `length` rows, which are not empty. In the target, `skippedRows` are left as they are before
 * each sample. Gives undefined where an offset would not fit an int32, or a sample has too many lines.
 */
export function planCopy(rows: View, length: number, batchSize: number, skippedRows: number): CopyPlan | undefined {
  const { width } = TRAITS[rows.dtype];
  const wordBytes = Math.min(width, Int32Array.BYTES_PER_ELEMENT);
  const words = width / wordBytes;
  const shape = [length, ...rows.shape.slice(1), words];
  const strides = [...rows.strides.map((stride) => stride * words), 1];
  const rowWords = product(shape.slice(1));
  const toPitch = (skippedRows + length) * rowWords;

  // Contiguous axes are fused into the last. Lines run along that if it is long, and else along the longest axis.
  const last = shape.length - 1;
  for (let axis = last - 1; axis >= 0 && (shape[axis] === 1 || strides[axis] === shape[last]); axis--) {
    shape[last] *= shape[axis];
    shape[axis] = 1;
  }
  const along = shape[last] >= LONG_RUN ? last : shape.lastIndexOf(Math.max(...shape));
  const lines = replaced(shape, along, 1);
  const end = (reach(rows, 1) + 1) * words;
  if (product(lines) > MAX_LINES || Math.max(end, batchSize * toPitch * wordBytes) > MAX_INT32) return undefined;

  const Word: WordClass = width === 1 ? Uint8Array : width === 2 ? Uint16Array : Int32Array;
  const toStrides = denseStrides(shape);
  return {
    Word,
    wordBytes,
    source: new Word(rows.base.buffer, rows.base.byteOffset, end),
    fromPitch: strides[0],
    toPitch,
    fromLines: offsetsOf(lines, strides, rows.offset * words),
    toLines: offsetsOf(lines, toStrides, skippedRows * rowWords),
    count: shape[along],
    fromStep: strides[along],
    toStep: toStrides[along],
    hasLongRuns: shape[along] >= LONG_RUN && strides[along] === 1 && toStrides[along] === 1,
  };
}
