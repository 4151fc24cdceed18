// The `boundary` and `fill` options.
import { wrongValue } from '../check/describe.js';
import { orElse, type Options } from '../check/options.js';
import { listOf, oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Outside } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { fitting, float64, type Scalar, type ScalarInput } from '../layout/scalar.js';
import type { Readable, View } from '../layout/view.js';
import { BOUNDARY_NAMES, type Boundary as CoreBoundary } from '../schema.generated.js';

/** Only statistics can do without a value. */
const VALUE_BOUNDARIES = BOUNDARY_NAMES.filter((name) => name !== 'missing');

/**
 * What lies outside an array, by NumPy's names. Before `a b c` come: `constant` the fill; `edge` a a; `reflect` c b;
 * `symmetric` b a; `wrap` b c.
 */
export type Boundary = Exclude<CoreBoundary, 'missing'>;

/** One boundary, or a list with one for each axis that is cut, in the order of `axis`. */
export type Boundaries<Name = Boundary> = Name | readonly Name[];

/** What lies outside an array. */
export interface BoundaryOptions<B = Boundaries> {
  /** `'constant'` by default. */
  boundary?: B;
  /** The constant; 0 by default. It must fit the result's dtype. */
  fill?: ScalarInput;
}

export const BOUNDARY_OPTIONS = ['boundary', 'fill'] as const;
export type BoundarySettings = Options<(typeof BOUNDARY_OPTIONS)[number]>;

const ZERO = float64(0);

/**
 * The core's list, by axis of the array. The option may be a list only where the `axes` that are cut are given. The
 * other axes repeat its first entry, so that the core prepares for no boundary that is never read.
 */
export function readBoundaries(
  fn: string,
  value: unknown,
  axes?: readonly number[],
  names: readonly CoreBoundary[] = VALUE_BOUNDARIES,
): CoreBoundary[] {
  if (axes === undefined || !Array.isArray(value)) return [oneOf(fn, 'boundary', orElse(value, 'constant'), names)];
  if (value.length !== axes.length)
    throw wrongValue(fn, 'boundary', `a name or a list of ${axes.length}, one for each axis`, value);
  const listed = listOf(fn, 'boundary', value, (_, name, entry) => oneOf(fn, name, entry, names));
  return Array.from({ length: Math.max(...axes) + 1 }, (_, axis) => listed[axes.indexOf(axis)] ?? listed[0]);
}

/** Axes beyond the core's list take its first entry. */
export const boundaryOn = ({ boundaries }: Outside, axis: number): CoreBoundary => boundaries[axis] ?? boundaries[0];

/** `dtype` is the result's. */
export const readFill = (fn: string, fill: unknown, dtype: DType): Scalar =>
  fill === undefined ? ZERO : fitting(fn, 'fill', fill, dtype);

export function readOutside(fn: string, settings: BoundarySettings, dtype: DType, axes?: readonly number[]): Outside {
  return { boundaries: readBoundaries(fn, settings.boundary, axes), fill: readFill(fn, settings.fill, dtype) };
}

/** Fills `to` with the box of its own shape at `origin` of `from`, which may reach outside. */
export function extractInto(fn: string, from: Readable, origin: readonly number[], outside: Outside, to: View): View {
  kernels.extract(fn, from, origin, outside, to);
  return to;
}
