import { readConversion } from '../array/conversion.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { orElse, readOptions, type Options } from '../check/options.js';
import { flag, integer, nonNegative, positive, seedOf } from '../check/values.js';
import { checkConvertible, type DType } from '../layout/dtype.js';
import type { ArraySource } from '../source/types.js';
import { startReader } from './order.js';
import { readCuts, type Cut } from './parts.js';
import { sampleCopies, sampleLoader } from './sample-cuts.js';
import {
  dataOf,
  forEachPart,
  hasSource,
  indexSamples,
  keepingParts,
  withData,
  type SampleData,
  type SampleIndex,
  type SampleRule,
} from './sample-data.js';
import type { AsyncSamples, SampleInput, Samples, SamplesOptions } from './sample-types.js';
import { asyncSequenceOf, readPrefetch, sequenceOf } from './sequence.js';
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
  'skip',
  'prefetch',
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
  /** It stays so when `with` replaces targets that were the only source, as the sequence's type does. */
  readonly isAsync: boolean;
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
  const cuts = isRegrouped || given.ranges !== undefined ? [] : plan.cuts;
  return { ...plan, settings, data, cuts, isAsync: plan.isAsync || hasSource(data) };
}

/** `known` is the plan's index, if the caller has it. */
function build(plan: Plan, known?: SampleIndex): Samples | AsyncSamples {
  const { data, settings, cuts } = plan;
  const spec = readSpec(settings);
  const batchSize = positive(FN, 'batchSize', orElse(settings.batchSize, 32));
  const shuffle = flag(FN, 'shuffle', settings.shuffle);
  const seed = seedOf(FN, orElse(settings.seed, plan.drawnSeed));
  const dropLast = flag(FN, 'dropLast', settings.dropLast);
  const shard = readShard(FN, settings.shard);
  checkShardSeed(FN, shuffle, settings);
  const reuse = flag(FN, 'reuse', settings.reuse);
  const skip = nonNegative(FN, 'skip', orElse(settings.skip, 0));
  const prefetch = readPrefetch(FN, settings.prefetch);
  const inputs = data.x.view;
  const { dtype = inputs.dtype, overflow } = readConversion(FN, settings);
  checkConvertible(FN, inputs.dtype, dtype);

  const index = known ?? indexSamples(data, cuts, spec);
  const left = Math.max(index.total - skip, 0);
  const count = dropLast
    ? Math.floor(Math.floor(left / shard.count) / batchSize) * batchSize
    : Math.max(Math.ceil((left - shard.index) / shard.count), 0);
  const order = { shuffle, seed, epoch: plan.epoch };
  const spacing = shuffle ? Infinity : spec.step * shard.count;
  const copying = { fn: FN, batchSize: Math.min(batchSize, count), spacing, dtype, overflow, reuse };
  const cutting = {
    data,
    spec,
    count,
    copying,
    readStarts: startReader(FN, index.runs, spec.step, order, skip, shard, count),
  };
  const length = Math.ceil(count / batchSize);

  return {
    ...(plan.isAsync
      ? asyncSequenceOf(FN, length, sampleLoader(cutting), prefetch)
      : sequenceOf(FN, length, sampleCopies(cutting))),
    count,
    seed,
    get ranges() {
      const ranges: [number, number][] = [];
      forEachPart(data, cuts, ({ start, stop }) => ranges.push([start, stop]));
      return ranges;
    },
    epoch: (k: unknown) =>
      build({ ...plan, settings: { ...settings, skip: 0 }, epoch: nonNegative(FN, 'epoch', k) }, index),
    with: (options: unknown) => build(revised(plan, readOptions(FN, options, OPTIONS))),
    split(fractions: readonly number[], options: unknown) {
      const fn = `${FN}.split`;
      const context = flag(fn, 'context', readOptions(fn, options, ['context']).context);
      return readCuts(fn, fractions, context).map((part, i) => {
        const partPlan = { ...plan, cuts: [...cuts, part] };
        const partIndex = indexSamples(data, partPlan.cuts, spec);
        if (partIndex.total > 0) return build(partPlan, partIndex);
        const span = Math.max(spec.inputLength, spec.targetOffset + spec.targetLength);
        const advice = context ? 'a larger fraction' : 'a larger fraction, or context: true';
        throw new RangeError(
          `${fn}: part ${i} (fraction ${fractions[i]}) has no sample, as one takes ${span} rows; give it ${advice}`,
        );
      });
    },
  } as Samples | AsyncSamples;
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
): Samples<ResultDType<DTypeOf<X>, D>, DTypeOf<T>>;
/** The same samples where x or `targets` is a source. Walk them with `for await`. */
export function samples<
  X extends SampleInput | ArraySource,
  D extends DType = never,
  T extends SampleInput | ArraySource = never,
>(x: X, options: SamplesOptions<D, T>): AsyncSamples<ResultDType<DTypeOf<X>, D>, DTypeOf<T>>;
export function samples(x: unknown, options: unknown): Samples | AsyncSamples {
  const given = readOptions(FN, options, OPTIONS);
  const data = dataOf(x, given.dtype);
  const plan = { data, settings: {}, cuts: [], drawnSeed: seedOf(FN, undefined), epoch: 0, isAsync: false };
  return build(revised(plan, given));
}
