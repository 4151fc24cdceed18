// The `boundary` and `fill` options.
import type { DType } from '../array/dtype.js';
import { fitting, float64, type Scalar, type ScalarInput } from '../array/scalar.js';
import type { Readable, View } from '../array/view.js';
import type { Options } from '../check/options.js';
import { oneOf } from '../check/values.js';
import { Call } from '../core/call.js';

/** In the order of the core's Boundary. */
const BOUNDARIES = ['constant', 'edge', 'reflect', 'symmetric', 'wrap'] as const;

/**
 * What lies outside an array, by NumPy's names. Before `a b c` come: `constant` the fill; `edge` a a; `reflect` c b;
 * `symmetric` b a; `wrap` b c.
 */
export type Boundary = (typeof BOUNDARIES)[number];

/** What lies outside an array. */
export interface BoundaryOptions {
  /** `'constant'` by default. */
  boundary?: Boundary;
  /** The constant; 0 by default. It must fit the result's dtype. */
  fill?: ScalarInput;
}

export const BOUNDARY_OPTIONS = ['boundary', 'fill'] as const;
export type BoundarySettings = Options<(typeof BOUNDARY_OPTIONS)[number]>;

export interface Outside {
  readonly boundary: Boundary;
  readonly fill: Scalar;
}

const ZERO = float64(0);

export const readBoundary = (fn: string, value: unknown): Boundary =>
  oneOf(fn, 'boundary', value, BOUNDARIES, 'constant');
export const boundaryCode = (boundary: Boundary): number => BOUNDARIES.indexOf(boundary);

/** `dtype` is the result's. */
export function readOutside(fn: string, { boundary, fill }: BoundarySettings, dtype: DType): Outside {
  return { boundary: readBoundary(fn, boundary), fill: fill === undefined ? ZERO : fitting(fn, 'fill', fill, dtype) };
}

export const putOutside = (call: Call, { boundary, fill }: Outside): Call =>
  call.number(boundaryCode(boundary)).scalar(fill);

/** Fills `to` with the box of its own shape at `origin` of `from`, which may reach outside. */
export function extractInto(fn: string, from: Readable, origin: readonly number[], outside: Outside, to: View): View {
  putOutside(new Call(fn).array(from).dims(origin), outside).array(to).run('extract');
  return to;
}
