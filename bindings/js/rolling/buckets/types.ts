// What `buckets` takes and gives.
import type { Label } from '../../array/labels.js';
import type { AxesOf, Ranked } from '../../array/rank.js';
import type { LeftOpen, WithOneOf } from '../../check/exactly-one.js';
import type { DType } from '../../layout/dtype.js';
import type { TimeLength, Times } from '../clock.js';
import type { UnboundedReducers } from '../reducers.js';
import type { TimelineOptions } from '../timeline.js';

/** The options of `buckets`, which needs one of `every`, `edges` and `gap`. */
export interface BucketsOptions extends TimelineOptions {
  /** The length of a bucket. In words it follows the clock of `timeZone`, and weeks start on Monday. */
  every?: TimeLength;
  /** With `every`, a time at which a bucket starts; the start of 1970 by default. */
  origin?: number | bigint | Date | string;
  /** With `every`, each window ends where its bucket ends, and reaches this far back. */
  span?: TimeLength;
  /** Rising times, with a bucket between each two neighbours. Rows outside them are left out. */
  edges?: Times;
  /** For sessions: a new bucket starts where a row comes more than this after the one before it. */
  gap?: TimeLength;
  /** Which of its edges a bucket holds; `'left'` by default. */
  closed?: 'left' | 'right';
  /** Leaves out the windows that hold no row. */
  skipEmpty?: boolean;
}

type Kind = 'every' | 'edges' | 'gap';

/** The options with exactly one of those three. `Given` is as for `WithOneRate`. */
export type WithOneKind<Given> = WithOneOf<BucketsOptions, Kind> | LeftOpen<Given, Kind>;

/** Options under which each group has buckets of its own, all in one list. */
export type Listed = { skipEmpty: true } | { gap: TimeLength };

/** Options under which all groups share the buckets. */
export interface Shared {
  skipEmpty?: false;
  gap?: undefined;
}

/** The `starts` of buckets over times of this type. */
export type StartsOf<T> = T extends BigInt64Array | BigUint64Array | readonly bigint[]
  ? BigInt64Array
  : T extends ArrayBufferView | readonly (number | Date | string | null | undefined)[]
    ? Float64Array
    : Float64Array | BigInt64Array;

type EntryOf<G> = G extends readonly (infer Entry)[]
  ? Entry
  : G extends ArrayBufferView & ArrayLike<infer Entry>
    ? Entry
    : Label;

/** The `labels` of groups of this type. */
export type LabelsOf<G> = (Exclude<EntryOf<G>, undefined> | (undefined extends EntryOf<G> ? null : never))[];

/** The rank of results that have an axis for the groups before those of an input of type X. */
export type RankWithGroups<X> = Ranked<[AxesOf<X>] extends [1] ? 2 : unknown>;

/** Statistics with one result for each stretch of time. */
export interface Buckets<
  X extends DType = DType,
  Starts = Float64Array | BigInt64Array,
  Labels = Label[] | undefined,
> extends UnboundedReducers<X> {
  /** Where each window starts. For bigint times that int64 cannot hold, it is a `BigUint64Array`. */
  readonly starts: Starts;
  /** Where each window ends. */
  readonly ends: Starts;
  /**
   * With `groups`, their labels in order of first appearance, which is that of the results' first axis. With `skipEmpty`
   * or `gap` there is no such axis, and each bucket has its label here.
   */
  readonly labels: Labels;
}
