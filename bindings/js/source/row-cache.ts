// Fetching the rows of one batch after another from a source, in few reads.
import { allocateUnset } from '../layout/allocate.js';
import { setEntries, TRAITS } from '../layout/dtype.js';
import { product, replaced, type View } from '../layout/view.js';
import type { Job } from './job.js';
import type { SourceRows } from './rows.js';
import { countUpTo } from './search.js';

/** Adjacent rows that are fetched together. */
interface Block {
  readonly start: number;
  stop: number;
  /** Both are set once the fetch has begun. */
  rows?: View;
  arrival?: Promise<void>;
}

/** The `length` rows that lie `offset` rows after each start. */
export type Span = readonly [offset: number, length: number];

/** Copies a span of each start into `out`, which is row-major from the start of its storage and of the source's dtype. */
export type Gather = (starts: Float64Array, span: Span, out: View) => void;

/** Keeps the blocks that served the last request and no others, so its memory does not grow with the source. */
export class RowCache {
  /** In ascending order, without overlap. */
  #blocks: Block[] = [];
  readonly #job: Job;
  readonly #source: SourceRows;

  constructor(job: Job, source: SourceRows) {
    this.#job = job;
    this.#source = source;
  }

  /** Fetches these spans of each start. Whatever has to be read is lengthened to `readAhead` rows, for later requests. */
  async request(starts: Float64Array, spans: readonly Span[], readAhead: number): Promise<Gather> {
    const [job, source] = [this.#job, this.#source];
    const blocks = this.#cover(starts, spans, readAhead);
    // A failure to allocate must come before any read, whose own failure nobody would then wait for.
    for (const block of blocks)
      block.rows ??= allocateUnset(job.fn, source.dtype, replaced(source.shape, 0, block.stop - block.start));
    this.#blocks = blocks;
    await Promise.all(
      blocks.map(
        (block) => (block.arrival ??= source.base.fetchInto(job, block.rows as View, block.start * source.strides[0])),
      ),
    );
    return gatherFrom(blocks, source);
  }

  /** The blocks that hold the spans: those that are kept, and new ones in the gaps. New ones that touch are joined. */
  #cover(starts: Float64Array, spans: readonly Span[], readAhead: number): Block[] {
    // Intervals cover the same rows when their firsts and their ends are each sorted apart.
    const [firsts, ends] = [0, 1].map((side) => {
      const edges = new Float64Array(spans.length * starts.length);
      spans.forEach(([offset, length], k) => {
        for (let i = 0; i < starts.length; i++) edges[k * starts.length + i] = starts[i] + offset + side * length;
      });
      return edges.sort();
    });
    const kept = this.#blocks;
    const blocks: Block[] = [];
    let last: Block | undefined;
    for (let i = 0, next = 0; i < firsts.length; i++) {
      for (let row = Math.max(firsts[i], last?.stop ?? 0); row < ends[i]; row = last.stop) {
        while (next < kept.length && kept[next].stop <= row) next++;
        const limit = next < kept.length ? kept[next].start : this.#source.shape[0];
        const stop = Math.min(Math.max(ends[i], row + readAhead), limit);
        if (limit <= row) blocks.push((last = kept[next]));
        else if (last?.stop === row && last.rows === undefined) last.stop = stop;
        else blocks.push((last = { start: row, stop }));
      }
    }
    return blocks;
  }
}

function gatherFrom(blocks: readonly Block[], { dtype, shape }: SourceRows): Gather {
  const { Storage, parts, width } = TRAITS[dtype];
  const cells = product(shape.slice(1));
  const stops = blocks.map(({ stop }) => stop);
  const buffers = blocks.map(({ rows }) => (rows as View).base.buffer);
  return (starts, [offset, length], out) => {
    for (let i = 0; i < starts.length; i++) {
      const first = starts[i] + offset;
      for (let row = first, next = countUpTo(stops, first); row < first + length; next++) {
        const { start, stop } = blocks[next];
        const end = Math.min(stop, first + length);
        // The constructor takes half the time of `subarray`.
        const piece = new Storage(buffers[next], (row - start) * cells * width, (end - row) * cells * parts);
        setEntries(out.base, piece, (i * length + row - first) * cells * parts);
        row = end;
      }
    }
  };
}
