// The options that `ewm` and `liveEwm` share.
import { fixedLength } from '../../calendar/duration.js';
import type { LeftOpen, WithOneOf } from '../../check/exactly-one.js';
import { orElse, type Options } from '../../check/options.js';
import { numberThat, oneOf, positive } from '../../check/values.js';

/**
 * How the weights begin. With `'weighted'` each value enters with weight 1, as in pandas. With `'first'` the mean
 * starts at the first value, and with `'mean'` at the plain mean of the first span, as in TA-Lib.
 */
export type EwmStart = 'weighted' | 'first' | 'mean';

/** Exactly one of `span`, `alpha` and `halfLife` says how fast the weights decay: by 1 − α a row. */
export interface DecayOptions {
  /** α = 2 / (span + 1), for a span of at least 1. */
  span?: number;
  /** α itself, above 0 and at most 1. */
  alpha?: number;
  /** After how many rows a weight has halved, or where values have times after how long: a number, or `'5 minutes'`. */
  halfLife?: number | string;
  /** `'weighted'` by default. */
  start?: EwmStart;
  /** The fewest values so far that give a result; 1 by default. */
  minPeriods?: number;
}

const RATES = ['span', 'alpha', 'halfLife'] as const;
export const DECAY_OPTIONS = [...RATES, 'start', 'minPeriods'] as const;

type Rate = (typeof RATES)[number];

/**
 * The options with exactly one of `span`, `alpha` and `halfLife`. `Given` is a type parameter of the function, which
 * extends `Options`: through it a variable that is declared as `Options` passes too.
 */
export type WithOneRate<Options extends Partial<Record<Rate, unknown>>, Given> =
  WithOneOf<Options, Rate> | LeftOpen<Given, Rate>;

export interface Decay {
  readonly alpha: number;
  /** How many values enter with equal weights before each one enters with alpha; 0 for `'weighted'`. */
  readonly seedCount: number;
  readonly minPeriods: number;
  readonly start: EwmStart;
  readonly span: number | undefined;
  readonly halfLife: number | undefined;
  /** Whether `halfLife` was in words. It is then in milliseconds, and means nothing without times. */
  readonly isDuration: boolean;
}

export function readDecay(fn: string, settings: Options<(typeof DECAY_OPTIONS)[number]>): Decay {
  const given = RATES.filter((name) => settings[name] !== undefined);
  if (given.length !== 1) {
    throw new TypeError(`${fn}: give exactly one of span, alpha and halfLife, got ${given.join(' and ') || 'none'}`);
  }
  const [rate] = given;
  const value = settings[rate];
  let alpha: number;
  let span: number | undefined;
  let halfLife: number | undefined;
  if (rate === 'span') {
    span = numberThat(fn, rate, value, 'a finite number of at least 1', (rows) => rows >= 1 && rows < Infinity);
    alpha = 2 / (span + 1);
  } else if (rate === 'alpha') {
    alpha = numberThat(fn, rate, value, 'a number above 0 and at most 1', (share) => share > 0 && share <= 1);
  } else {
    // Beside bigint times it may be one too.
    const length = typeof value === 'bigint' ? Number(value) : fixedLength(fn, rate, value);
    halfLife = numberThat(fn, rate, length, 'a finite number above 0', (rows) => rows > 0 && rows < Infinity);
    alpha = -Math.expm1(-Math.LN2 / halfLife);
  }
  const start = oneOf(fn, 'start', settings.start, ['weighted', 'first', 'mean'], 'weighted');
  return {
    alpha,
    start,
    span,
    halfLife,
    isDuration: typeof value === 'string',
    seedCount: start === 'mean' ? Math.round(span ?? 1 / alpha) : Number(start === 'first'),
    minPeriods: positive(fn, 'minPeriods', orElse(settings.minPeriods, 1)),
  };
}
