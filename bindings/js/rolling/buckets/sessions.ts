// Buckets that end where the rows pause.
import { inMilliseconds } from '../../array/arrow.js';
import * as kernels from '../../core/kernels.generated.js';
import { allocateUnset, GrowingList } from '../../layout/allocate.js';
import type { TypedArray } from '../../layout/dtype.js';
import { roundingOf } from '../../layout/rounding.js';
import { listView, narrowed } from '../../layout/view.js';
import type { Time } from '../clock.js';
import type { TimeScale } from '../time-scale.js';
import { readReach, reachIn } from '../timed.js';
import { timeList, type Timeline } from '../timeline.js';
import { dtypeFor, type BucketList } from './listing.js';

/** Takes each session's first and last time in one pass, since the last lies beside the next session's first. */
function pick(times: ArrayLike<Time>, firsts: Int32Array, starts: TypedArray, lasts: TypedArray): void {
  for (let i = 0; i < starts.length; i++) {
    starts[i] = times[firsts[i]];
    lasts[i] = times[firsts[i + 1] - 1];
  }
}

/** `ends` are the earliest and the latest time. */
export function listSessions(
  fn: string,
  line: Timeline,
  ends: readonly Time[],
  given: unknown,
  scale: TimeScale,
): BucketList {
  const gap = reachIn(fn, readReach(fn, 'gap', given), line.clock);
  const groups = listView(line.grouping.offsets);
  const offsets = new Int32Array(groups.shape[0]);
  const list = new GrowingList(fn, 'int32', 0);
  const rounding = roundingOf(line.times.dtype);
  kernels.findSessions(fn, line.times, groups, gap, rounding, list, listView(offsets), line.messages);
  const count = offsets[offsets.length - 1];
  const firsts = list.finish(count + 1);
  const times = timeList(fn, line);
  const dtype = dtypeFor(fn, scale, ends);
  const found = [0, 1].map(() => allocateUnset(fn, scale.hasFineTicks ? 'int64' : dtype, [count]));
  pick(times, firsts.base as Int32Array, found[0].base, found[1].base);
  const [starts, lasts] = found.map(
    (each) => (scale.hasFineTicks ? inMilliseconds(fn, each, line.clock.ticks as number) : each).base,
  );
  const ranges = { starts: narrowed(firsts, 0, count), stops: narrowed(firsts, 1, count) };
  return { starts, ends: lasts, ranges, offsets };
}
