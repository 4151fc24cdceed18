// `ewm` for one value at a time. It takes the steps of src/rolling/prefix/ewm.cpp, which explains them, in TypeScript
// because a call into the core costs more than a step.
import type { Decay } from '../rolling/prefix/decay.js';

/** Scaled squares are kept between this and its inverse, by steps of the scale up to the largest. */
export const MOST_SQUARE = 2 ** 300;
export const SCALE_STEP = 2 ** 64;
export const LARGEST_SCALE = 2 ** 960;

/** Whether values may have times under this decay. */
export const takesTimes = ({ halfLife, start }: Decay): boolean => halfLife !== undefined && start !== 'mean';

/** All that is kept of a series. Its fields are those of a saved state, so a change to them needs a new version. */
export class State {
  count = 0;
  /** The time of the newest row; NaN where rows have none. */
  time = NaN;
  /** That of the newest row that is not missing. */
  valueTime = NaN;
  /** The total weight of all values, in units of the newest one's. It is kept only under `start: 'weighted'`. */
  weight = 0;
  /** What rounding took from the last loss of weight, for the next to make up. */
  weightError = 0;
  /** The mean is `anchor − lead`. The anchor is the latest value, unless that distance is not finite. */
  anchor = 0;
  lead = 0;
  latest = 0;
  /** A power of two, by which `scaledLead` and the deviations in `squares` are multiplied. */
  scale = 1;
  scaledLead = 0;
  /** The variance is `squares / divisor`. Both are yet to be multiplied by `pending`. */
  squares = 0;
  divisor = 0;
  pending = 0;

  /** Becomes the state that follows `before` with one more row. */
  follow(before: State, value: number, time: number, decay: Decay): void {
    const { count } = before;
    const { seedCount } = decay;
    const isTimed = !Number.isNaN(time);
    const isSeeded = seedCount > 0;
    const halfLives = isTimed
      ? (time - (isSeeded ? before.valueTime : before.time) || 0) / (decay.halfLife as number)
      : 0;
    const alpha = isTimed ? -Math.expm1(-Math.LN2 * halfLives) : decay.alpha;
    // The weight of the earlier values, against 1 for this one.
    let weight: number;
    let weightError = 0;
    if (isSeeded) {
      const left = halfLives > 1 ? 2 ** -halfLives : 1 - alpha;
      weight = count < seedCount ? count : Math.min(left / alpha, Number.MAX_VALUE);
    } else if (halfLives > 1) {
      // After a long gap, taking the loss away would leave only its rounding error.
      weight = before.weight * 2 ** -halfLives;
    } else {
      const loss = before.weight * alpha - before.weightError * (1 - alpha);
      weight = before.weight - loss;
      weightError = before.weight - weight - loss;
    }
    if (Number.isNaN(value)) {
      Object.assign(this, before);
      this.weight = isSeeded ? 0 : weight;
      this.weightError = weightError;
      this.time = time;
      return;
    }
    if (isSeeded && count > 0 && alpha === 0) {
      // Under `start: 'first'`, a value at the time of the one before has no weight.
      Object.assign(this, before);
      this.count = count + 1;
      this.time = this.valueTime = time;
      return;
    }
    const fresh = 1 / (weight + 1);
    const kept = weight * fresh;
    this.count = count + 1;
    this.time = this.valueTime = time;
    this.weight = isSeeded ? 0 : weight + 1;
    this.weightError = weightError;
    this.anchor = value;
    this.lead = (value - before.anchor) * kept + before.lead - before.lead * fresh;
    if (!Number.isFinite(this.lead)) {
      const mean = before.anchor - before.lead;
      if (alpha < 1 || isTimed) this.anchor = (Number.isFinite(mean) ? mean * kept : mean) + value * fresh;
      this.lead = 0;
    }

    this.divisor = count === 0 ? 0 : before.divisor * (before.pending * kept) + 2 * fresh;
    this.squares = before.squares * before.pending;
    this.pending = kept;
    this.scale = before.scale;
    this.scaledLead = before.scaledLead;
    this.latest = value;
    const deviation = this.#deviationFrom(count === 0 ? value : before.latest);
    this.scaledLead = deviation * kept;
    this.squares += fresh * deviation * deviation;
  }

  /** The latest value's scaled distance from the mean before it, once the scale suits it. */
  #deviationFrom(previous: number): number {
    const { latest } = this;
    for (;;) {
      const { scale, squares, scaledLead } = this;
      const deviation = (scale < 1 ? latest * scale - previous * scale : (latest - previous) * scale) + scaledLead;
      const size = squares + deviation * deviation;
      if (size >= 1 / MOST_SQUARE && size <= MOST_SQUARE) return deviation;
      if (Number.isNaN(squares) || !Number.isFinite(latest)) return NaN;
      const isLarge = size > MOST_SQUARE;
      const isFlat = squares === 0 && scaledLead === 0 && latest === previous;
      if (!isLarge && (isFlat || scale === LARGEST_SCALE)) return (this.squares = 0);
      const factor = isLarge ? 1 / SCALE_STEP : SCALE_STEP;
      this.squares *= factor * factor;
      this.scaledLead *= factor;
      this.scale *= factor;
    }
  }
}
