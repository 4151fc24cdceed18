// Copying between typed arrays of any kind and length.
import type { TypedArray } from '../layout/dtype.js';

/** Some runtimes allow no longer Uint8Array, although they allow larger buffers. */
export const LONGEST_VIEW = 2 ** 31 - 1;

/** A typed array's bytes, with the views of them that have been needed so far. */
export class Bytes {
  readonly buffer: ArrayBufferLike;
  private readonly start: number;
  private readonly length: number;
  private whole: Uint8Array | undefined;
  private words: DataView | undefined;

  constructor(array: TypedArray) {
    this.buffer = array.buffer;
    this.start = array.byteOffset;
    this.length = array.byteLength;
  }

  part(offset: number, length: number): Uint8Array {
    return new Uint8Array(this.buffer, this.start + offset, length);
  }

  /** Copies with one call to the runtime, which costs as much as a loop over about a hundred bytes. */
  copyLong(at: number, to: Bytes, toAt: number, bytes: number): void {
    if (to.length <= LONGEST_VIEW) return (to.whole ??= to.part(0, to.length)).set(this.part(at, bytes), toAt);
    for (let done = 0; done < bytes; done += LONGEST_VIEW) {
      const length = Math.min(bytes - done, LONGEST_VIEW);
      to.part(toAt + done, length).set(this.part(at + done, length));
    }
  }

  copyShort(at: number, to: Bytes, toAt: number, bytes: number): void {
    const source = (this.words ??= new DataView(this.buffer, this.start, this.length));
    const target = (to.words ??= new DataView(to.buffer, to.start, to.length));
    let done = 0;
    for (; done + 4 <= bytes; done += 4) target.setInt32(toAt + done, source.getInt32(at + done, true), true);
    for (; done < bytes; done++) target.setUint8(toAt + done, source.getUint8(at + done));
  }
}
