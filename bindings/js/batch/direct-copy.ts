// The loops that copy rows from one typed array straight into another. The core can address neither, so it would hand
// each run of bytes back to JavaScript, and plan the runs again for every batch.
import type { View } from '../layout/view.js';
import type { CopyPlan, Words } from './copy-plan.js';

const CACHE_LINE_BYTES = 64;

/** Copies any plan, a word at a time. `| 0` spares the runtime its checks for overflow, which the plan has ruled out. */
export function copyWords(plan: CopyPlan, starts: Float64Array, { base }: View): void {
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

/** Takes what `prefetch` reads, since a compiler drops a read whose value is unused. */
const prefetchSink = new Int32Array(1);

/**
 * Reads a word from each cache line of four samples of one line each, in step. The processor then fetches all four at
 * once, where `set` would wait for one after another.
 */
function prefetch(
  { source, wordBytes, fromPitch, fromLines, count }: CopyPlan,
  starts: Float64Array,
  first: number,
): void {
  const a = (starts[first] * fromPitch) | 0;
  const b = (starts[first + 1] * fromPitch) | 0;
  const c = (starts[first + 2] * fromPitch) | 0;
  const d = (starts[first + 3] * fromPitch) | 0;
  const step = (CACHE_LINE_BYTES / wordBytes) | 0;
  let bits = 0;
  for (let at = fromLines[0], end = (at + count) | 0; at < end; at = (at + step) | 0)
    bits |= source[(a + at) | 0] | source[(b + at) | 0] | source[(c + at) | 0] | source[(d + at) | 0];
  prefetchSink[0] = bits;
}

/** Copies a plan that `hasLongRuns`, with one `set` for each line. It can prefetch only samples of one line. */
export function copyRuns(plan: CopyPlan, starts: Float64Array, { base }: View, prefetches: boolean): void {
  const { wordBytes, fromPitch, toPitch, fromLines, toLines, count } = plan;
  const { buffer, byteOffset } = plan.source;
  const target = new Uint8Array(base.buffer, base.byteOffset, starts.length * toPitch * wordBytes);
  for (let i = 0; i < starts.length; i++) {
    if (prefetches && i % 4 === 0 && i + 4 <= starts.length) prefetch(plan, starts, i);
    for (let line = 0; line < fromLines.length; line++) {
      const from = byteOffset + (starts[i] * fromPitch + fromLines[line]) * wordBytes;
      // The constructor takes half the time of `subarray`.
      target.set(new Uint8Array(buffer, from, count * wordBytes), (i * toPitch + toLines[line]) * wordBytes);
    }
  }
}
