// From a label for each row to the rows of each group.
import { describe } from '../check/describe.js';
import { seedOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { isInteger } from '../layout/dtype.js';
import { dense, listView } from '../layout/view.js';
import { readLabels, rowList, type Label, type Labels } from './labels.js';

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

const MESSAGES = { tooLarge: () => 'groups is over the limit of 2^24 different labels' };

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

function groupingOf(fn: string, { keys, nulls }: Labels): Grouping {
  const [rows] = keys.shape;
  const places = rowList(fn, rows);
  const offsets = rowList(fn, rows + 1);
  const mayIndexTable = isInteger(keys.dtype) && nulls === undefined;
  let found = mayIndexTable ? kernels.groupRows(fn, keys, listView(offsets), listView(places)) : undefined;
  if (found === undefined || found.isDeclined) {
    const numbers = listView(rowList(fn, rows));
    kernels.numberLabels(fn, keys, nulls && dense(nulls, 'uint8', [rows]), seedOf(fn, undefined), numbers, MESSAGES);
    found = kernels.groupRows(fn, numbers, listView(offsets), listView(places));
  }
  return { offsets: offsets.slice(0, found.count + 1), sorting: found.areAdjacent ? undefined : sortingBy(fn, places) };
}

/** Groups come in order of first appearance. */
export function groupRows(fn: string, groups: unknown, rows: number): LabelledGrouping {
  const labels = readLabels(fn, groups, rows);
  const { offsets, sorting } = groupingOf(fn, labels);
  const labelAt = (place: number): Label => labels.at(sorting?.order[place] ?? place);
  return { offsets, sorting, labels: () => Array.from(offsets.subarray(0, -1), labelAt) };
}

/** The first row of each group, and then the number of rows. A group's rows must be adjacent. */
export function adjacentGroups(fn: string, groups: unknown, rows: number): Int32Array {
  const labels = readLabels(fn, groups, rows);
  const { offsets, sorting } = groupingOf(fn, labels);
  if (sorting === undefined) return offsets;
  // Up to the row at fault, each one starts the next group or takes the place after that of the row before.
  const { places } = sorting;
  let row = 0;
  for (let group = 0; places[row] === offsets[group] || places[row] === places[row - 1] + 1; row++)
    if (places[row] === offsets[group]) group++;
  throw new RangeError(
    `${fn}: groups has ${describe(labels.at(row))} again at row ${row}, after another group; a group's rows must be adjacent`,
  );
}
