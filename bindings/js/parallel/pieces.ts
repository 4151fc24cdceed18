// Cuts a task into pieces that can be done apart: some of its windows, with the cells that those read.
import { wantedTileBytes } from '../core/instance.js';
import { TRAITS } from '../layout/dtype.js';
import { narrowed, product, type View } from '../layout/view.js';
import type { FixedTask } from '../rolling/fixed.js';
import { boundaryOn } from '../window/boundary.js';

/**
 * `task.out` is the piece's part of the result. Its windows are placed on the `length` cells of `axis` from `first` on,
 * which are yet to be taken from `task.x` and its y, through the boundary where they lie outside.
 */
export interface Piece {
  readonly task: FixedTask;
  readonly axis: number;
  readonly first: number;
  readonly length: number;
}

/** More pieces than Workers give progress, a prompt end after an abort, and an even load. */
const PIECES_PER_WORKER = 8;
/** A piece of this many bytes stays in the caches while it is copied in, reduced and copied out. */
const PIECE_BYTES = 2 ** 20;
/** The least work that pays for a message, in cells of all windows. */
const LEAST_WORK = 2 ** 16;
/** Beyond one for each Worker, a piece is this many times as long as the cells that it shares with the next. */
const LEAST_HALOS = 8;

export const bytesOf = ({ shape, dtype }: View): number => product(shape) * TRAITS[dtype].width;

const spanOf = ({ size, dilation }: FixedTask['placed'][number]): number => (size - 1) * dilation + 1;

/** How many pieces the task is worth, if its shape allows. Tests shrink them along with the core's tiles. */
function piecesWanted({ x, placed, out }: FixedTask, workers: number): number {
  const shrinking = Math.min((wantedTileBytes() ?? Infinity) / LEAST_WORK, 1) ** 2;
  const work = product(out.shape) * product(placed.map(({ size }) => size));
  const byWork = Math.min(work / (LEAST_WORK * shrinking), PIECES_PER_WORKER * workers);
  return Math.ceil(Math.max(byWork, Math.max(bytesOf(x), bytesOf(out)) / PIECE_BYTES));
}

function pieceOf(task: FixedTask, axis: number, firstWindow: number, count: number): Piece {
  const { x, outside, statistic } = task;
  const windows = task.placed[axis];
  const cells = x.shape[axis];
  const start = firstWindow * windows.step - windows.before;
  const stop = start + (count - 1) * windows.step + spanOf(windows);
  // A fill is added in the Worker, as x's dtype may not hold it. Other boundaries read cells from elsewhere.
  const hasFill = ['constant', 'missing'].includes(boundaryOn(outside, axis));
  const [first, end] = hasFill
    ? [start, stop].map((cell) => Math.min(Math.max(cell, 0), cells))
    : stop - start < cells
      ? [start, stop]
      : [0, cells];
  const own = { ...windows, count, before: first - start, after: Math.max(stop - end, 0) };
  const firstPosition = statistic.firstPosition + (axis === statistic.positionAxis ? first : 0);
  return {
    task: {
      ...task,
      placed: task.placed.map((along, k) => (k === axis ? own : along)),
      statistic: { ...statistic, firstPosition },
      out: narrowed(task.out, firstWindow, count, axis),
    },
    axis,
    first,
    length: end - first,
  };
}

/** Up to `wanted` equal pieces, along the first axis that gives the most. */
function cutEvenly(task: FixedTask, wanted: number, workers: number): Piece[] {
  const possible = task.placed.map((windows) => {
    const halo = Math.max(spanOf(windows) - windows.step, 0);
    const withSmallHalos = Math.floor((windows.count * windows.step) / (LEAST_HALOS * halo));
    return Math.min(wanted, windows.count, Math.max(withSmallHalos, workers));
  });
  // Short runs along an inner axis are slower to copy, so that axis must give many more pieces.
  const most = Math.max(...possible);
  const axis = possible.findIndex((count) => count >= Math.min(most, Math.max(most / PIECES_PER_WORKER, 2 * workers)));
  const pieces = possible[axis] - (possible[axis] > workers ? possible[axis] % workers : 0);
  const windowAt = (k: number): number => Math.floor((k * task.placed[axis].count) / pieces);
  return Array.from({ length: pieces }, (_, k) => pieceOf(task, axis, windowAt(k), windowAt(k + 1) - windowAt(k)));
}

/** The rows of some adjacent groups as a task of their own. */
function groupsOf(task: FixedTask, offsets: Int32Array): FixedTask {
  const { statistic, placed } = task;
  const [start] = offsets;
  const count = offsets[offsets.length - 1] - start;
  const rows = (all: View): View => narrowed(all, start, count);
  return {
    ...task,
    x: rows(task.x),
    placed: [{ ...placed[0], count }, ...placed.slice(1)],
    statistic: { ...statistic, firstPosition: start, other: statistic.other && rows(statistic.other as View) },
    out: rows(task.out),
    grouping: offsets.length > 2 ? { offsets: offsets.map((row) => row - start) } : undefined,
  };
}

/** With groups, the task's rows must be sorted by them. Small groups share a piece, and a large one is cut. */
export function piecesOf(task: FixedTask, workers: number): Piece[] {
  if (product(task.out.shape) === 0) return [];
  const wanted = piecesWanted(task, workers);
  if (task.grouping === undefined) return cutEvenly(task, wanted, workers);
  const { offsets } = task.grouping;
  const rows = task.x.shape[0] / wanted;
  const pieces: Piece[][] = [];
  for (let first = 0, stop = 1; stop < offsets.length; first = stop++) {
    while (offsets[stop + 1] - offsets[first] <= rows) stop++;
    const part = groupsOf(task, offsets.subarray(first, stop + 1));
    const [length] = part.x.shape;
    pieces.push(
      part.grouping ? [{ task: part, axis: 0, first: 0, length }] : cutEvenly(part, Math.ceil(length / rows), workers),
    );
  }
  return pieces.flat();
}
