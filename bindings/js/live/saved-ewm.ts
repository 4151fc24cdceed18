// The saved state of a `liveEwm`: the newest row, which `replaceLast` may still revise, and the state before it.
import type { Decay } from '../rolling/prefix/decay.js';
import { LARGEST_SCALE, MOST_SQUARE, SCALE_STEP, State, takesTimes } from './ewm-state.js';
import {
  checkPossible,
  readFields,
  readSaved,
  restoreNumber,
  saveNumber,
  VERSION,
  type SavedHeader,
  type SavedNumber,
} from './saved.js';

/** What `save` of a `liveEwm` gives. */
export interface SavedLiveEwm extends SavedHeader<'liveEwm'> {
  /** The `value` and `time` of the newest row, or null before the first. */
  newest: Record<string, SavedNumber> | null;
  /** The weights and moments of the rows before it, or null with `newest`. */
  before: Record<string, SavedNumber> | null;
}

/** The newest row, and the state that it followed. Its time is NaN where rows have none. */
interface Step {
  readonly before: State;
  readonly value: number;
  readonly time: number;
}

type Field = Exclude<keyof State, 'follow'>;

const FN = 'liveEwm.restore';
/** The factor by which rounding may take a field past its bound, with much to spare. */
const LEEWAY = 1.001;

function headerOf({ alpha, span, halfLife, start, minPeriods }: Decay): SavedHeader<'liveEwm'> {
  // The rate as it was given, since engines may round its alpha differently.
  const rate: Record<string, number> = span ? { span } : halfLife ? { halfLife } : { alpha };
  return { version: VERSION, kind: 'liveEwm', options: { ...rate, start, minPeriods } };
}

const saveNumbers = (record: object): Record<string, SavedNumber> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, saveNumber(value as number)]));

/** Overwrites every field of `record`. */
function restoreNumbers<T extends object>(name: string, saved: unknown, record: T): T {
  const keys = Object.keys(record);
  const fields = readFields(FN, name, saved, keys);
  for (const key of keys) (record as Record<string, number>)[key] = restoreNumber(FN, `${name}.${key}`, fields[key]);
  return record;
}

function isScale(scale: number): boolean {
  for (let power = LARGEST_SCALE; power >= 1 / LARGEST_SCALE; power /= SCALE_STEP) if (power === scale) return true;
  return false;
}

/** For each field, whether `State.follow` can have left it so. Its search for a scale would not end on some others. */
function possibleFields(state: State, nextTime: number, decay: Decay): Record<Field, boolean> {
  const { count, time, valueTime, weight, anchor, lead, latest, squares, pending } = state;
  const within = (value: number, most: number): boolean => value >= 0 && value <= most * LEEWAY;
  const isTimed = !Number.isNaN(nextTime);
  const mostWeight = decay.seedCount > 0 ? 0 : isTimed ? count : Math.min(count, 1 / decay.alpha);
  const hasHadInfinity = Number.isNaN(squares);
  return {
    count: Number.isSafeInteger(count) && count >= 0,
    time: Number.isNaN(time) ? !isTimed || count === 0 : time > -Infinity && time <= nextTime,
    valueTime: isTimed ? valueTime > -Infinity && valueTime <= time : Number.isNaN(valueTime),
    // The newest value weighs 1, until time passes.
    weight: within(weight, mostWeight) && (weight >= 1 || mostWeight === 0 || valueTime !== time),
    weightError: Math.abs(state.weightError) <= 4 * Number.EPSILON * weight,
    anchor: hasHadInfinity || !Number.isNaN(anchor),
    lead: lead === 0 || (Number.isFinite(lead) && anchor === latest),
    latest: hasHadInfinity ? !Number.isNaN(latest) : Number.isFinite(latest),
    scale: isScale(state.scale),
    scaledLead: hasHadInfinity ? Number.isNaN(state.scaledLead) : within(state.scaledLead ** 2, MOST_SQUARE),
    squares: hasHadInfinity || within(squares, MOST_SQUARE),
    divisor: within(state.divisor, 2) && within(state.divisor * pending, 1),
    pending: within(pending, 1),
  };
}

export const saveStep = (decay: Decay, step: Step | undefined): SavedLiveEwm => ({
  ...headerOf(decay),
  newest: step ? saveNumbers({ value: step.value, time: step.time }) : null,
  before: step ? saveNumbers(step.before) : null,
});

export function restoreStep(decay: Decay, given: unknown): Step | undefined {
  const saved = readSaved(FN, given, headerOf(decay), ['newest', 'before']);
  if (saved.newest === null && saved.before === null) return undefined;
  const { value, time } = restoreNumbers('saved.newest', saved.newest, { value: NaN, time: NaN });
  const before = restoreNumbers('saved.before', saved.before, new State());
  const isTimePossible = Number.isNaN(time) ? !decay.isDuration : Number.isFinite(time) && takesTimes(decay);
  checkPossible(FN, 'saved.newest.time', time, isTimePossible);
  const possible = possibleFields(before, time, decay);
  const empty = new State();
  for (const key of Object.keys(possible) as Field[]) {
    // Without a value, only time can have passed.
    const isPossible = before.count === 0 && key !== 'time' ? Object.is(before[key], empty[key]) : possible[key];
    checkPossible(FN, `saved.before.${key}`, before[key], isPossible);
  }
  return { before, value, time };
}
