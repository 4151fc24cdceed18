// Where patches lie: the coordinates and anchor that cutting and stitching share.
import { nthElement } from '../array/elements.js';
import { realView } from '../array/input.js';
import { describe } from '../check/describe.js';
import { isList, oneOf } from '../check/values.js';
import type { Placement } from '../core/kernels.generated.js';
import type { Messages } from '../core/messages.js';
import { relaid, type View } from '../layout/view.js';

/** What a coordinate names: the cell `floor(size / 2)` into a patch, or its first cell. */
export type Anchor = 'center' | 'corner';

export const readAnchor = (fn: string, value: unknown): Anchor =>
  oneOf(fn, 'anchor', value, ['center', 'corner'], 'center');

/** How far a patch's coordinate lies from its first cell. */
export const anchorOffset = (anchor: Anchor, size: number): number => (anchor === 'center' ? Math.floor(size / 2) : 0);

/** The coordinates as [n, k]. An empty list cannot tell its k, so the first list among `hints` does. */
export function readCoords(fn: string, input: unknown, ...hints: unknown[]): View {
  const coords = realView(fn, 'coords', input);
  const { shape, strides } = coords;
  if (shape.length === 2) return coords;
  if (shape.length !== 1) throw new RangeError(`${fn}: coords must have shape [n, k] or [n], got ${describe(shape)}`);
  return relaid(coords, [shape[0], shape[0] === 0 ? (hints.find(isList)?.length ?? 1) : 1], [strides[0], 0]);
}

export function checkColumns(fn: string, { shape }: View, axes: readonly number[]): void {
  if (shape[1] === axes.length) return;
  const hint = shape[0] === axes.length && shape[1] === 1 ? '; for one point write [[row, column]]' : '';
  throw new RangeError(
    `${fn}: coords must have shape [n, ${axes.length}], a column for each of the axes ${describe(axes)}, got ${shape[0]} rows of ${shape[1]}${hint}`,
  );
}

/** `coords` is [n, k], and `extent` a patch's size on every axis of the array. */
export function placementOf(
  coords: View,
  axes: readonly number[],
  anchor: Anchor,
  extent: readonly number[],
  paired = false,
): Placement {
  return { coords, axes, shift: axes.map((axis) => -anchorOffset(anchor, extent[axis])), extent, paired };
}

export function coordinateMessages(coords: View): Messages {
  return {
    badValue: (at) =>
      `coords must be whole numbers below 2^53 in size, got ${describe(nthElement(coords, at))} in row ${Math.floor(at / coords.shape[1])}`,
  };
}
