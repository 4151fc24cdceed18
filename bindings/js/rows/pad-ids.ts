// A shortcut for what tokenizers return: plain arrays of ids, padded into int32 or int64. Only JavaScript can read those,
// and putting each id straight in its place is quicker than joining the rows for the core.
import { isInt32 } from '../array/collect-rows.js';
import type { Options } from '../check/options.js';
import { allocate } from '../layout/allocate.js';
import { isBig, isInteger } from '../layout/dtype.js';
import type { View } from '../layout/view.js';
import { widthFor, type PadRules } from './pad-rules.js';

type Ids = readonly unknown[];

/**
 * Writes `count` ids into zeroed cells of `wordsInCell` words each, from word `word` on, and gives false at the first that
 * is no int32. The high word of an int64 is written only for a negative id.
 */
function putIds(words: Int32Array, wordsInCell: number, word: number, ids: Ids, first: number, count: number): boolean {
  let i = first;
  // Unrolled, V8 checks the two arrays a quarter as often.
  for (; i + 4 <= first + count; i += 4, word += 4 * wordsInCell) {
    const a = ids[i];
    const b = ids[i + 1];
    const c = ids[i + 2];
    const d = ids[i + 3];
    if (!(isInt32(a) && isInt32(b) && isInt32(c) && isInt32(d)) || (a | b | c | d) < 0) break;
    words[word] = a;
    words[word + wordsInCell] = b;
    words[word + 2 * wordsInCell] = c;
    words[word + 3 * wordsInCell] = d;
  }
  for (; i < first + count; i++, word += wordsInCell) {
    const id = ids[i];
    if (!isInt32(id)) return false;
    if (id < 0) words[word + wordsInCell - 1] = -1;
    words[word] = id;
  }
  return true;
}

/** Sets the cells from `start` to before `stop`, in an array of any integer dtype. */
function fillCells({ base, dtype }: View, value: number, start: number, stop: number): void {
  if (isBig(dtype)) (base as BigInt64Array).fill(BigInt(value), start, stop);
  else (base as Int32Array).fill(value, start, stop);
}

/** Any more cells are left to the core, as their bytes may be more than a typed array can have. */
const MOST_CELLS = 2 ** 26;

/** Gives undefined for any other input, also a wrong one, which the general path then pads or refuses. */
export function padIds(
  fn: string,
  rows: unknown,
  rules: PadRules,
  { dtype, prefix = [], suffix = [], fill = 0 }: Options<'dtype' | 'prefix' | 'suffix' | 'fill'>,
): Record<'values' | 'mask' | 'lengths', View> | undefined {
  if ((dtype !== 'int32' && dtype !== 'int64') || !isInteger(rules.maskDType) || !isInt32(fill)) return undefined;
  if (!Array.isArray(rows) || !Array.isArray(prefix) || !Array.isArray(suffix)) return undefined;
  const extra = prefix.length + suffix.length;
  if (rows.length === 0 || extra > rules.widest) return undefined;
  let longest = 0;
  for (const row of rows) {
    if (!Array.isArray(row)) return undefined;
    longest = Math.max(longest, row.length);
  }

  const width = widthFor(rules, longest + extra);
  if (rows.length * width > MOST_CELLS) return undefined;
  const values = allocate(fn, dtype, [rows.length, width]);
  const mask = allocate(fn, rules.maskDType, values.shape);
  const lengths = allocate(fn, 'int32', [rows.length]);
  const words = new Int32Array(values.base.buffer);
  const wordsInCell = dtype === 'int64' ? 2 : 1;
  const { padsStart, truncatesStart } = rules.sides;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as Ids;
    const kept = Math.min(row.length, width - extra);
    // What is cut off must be numbers too.
    if (kept < row.length && row.findIndex((id) => typeof id !== 'number') >= 0) return undefined;
    const length = kept + extra;
    const start = i * width + (padsStart ? width - length : 0);
    const body = start + prefix.length;
    const areInt32s =
      putIds(words, wordsInCell, start * wordsInCell, prefix, 0, prefix.length) &&
      putIds(words, wordsInCell, body * wordsInCell, row, truncatesStart ? row.length - kept : 0, kept) &&
      putIds(words, wordsInCell, (body + kept) * wordsInCell, suffix, 0, suffix.length);
    if (!areInt32s) return undefined;
    const padding = i * width + (padsStart ? 0 : length);
    if (fill !== 0) fillCells(values, fill, padding, padding + width - length);
    fillCells(mask, 1, start, start + length);
    lengths.base[i] = length;
  }
  return { values, mask, lengths };
}
