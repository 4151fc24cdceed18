// The `groups` option: a label for each row.
import { describe, wrongKind } from '../check/describe.js';
import { isList, isObject, MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocateUnset } from '../layout/allocate.js';
import { dtypeOfStorage, isInteger, type TypedArray } from '../layout/dtype.js';
import { dense, entriesOf, listView, sameShape, type View } from '../layout/view.js';
import { MAX_GROUPS } from '../schema.generated.js';
import { arrowLabels, isArrow } from './arrow.js';
import { realView } from './input.js';
import { denseAs } from './move.js';
import type { NDArray } from './ndarray.js';
import type { ArrowVector } from './types.js';

/** What names a group. `undefined` counts as `null`. */
export type Label = number | string | bigint | boolean | null;

/** A label for each row. */
export type Groups = readonly (Label | undefined)[] | TypedArray | NDArray | ArrowVector;

const LABEL_TYPES = ['string', 'number', 'bigint', 'boolean'];

/** A list of rows or places, to fill in full. */
export const rowList = (fn: string, length: number): Int32Array =>
  allocateUnset(fn, 'int32', [length]).base as Int32Array;

function labelsOf(fn: string, groups: unknown, rows: number): ArrayLike<unknown> {
  let labels = groups;
  if (isArrow(groups)) {
    labels = arrowLabels(fn, 'groups', groups);
  } else if (isObject(groups) && !isList(groups)) {
    const view = realView(fn, 'groups', groups);
    if (!sameShape(view.shape, [rows]))
      throw new RangeError(
        `${fn}: groups must have an entry for each of the ${rows} rows, got shape ${describe(view.shape)}`,
      );
    labels = entriesOf(denseAs(fn, view, view.dtype === 'float16' ? 'float32' : view.dtype));
  }
  if (!isList(labels)) throw wrongKind(fn, 'groups', 'a list with a label for each row', groups);
  if (labels.length !== rows)
    throw new RangeError(`${fn}: groups must have an entry for each of the ${rows} rows, got ${labels.length}`);
  return labels;
}

/** Calls `visit` for runs of rows with one label. Groups are numbered in order of first appearance. */
function forEachRun(
  fn: string,
  labels: ArrayLike<unknown>,
  visit: (group: number, start: number, stop: number) => void,
): void {
  const numbers = new Map<unknown, number>();
  for (let start = 0, stop = 0; start < labels.length; start = stop) {
    const label = labels[start] ?? null;
    do stop++;
    while (stop < labels.length && labels[stop] === label);
    let group = numbers.get(label);
    if (group === undefined) {
      if (label !== null && !LABEL_TYPES.includes(typeof label))
        throw wrongKind(fn, `groups[${start}]`, 'a number, string, boolean or null', label);
      if (numbers.size === MAX_GROUPS) throw new RangeError(`${fn}: groups is over the limit of 2^24 different labels`);
      numbers.set(label, (group = numbers.size));
    }
    visit(group, start, stop);
  }
}

/** The first row of each group, and then the number of rows. A group's rows must be adjacent. */
export function adjacentGroups(fn: string, groups: unknown, rows: number): number[] {
  const labels = labelsOf(fn, groups, rows);
  const offsets = [0];
  forEachRun(fn, labels, (group, start, stop) => {
    if (group < offsets.length - 2) {
      throw new RangeError(
        `${fn}: groups has ${describe(labels[start])} again at row ${start}, after another group; a group's rows must be adjacent`,
      );
    }
    offsets[group + 1] = stop;
  });
  return offsets;
}

/** The permutation that undoes this one. */
export function inverted(fn: string, permutation: Int32Array): Int32Array {
  const inverse = rowList(fn, permutation.length);
  for (let i = 0; i < permutation.length; i++) inverse[permutation[i]] = i;
  return inverse;
}

/** Another order of the rows: `places[row]` is a row's place in it, and `order[place]` the row at a place. */
export interface Sorting {
  readonly places: Int32Array;
  readonly order: Int32Array;
}

/** Rows sorted by group, keeping their order within each. */
export interface Grouping {
  /** Where each group starts among the sorted rows, and then where the last one ends. */
  readonly offsets: Int32Array;
  /** Absent where the rows are sorted already. */
  readonly sorting?: Sorting;
}

export interface LabelledGrouping extends Grouping {
  /** The label of each group. */
  labels(): Label[];
}

/** The labels as an array for the core, if they are all integers. */
function integerLabels(fn: string, labels: ArrayLike<unknown>): View | undefined {
  const dtype = dtypeOfStorage(labels);
  if (dtype !== undefined && isInteger(dtype)) return dense(labels as TypedArray, dtype, [labels.length]);
  const integers = rowList(fn, labels.length);
  for (let row = 0; row < integers.length; row++) {
    const label = labels[row];
    if (typeof label !== 'number' || (integers[row] = label | 0) !== label) return undefined;
  }
  return listView(integers);
}

/** Groups come in order of first appearance. */
export function groupRows(fn: string, groups: unknown, rows: number): LabelledGrouping {
  const labels = labelsOf(fn, groups, rows);
  if (rows > MAX_INT32) throw new RangeError(`${fn}: groups is over the limit of 2^31 - 1 rows`);
  const places = rowList(fn, rows);
  const offsetList = listView(rowList(fn, rows + 1));
  const integers = integerLabels(fn, labels);
  let found = integers && kernels.groupRows(fn, integers, offsetList, listView(places));
  if (found === undefined || found.isDeclined) {
    const numbers = rowList(fn, rows);
    forEachRun(fn, labels, (group, start, stop) => {
      for (let row = start; row < stop; row++) numbers[row] = group;
    });
    found = kernels.groupRows(fn, listView(numbers), offsetList, listView(places));
  }
  const offsets = (offsetList.base as Int32Array).subarray(0, found.count + 1);
  const sorting = found.areAdjacent ? undefined : sortingBy(fn, places);
  const labelAt = (place: number): Label => (labels[sorting?.order[place] ?? place] ?? null) as Label;
  return { offsets, sorting, labels: () => Array.from(offsets.subarray(0, -1), labelAt) };
}

/** Most calls need only the places, so the order is worked out when it is first read. */
function sortingBy(fn: string, places: Int32Array): Sorting {
  let order: Int32Array | undefined;
  return {
    places,
    get order() {
      return (order ??= inverted(fn, places));
    },
  };
}
