// The `boundary` and `fill` options.
import type { Options } from '../check/options.js';
import { oneOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Outside } from '../core/kernels.generated.js';
import type { DType } from '../layout/dtype.js';
import { fitting, float64, type ScalarInput } from '../layout/scalar.js';
import type { Readable, View } from '../layout/view.js';
import { BOUNDARY_NAMES } from '../schema.generated.js';

/**
 * What lies outside an array, by NumPy's names. Before `a b c` come: `constant` the fill; `edge` a a; `reflect` c b;
 * `symmetric` b a; `wrap` b c.
 */
export type Boundary = (typeof BOUNDARY_NAMES)[number];

/** What lies outside an array. */
export interface BoundaryOptions {
  /** `'constant'` by default. */
  boundary?: Boundary;
  /** The constant; 0 by default. It must fit the result's dtype. */
  fill?: ScalarInput;
}

export const BOUNDARY_OPTIONS = ['boundary', 'fill'] as const;
export type BoundarySettings = Options<(typeof BOUNDARY_OPTIONS)[number]>;

const ZERO = float64(0);

export const readBoundary = (fn: string, value: unknown): Boundary =>
  oneOf(fn, 'boundary', value, BOUNDARY_NAMES, 'constant');

/** `dtype` is the result's. */
export function readOutside(fn: string, { boundary, fill }: BoundarySettings, dtype: DType): Outside {
  return { boundary: readBoundary(fn, boundary), fill: fill === undefined ? ZERO : fitting(fn, 'fill', fill, dtype) };
}

/** Fills `to` with the box of its own shape at `origin` of `from`, which may reach outside. */
export function extractInto(fn: string, from: Readable, origin: readonly number[], outside: Outside, to: View): View {
  kernels.extract(fn, from, origin, outside, to);
  return to;
}
