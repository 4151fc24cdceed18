// The options of the one geometry. The core works out where the windows lie.
import { firstCutAxis } from '../array/described.js';
import type { PerAxis } from '../array/types.js';
import { alternatives, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, readOptions, type Options } from '../check/options.js';
import { integer, isList, isObject, listOf, nonNegative, perAxis, positive, windowedAxes } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { AxisWindows, WindowSpec } from '../core/kernels.generated.js';
import type { View } from '../layout/view.js';
import { PAD_NAMES, type Pad } from '../schema.generated.js';
import { BOUNDARY_OPTIONS, type Boundaries, type Boundary, type BoundaryOptions } from './boundary.js';

const NAMED_PADS = PAD_NAMES.filter((pad) => pad !== 'explicit');

/**
 * How far windows reach outside: `none` not at all; `start` so that each ends at a cell (pandas); `center` so that each
 * is centred on one; `end` so that each starts at one; `same` as in TensorFlow; `cover` just enough to reach the end.
 */
export type PadName = Exclude<Pad, 'explicit'>;
/** Cells to add: the same on both sides, or `{before, after}` (each 0 by default). */
export type PadWidths = PerAxis | { readonly before?: PerAxis; readonly after?: PerAxis };

/** The geometry of windows along one given axis. */
export interface RowGeometry<B = Boundary> extends BoundaryOptions<B> {
  /** The distance between windows; 1 by default. */
  step?: PerAxis;
  /** In place of `step`: how many cells of its span a window shares with the next. */
  overlap?: PerAxis;
  /** The distance between a window's cells; 1 by default. */
  dilation?: PerAxis;
  /** How far windows reach outside: a name, or widths. */
  pad?: PadName | PadWidths;
}

/** Where windows lie. Window i holds the cells `i·step − before + j·dilation`, for j below the size. */
export interface Geometry<B = Boundaries> extends RowGeometry<B> {
  /** The windowed axes; by default the first k, for a size of k entries. */
  axis?: PerAxis;
}

export const ROW_GEOMETRY_OPTIONS = ['step', 'overlap', 'dilation', 'pad', ...BOUNDARY_OPTIONS] as const;
export const GEOMETRY_OPTIONS = ['axis', ...ROW_GEOMETRY_OPTIONS] as const;
export type GeometrySettings = Options<(typeof GEOMETRY_OPTIONS)[number]>;

/** The windowed axes, and a window's size on each. */
export interface WindowSize {
  readonly axes: number[];
  readonly sizes: number[];
}

/** Unless `axis` names the axes, they are those from `firstAxis` on: one for each size, or `count` for a bare number. */
export function readSize(fn: string, size: unknown, axis: unknown, rank: number, firstAxis = 0, count = 1): WindowSize {
  const listed = isList(size) ? listOf(fn, 'size', size, positive) : undefined;
  const axes = windowedAxes(fn, axis, listed?.length ?? count, rank, firstAxis);
  return { axes, sizes: perAxis(fn, 'size', size, axes.length, positive) };
}

/** `readSize` for the array that has been read from `input`. */
export const readSizeOver = (fn: string, size: unknown, axis: unknown, input: unknown, x: View<unknown>): WindowSize =>
  readSize(fn, size, axis, x.shape.length, firstCutAxis(input, x, isList(size) ? size.length : 1));

export function readWidths(
  fn: string,
  name: string,
  value: unknown,
  count: number,
): { before: number[]; after: number[] } {
  if (!isObject(value) || isList(value)) {
    // NumPy's users write pairs, with or without a list around them.
    if (Array.isArray(value) && (isList(value[0]) || (count === 1 && value.length === 2))) {
      const allowed = 'one width for each axis (for two sides write {before, after})';
      throw (isList(value[0]) ? wrongKind : wrongValue)(fn, name, allowed, value);
    }
    const both = perAxis(fn, name, value, count, nonNegative);
    return { before: both, after: both };
  }
  const { before, after } = readOptions(fn, value, ['before', 'after'], name);
  return {
    before: perAxis(fn, `${name}.before`, orElse(before, 0), count, nonNegative),
    after: perAxis(fn, `${name}.after`, orElse(after, 0), count, nonNegative),
  };
}

type StepSettings = Options<'step' | 'overlap'>;

/** The step on each axis, from `step` or `overlap`. A span counts the cells from a window's first to its last. */
function stepsFor(fn: string, { step, overlap }: StepSettings, spans: readonly number[]): number[] {
  if (overlap === undefined) return perAxis(fn, 'step', orElse(step, 1), spans.length, positive);
  if (step !== undefined) throw new TypeError(`${fn}: give step or overlap, not both`);
  return perAxis(fn, 'overlap', overlap, spans.length, nonNegative).map((shared, k) => {
    if (!Number.isSafeInteger(spans[k])) throw new RangeError(`${fn}: ${PLACING_MESSAGES.tooLarge()}`);
    return spans[k] - integer(fn, isList(overlap) ? `overlap[${k}]` : 'overlap', shared, 0, spans[k] - 1);
  });
}

/** The step along one axis, from `step` or `overlap`; 1 with neither. */
export const stepFor = (fn: string, settings: StepSettings, span: number): number => stepsFor(fn, settings, [span])[0];

export function readSpecs(
  fn: string,
  settings: GeometrySettings,
  sizes: readonly number[],
  defaultPad: PadName = 'none',
): WindowSpec[] {
  const dilations = perAxis(fn, 'dilation', orElse(settings.dilation, 1), sizes.length, positive);
  const spans = sizes.map((size, k) => (size - 1) * dilations[k] + 1);
  const steps = stepsFor(fn, settings, spans);
  const pad = orElse(settings.pad, defaultPad);
  if (
    settings.pad === undefined &&
    pad === 'none' &&
    (settings.boundary !== undefined || settings.fill !== undefined)
  ) {
    const given = settings.boundary === undefined ? 'fill' : 'boundary';
    throw new TypeError(
      `${fn}: ${given} does nothing without pad, as no window reaches outside; add a pad such as 'center' or 'end'`,
    );
  }
  const name = NAMED_PADS.includes(pad as PadName) ? (pad as PadName) : undefined;
  if (name === undefined && typeof pad !== 'number' && !isObject(pad)) {
    throw (typeof pad === 'string' ? wrongValue : wrongKind)(fn, 'pad', `${alternatives(NAMED_PADS)}, or widths`, pad);
  }
  const widths = name === undefined ? readWidths(fn, 'pad', pad, sizes.length) : undefined;
  return sizes.map((size, k) => ({
    size,
    step: steps[k],
    dilation: dilations[k],
    pad: name ?? 'explicit',
    before: widths?.before[k] ?? 0,
    after: widths?.after[k] ?? 0,
  }));
}

/** The windows along a single axis that the caller chooses. */
export function readRowSpec(fn: string, size: unknown, settings: GeometrySettings, defaultPad?: PadName): WindowSpec {
  return readSpecs(fn, settings, perAxis(fn, 'size', size, 1, positive), defaultPad)[0];
}

export const PLACING_MESSAGES = {
  tooLarge: (): string => 'size, dilation and pad reach beyond the limit of 2^53 - 1 cells',
};

export function place(fn: string, spec: WindowSpec, length: number): AxisWindows {
  return kernels.placeWindows(fn, spec, length, PLACING_MESSAGES);
}

/** An axis that is not windowed. */
export const unwindowed = (count: number): AxisWindows => ({
  size: 1,
  step: 1,
  dilation: 1,
  before: 0,
  after: 0,
  count,
});

/** The windows of every axis of an array. */
export function placeAll(
  fn: string,
  shape: readonly number[],
  axes: readonly number[],
  specs: readonly WindowSpec[],
): AxisWindows[] {
  return shape.map((length, axis) =>
    axes.includes(axis) ? place(fn, specs[axes.indexOf(axis)], length) : unwindowed(length),
  );
}

/** The cells from the start of the first window to the end of the last. */
export function coveredLength({ size, step, dilation, count }: AxisWindows): number {
  return count === 0 ? 0 : (count - 1) * step + (size - 1) * dilation + 1;
}
