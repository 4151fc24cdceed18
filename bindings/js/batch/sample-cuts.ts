// Cutting the batches of a sequence of samples, at once or after fetching their rows.
import { wrapStack } from '../array/ndarray.js';
import type { SampleSpec } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { checkShape, entriesOf, replaced, type Readable } from '../layout/view.js';
import { batchAllocator, type Allocator } from './allocator.js';
import { pairCopier } from './choose-copy.js';
import type { CopySettings, PairCopier } from './copy-types.js';
import { pairFetcher } from './fetch.js';
import type { StartReader } from './order.js';
import type { SampleData } from './sample-data.js';
import type { SampleBatch } from './sample-types.js';
import type { OpenLoader } from './sequence.js';

/** Which samples a sequence has, and how they are copied. */
interface Cutting {
  readonly data: SampleData;
  readonly spec: SampleSpec;
  /** The number of samples. */
  readonly count: number;
  readonly copying: CopySettings;
  readonly readStarts: StartReader;
}

function allocatorOf(copying: CopySettings, dtype: DType, sample: readonly number[]): Allocator {
  checkShape(copying.fn, [1, ...sample]);
  return batchAllocator(copying, dtype, [copying.batchSize, ...sample]);
}

/** Gives the starts of a batch. */
function startLister({ count, readStarts }: Cutting, copying: CopySettings): (batch: number) => Float64Array {
  const allocateStarts = allocatorOf(copying, 'float64', []);
  return (batch) => {
    const first = batch * copying.batchSize;
    const starts = entriesOf(allocateStarts(Math.min(copying.batchSize, count - first))) as Float64Array;
    readStarts(first, starts);
    return starts;
  };
}

/** Gives a batch its memory, and has it filled. */
function sampleCutter(
  { data, spec }: Cutting,
  copying: CopySettings,
): (starts: Float64Array, copy: PairCopier) => SampleBatch {
  const [inputs, targets] = [data.x.view, data.targets?.view];
  const allocateX = allocatorOf(copying, copying.dtype, replaced(inputs.shape, 0, spec.inputLength));
  const yShape = replaced((targets ?? inputs).shape, 0, spec.targetLength);
  const allocateY = allocatorOf(copying, targets?.dtype ?? copying.dtype, yShape);
  return (starts, copy) => {
    // y comes first, as `shiftedCopier` asks.
    const y = allocateY(starts.length);
    const x = allocateX(starts.length);
    copy(starts, x, y);
    return { x: wrapStack(x), y: wrapStack(y), starts };
  };
}

/** For data that holds no source. */
export function sampleCopies(cutting: Cutting): (batch: number) => SampleBatch {
  const { data, spec, copying } = cutting;
  const cut = sampleCutter(cutting, copying);
  const startsOf = startLister(cutting, copying);
  let copy: PairCopier | undefined;
  return (batch) =>
    cut(
      startsOf(batch),
      (copy ??= pairCopier(copying, data.x.view as Readable, spec, data.targets?.view as Readable | undefined)),
    );
}

export function sampleLoader(cutting: Cutting): OpenLoader<SampleBatch> {
  const { data, spec } = cutting;
  const lone = { ...cutting.copying, reuse: false, spacing: Infinity };
  const cutLone = sampleCutter(cutting, lone);
  // Several batches are on their way at once, so each has starts of its own.
  const startsOf = startLister(cutting, lone);
  return (job, isLoop) => {
    const copying = isLoop ? cutting.copying : lone;
    const cut = isLoop ? sampleCutter(cutting, copying) : cutLone;
    const fetch = pairFetcher(job, copying, data.x.view, spec, data.targets?.view);
    return async (batch) => {
      const starts = startsOf(batch);
      const copy = await fetch(starts);
      return () => cut(starts, copy);
    };
  };
}
