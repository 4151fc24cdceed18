// A span of days or months, which goes back on the local calendar.
import { isOfDays, readDuration, type Duration } from '../calendar/duration.js';
import { goBack } from '../calendar/going-back.js';
import type { Zone } from '../calendar/zone.js';
import { minus, type Time } from './clock.js';
import type { TimeScale } from './time-scale.js';

/** The `span`, if it is in words and has no fixed length in this zone. */
export function calendarDuration(fn: string, span: unknown, zone: Zone): Duration | undefined {
  if (typeof span !== 'string') return undefined;
  const duration = readDuration(fn, 'span', span);
  return duration.months || (duration.milliseconds && isOfDays(duration) && !zone.isUtc) ? duration : undefined;
}

/** It consults the calendar only where a time leaves the stretch in which the last answer holds. */
export class CalendarSpan {
  /** After `startOf`, the end of that stretch. */
  until: Time = 0;
  #from: Time = 0;
  /** In that stretch, a start is the time less this, or else it is `fixedStart`. */
  #distance: Time = 0;
  #fixedStart: Time | undefined;
  readonly #duration: Duration;
  readonly #zone: Zone;
  readonly #scale: TimeScale;

  constructor(duration: Duration, zone: Zone, scale: TimeScale) {
    this.#duration = duration;
    this.#zone = zone;
    this.#scale = scale;
  }

  startOf(time: Time): Time {
    if (!(time >= this.#from && time < this.until)) this.#consult(time);
    return this.#fixedStart ?? minus(time, this.#distance);
  }

  #consult(time: Time): void {
    const scale = this.#scale;
    const moment = scale.millisecondOf(time);
    const { start, isFixed, until } = goBack(moment, this.#duration, this.#zone);
    this.#from = scale.fromMilliseconds(moment);
    this.until = scale.fromMilliseconds(until);
    this.#distance = scale.fromMilliseconds(moment - start);
    this.#fixedStart = isFixed ? scale.fromMilliseconds(start) : undefined;
  }
}
