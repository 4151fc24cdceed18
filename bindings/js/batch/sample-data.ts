// What samples are cut from, and which of them exist.
import { adjacentGroups } from '../array/groups.js';
import { rowSource } from '../array/input.js';
import * as kernels from '../core/kernels.generated.js';
import type { SampleSpec } from '../core/kernels.generated.js';
import { allocate, checkAllocatable, GrowingList } from '../layout/allocate.js';
import type { Readable, View } from '../layout/view.js';
import { asRaggedRows } from '../ragged/ragged.js';
import { rowsAfter, type Cut, type PartRows } from './parts.js';

const FN = 'samples';

/** Rows to cut from. They are scanned for NaN at most once, however many sequences share them. */
export class Rows {
  readonly view: Readable;
  /** Where the input was ragged. */
  readonly offsets: Int32Array | undefined;
  private found: View | undefined;

  constructor(name: string, input: unknown) {
    const ragged = asRaggedRows(FN, name, input);
    this.view = ragged?.values ?? rowSource(FN, name, input);
    this.offsets = ragged?.offsets;
    // No sample could hold such a row, and a scan of it would never end.
    checkAllocatable(FN, this.view.dtype, this.view.shape.slice(1));
  }

  /** The runs of rows that hold a NaN, as start and stop. */
  get gaps(): View {
    if (this.found !== undefined) return this.found;
    const list = new GrowingList(FN, 'float64', 16);
    return (this.found = list.finish(kernels.findGaps(FN, this.view, list)));
  }
}

export interface SampleData {
  readonly x: Rows;
  readonly targets: Rows | undefined;
  /** The first row of each group, and then the end of the last. */
  readonly offsets: ArrayLike<number>;
}

/** `data` with the targets and groups that are given here. */
export function withData(data: SampleData, targets: unknown, groups: unknown): SampleData {
  const { x } = data;
  const rows = x.view.shape[0];
  if (groups !== undefined && x.offsets !== undefined)
    throw new TypeError(`${FN}: groups cannot go with a ragged x, whose rows are the groups`);
  const targetRows = targets === undefined ? data.targets : new Rows('targets', targets);
  if (targetRows !== undefined && targetRows.view.shape[0] !== rows) {
    throw new RangeError(`${FN}: targets must have the same ${rows} rows as x, got ${targetRows.view.shape[0]}`);
  }
  const differing = targetRows?.offsets && x.offsets?.findIndex((offset, i) => offset !== targetRows.offsets?.[i]);
  if (differing !== undefined && differing !== -1) {
    throw new RangeError(
      `${FN}: ragged targets must have the rows of the ragged x, but their offsets[${differing}] differ`,
    );
  }
  return { x, targets: targetRows, offsets: groups === undefined ? data.offsets : adjacentGroups(FN, groups, rows) };
}

export function dataOf(input: unknown): SampleData {
  const x = new Rows('x', input);
  return { x, targets: undefined, offsets: x.offsets ?? [0, x.view.shape[0]] };
}

export function forEachPart(
  { offsets }: SampleData,
  cuts: readonly Cut[],
  visit: (rows: PartRows, group: number) => void,
): void {
  for (let group = 0; group + 1 < offsets.length; group++)
    visit(rowsAfter(cuts, offsets[group], offsets[group + 1]), group);
}

export interface SampleRule extends SampleSpec {
  readonly skipMissing: boolean;
}

/** The core's index of the samples: an entry for each evenly spaced run of them. */
export interface SampleIndex {
  readonly runs: View;
  readonly total: number;
}

export function indexSamples(data: SampleData, cuts: readonly Cut[], spec: SampleRule): SampleIndex {
  const ranges = allocate(FN, 'float64', [2 * (data.offsets.length - 1)]);
  forEachPart(data, cuts, ({ floor, start, stop }, group) => {
    ranges.base[2 * group] = Math.max(floor, start - spec.targetOffset);
    ranges.base[2 * group + 1] = stop;
  });
  const gapsOf = (rows: Rows): View => (spec.skipMissing ? rows.gaps : allocate(FN, 'float64', [0]));
  const [inputGaps, targetGaps] = [gapsOf(data.x), gapsOf(data.targets ?? data.x)];
  const list = new GrowingList(FN, 'float64', ranges.shape[0] + 2);
  const runs = list.finish(kernels.indexSamples(FN, { ranges, inputGaps, targetGaps }, spec, list));
  return { runs, total: runs.base[runs.shape[0] - 2] as number };
}
