import { readConversion } from '../array/conversion.js';
import { wrapStack } from '../array/ndarray.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { orElse, readOptions, type Options } from '../check/options.js';
import { flag, integer, nonNegative, positive, seedOf } from '../check/values.js';
import { checkConvertible, type DType } from '../layout/dtype.js';
import { checkShape, entriesOf, replaced } from '../layout/view.js';
import { batchAllocator, type Allocator } from './allocator.js';
import { pairCopier } from './choose-copy.js';
import type { PairCopier } from './copy-types.js';
import { startReader } from './order.js';
import { readCuts, type Cut } from './parts.js';
import {
  dataOf,
  forEachPart,
  indexSamples,
  keepingParts,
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
  'overflow',
  'reuse',
] as const;
const OPTIONS = [...PLAIN_OPTIONS, 'targets', 'groups', 'ranges'] as const;
type Settings = Options<(typeof PLAIN_OPTIONS)[number]>;

/** All that defines one sequence. `with`, `split` and `epoch` each build another from a changed copy. */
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
  const targetLength = nonNegative(FN, 'targetLength', orElse(settings.targetLength, 1));
  const shift = integer(FN, 'shift', orElse(settings.shift, targetLength));
  const targetOffset = targetLength === 0 ? inputLength : inputLength - targetLength + shift;
  if (targetOffset < 0) {
    throw new RangeError(
      `${FN}: y may not start before its input; with these lengths shift must be at least ${targetLength - inputLength}, got ${shift}`,
    );
  }
  const step = positive(FN, 'step', orElse(settings.step, 1));
  return { inputLength, targetOffset, targetLength, step, skipMissing: flag(FN, 'skipMissing', settings.skipMissing) };
}

/** The plan with these options in place of its own. */
function revised(plan: Plan, given: Options<(typeof OPTIONS)[number]>): Plan {
  const settings: Partial<Record<keyof Settings, unknown>> = { ...plan.settings };
  for (const key of PLAIN_OPTIONS) settings[key] = orElse(given[key], settings[key]);
  if (given.shard !== undefined) settings.shard = readShard(FN, given.shard);
  // A split's fractions are of the groups that it was made with, so under other groups its rows are kept instead.
  const isRegrouped = given.groups !== undefined;
  const data = withData(isRegrouped ? keepingParts(plan.data, plan.cuts) : plan.data, given);
  return { ...plan, settings, data, cuts: isRegrouped || given.ranges !== undefined ? [] : plan.cuts };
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
  const inputs = data.x.view;
  const targets = data.targets?.view;
  const { dtype = inputs.dtype, overflow } = readConversion(FN, settings);
  checkConvertible(FN, inputs.dtype, dtype);

  const index = known ?? indexSamples(data, cuts, spec);
  const count = dropLast
    ? Math.floor(Math.floor(index.total / shard.count) / batchSize) * batchSize
    : Math.max(Math.ceil((index.total - shard.index) / shard.count), 0);
  const readStarts = startReader(FN, index.runs, spec.step, { shuffle, seed, epoch: plan.epoch }, shard, count);
  const spacing = shuffle ? Infinity : spec.step * shard.count;
  const copying = { fn: FN, batchSize: Math.min(batchSize, count), spacing, dtype, overflow, reuse };
  const allocatorOf = (type: DType, sample: readonly number[]): Allocator => {
    checkShape(FN, [1, ...sample]);
    return batchAllocator(copying, type, [copying.batchSize, ...sample]);
  };
  const allocateX = allocatorOf(dtype, replaced(inputs.shape, 0, spec.inputLength));
  const allocateY = allocatorOf(targets?.dtype ?? dtype, replaced((targets ?? inputs).shape, 0, spec.targetLength));
  const allocateStarts = allocatorOf('float64', []);
  let copy: PairCopier | undefined;
  const cut = (batch: number): SampleBatch<X, ResultDType<X, T>> => {
    const first = batch * batchSize;
    const size = Math.min(batchSize, count - first);
    // y comes first, as `shiftedCopier` asks.
    const y = allocateY(size);
    const x = allocateX(size);
    const starts = entriesOf(allocateStarts(size)) as Float64Array;
    readStarts(first, starts);
    (copy ??= pairCopier(copying, inputs, spec, targets))(starts, x, y);
    return { x: wrapStack(x), y: wrapStack(y), starts };
  };

  return {
    ...sequenceOf(FN, Math.ceil(count / batchSize), cut),
    count,
    seed,
    get ranges() {
      const ranges: [number, number][] = [];
      forEachPart(data, cuts, ({ start, stop }) => ranges.push([start, stop]));
      return ranges;
    },
    epoch: (k) => build({ ...plan, epoch: nonNegative(FN, 'epoch', k) }, index),
    with: (options) => build(revised(plan, readOptions(FN, options, OPTIONS))),
    split<F extends readonly number[]>(fractions: F, options: unknown) {
      const fn = `${FN}.split`;
      const context = flag(fn, 'context', readOptions(fn, options, ['context']).context);
      return readCuts(fn, fractions, context).map((part, i) => {
        const partPlan = { ...plan, cuts: [...cuts, part] };
        const partIndex = indexSamples(data, partPlan.cuts, spec);
        if (partIndex.total > 0) return build<X, T>(partPlan, partIndex);
        const span = Math.max(spec.inputLength, spec.targetOffset + spec.targetLength);
        const advice = context ? 'a larger fraction' : 'a larger fraction, or context: true';
        throw new RangeError(
          `${fn}: part ${i} (fraction ${fractions[i]}) has no sample, as one takes ${span} rows; give it ${advice}`,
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
  const given = readOptions(FN, options, OPTIONS);
  const data = dataOf(x, given.dtype);
  return build(revised({ data, settings: {}, cuts: [], drawnSeed: seedOf(FN, undefined), epoch: 0 }, given));
}
