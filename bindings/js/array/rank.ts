// What the types know of an array's rank: 1, 2, or `unknown`.
import type { Complex, TypedArray } from '../layout/dtype.js';

type IsAny<X> = 0 extends 1 & X ? true : false;
type Single = number | bigint | boolean | null | undefined | Complex;

/** The rank of an array with such entries, or 0 where that is above 2 or does not show. */
type AxesAbove<Entry, IsRow> =
  IsAny<Entry> extends true
    ? 0
    : [Entry] extends [Single]
      ? 1
      : IsRow extends true
        ? 0
        : [AxesIn<Entry, true>] extends [1]
          ? 2
          : 0;

type AxesIn<X, IsRow = false> =
  IsAny<X> extends true
    ? 0
    : X extends { readonly width: number; readonly height: number }
      ? 0
      : X extends TypedArray | { readonly VectorName: string }
        ? 1
        : X extends readonly (infer Entry)[] | { readonly ndim: number; at(index: number): infer Entry }
          ? AxesAbove<Entry, IsRow>
          : 0;

/** The rank of an input of type X. */
export type AxesOf<X> = [AxesIn<X>] extends [1] ? 1 : [AxesIn<X>] extends [2] ? 2 : unknown;

/** The rank of the windows of an input of type X. */
export type WindowAxesOf<X> = [AxesIn<X>] extends [1] ? 2 : unknown;

declare const RANK: unique symbol;

/** Beside a description of windows, the rank of its results. */
export interface Ranked<R> {
  /** For the compiler alone. As a method, it lets a variable of one rank take a value of unknown rank. */
  [RANK]?(rank: R): void;
}

/** Beside a description of windows, says that its results have the rank of an input of type X. */
export type RankOf<X> = Ranked<AxesOf<X>>;

/** The rank that a description of windows is marked with. */
export type MarkedRank<A> = typeof RANK extends keyof A ? (A extends Ranked<infer R> ? R : unknown) : unknown;
