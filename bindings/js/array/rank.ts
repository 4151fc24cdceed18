// What the types know of an array's rank. Each fact is an optional member that exists only for the compiler, so a
// variable whose rank was inferred can still be given an array of any other.
import type { TypedArray } from '../layout/dtype.js';

declare const ONE_AXIS: unique symbol;
declare const TWO_AXES: unique symbol;
declare const SEVERAL_AXES: unique symbol;

/** Beside an array's type, says that it has rank 1. */
export interface OneAxis {
  /** For the compiler alone. */
  readonly [ONE_AXIS]?: never;
}

/** Says that an array has rank 2 or more. */
export interface SeveralAxes {
  /** For the compiler alone. */
  readonly [SEVERAL_AXES]?: never;
}

/** Beside an array's type, says that it has rank 2. */
export interface TwoAxes extends SeveralAxes {
  /** For the compiler alone. */
  readonly [TWO_AXES]?: never;
}

/** One of four types, by what is known of the rank of the array A. */
export type ByRank<A, One, Two, Several, Unknown> = A extends unknown
  ? typeof ONE_AXIS extends keyof A
    ? One
    : typeof TWO_AXES extends keyof A
      ? Two
      : typeof SEVERAL_AXES extends keyof A
        ? Several
        : Unknown
  : never;

type IsAny<X> = 0 extends 1 & X ? true : false;
type Single = number | bigint | boolean | null | undefined;

/** 1, 2, or 0 for any other rank and for one that the type does not show. */
type AxesIn<X, IsRow = false> =
  IsAny<X> extends true
    ? 0
    : X extends { readonly width: number; readonly height: number }
      ? 0
      : X extends TypedArray | { readonly VectorName: string }
        ? 1
        : X extends readonly (infer Entry)[]
          ? IsAny<Entry> extends true
            ? 0
            : [Entry] extends [Single]
              ? 1
              : IsRow extends true
                ? 0
                : [AxesIn<Entry, true>] extends [1]
                  ? 2
                  : 0
          : ByRank<X, 1, 2, 0, 0>;

/** `OneAxis` or `TwoAxes` where an input of type X shows that rank, and else nothing. */
export type RankOf<X> = [AxesIn<X>] extends [1] ? OneAxis : [AxesIn<X>] extends [2] ? TwoAxes : unknown;

/** What is known of the rank of the windows of an input of type X. */
export type WindowsRank<X> = [AxesIn<X>] extends [1] ? TwoAxes : unknown;
