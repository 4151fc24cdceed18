// The saved state of a `liveWindow`: its rows, from which every statistic is worked out again.
import { wrongKind, wrongValue } from '../check/describe.js';
import { ROUNDING } from '../layout/rounding.js';
import { hasExpired } from './expiry.js';
import type { History } from './history.js';
import {
  checkPossible,
  readSaved,
  restoreNumber,
  saveNumber,
  VERSION,
  type SavedHeader,
  type SavedNumber,
} from './saved.js';
import { SummedHistory } from './summed-history.js';

/** What `save` of a `liveWindow` gives. */
export interface SavedLiveWindow extends SavedHeader<'liveWindow'> {
  /** The values, oldest first. */
  values: SavedNumber[];
  /** With `span`: their times. */
  times?: SavedNumber[];
  /** With `span`: the latest time given, or `'-Infinity'` before the first. */
  now?: SavedNumber;
}

/** The options of a window. `span` counts only without `size`. */
export interface WindowShape {
  readonly size: number | undefined;
  readonly span: number;
  readonly minPeriods: number;
}

const FN = 'liveWindow.restore';

const headerOf = ({ size, span, minPeriods }: WindowShape): SavedHeader<'liveWindow'> => ({
  version: VERSION,
  kind: 'liveWindow',
  options: size === undefined ? { span: saveNumber(span + 0), minPeriods } : { size, minPeriods },
});

export function saveRows(shape: WindowShape, history: History, now: number): SavedLiveWindow {
  const listOf = (which: 'values' | 'times'): SavedNumber[] => Array.from(history.copy(which), saveNumber);
  const saved = { ...headerOf(shape), values: listOf('values') };
  return shape.size === undefined ? { ...saved, times: listOf('times'), now: saveNumber(now) } : saved;
}

/** A new history, and the latest time given. */
export function restoreRows(shape: WindowShape, given: unknown): [SummedHistory, number] {
  const { size, span } = shape;
  const isTimed = size === undefined;
  const saved = readSaved(FN, given, headerOf(shape), isTimed ? ['values', 'times', 'now'] : ['values']);
  const { values, times } = saved;
  if (!Array.isArray(values)) throw wrongKind(FN, 'saved.values', 'a list', values);
  const { length } = values;
  let now = -Infinity;
  if (isTimed) {
    if (!Array.isArray(times) || times.length !== length)
      throw wrongKind(FN, 'saved.times', `a list of ${length}`, times);
    now = restoreNumber(FN, 'saved.now', saved.now);
    checkPossible(FN, 'saved.now', now, now < Infinity);
  } else if (length > size) {
    throw wrongValue(FN, 'saved.values', `a list of at most ${size}`, values);
  }
  const history = new SummedHistory(size);
  for (let i = 0, time = -Number.MAX_VALUE; i < length; i++) {
    const value = restoreNumber(FN, `saved.values[${i}]`, values[i]);
    if (isTimed) {
      const name = `saved.times[${i}]`;
      const before = time;
      time = restoreNumber(FN, name, (times as unknown[])[i]);
      checkPossible(FN, name, time, time >= before && time <= now && !hasExpired(time, now, span, false, ROUNDING));
    }
    history.makeRoom();
    history.append(value, time);
    history.noteAdded(value);
  }
  return [history, now];
}
