// The `groups` option: a label for each row.
import { describe, wrongKind } from '../check/describe.js';
import { isList, MAX_INT32 } from '../check/values.js';
import { allocate } from '../layout/allocate.js';
import type { TypedArray } from '../layout/dtype.js';
import { entriesOf, sameShape } from '../layout/view.js';
import { realView } from './input.js';
import { denseAs } from './move.js';
import type { NDArray } from './ndarray.js';

/** A number or string for each row. */
export type Groups = readonly (number | string | bigint)[] | TypedArray | NDArray;

/** A Map holds no more. */
const MAX_GROUPS = 2 ** 24;

function labelsOf(fn: string, groups: unknown, rows: number): ArrayLike<unknown> {
  let labels = groups;
  if (typeof groups === 'object' && groups !== null && !isList(groups)) {
    const view = realView(fn, 'groups', groups);
    if (!sameShape(view.shape, [rows]))
      throw new RangeError(
        `${fn}: groups must have an entry for each of the ${rows} rows, got shape ${describe(view.shape)}`,
      );
    labels = entriesOf(denseAs(fn, view));
  }
  if (!isList(labels)) throw wrongKind(fn, 'groups', 'a list with a number or string for each row', groups);
  if (labels.length !== rows)
    throw new RangeError(`${fn}: groups must have an entry for each of the ${rows} rows, got ${labels.length}`);
  return labels;
}

/** Calls `visit` for each run of rows with one label. Groups are numbered in order of first appearance. */
function forEachRun(
  fn: string,
  labels: ArrayLike<unknown>,
  visit: (group: number, start: number, stop: number) => void,
): void {
  const numbers = new Map<unknown, number>();
  for (let start = 0, stop = 0; start < labels.length; start = stop) {
    const label = labels[start];
    if (typeof label !== 'number' && typeof label !== 'string' && typeof label !== 'bigint') {
      throw wrongKind(fn, `groups[${start}]`, 'a number or string', label);
    }
    do stop++;
    while (stop < labels.length && (labels[stop] === label || Object.is(labels[stop], label)));
    let group = numbers.get(label);
    if (group === undefined) {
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
    if (group !== offsets.length - 1) {
      throw new RangeError(
        `${fn}: groups has ${describe(labels[start])} again at row ${start}, after another group; a group's rows must be adjacent`,
      );
    }
    offsets.push(stop);
  });
  return offsets;
}

/** Rows sorted by group, keeping their order within each. */
export interface Grouping {
  /** Where each group starts among the sorted rows, and then the number of rows. */
  readonly offsets: Int32Array;
  /** Absent where the rows are sorted already. `order[i]` is the row at place i, and `places` is its inverse. */
  readonly sorting?: { readonly order: Int32Array; readonly places: Int32Array };
}

export function groupRows(fn: string, groups: unknown, rows: number): Grouping {
  const labels = labelsOf(fn, groups, rows);
  if (rows > MAX_INT32) throw new RangeError(`${fn}: groups is over the limit of 2^31 - 1 rows`);
  const int32s = (length: number): Int32Array => allocate(fn, 'int32', [length]).base as Int32Array;
  const places = int32s(rows);
  const counts: number[] = [];
  let runs = 0;
  forEachRun(fn, labels, (group, start, stop) => {
    for (let row = start; row < stop; row++) places[row] = group;
    counts[group] = (counts[group] ?? 0) + stop - start;
    runs++;
  });
  const offsets = int32s(counts.length + 1);
  counts.forEach((count, group) => (offsets[group + 1] = offsets[group] + count));
  if (runs === counts.length) return { offsets };

  const next = offsets.slice();
  const order = int32s(rows);
  for (let row = 0; row < rows; row++) order[(places[row] = next[places[row]]++)] = row;
  return { offsets, sorting: { order, places } };
}
