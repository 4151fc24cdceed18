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
