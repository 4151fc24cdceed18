// What samples are cut from, and which of them exist.
import { unconverted } from '../array/conversion.js';
import { adjacentGroups } from '../array/groups.js';
import { asRaggedRows } from '../array/ragged.js';
import type { Options } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import type { SampleSpec } from '../core/kernels.generated.js';
import { allocate, checkAllocatable, GrowingList } from '../layout/allocate.js';
import type { Readable, View } from '../layout/view.js';
import { isSource, readRows, type AnyRows } from '../source/rows.js';
import { cutAtGroups, PartList, readRanges, rowsAfter, type Cut, type PartRows } from './parts.js';

const FN = 'samples';

/** Rows to cut from. They are scanned for NaN at most once, however many sequences share them. */
class Rows {
  readonly view: AnyRows;
  /** The offsets of a ragged input. */
  readonly offsets: Int32Array | undefined;
  #gaps: View | undefined;

  /** The rows keep their own dtype, whatever `dtype` is asked for, as `with` may ask for another. */
  constructor(name: string, input: unknown, dtype?: unknown) {
    const ragged = asRaggedRows(FN, name, input);
    this.view = ragged?.values ?? readRows(FN, name, input, unconverted(dtype));
    this.offsets = ragged?.offsets;
    // No sample could hold such a row, and a scan of it would never end.
    checkAllocatable(FN, this.view.dtype, this.view.shape.slice(1));
  }

  /** The runs of rows that hold a NaN, as start and stop. */
  get gaps(): View {
    if (this.#gaps !== undefined) return this.#gaps;
    const list = new GrowingList(FN, 'float64', 16);
    return (this.#gaps = list.finish(kernels.findGaps(FN, this.view as Readable, list)));
  }
}

export interface SampleData {
  readonly x: Rows;
  readonly targets: Rows | undefined;
  /** The first row of each group, and then the end of the last. */
  readonly offsets: ArrayLike<number>;
  /** The rows to draw from, as given and as cut where groups end. Without them, it is every group. */
  readonly ranges?: { readonly given: PartList; readonly pieces: PartList };
}

/** `data` with the targets, groups and ranges that are given here. */
export function withData(data: SampleData, options: Options<'targets' | 'groups' | 'ranges'>): SampleData {
  const { targets, groups, ranges } = options;
  const { x } = data;
  const rows = x.view.shape[0];
  if (groups !== undefined && ranges !== undefined)
    throw new TypeError(`${FN}: give groups or ranges, not both; with({ranges}) on grouped samples keeps their groups`);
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
  const offsets = groups === undefined ? data.offsets : adjacentGroups(FN, groups, rows);
  const given = ranges === undefined ? data.ranges?.given : readRanges(FN, ranges, rows);
  return { x, targets: targetRows, offsets, ranges: given && { given, pieces: cutAtGroups(FN, given, offsets) } };
}

export function dataOf(input: unknown, dtype: unknown): SampleData {
  const x = new Rows('x', input, dtype);
  return { x, targets: undefined, offsets: x.offsets ?? [0, x.view.shape[0]] };
}

export const hasSource = ({ x, targets }: SampleData): boolean => isSource(x.view) || isSource(targets?.view);

const partCount = ({ offsets, ranges }: SampleData): number => (ranges ? ranges.pieces.length : offsets.length - 1);

/** Visits what the cuts leave of each group, or of each piece of the ranges. */
export function forEachPart(
  data: SampleData,
  cuts: readonly Cut[],
  visit: (rows: PartRows, part: number) => void,
): void {
  const { offsets, ranges } = data;
  for (let part = 0, count = partCount(data); part < count; part++) {
    const whole = ranges?.pieces.at(part) ?? {
      firstInput: offsets[part],
      start: offsets[part],
      stop: offsets[part + 1],
    };
    visit(rowsAfter(cuts, whole), part);
  }
}

/** `data` with what the cuts leave of it as its ranges. */
export function keepingParts(data: SampleData, cuts: readonly Cut[]): SampleData {
  if (cuts.length === 0) return data;
  const parts = new PartList(FN, partCount(data));
  forEachPart(data, cuts, (rows) => parts.push(rows));
  return { ...data, ranges: { given: parts, pieces: parts } };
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
  if (spec.skipMissing && hasSource(data))
    throw new TypeError(`${FN}: skipMissing cannot go with a source, as it would read all of it; give ranges instead`);
  const ranges = allocate(FN, 'float64', [2 * partCount(data)]);
  forEachPart(data, cuts, ({ firstInput, start, stop }, part) => {
    ranges.base[2 * part] = Math.max(firstInput, start - spec.targetOffset);
    ranges.base[2 * part + 1] = stop;
  });
  const gapsOf = (rows: Rows, length: number): View =>
    spec.skipMissing && length > 0 ? rows.gaps : allocate(FN, 'float64', [0]);
  const inputGaps = gapsOf(data.x, spec.inputLength);
  const targetGaps = gapsOf(data.targets ?? data.x, spec.targetLength);
  const list = new GrowingList(FN, 'float64', ranges.shape[0] + 2);
  const runs = list.finish(kernels.indexSamples(FN, { ranges, inputGaps, targetGaps }, spec, list));
  return { runs, total: runs.base[runs.shape[0] - 2] as number };
}
