import { wrapStack } from '../array/ndarray.js';
import { ResultPool } from '../array/result.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { orElse, readOptions, type Options } from '../check/options.js';
import { flag, integer, nonNegative, positive, seedOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { checkConvertible, optionalDType, type DType } from '../layout/dtype.js';
import { checkShape, entriesOf, narrowed, replaced, type Readable, type View } from '../layout/view.js';
import { takeRows } from '../window/patches.js';
import { readCuts, type Cut } from './parts.js';
import {
  dataOf,
  forEachPart,
  indexSamples,
  withData,
  type SampleData,
  type SampleIndex,
  type SampleRule,
} from './sample-data.js';
import type { SampleBatch, SampleInput, Samples, SamplesOptions } from './sample-types.js';
import { sequenceOf } from './sequence.js';
import { checkShardSeed, readShard } from './shard.js';

const FN = 'samples';
const PLAIN_OPTIONS = [
  'inputLength',
  'targetLength',
  'shift',
  'step',
  'skipMissing',
  'batchSize',
  'shuffle',
  'seed',
  'dropLast',
  'shard',
  'dtype',
  'reuse',
] as const;
const OPTIONS = [...PLAIN_OPTIONS, 'targets', 'groups'] as const;
type Settings = Options<(typeof PLAIN_OPTIONS)[number]>;

/** All that makes one sequence. */
interface Plan {
  readonly data: SampleData;
  readonly settings: Settings;
  readonly cuts: readonly Cut[];
  /** For when the settings have no seed. */
  readonly drawnSeed: number;
  readonly epoch: number;
}

function readSpec(settings: Settings): SampleRule {
  const inputLength = positive(FN, 'inputLength', settings.inputLength);
  const targetLength = positive(FN, 'targetLength', orElse(settings.targetLength, 1));
  const shift = integer(FN, 'shift', orElse(settings.shift, targetLength));
  const targetOffset = inputLength - targetLength + shift;
  if (targetOffset < 0) {
    throw new RangeError(
      `${FN}: y may not start before its input; with these lengths shift must be at least ${targetLength - inputLength}, got ${shift}`,
    );
  }
  const step = positive(FN, 'step', orElse(settings.step, 1));
  return { inputLength, targetOffset, targetLength, step, skipMissing: flag(FN, 'skipMissing', settings.skipMissing) };
}

/** The plan with these options in place of its own. */
function revised(plan: Plan, options: unknown): Plan {
  const given = readOptions(FN, options, OPTIONS);
  const settings: Partial<Record<keyof Settings, unknown>> = { ...plan.settings };
  for (const key of PLAIN_OPTIONS) settings[key] = orElse(given[key], settings[key]);
  if (given.shard !== undefined) settings.shard = readShard(FN, given.shard);
  return { ...plan, settings, data: withData(plan.data, given.targets, given.groups) };
}

/** Cuts `length` rows from each start + `offset`. */
function cutter(rows: Readable, offset: number, length: number, dtype: DType, reuse: boolean): (starts: View) => View {
  checkConvertible(FN, rows.dtype, dtype);
  const shape = replaced(rows.shape, 0, length);
  checkShape(FN, [1, ...shape]);
  const shifted = narrowed(rows, offset, Math.max(rows.shape[0] - offset, 0));
  const pool = new ResultPool(FN, reuse);
  return (starts) => takeRows(FN, shifted, starts, length, pool.take(dtype, [starts.shape[0], ...shape]));
}

/** `known` is the plan's index, if the caller has it. */
function build<X extends DType, T extends DType>(plan: Plan, known?: SampleIndex): Samples<X, T> {
  const { data, settings, cuts } = plan;
  const spec = readSpec(settings);
  const batchSize = positive(FN, 'batchSize', orElse(settings.batchSize, 32));
  const shuffle = flag(FN, 'shuffle', settings.shuffle);
  const seed = seedOf(FN, orElse(settings.seed, plan.drawnSeed));
  const dropLast = flag(FN, 'dropLast', settings.dropLast);
  const shard = readShard(FN, settings.shard);
  checkShardSeed(FN, shuffle, settings);
  const reuse = flag(FN, 'reuse', settings.reuse);
  const dtype = optionalDType(FN, settings.dtype) ?? data.x.view.dtype;
  const cutInputs = cutter(data.x.view, 0, spec.inputLength, dtype, reuse);
  const cutTargets = cutter(
    (data.targets ?? data.x).view,
    spec.targetOffset,
    spec.targetLength,
    data.targets?.view.dtype ?? dtype,
    reuse,
  );
  const startsPool = new ResultPool(FN, reuse);

  const index = known ?? indexSamples(data, cuts, spec);
  const count = dropLast
    ? Math.floor(Math.floor(index.total / shard.count) / batchSize) * batchSize
    : Math.max(Math.ceil((index.total - shard.index) / shard.count), 0);
  const order = { shuffle, seed, epoch: plan.epoch };
  const cut = (batch: number): SampleBatch<X, ResultDType<X, T>> => {
    const first = batch * batchSize;
    const starts = startsPool.take('float64', [Math.min(batchSize, count - first)]);
    kernels.sampleStarts(FN, index.runs, spec.step, order, shard.index + first * shard.count, shard.count, starts);
    return {
      x: wrapStack(cutInputs(starts)),
      y: wrapStack(cutTargets(starts)),
      starts: entriesOf(starts) as Float64Array,
    };
  };

  return {
    ...sequenceOf(FN, Math.ceil(count / batchSize), cut),
    count,
    get ranges() {
      const ranges: [number, number][] = [];
      forEachPart(data, cuts, ({ start, stop }) => ranges.push([start, stop]));
      return ranges;
    },
    epoch: (k) => build({ ...plan, epoch: nonNegative(FN, 'epoch', k) }, index),
    with: (options) => build(revised(plan, options)),
    split<F extends readonly number[]>(fractions: F, options: unknown) {
      const fn = `${FN}.split`;
      const context = flag(fn, 'context', readOptions(fn, options, ['context']).context);
      return readCuts(fn, fractions, context).map((part, i) => {
        const partPlan = { ...plan, cuts: [...cuts, part] };
        const partIndex = indexSamples(data, partPlan.cuts, spec);
        if (partIndex.total > 0) return build<X, T>(partPlan, partIndex);
        const span = Math.max(spec.inputLength, spec.targetOffset + spec.targetLength);
        const cure = context ? 'a larger fraction' : 'a larger fraction, or context: true';
        throw new RangeError(
          `${fn}: part ${i} (fraction ${fractions[i]}) has no sample, as one takes ${span} rows; give it ${cure}`,
        );
      }) as { -readonly [Part in keyof F]: Samples<X, T> };
    },
  };
}

/**
 * Batches of `{x, y, starts}` for training. The sample at s has the input rows `[s, s + inputLength)`, and as y the
 * `targetLength` rows that end `shift` rows later.
 * @example samples(series, { inputLength: 96, targetLength: 24, shuffle: true, seed: 1 }) // forecasting
 * @example samples(tokens, { inputLength: 256, targetLength: 256, shift: 1 }) // next-token training
 */
export function samples<X extends SampleInput, D extends DType = never, T extends SampleInput = never>(
  x: X,
  options: SamplesOptions<D, T>,
): Samples<ResultDType<DTypeOf<X>, D>, DTypeOf<T>> {
  return build(
    revised({ data: dataOf(x), settings: {}, cuts: [], drawnSeed: seedOf(FN, undefined), epoch: 0 }, options),
  );
}
