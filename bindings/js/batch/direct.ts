// Moving rows from one typed array straight into another. The core cannot address either, so it would hand each run of
// bytes back to JavaScript, and plan them again for every batch. Here they are planned once.
import type { Overflow } from '../array/conversion.js';
import { MAX_INT32 } from '../check/values.js';
import { canOverflow, isBig, isInteger, setEntries, TRAITS, type DType, type TypedArray } from '../layout/dtype.js';
import { checkIntact, denseStrides, product, reach, replaced, type View } from '../layout/view.js';

/** Fills `out`, which is row-major from the start of its storage, with the same number of rows from each of `starts`. */
export type Take = (starts: Float64Array, out: View) => void;

/** What all the batches of a sequence have in common. */
export interface Taking {
  readonly fn: string;
  /** The most starts in a batch. */
  readonly most: number;
  /** The rows from one start to the next, where they come in order; else Infinity. */
  readonly spacing: number;
  readonly dtype: DType;
  readonly overflow: Overflow;
  readonly reuse: boolean;
}

/** Elements move as integer words of at most 32 bits, which keep every bit and show the loops few kinds of array. */
type Words = Uint8Array | Uint16Array | Int32Array;
type WordClass = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => Words;

/** From this many words on, a call to `set` is quicker than a loop. */
const LONG_RUN = 32;
const WIDEST_WORD = 4;
/** The most lines that a plan lists. */
const LONGEST_PLAN = 2 ** 16;

const CACHE_LINE = 64;
/** The processor fetches ahead well enough by itself in a longer run. */
const LONGEST_WARMED_RUN = 4096;
/** A source of up to this size is taken to be in the cache. */
const CACHED_BYTES = 2 ** 24;

/** Up to this size, moving an array twice costs less than making views of it. */
const SHORT_SHIFT_BYTES = 2048;

/** From this many elements on, the core's conversion repays its call: against `set`, and against a loop. */
const LONG_CONVERSION = 4096;
const LONG_WIDENING = 1024;

/** How one sample is copied, as lines of evenly spaced words. All but `wordBytes` are counted in words. */
interface Plan {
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
}

/** `| 0` spares the runtime its checks for overflow, which the plan has ruled out. */
function copyWords(plan: Plan, starts: Float64Array, { base }: View): void {
  const { Word, source, fromPitch, toPitch, fromLines, toLines, count, fromStep, toStep } = plan;
  const target =
    base.constructor === Word ? (base as Words) : new Word(base.buffer, base.byteOffset, starts.length * toPitch);
  for (let i = 0; i < starts.length; i++) {
    const first = (starts[i] * fromPitch) | 0;
    for (let line = 0; line < fromLines.length; line++) {
      let from = (first + fromLines[line]) | 0;
      let to = (i * toPitch + toLines[line]) | 0;
      let left = count;
      for (; left >= 4; left -= 4) {
        const a = source[from];
        const b = source[(from = (from + fromStep) | 0)];
        const c = source[(from = (from + fromStep) | 0)];
        const d = source[(from = (from + fromStep) | 0)];
        target[to] = a;
        target[(to = (to + toStep) | 0)] = b;
        target[(to = (to + toStep) | 0)] = c;
        target[(to = (to + toStep) | 0)] = d;
        from = (from + fromStep) | 0;
        to = (to + toStep) | 0;
      }
      for (; left > 0; left--, from += fromStep, to += toStep) target[to] = source[from];
    }
  }
}

/** What `warm` has read. Engines drop a read whose value goes nowhere. */
const seen = new Int32Array(1);

/**
 * Reads a word from each cache line of four samples of one line each, in step. The processor then fetches all four at
 * once, where `set` would wait for one after another.
 */
function warm({ source, wordBytes, fromPitch, fromLines, count }: Plan, starts: Float64Array, first: number): void {
  const a = (starts[first] * fromPitch) | 0;
  const b = (starts[first + 1] * fromPitch) | 0;
  const c = (starts[first + 2] * fromPitch) | 0;
  const d = (starts[first + 3] * fromPitch) | 0;
  const step = (CACHE_LINE / wordBytes) | 0;
  let bits = 0;
  for (let at = fromLines[0], end = (at + count) | 0; at < end; at = (at + step) | 0)
    bits |= source[(a + at) | 0] | source[(b + at) | 0] | source[(c + at) | 0] | source[(d + at) | 0];
  seen[0] = bits;
}

/** For lines whose words are adjacent on both sides. */
function copyRuns(plan: Plan, starts: Float64Array, { base }: View, warms: boolean): void {
  const { wordBytes, fromPitch, toPitch, fromLines, toLines, count } = plan;
  const { buffer, byteOffset } = plan.source;
  const target = new Uint8Array(base.buffer, base.byteOffset, starts.length * toPitch * wordBytes);
  for (let i = 0; i < starts.length; i++) {
    if (warms && i % 4 === 0 && i + 4 <= starts.length) warm(plan, starts, i);
    for (let line = 0; line < fromLines.length; line++) {
      const from = byteOffset + (starts[i] * fromPitch + fromLines[line]) * wordBytes;
      // The constructor takes half the time of `subarray`.
      target.set(new Uint8Array(buffer, from, count * wordBytes), (i * toPitch + toLines[line]) * wordBytes);
    }
  }
}

/** The offset of each index of a layout, in row-major order. */
function offsetsOf(shape: readonly number[], strides: readonly number[], first: number): Int32Array {
  const offsets = new Int32Array(product(shape)).fill(first);
  for (let axis = shape.length - 1, known = 1; axis >= 0; known *= shape[axis--]) {
    for (let i = known; i < known * shape[axis]; i++) offsets[i] = offsets[i - known] + strides[axis];
  }
  return offsets;
}

function planFor(rows: View, length: number, most: number, skippedRows: number): Plan | undefined {
  const { width } = TRAITS[rows.dtype];
  const wordBytes = Math.min(width, WIDEST_WORD);
  const words = width / wordBytes;
  const shape = [length, ...rows.shape.slice(1), words];
  const strides = [...rows.strides.map((stride) => stride * words), 1];
  const rowWords = product(shape.slice(1));
  const toPitch = (skippedRows + length) * rowWords;

  // The last axis takes in those that continue it. It is the line if it is long, and else the longest axis is.
  const last = shape.length - 1;
  for (let axis = last - 1; axis >= 0 && (shape[axis] === 1 || strides[axis] === shape[last]); axis--) {
    shape[last] *= shape[axis];
    shape[axis] = 1;
  }
  const along = shape[last] >= LONG_RUN ? last : shape.lastIndexOf(Math.max(...shape));
  const lines = replaced(shape, along, 1);
  const end = (reach(rows, 1) + 1) * words;
  if (product(lines) > LONGEST_PLAN || Math.max(end, most * toPitch * wordBytes) > MAX_INT32) return undefined;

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
  };
}

/**
 * Takes `length` rows from each of at most `most` starts, in their own dtype; or gives undefined where the arrays are
 * too long for that. A sample is not empty. In `out`, `skippedRows` are left as they are before each sample.
 */
export function directTaker(
  { fn, most, reuse }: Taking,
  rows: View,
  length: number,
  skippedRows = 0,
): Take | undefined {
  checkIntact(fn, rows);
  const plan = planFor(rows, length, most, skippedRows);
  if (plan === undefined) return undefined;
  const neededBytes = plan.source.byteLength;
  const copy = plan.count >= LONG_RUN && plan.fromStep === 1 && plan.toStep === 1 ? copyRuns : copyWords;
  // New arrays are not in the cache either, and waiting for the two sides in turn takes longer.
  const warms =
    reuse &&
    neededBytes > CACHED_BYTES &&
    plan.fromLines.length === 1 &&
    plan.count * plan.wordBytes <= LONGEST_WARMED_RUN;
  return (starts, out) => {
    if (rows.base.byteLength < neededBytes) checkIntact(fn, rows);
    copy(plan, starts, out, warms);
  };
}

/**
 * Gives a function that fills the start of y with the elements of x from `distance` on. The two are row-major from the
 * start of their storage, which is of one length.
 *
 * Allocate y before x. Some processors take 15 times as long for a copy whose target lies 1 to 31 bytes above its
 * source, modulo 4,096, and that is where an allocator tends to put the second of two arrays of a round size.
 */
export function shifter(dtype: DType, distance: number): (x: View, y: View) => void {
  const { width, parts } = TRAITS[dtype];
  const entries = distance * parts;
  return ({ base }, y) => {
    if (base.length * width > SHORT_SHIFT_BYTES * parts) return setEntries(y.base, base.subarray(entries));
    setEntries(y.base, base);
    y.base.copyWithin(0, entries);
  };
}

/** Fills the start of a 64-bit array with integers of at most 32 bits. */
function widen(to: TypedArray, from: TypedArray): void {
  const words = new Int32Array(to.buffer, to.byteOffset, 2 * from.length);
  for (let i = 0; i < from.length; i++) {
    const value = from[i] as number;
    words[2 * i] = value;
    words[2 * i + 1] = value < 0 ? -1 : 0;
  }
}

/** A conversion of `size` elements that gives what the core's does, and sooner; or undefined where there is none. */
export function quickConversion(from: DType, to: DType, size: number): typeof widen | undefined {
  const isNumber = (dtype: DType): boolean =>
    isInteger(dtype) ? !isBig(dtype) : dtype === 'float32' || dtype === 'float64';
  if (size >= (isBig(to) ? LONG_WIDENING : LONG_CONVERSION) || !isNumber(from) || canOverflow(from, to))
    return undefined;
  return isBig(to) ? widen : isNumber(to) ? setEntries : undefined;
}
