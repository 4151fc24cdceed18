// Lists the windows of a grid, all or those that hold a row, and has the core find their rows.
import { denseAs } from '../../array/move.js';
import { MAX_INT32 } from '../../check/values.js';
import * as kernels from '../../core/kernels.generated.js';
import { GrowingList } from '../../layout/allocate.js';
import type { DType, TypedArray } from '../../layout/dtype.js';
import { integerRange } from '../../layout/scalar.js';
import { dense, flattened, inShape, listView, narrowed, type View } from '../../layout/view.js';
import { minus, type Time } from '../clock.js';
import type { TimeScale } from '../time-scale.js';
import type { RowRanges } from '../timed.js';
import { findTimes, timeList, type Timeline } from '../timeline.js';
import type { WindowCursor } from './cursor.js';

export interface BucketList {
  /** As users see them. */
  readonly starts: TypedArray;
  readonly ends: TypedArray;
  /** Group after group. */
  readonly ranges: RowRanges;
  /** Where each group's own buckets start in the lists, and where the last one's end. Absent where groups share them. */
  readonly offsets?: Int32Array;
}

/** A gigabyte of edges. More come from a stray time or a wrong unit, and would get the process killed for its memory. */
const MOST_BUCKETS = 2 ** 27;

/** A dtype for all times from the least of these to the greatest, as users see them. */
export function dtypeFor(fn: string, scale: TimeScale, outermost: readonly Time[]): DType {
  if (!scale.isWhole || scale.hasFineTicks) return 'float64';
  for (const dtype of ['int64', 'uint64'] as const) {
    const [least, most] = integerRange(dtype);
    if (outermost.every((time) => time >= least && time <= most)) return dtype;
  }
  const [first, last] = outermost;
  throw new RangeError(`${fn}: the times and the edges from ${first} to ${last} must all fit int64, or all uint64`);
}

/** Refuses so many buckets for each of so many groups. */
function checkCount(fn: string, { extent, scale }: WindowCursor, count: number, groups: number, advice: string): void {
  if (count <= MOST_BUCKETS && count * groups < MAX_INT32) return;
  const each = groups > 1 ? ` for each of ${groups} groups` : '';
  throw new RangeError(
    `${fn}: ${count} buckets from ${scale.shown(extent.first)} to ${scale.shown(extent.last)}${each} are over the ` +
      `limit of ${count > MOST_BUCKETS ? '2^27' : '2^31 - 2'}; give ${advice}`,
  );
}

/** The edges of the windows that a cursor has shown it, and their bounds. */
class WindowTable {
  count = 0;
  readonly starts: GrowingList;
  readonly ends: GrowingList;
  readonly lowers: GrowingList;
  /** Absent where each window ends where the next starts. */
  readonly uppers: GrowingList | undefined;
  readonly #cursor: WindowCursor;

  /** `ends` are the earliest and the latest time. The cursor is left at the first window. */
  constructor(fn: string, cursor: WindowCursor, ends: readonly Time[], expected: number, areAdjacent: boolean) {
    const { extent, scale, span } = cursor;
    cursor.seek(extent.earliest);
    const dtype = dtypeFor(fn, scale, [span === undefined ? extent.first : cursor.start, extent.last, ...ends]);
    const compared = scale.hasFineTicks ? 'int64' : dtype;
    this.#cursor = cursor;
    this.starts = new GrowingList(fn, dtype, expected);
    this.ends = new GrowingList(fn, dtype, expected);
    this.lowers = new GrowingList(fn, compared, expected + Number(areAdjacent));
    this.uppers = areAdjacent ? undefined : new GrowingList(fn, compared, expected);
  }

  /** Adds the window at hand, and goes to the next. */
  take(): void {
    const cursor = this.#cursor;
    const { grid, scale } = cursor;
    const at = this.count++;
    this.starts.put(at, scale.shown(cursor.start));
    this.ends.put(at, scale.shown(grid.edge));
    this.lowers.put(at, cursor.lower);
    this.uppers?.put(at, grid.bound);
    cursor.step();
  }

  finish(fn: string, line: Timeline, offsets?: Int32Array): BucketList {
    const { count, lowers, uppers } = this;
    const { grid, scale } = this.#cursor;
    const find = (lists: GrowingList[], length: number): View[] => {
      const bounds = lists.map(({ storage, dtype }) => dense(storage, dtype, [length]));
      return findTimes(fn, line, bounds, scale.passesEqual, offsets);
    };
    const findAdjacent = (): View[] => {
      lowers.put(count, grid.bound);
      const rows = inShape(find([lowers], count + 1)[0], [line.grouping.offsets.length - 1, count + 1]);
      return [0, 1].map((from) => flattened(denseAs(fn, narrowed(rows, from, count, 1))));
    };
    const [starts, stops] = uppers === undefined ? findAdjacent() : find([lowers, uppers], count);
    const ranges = { starts, stops };
    return { starts: this.starts.finish(count).base, ends: this.ends.finish(count).base, ranges, offsets };
  }
}

/** The windows that all groups share. `ends` are the earliest and the latest time, or nothing where there is no row. */
export function listAll(fn: string, line: Timeline, ends: readonly Time[], cursor: WindowCursor): BucketList {
  const { count } = cursor.extent;
  checkCount(fn, cursor, count, line.grouping.offsets.length - 1, 'a larger every, fewer edges, or skipEmpty: true');
  const table = new WindowTable(fn, cursor, ends, count, cursor.span === undefined);
  while (!cursor.isDone) table.take();
  return table.finish(fn, line);
}

/** About how many hopping windows hold a row: each row adds those that end within a span of it, up to the next row. */
function countHeld(times: ArrayLike<Time>, offsets: Int32Array, cursor: WindowCursor): number {
  const { extent, grid } = cursor;
  cursor.seek(extent.earliest);
  const span = Number(minus(grid.edge, cursor.start));
  let covered = 0;
  for (let group = 1, row = 0; group < offsets.length; group++) {
    for (const stop = offsets[group]; row < stop; row++)
      covered += Math.min(Number(row + 1 < stop ? times[row + 1] : extent.last) - Number(times[row]), span);
  }
  return Math.round(covered / extent.length);
}

/** Each group's windows that hold a row of it. The cursor leaps over the others. */
export function listHeld(fn: string, line: Timeline, ends: readonly Time[], cursor: WindowCursor): BucketList {
  const { grid, scale } = cursor;
  const { offsets } = line.grouping;
  kernels.checkTimes(fn, line.times, listView(offsets), line.messages);
  const times = timeList(fn, line);
  const expected = cursor.span === undefined ? 0 : countHeld(times, offsets, cursor);
  checkCount(fn, cursor, expected, 1, 'a larger every, or a shorter span');
  // Each row may begin one more. The room is mostly never touched, and growing would cost more.
  const room = Math.min(expected + times.length, cursor.extent.count * (offsets.length - 1));
  const table = new WindowTable(fn, cursor, ends, room, false);
  const firsts = new Int32Array(offsets.length);
  for (let group = 1; group < offsets.length; firsts[group++] = table.count) {
    for (let first = offsets[group - 1], row = first, stop = offsets[group]; row < stop; row++) {
      const time = times[row];
      if (row === first || scale.isPast(time, grid.bound)) cursor.seek(time);
      while (!cursor.isDone && scale.isPast(time, cursor.lower)) table.take();
      if (cursor.isDone) break;
    }
  }
  return table.finish(fn, line, firsts);
}
