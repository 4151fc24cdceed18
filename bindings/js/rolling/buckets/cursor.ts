// The windows of a grid, one at a time: its buckets, or with a `span` hopping windows that end where those do.
import { fixedLength } from '../../calendar/duration.js';
import { LONGEST_FALL } from '../../calendar/going-back.js';
import type { Zone } from '../../calendar/zone.js';
import { calendarDuration, CalendarSpan } from '../calendar-span.js';
import { checkUnit, minus, type Time } from '../clock.js';
import type { TimeScale } from '../time-scale.js';
import type { Grid } from './grids.js';
import type { Extent } from './read-grid.js';

export function readSpan(fn: string, span: unknown, zone: Zone, scale: TimeScale): Time | CalendarSpan {
  checkUnit(fn, 'span', span, scale.clock);
  const duration = calendarDuration(fn, span, zone);
  if (duration !== undefined) return new CalendarSpan(duration, zone, scale);
  return scale.length('span', fixedLength(fn, 'span', span), span);
}

/** The window at hand runs from `start` to the grid's edge, and times are compared with `lower` and the grid's bound. */
export class WindowCursor {
  start: Time = NaN;
  lower: Time = NaN;
  /** Whether it has gone beyond the last window. */
  isDone = false;
  readonly grid: Grid;

  constructor(
    readonly extent: Extent,
    readonly span: Time | CalendarSpan | undefined,
    readonly scale: TimeScale,
  ) {
    this.grid = extent.grid;
  }

  /** Goes to the first window that ends after a time. */
  seek(time: Time): void {
    this.start = this.lower = -Infinity;
    if (this.span instanceof CalendarSpan) this.#recallStarts(time, this.span);
    this.grid.seek(time);
    this.step();
  }

  step(): void {
    const { grid } = this;
    this.isDone = grid.edge >= this.extent.last;
    if (this.isDone) return;
    if (this.span === undefined) {
      this.start = grid.edge;
      this.lower = grid.bound;
    }
    grid.step();
    if (this.span !== undefined) this.#reachBack(this.span);
  }

  /** Takes the start of the window that ends at the grid's edge, unless that would make the starts fall. */
  #reachBack(span: Time | CalendarSpan): void {
    const { edge, bound } = this.grid;
    const start = span instanceof CalendarSpan ? span.startOf(edge) : minus(edge, span);
    if (start <= this.start) return;
    const [from, to] = [Number(start), Number(edge)];
    const magnitude = Math.max(Math.abs(from), Math.abs(to), to - from) + this.extent.originMagnitude;
    const lower = this.scale.boundOf(start, magnitude, Math.min(to - from, this.extent.length));
    this.start = start;
    if (lower > this.lower) this.lower = lower < bound ? lower : bound;
  }

  /**
   * On a calendar an earlier window may have the later start, which then holds whether or not that window is listed.
   * It is always the last window before the span changes its length.
   */
  #recallStarts(time: Time, span: CalendarSpan): void {
    const { grid, scale } = this;
    grid.seek(time);
    grid.step();
    const end = grid.edge;
    const nudge = scale.passesEqual ? scale.fromMilliseconds(0) : scale.isWhole ? 1n : 0.5;
    for (let at = minus(end, scale.fromMilliseconds(LONGEST_FALL)); span.startOf(at), span.until <= end;) {
      grid.seek(minus((at = span.until), nudge));
      if (grid.edge > this.extent.first) this.#reachBack(span);
    }
  }
}
