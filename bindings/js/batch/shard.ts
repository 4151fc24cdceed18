// The `shard` option: one worker's share of an order.
import { readOptions, type Options } from '../check/options.js';
import { integer, positive } from '../check/values.js';

/** Keeps the places `index`, `index + count`, … of an order. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** Without the option, the one shard is the whole. */
export function readShard(fn: string, value: unknown): Shard {
  if (value === undefined) return { index: 0, count: 1 };
  const shard = readOptions(fn, value, ['index', 'count'], 'shard');
  const count = positive(fn, 'shard.count', shard.count);
  return { index: integer(fn, 'shard.index', shard.index, 0, count - 1), count };
}

export function checkShardSeed(fn: string, shuffle: boolean, { shard, seed }: Options<'shard' | 'seed'>): void {
  if (shuffle && shard !== undefined && seed === undefined) {
    throw new TypeError(`${fn}: shuffled shards need a seed, the same for all of them, or they would overlap`);
  }
}
