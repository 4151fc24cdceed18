import { liveEwm, liveWindow } from 'ndwindow';

/** How many of the latest rows a feed keeps for its picture. */
export const TRAIL_ROWS = 240;

/** A column that is handed to a live window and a live EMA one value at a time. */
export class Feed {
  /** How many values have arrived. */
  count = 0;
  readonly recent;
  readonly smooth;
  readonly trail: [value: number, mean: number, ema: number][] = [];

  constructor(
    readonly values: Float64Array,
    readonly size: number,
  ) {
    this.recent = liveWindow({ size });
    this.smooth = liveEwm({ span: size, start: 'first' });
  }

  get hasEnded(): boolean {
    return this.count === this.values.length;
  }

  next(): void {
    if (this.hasEnded) return;
    const value = this.values[this.count++];
    this.recent.add(value);
    this.smooth.add(value);
    if (this.trail.push([value, this.recent.mean(), this.smooth.mean()]) > TRAIL_ROWS) this.trail.shift();
  }
}
