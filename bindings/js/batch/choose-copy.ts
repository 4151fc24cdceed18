// How a batch is copied. A way is here only if it gains a fifth on a common shape of batch. Sources have `fetch.ts`.
//
// x and y together (`pairCopier`), by the first that applies:
//   staged     From a file, unless samples overlap: read each sample's x and y in one go, and cut both from memory.
//   shifted    Where y is x moved on by a few rows: copy x into y, and only y's last rows from the source.
//   apart      Copy each for itself.
//
// The rows of either (`rowCopier`), likewise:
//   core       From a file in its own dtype; a large batch of short or strided samples that overlap, whose rows the core
//              fetches once; or a large batch of contiguous samples to convert, unless they are integers that `set` converts.
//   converted  To another dtype: copy the rows as they are, then convert the dense batch by `set`, `widen` or the core.
//   runs       Long contiguous lines: one `set` each, with prefetching if `reuse` is on and the source is large.
//   words      Anything else: a loop.
import { copyInto } from '../array/move.js';
import { ResultPool } from '../array/pool.js';
import type { SampleSpec } from '../core/kernels.generated.js';
import { isInteger, setEntries, TRAITS } from '../layout/dtype.js';
import {
  checkIntact,
  dense,
  entriesOf,
  isDense,
  narrowed,
  product,
  replaced,
  type Readable,
  type View,
} from '../layout/view.js';
import { takeRows } from '../window/patches.js';
import { uncheckedConversion, widen } from './convert.js';
import { planCopy } from './copy-plan.js';
import type { CopySettings, PairCopier, RowCopier } from './copy-types.js';
import { copyRuns, copyWords } from './direct-copy.js';
import { stageFor, type Stage } from './stage.js';

/** Below this many elements in a batch, copying y from the source costs less than the calls that shift x. */
const SMALLEST_SHIFTED = 64;
/** From this many elements in a batch, the core's vectors widen to 64 bits sooner than a loop. */
const LONG_WIDENING = 1024;
/** From this many elements in a batch, the core repays the planning that it does for each call. */
const LARGE_BATCH = 4096;
/** A contiguous sample of this many bytes is copied at full speed by `set`, overlapping or not. */
const LONG_SAMPLE_BYTES = 1024;
/** A source of up to this size is taken to be in the cache, so it is not prefetched. */
const CACHED_BYTES = 2 ** 24;
/** Within a longer run the processor prefetches well enough by itself. */
const LONGEST_PREFETCHED_BYTES = 4096;

const isInMemory = (rows: Readable): rows is View => ArrayBuffer.isView(rows.base);
const rowsFrom = (rows: Readable, first: number): Readable => narrowed(rows, first, rows.shape[0] - first);

/** Takes y from `targets`, in their own dtype, if they are given. There must be at least one sample. */
export function pairCopier(
  settings: CopySettings,
  rows: Readable,
  spec: Omit<SampleSpec, 'step'>,
  targets?: Readable,
): PairCopier {
  const { inputLength, targetOffset, targetLength } = spec;
  // A gap between x and y that is no longer than x costs less to read than to skip.
  const isOneRead = targets === undefined && targetLength > 0 && targetOffset <= 2 * inputLength;
  if (!isInMemory(rows) && isOneRead && settings.spacing >= inputLength) {
    const stage = staged({ ...settings, dtype: rows.dtype }, rows, Math.max(inputLength, targetOffset + targetLength));
    const copy = pairCopier(settings, stage.rows, spec);
    return (starts, x, y) => copy(stage.fill(starts), x, y);
  }
  const copyX = rowCopier(settings, rows, inputLength);
  const isShifted = targets === undefined && targetLength === inputLength;
  const shifted = isShifted ? shiftedCopier(settings, rows, inputLength, targetOffset, copyX) : undefined;
  if (shifted !== undefined) return shifted;
  const dtype = targets?.dtype ?? settings.dtype;
  const copyY = rowCopier({ ...settings, dtype }, rowsFrom(targets ?? rows, targetOffset), targetLength);
  return (starts, x, y) => {
    copyX(starts, x);
    copyY(starts, y);
  };
}

/** Copies `length` rows from each start. */
export function rowCopier(settings: CopySettings, rows: Readable, length: number): RowCopier {
  const { fn, batchSize, spacing, dtype } = settings;
  const sample = narrowed(rows, 0, length);
  const size = product(sample.shape);
  if (size === 0) return () => undefined;
  const byCore: RowCopier = (starts, out) =>
    void takeRows(fn, rows, dense(starts, 'float64', [starts.length]), length, out);
  const isLarge = batchSize * size >= LARGE_BATCH;
  const isLongRun = isDense(sample) && size * TRAITS[dtype].width >= LONG_SAMPLE_BYTES;
  if (isLarge && spacing < length && !isLongRun) return byCore;
  if (dtype === rows.dtype) return isInMemory(rows) ? (directCopier(settings, rows, length) ?? byCore) : byCore;
  const suitsSet = isInteger(rows.dtype) && uncheckedConversion(rows.dtype, dtype) === setEntries;
  return isLarge && isDense(sample) && !suitsSet ? byCore : convertingCopier(settings, rows, length, batchSize * size);
}

/** Copies by runs or by words. Gives undefined where `planCopy` does. */
function directCopier(settings: CopySettings, rows: View, length: number, skippedRows = 0): RowCopier | undefined {
  const { fn, batchSize, reuse } = settings;
  checkIntact(fn, rows);
  const plan = planCopy(rows, length, batchSize, skippedRows);
  if (plan === undefined) return undefined;
  const sourceBytes = plan.source.byteLength;
  const copy = plan.hasLongRuns ? copyRuns : copyWords;
  // Without `reuse` the target misses the cache too, and prefetching the source only adds a wait.
  const prefetches =
    reuse &&
    sourceBytes > CACHED_BYTES &&
    plan.fromLines.length === 1 &&
    plan.count * plan.wordBytes <= LONGEST_PREFETCHED_BYTES;
  return (starts, out) => {
    if (rows.base.byteLength < sourceBytes) checkIntact(fn, rows);
    copy(plan, starts, out, prefetches);
  };
}

/** A full batch has `size` elements. */
function convertingCopier(settings: CopySettings, rows: Readable, length: number, size: number): RowCopier {
  const copy = rowCopier({ ...settings, dtype: rows.dtype, reuse: false }, rows, length);
  const scratch = new ResultPool(settings.fn, true);
  const unchecked = uncheckedConversion(rows.dtype, settings.dtype);
  const convert = unchecked === widen && size >= LONG_WIDENING ? undefined : unchecked;
  return (starts, out) => {
    const raw = scratch.take(rows.dtype, out.shape);
    copy(starts, raw);
    if (convert === undefined) copyInto(settings.fn, raw, out);
    else convert(out.base, entriesOf(raw));
  };
}

function staged(settings: CopySettings, rows: Readable, length: number): Stage {
  return stageFor(settings, replaced(rows.shape, 0, length), rowCopier(settings, rows, length));
}

/**
 * For a y that starts `shift` rows after x, which is by then dense, converted and in the cache. Gives undefined where
 * that does not pay.
 *
 * Allocate y before x. Some processors take 15 times as long for a copy whose target lies 1 to 31 bytes above its
 * source, modulo 4,096, and that is where an allocator tends to put the second of two arrays of a round size.
 */
function shiftedCopier(
  settings: CopySettings,
  rows: Readable,
  length: number,
  shift: number,
  copyX: RowCopier,
): PairCopier | undefined {
  const { batchSize, dtype } = settings;
  const rowSize = product(rows.shape.slice(1));
  if (shift === 0 || 2 * shift > length || batchSize * length * rowSize < SMALLEST_SHIFTED) return undefined;
  const lastRows = rowsFrom(rows, length);
  const stage = dtype === rows.dtype && isInMemory(rows) ? undefined : staged(settings, lastRows, shift);
  const copyLastRows = directCopier(settings, stage?.rows ?? (lastRows as View), shift, length - shift);
  if (copyLastRows === undefined) return undefined;
  const { Storage, parts, width } = TRAITS[dtype];
  const skipped = shift * rowSize;
  return (starts, x, y) => {
    copyX(starts, x);
    const { buffer, byteOffset, length: entries } = x.base;
    // The constructor takes half the time of `subarray`.
    setEntries(y.base, new Storage(buffer, byteOffset + skipped * width, entries - skipped * parts));
    copyLastRows(stage?.fill(starts) ?? starts, y);
  };
}
