// Cutting batches from a source: which rows to fetch, and how far ahead.
import { copyInto } from '../array/move.js';
import { ResultPool } from '../array/pool.js';
import type { SampleSpec } from '../core/kernels.generated.js';
import { TRAITS } from '../layout/dtype.js';
import { narrowed, product } from '../layout/view.js';
import type { Job } from '../source/job.js';
import { RowCache, type Gather, type Span } from '../source/row-cache.js';
import { isSource, type AnyRows, type SourceRows } from '../source/rows.js';
import { rowCopier } from './choose-copy.js';
import type { CopySettings, PairCopier, RowCopier } from './copy-types.js';

/** The bytes that a loop reads ahead at one place in a source, and at all places together. */
const BLOCK_BYTES = 2 ** 20;
const ALL_BLOCKS_BYTES = 2 ** 23;
/** A gap of up to this many bytes costs less to read than another request. */
const CHEAP_GAP_BYTES = 2 ** 16;

const rowBytesOf = ({ shape, dtype }: SourceRows): number => Math.max(product(shape.slice(1)) * TRAITS[dtype].width, 1);

/** The rows to read ahead in each of `count` streams. They divide a stream evenly, so that none reads into the next. */
export function streamBlockRows(source: SourceRows, count: number, length: number): number {
  const most = Math.max(Math.min(BLOCK_BYTES, ALL_BLOCKS_BYTES / count) / rowBytesOf(source), 1);
  return Math.ceil(length / Math.ceil(length / most));
}

/** Copies what has been fetched into an array of any dtype. */
export function convertingGather(fn: string, { dtype }: SourceRows): (gather: Gather, span: Span) => RowCopier {
  const scratch = new ResultPool(fn, true);
  return (gather, span) => (starts, out) => {
    if (out.dtype === dtype) return gather(starts, span, out);
    const raw = scratch.take(dtype, out.shape);
    gather(starts, span, raw);
    copyInto(fn, raw, out);
  };
}

/** Promises a copier for each of the spans, which ascend. Rows that are not in a source are there at once. */
function spanFetcher(
  job: Job,
  settings: CopySettings,
  rows: AnyRows,
  spans: readonly Span[],
): (starts: Float64Array) => Promise<RowCopier[]> {
  if (!isSource(rows)) {
    const copiers = spans.map(([offset, length]) =>
      rowCopier(settings, narrowed(rows, offset, rows.shape[0] - offset), length),
    );
    return () => Promise.resolve(copiers);
  }
  const rowBytes = rowBytesOf(rows);
  const [[first, length]] = spans;
  const isCheap = (gap: number): boolean => gap <= length || gap * rowBytes <= CHEAP_GAP_BYTES;
  const whole = Math.max(...spans.map(([offset, count]) => offset + count)) - first;
  const fetched: readonly Span[] = isCheap(spans[spans.length - 1][0] - first - length) ? [[first, whole]] : spans;
  const readAhead = isCheap(settings.spacing - fetched[0][1]) ? Math.floor(BLOCK_BYTES / rowBytes) : 0;
  const cache = new RowCache(job, rows);
  const copierOf = convertingGather(job.fn, rows);
  return async (starts) => {
    const gather = await cache.request(starts, fetched, readAhead);
    return spans.map((span) => copierOf(gather, span));
  };
}

/** `pairCopier` for rows or targets that may be a source. The copier that it promises serves those starts alone. */
export function pairFetcher(
  job: Job,
  settings: CopySettings,
  rows: AnyRows,
  { inputLength, targetOffset, targetLength }: SampleSpec,
  targets?: AnyRows,
): (starts: Float64Array) => Promise<PairCopier> {
  const input: Span = [0, inputLength];
  const target: Span = [targetOffset, targetLength];
  const fetchers =
    targets === undefined
      ? [spanFetcher(job, settings, rows, [input, target])]
      : [
          spanFetcher(job, settings, rows, [input]),
          spanFetcher(job, { ...settings, dtype: targets.dtype }, targets, [target]),
        ];
  return async (fetchedStarts) => {
    const [copyX, copyY] = (await Promise.all(fetchers.map((fetch) => fetch(fetchedStarts)))).flat();
    return (starts, x, y) => {
      copyX(starts, x);
      copyY(starts, y);
    };
  };
}
