// Does a task in Workers. The calling thread only copies, a slice at a time.
import { copyInto, copyOf } from '../array/move.js';
import { scratchFor } from '../array/result.js';
import type { Statistic } from '../core/kernels.generated.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import { TRAITS } from '../layout/dtype.js';
import { dense, listView, narrowed, replaced, withOverflow, type View } from '../layout/view.js';
import type { FixedTask } from '../rolling/fixed.js';
import { withSortedStatistic } from '../rolling/regroup.js';
import { isPosition } from '../rolling/statistic.js';
import type { Job } from '../source/job.js';
import { extractInto } from '../window/boundary.js';
import { takeRows } from '../window/patches.js';
import { bytesOf, piecesOf, type Piece } from './pieces.js';
import type { Pool } from './pool.js';

export type Progress = (done: number, total: number) => void;

/** The most that is copied between two chances for the event loop. */
const SLICE_BYTES = 2 ** 21;
/** A Worker has a piece waiting while the calling thread deals with its last. */
const PIECES_IN_FLIGHT = 2;
/** The arrays in a piece's buffer start at multiples of the widest element. */
const ALIGNMENT = 8;

/** Has `fill` fill each slice of `to` along an axis. Once the job has ended, nothing more is written. */
async function inSlices(job: Job, to: View, axis: number, fill: (slice: View, start: number) => void): Promise<void> {
  const length = to.shape[axis];
  const most = Math.ceil((length * SLICE_BYTES) / bytesOf(to));
  for (let start = 0; start < length; start += most) {
    await job.pause();
    job.throwIfCancelled();
    fill(narrowed(to, start, Math.min(most, length - start), axis), start);
  }
}

/** Takes one piece after another to a Worker and back, in a buffer that it keeps for the next. */
class Courier {
  #buffer = new ArrayBuffer(0);
  readonly #job: Job;
  readonly #pool: Pool;

  constructor(job: Job, pool: Pool) {
    this.#job = job;
    this.#pool = pool;
  }

  async carry({ task, axis, first, length }: Piece): Promise<void> {
    const { fn, outside, statistic, out } = task;
    const inputs = statistic.other ? [task.x, statistic.other as View] : [task.x];
    const layouts = [out, ...inputs.map((input) => ({ ...input, shape: replaced(input.shape, axis, length) }))];
    const [results, x, other] = this.#arraysFor(fn, layouts);
    for (const [k, to] of (other ? [x, other] : [x]).entries()) {
      const originOf = (start: number): number[] => to.shape.map((_, along) => (along === axis ? first + start : 0));
      await inSlices(this.#job, to, axis, (slice, start) =>
        extractInto(fn, inputs[k], originOf(start), outside, slice),
      );
    }
    this.#job.throwIfCancelled();
    const posted = { ...task, x, statistic: { ...statistic, other }, out: withOverflow(results, out.overflow) };
    this.#buffer = await this.#pool.run(posted);
    const [filled] = this.#arraysFor(fn, [out]);
    await inSlices(this.#job, out, axis, (slice, start) =>
      copyInto(fn, narrowed(filled, start, slice.shape[axis], axis), slice),
    );
  }

  /** Row-major arrays of these shapes and dtypes, one after another in the buffer. */
  #arraysFor(fn: string, layouts: readonly View[]): View[] {
    const sizes = layouts.map((layout) => Math.ceil(bytesOf(layout) / ALIGNMENT));
    const words = sizes.reduce((sum, size) => sum + size);
    if (words * ALIGNMENT > this.#buffer.byteLength)
      this.#buffer = allocate(fn, 'float64', [words + (words >> 6)]).base.buffer as ArrayBuffer;
    let offset = 0;
    return layouts.map((layout, k) => {
      const { dtype, shape } = layout;
      const { Storage, width } = TRAITS[dtype];
      const storage = new Storage(this.#buffer, offset, bytesOf(layout) / width);
      offset += sizes[k] * ALIGNMENT;
      return dense(storage, dtype, shape);
    });
  }
}

/** A view is posted with all of its buffer, so each of these small ones gets its own. */
function withOwnWeights(fn: string, statistic: Statistic): Statistic {
  const [weights, footprint] = [statistic.weights, statistic.footprint].map(
    (cells) => cells && copyOf(fn, cells as View),
  );
  return { ...statistic, weights, footprint };
}

async function runPieces(job: Job, pool: Pool, task: FixedTask, onProgress: Progress | undefined): Promise<void> {
  const pieces = piecesOf({ ...task, statistic: withOwnWeights(task.fn, task.statistic) }, pool.count);
  let [taken, done] = [0, 0];
  const carryAll = async (): Promise<void> => {
    for (const courier = new Courier(job, pool); taken < pieces.length;) {
      await courier.carry(pieces[taken++]);
      job.throwIfCancelled();
      done++;
      onProgress?.(done, pieces.length);
    }
  };
  await Promise.all(Array.from({ length: PIECES_IN_FLIGHT * pool.count }, carryAll));
}

export async function runInWorkers(job: Job, pool: Pool, task: FixedTask, onProgress?: Progress): Promise<void> {
  const { fn, grouping, statistic, out } = task;
  const sorting = grouping?.sorting;
  if (grouping === undefined || sorting === undefined) return runPieces(job, pool, task, onProgress);
  const gather = (from: View, rows: Int32Array, start: number, to: View): View =>
    takeRows(fn, from, listView(rows.subarray(start, start + to.shape[0])), 1, to);
  const sorted = async (input: View): Promise<View> => {
    const rows = allocateUnset(fn, input.dtype, input.shape);
    await inSlices(job, rows, 0, (slice, start) => gather(input, sorting.order, start, slice));
    return rows;
  };
  const x = await sorted(task.x);
  const other = statistic.other && (await sorted(statistic.other as View));
  // Positions count the sorted rows until they are turned into those of x.
  const [results, empty] = isPosition(statistic)
    ? [allocateUnset(fn, 'float64', out.shape), undefined]
    : [scratchFor(fn, out), statistic.empty];
  await runPieces(job, pool, { ...task, x, statistic: { ...statistic, other, empty }, out: results }, onProgress);
  await inSlices(job, out, 0, (slice, start) =>
    withSortedStatistic(fn, grouping, { ...statistic, other: undefined }, slice, (_, to) =>
      copyInto(fn, gather(results, sorting.places, start, scratchFor(fn, to)), to),
    ),
  );
}
