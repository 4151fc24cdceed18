// The public types of `samples`.
import type { ArrayFile } from '../array/array-file.js';
import type { OverflowOptions } from '../array/conversion.js';
import type { Groups } from '../array/labels.js';
import type { ArrayInput, Stack } from '../array/ndarray.js';
import type { Ragged } from '../array/ragged.js';
import type { DTypeOf, ResultDType } from '../array/types.js';
import type { DType } from '../layout/dtype.js';
import type { ArraySource } from '../source/types.js';
import type { AsyncSequence, Sequence } from './sequence.js';

/** What samples are cut from, along axis 0. */
export type SampleInput = ArrayInput | ArrayFile | Ragged;

/** The options of `samples`. */
export interface SamplesOptions<
  D extends DType = DType,
  T extends SampleInput | ArraySource = SampleInput,
> extends OverflowOptions {
  /** The rows of an input. */
  inputLength: number;
  /** The rows of a y; 1 by default. With 0, for inference, y is empty and `shift` is ignored. */
  targetLength?: number;
  /** How far y ends after the input does; `targetLength` by default, so that y follows the input. */
  shift?: number;
  /** The distance between samples; 1 by default. */
  step?: number;
  /** Where y comes from, with as many rows as x; x itself by default. */
  targets?: T;
  /** A label for each row. No sample spans two groups, and a group's rows must be adjacent. */
  groups?: Groups;
  /** The `[start, stop]` rows to draw from, in place of `groups`: ascending, and not overlapping. */
  ranges?: readonly (readonly number[])[];
  /** Leaves out samples with NaN in x or y. It scans the data once, at the call. */
  skipMissing?: boolean;
  /** 32 by default. */
  batchSize?: number;
  /** Visits every sample once, in a random order, without holding a list of them. */
  shuffle?: boolean;
  /** An integer that gives the same order on every platform. Without one, a seed is drawn. */
  seed?: number;
  /** Leaves out a last batch that is not full. All shards then have the same `length`. */
  dropLast?: boolean;
  /** Keeps every count-th sample of the order, from `index`. Shuffled shards need a seed. */
  shard?: { index: number; count: number };
  /** Leaves out the first samples of the epoch's order, before it is sharded, to resume a run. `epoch(k)` drops it. */
  skip?: number;
  /** From a source, how many batches are read while the loop's body runs; 2 by default. */
  prefetch?: number;
  /** Converts x, and y unless it comes from `targets`. */
  dtype?: D;
  /** Refills one set of arrays, so that a batch is valid only until the next is cut. */
  reuse?: boolean;
}

/** One batch of samples. */
export interface SampleBatch<X extends DType = DType, Y extends DType = X> {
  /** `[batch, inputLength, ...]` */
  x: Stack<X>;
  /** `[batch, targetLength, ...]` */
  y: Stack<Y>;
  /** The first row of each input. */
  starts: Float64Array;
}

/** What plain and async sequences of samples share. */
interface SampleSet {
  /** The number of samples that it yields. */
  readonly count: number;
  /** The `[start, stop]` rows that it draws from, a pair for each group or range. */
  readonly ranges: [start: number, stop: number][];
  /** The seed in use, given or drawn. Passing it as `seed` repeats the order. */
  readonly seed: number;
  /** The sequence for epoch k: the same samples, in an unrelated order if shuffled. The plain sequence is epoch 0. */
  epoch(k: number): this;
  /**
   * Cuts the rows of each group by these fractions, and gives a sequence for each part. No row is in two parts; with
   * `context`, inputs may reach back into earlier parts, and only y must lie inside.
   * @example const [train, test] = all.split([0.8, 0.2]);
   */
  split<const F extends readonly number[]>(
    fractions: F,
    options?: { context?: boolean },
  ): { -readonly [Part in keyof F]: this };
}

/** A lazy sequence of batches of samples. X is the dtype of x; T is that of `targets`, or `never` without them. */
export interface Samples<X extends DType = DType, T extends DType = never>
  extends Sequence<SampleBatch<X, ResultDType<X, T>>>, SampleSet {
  /** The same sequence with other options, such as `{shuffle: false}` for a test part. `ranges` undoes its splits; `groups` keeps a part's rows. */
  with<D extends DType = never, U extends SampleInput = never>(
    options: Partial<SamplesOptions<D, U>>,
  ): Samples<ResultDType<X, D>, ResultDType<T, DTypeOf<U>>>;
  /** With a source as `targets`, it becomes an async sequence. */
  with<U extends ArraySource, D extends DType = never>(
    options: Partial<SamplesOptions<D, U>> & { targets: U },
  ): AsyncSamples<ResultDType<X, D>, DTypeOf<U>>;
}

/** `Samples` whose x or `targets` is a source. Walk it with `for await`. */
export interface AsyncSamples<X extends DType = DType, T extends DType = never>
  extends AsyncSequence<SampleBatch<X, ResultDType<X, T>>>, SampleSet {
  /** The same sequence with other options, such as `{skip}` to resume. `ranges` undoes its splits; `groups` keeps a part's rows. */
  with<D extends DType = never, U extends SampleInput | ArraySource = never>(
    options: Partial<SamplesOptions<D, U>>,
  ): AsyncSamples<ResultDType<X, D>, ResultDType<T, DTypeOf<U>>>;
}
