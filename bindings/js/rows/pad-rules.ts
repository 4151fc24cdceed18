// The options that say how rows are padded.
import { readOverflow } from '../array/conversion.js';
import type { Options } from '../check/options.js';
import { integer, MAX_INT32, oneOf } from '../check/values.js';
import type { PadSides } from '../core/kernels.generated.js';
import { DTYPES, type DType } from '../layout/dtype.js';
import { FRAMED_ROWS_OPTIONS } from './frame.js';

export const PAD_OPTIONS = ['length', 'maxLength', 'side', 'truncate', 'mask', ...FRAMED_ROWS_OPTIONS] as const;
export type PadSettings = Options<(typeof PAD_OPTIONS)[number]>;

export const SIDES = ['start', 'end'] as const;

export interface PadRules {
  readonly sides: PadSides;
  readonly maskDType: DType;
  /** The bounds on the width of a result. */
  readonly narrowest: number;
  readonly widest: number;
}

export function readPadRules(fn: string, settings: PadSettings): PadRules {
  const { length, maxLength, side, truncate, mask } = settings;
  readOverflow(fn, settings.overflow);
  if (length !== undefined && maxLength !== undefined) throw new TypeError(`${fn}: give length or maxLength, not both`);
  const fixed = length === undefined ? undefined : integer(fn, 'length', length, 1, MAX_INT32);
  return {
    sides: {
      padsStart: oneOf(fn, 'side', side, SIDES, 'end') === 'start',
      truncatesStart: oneOf(fn, 'truncate', truncate, SIDES, 'end') === 'start',
    },
    maskDType: mask === true ? 'uint8' : oneOf(fn, 'mask', mask, DTYPES, 'uint8'),
    narrowest: fixed ?? 0,
    widest: fixed ?? (maxLength === undefined ? MAX_INT32 : integer(fn, 'maxLength', maxLength, 1, MAX_INT32)),
  };
}

/** The width of a result whose longest row has this many cells, with its prefix and suffix. */
export const widthFor = ({ narrowest, widest }: PadRules, longest: number): number =>
  Math.max(Math.min(longest, widest), narrowest);
