// Several files as one run of bytes.
import type { ByteReader } from '../layout/view.js';

/** The bytes of `parts`, end to end. `ends[i]` is the offset after part i. */
export function joined(parts: readonly ByteReader[], ends: readonly number[]): ByteReader {
  /** The part that holds this byte, which is never an empty one. */
  function partAt(offset: number): number {
    let low = 0;
    for (let high = ends.length - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (ends[middle] > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  return {
    readInto(fn, target, offset) {
      for (let done = 0; done < target.length;) {
        const part = partAt(offset + done);
        const stop = Math.min(target.length, ends[part] - offset);
        const piece = stop - done === target.length ? target : target.subarray(done, stop);
        parts[part].readInto(fn, piece, offset + done - (part === 0 ? 0 : ends[part - 1]));
        done = stop;
      }
    },
  };
}
