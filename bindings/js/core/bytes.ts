// Copying between typed arrays of any kind and length.
import type { TypedArray } from '../layout/dtype.js';

/** Some runtimes allow no longer Uint8Array, although they allow larger buffers. */
export const LONGEST_VIEW = 2 ** 31 - 1;

/** A typed array's bytes, with the views of them that have been needed so far. */
export class Bytes {
  readonly buffer: ArrayBufferLike;
  readonly #start: number;
  readonly length: number;
  #whole: Uint8Array | undefined;
  #words: DataView | undefined;

  constructor(array: TypedArray) {
    this.buffer = array.buffer;
    this.#start = array.byteOffset;
    this.length = array.byteLength;
  }

  part(offset: number, length: number): Uint8Array {
    return new Uint8Array(this.buffer, this.#start + offset, length);
  }

  /** Copies with one call to the runtime, which costs as much as a loop over about a hundred bytes. */
  copyLong(at: number, to: Bytes, toAt: number, bytes: number): void {
    if (to.length <= LONGEST_VIEW) return (to.#whole ??= to.part(0, to.length)).set(this.part(at, bytes), toAt);
    for (let done = 0; done < bytes; done += LONGEST_VIEW) {
      const length = Math.min(bytes - done, LONGEST_VIEW);
      to.part(toAt + done, length).set(this.part(at + done, length));
    }
  }

  get dataView(): DataView {
    return (this.#words ??= new DataView(this.buffer, this.#start, this.length));
  }
}

/** Copies with a loop, in the widest words that keep every bit. */
export function copyShort(from: DataView, at: number, to: DataView, toAt: number, bytes: number): void {
  const end = at + bytes;
  for (; at + 16 <= end; at += 16, toAt += 16) {
    const first = from.getFloat64(at, true);
    const second = from.getFloat64(at + 8, true);
    // Only a NaN can lose bits as a number.
    if (Number.isNaN(first) || Number.isNaN(second)) break;
    to.setFloat64(toAt, first, true);
    to.setFloat64(toAt + 8, second, true);
  }
  for (; at + 4 <= end; at += 4, toAt += 4) to.setInt32(toAt, from.getInt32(at, true), true);
  for (; at < end; at++, toAt++) to.setUint8(toAt, from.getUint8(at));
}

/** From this many bytes on, `gatherWide` can take a run. */
export const WIDE_RUN = 32;

/**
 * Fetches `count` runs of at least WIDE_RUN bytes, whose offsets are every other entry of `words` from `list` on. With
 * so few instructions for each, the processor waits for several cache misses at once, which makes far-apart runs 1.7
 * times as quick. The views are no longer than LONGEST_VIEW, so `| 0` only spares the runtime its checks for overflow.
 */
export function gatherWide(
  from: DataView,
  words: Int32Array,
  list: number,
  count: number,
  to: DataView,
  toAt: number,
  pitch: number,
  bytes: number,
): void {
  for (let done = 0; done < bytes; done += WIDE_RUN) {
    // The last step overlaps the one before it.
    const within = Math.min(done, bytes - WIDE_RUN);
    let target = (toAt + within) | 0;
    for (let run = 0; run < count; run++, target = (target + pitch) | 0) {
      const at = (words[(list + 2 * run) | 0] + within) | 0;
      const a = from.getFloat64(at, true);
      const b = from.getFloat64((at + 8) | 0, true);
      const c = from.getFloat64((at + 16) | 0, true);
      const d = from.getFloat64((at + 24) | 0, true);
      to.setFloat64(target, a, true);
      to.setFloat64((target + 8) | 0, b, true);
      to.setFloat64((target + 16) | 0, c, true);
      to.setFloat64((target + 24) | 0, d, true);
      if (Number.isNaN(a) || Number.isNaN(b) || Number.isNaN(c) || Number.isNaN(d))
        copyShort(from, at, to, target, WIDE_RUN);
    }
  }
}
