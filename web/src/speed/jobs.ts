import { typedRandom } from 'ndwindow/utils';
import { timed, type Progress } from '../work/progress.js';
import { WORKLOADS, type Scale } from './workloads.js';

/** Both sides run in turn, at least `least` times, and on until `most` or until the time is spent. */
const ROUNDS = { least: 3, most: 15, budgetMs: 400 };
/** Browsers blur their clocks, so quick calls are repeated until they have taken this long. */
const SHORTEST_TIMING_MS = 8;
/** The running sums of the plain code lose this much. */
const TOLERANCE = 1e-6;

export interface Timing {
  oursMs: number;
  plainMs: number;
}

function timeOf(work: () => unknown): number {
  let [total, calls] = [0, 0];
  for (; total < SHORTEST_TIMING_MS; calls++) total += timed(work)[1];
  return total / calls;
}

/** The best times of one workload. Throws if the two sides do not give the same result. */
export function race({ index, length, size }: Scale & { index: number }, progress: Progress): Timing {
  const { name, ours, plain } = WORKLOADS[index];
  progress(name, index / WORKLOADS.length);
  const x = typedRandom('float64', [length], { seed: 1 }).data;
  const [values, expected] = [ours(x, size).data, plain(x, size)];
  if (
    values.length !== expected.length ||
    !expected.every((value, i) => Math.abs(value - Number(values[i])) <= TOLERANCE)
  ) {
    throw new Error(`${name}: the two results differ, so their times mean nothing.`);
  }
  const timing = { oursMs: Infinity, plainMs: Infinity };
  const deadline = performance.now() + ROUNDS.budgetMs;
  for (let round = 0; round < ROUNDS.least || (round < ROUNDS.most && performance.now() < deadline); round++) {
    timing.oursMs = Math.min(
      timing.oursMs,
      timeOf(() => ours(x, size)),
    );
    timing.plainMs = Math.min(
      timing.plainMs,
      timeOf(() => plain(x, size)),
    );
  }
  return timing;
}
