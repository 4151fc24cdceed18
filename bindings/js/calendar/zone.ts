// A time zone, as the changes of its offset from UTC. A moment is milliseconds since 1970 in UTC, and a local time is
// what the zone's clock shows then: the moment plus the offset.
import { wrongKind, wrongValue } from '../check/describe.js';
import { DAY } from './duration.js';

/** The moment from which the offset is `after`. It equals `before` where this only marks how far the zone was searched. */
export interface Change {
  readonly at: number;
  readonly before: number;
  readonly after: number;
}

/** A `Date` is at most this far from 1970, and `Intl` takes no other moment. */
export const MOST_MILLISECONDS = 8.64e15;

/** The zone is probed this often. In the tz database no offset lasts less than four days, and all are below one. */
const PROBE_STEP = 3 * DAY;
/** The stretch of time that is searched at once. */
const STRETCH = 32 * PROBE_STEP;
/** Those of 30,000 years. */
const MOST_STRETCHES = 2 ** 17;

const NO_CHANGE: Change = { at: Infinity, before: 0, after: 0 };

export class Zone {
  /** Absent for UTC. */
  readonly #format: Intl.DateTimeFormat | undefined;
  /** The changes of each stretch that has been searched, by its number. */
  readonly #stretches = new Map<number, Change[]>();

  constructor(readonly name: string) {
    if (name === 'UTC') return;
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset', year: 'numeric' });
  }

  get isUtc(): boolean {
    return this.#format === undefined;
  }

  /** The first change after a moment. One that changes nothing is more than three days away. */
  changeAfter(moment: number): Change {
    if (this.isUtc) return NO_CHANGE;
    const number = Math.floor(moment / STRETCH);
    const changes = this.#stretches.get(number) ?? this.#search(number);
    let i = 0;
    while (changes[i].at <= moment && i + 1 < changes.length) i++;
    return changes[i];
  }

  offsetAt(moment: number): number {
    return this.changeAfter(moment).before;
  }

  /**
   * The first change that the clock has not left behind at a local time. That time less the change's `before` is its
   * moment: the earlier if it was shown twice, and later by the gap if it was skipped.
   */
  changeAfterLocal(local: number): Change {
    let change = this.changeAfter(local - DAY);
    if (local >= localEndOf(change)) change = this.changeAfter(change.at);
    return change;
  }

  /** The first moment at which the clock shows a local time, or the moment at which it skips that. */
  firstMomentOf(local: number): number {
    const { at, before } = this.changeAfterLocal(local);
    return Math.min(local - before, at);
  }

  #probe(moment: number): number {
    const text = this.#format?.format(Math.max(-MOST_MILLISECONDS, Math.min(moment, MOST_MILLISECONDS))) ?? '';
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(.)(\d+):(\d+)(?::(\d+))?/.exec(text) ?? [];
    return ((+hours * 60 + +minutes) * 60 + +seconds) * (sign === undefined || sign === '+' ? 1000 : -1000);
  }

  /** The search runs one step into the next stretch. */
  #search(number: number): Change[] {
    const changes: Change[] = [];
    let at = number * STRETCH;
    let before = this.#probe(at);
    for (let steps = STRETCH / PROBE_STEP; steps >= 0; steps--, at += PROBE_STEP) {
      const after = this.#probe(at + PROBE_STEP);
      if (after === before) continue;
      // Offsets change on whole seconds.
      let [low, high] = [0, PROBE_STEP / 1000];
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (this.#probe(at + 1000 * middle) === before) low = middle;
        else high = middle;
      }
      changes.push({ at: at + 1000 * high, before, after });
      before = after;
    }
    changes.push({ at, before, after: before });
    if (this.#stretches.size === MOST_STRETCHES) this.#stretches.clear();
    this.#stretches.set(number, changes);
    return changes;
  }
}

/** The first local time after those that a change skips or repeats. */
export const localEndOf = ({ at, before, after }: Change): number => at + Math.max(before, after);

export const UTC = new Zone('UTC');

/** Most programs use one zone, which then keeps what it has found from call to call. */
let latestZone = UTC;

/** The `timeZone` option. */
export function readZone(fn: string, name: unknown): Zone {
  if (name === undefined || name === 'UTC') return UTC;
  const allowed = "an IANA name, such as 'America/New_York'";
  if (typeof name !== 'string') throw wrongKind(fn, 'timeZone', allowed, name);
  try {
    return name === latestZone.name ? latestZone : (latestZone = new Zone(name));
  } catch (error) {
    throw error instanceof RangeError ? wrongValue(fn, 'timeZone', allowed, name) : error;
  }
}
