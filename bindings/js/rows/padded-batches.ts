import type { ArrayInput } from '../array/ndarray.js';
import { asOperands, longestRow, type RowsInput } from '../array/ragged-rows.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import { sequenceOf, type Sequence } from '../batch/sequence.js';
import { checkShardSeed, readShard } from '../batch/shard.js';
import { orElse, readOptions } from '../check/options.js';
import { flag, nonNegative, positive, seedOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset, GrowingList } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import { listView } from '../layout/view.js';
import { frameLength } from './frame.js';
import { padded, readRowsToPad, type PaddedRows, type PadRowsOptions } from './pad-rows.js';
import { PAD_OPTIONS, readPadRules, widthFor } from './pad-rules.js';

/** The options of `paddedBatches`. It needs `batchSize`, `maxCells` or both. */
export interface PaddedBatchesOptions<D extends DType = DType, M extends DType = DType> extends PadRowsOptions<D, M> {
  /** The most rows in a batch. */
  batchSize?: number;
  /** The most cells in a batch, padding included. */
  maxCells?: number;
  /** Mixes the rows of equal length, and the order of the batches. */
  shuffle?: boolean;
  /** Fixes the shuffle. By default one is drawn. */
  seed?: number;
  /** Keeps batches `index`, `index + count`, … for one of several workers. */
  shard?: { index: number; count: number };
  /** Trims all shards to the same number of batches. */
  dropLast?: boolean;
}

/** Some rows of like length, padded. */
export interface PaddedBatch<D extends DType = DType, M extends DType = DType> extends PaddedRows<D, M> {
  /** Which rows of the input these are. */
  rows: Int32Array;
}

/** The result of `paddedBatches`. */
export interface PaddedBatches<D extends DType = DType, M extends DType = DType> extends Sequence<PaddedBatch<D, M>> {
  /** The seed of the shuffle, given or drawn. */
  readonly seed: number;
  /** The same rows in the order of epoch k. The sequence itself is epoch 0. */
  epoch(k: number): PaddedBatches<D, M>;
}

const OPTIONS = ['batchSize', 'maxCells', 'shuffle', 'seed', 'shard', 'dropLast', ...PAD_OPTIONS] as const;
const UNLIMITED = Number.MAX_SAFE_INTEGER;

/**
 * Batches of rows of like length, each padded as by `padRows`, so that little of a batch is padding.
 * @example for (const { values, mask, rows } of paddedBatches(ids, { maxCells: 8192, maxLength: 512 })) run(values, mask);
 */
export function paddedBatches<X extends ArrayInput, D extends DType = never, M extends DType = never>(
  rows: RowsInput<X>,
  options: PaddedBatchesOptions<D, M>,
): PaddedBatches<ResultDType<DTypeOf<X>, D>, ResultDType<'uint8', M>> {
  const fn = 'paddedBatches';
  const settings = readOptions(fn, options, OPTIONS);
  if (settings.batchSize === undefined && settings.maxCells === undefined)
    throw new TypeError(`${fn}: give batchSize, maxCells or both`);
  const batchSize = positive(fn, 'batchSize', orElse(settings.batchSize, UNLIMITED));
  const maxCells = positive(fn, 'maxCells', orElse(settings.maxCells, UNLIMITED));
  const shuffle = flag(fn, 'shuffle', settings.shuffle);
  const seed = seedOf(fn, settings.seed);
  const shard = readShard(fn, settings.shard);
  checkShardSeed(fn, shuffle, settings);
  const dropLast = flag(fn, 'dropLast', settings.dropLast);
  const rules = readPadRules(fn, settings);
  const framed = readRowsToPad(fn, rows, settings, rules);
  const extra = frameLength(framed.frame);
  // A Ragged's own offsets could change between the plan and a batch.
  const offsets = framed.input.offsets.slice();
  const operands = asOperands({ values: framed.input.values, offsets });
  const width = widthFor(rules, longestRow(offsets) + extra);
  if (width > maxCells && offsets.length > 1) {
    throw new RangeError(
      `${fn}: a row is ${width} cells wide, but maxCells is ${maxCells}; raise that, or truncate with maxLength`,
    );
  }
  const { narrowest, widest } = rules;
  const limits = { extra, narrowest, widest, rows: batchSize, cells: maxCells };

  function inEpoch<V extends DType, F extends DType>(epoch: number): PaddedBatches<V, F> {
    const sorted = allocateUnset(fn, 'int32', [offsets.length - 1]);
    const bounds = new GrowingList(fn, 'int32', 0);
    const total = kernels.planPaddedBatches(fn, operands, limits, { shuffle, seed, epoch }, sorted, bounds);
    const length = dropLast
      ? Math.floor(total / shard.count)
      : Math.ceil(Math.max(total - shard.index, 0) / shard.count);
    const cut = (index: number): PaddedBatch<V, F> => {
      const pair = 2 * (shard.index + index * shard.count);
      const chosen = (sorted.base as Int32Array).slice(Number(bounds.storage[pair]), Number(bounds.storage[pair + 1]));
      const ends = [0, 1].map((side) => listView(chosen.map((row) => offsets[row + side])));
      const last = chosen[chosen.length - 1];
      return { ...padded<V, F>(fn, framed, rules, ends, offsets[last + 1] - offsets[last]), rows: chosen };
    };
    return { ...sequenceOf(fn, length, cut), seed, epoch: (k) => inEpoch(nonNegative(fn, 'epoch', k)) };
  }
  return inEpoch(0);
}
