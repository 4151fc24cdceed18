// A shortcut for what tokenizers return: plain arrays of ids, padded into int32 or int64. Only JavaScript can read those,
// and putting each id straight in its place takes half as long as joining the rows for the core.
import type { Options } from '../check/options.js';
import { allocate } from '../layout/allocate.js';
import { isBig, isInteger } from '../layout/dtype.js';
import type { View } from '../layout/view.js';
import { isInt32 } from './collect.js';
import { widthFor, type PadRules } from './pad-rules.js';

type Ids = readonly unknown[];

/**
 * Puts `count` ids, from the one at `first`, into cells of `stride` words, from cell `at`. Gives false at the first that
 * is no int32.
 */
function put(ids: Ids, first: number, count: number, words: Int32Array, at: number, stride: number): boolean {
  for (let i = first, stop = first + count, word = at * stride; i < stop; i++, word += stride) {
    const id = ids[i];
    if (!isInt32(id)) return false;
    words[word] = id;
    // The high word of an int64 is zero already.
    if (id < 0 && stride > 1) words[word + 1] = -1;
  }
  return true;
}

/** `value` in some cells of an array of integers. */
function fillCells({ base, dtype }: View, value: number, start: number, stop: number): void {
  if (isBig(dtype)) (base as BigInt64Array).fill(BigInt(value), start, stop);
  else (base as Int32Array).fill(value, start, stop);
}

/** Gives undefined for all that it does not serve, mistakes included. */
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
  const values = allocate(fn, dtype, [rows.length, width]);
  const mask = allocate(fn, rules.maskDType, values.shape);
  const lengths = allocate(fn, 'int32', [rows.length]);
  const stride = dtype === 'int64' ? 2 : 1;
  const words = new Int32Array(values.base.buffer, 0, values.base.length * stride);
  const { padsStart, truncatesStart } = rules.sides;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as Ids;
    const kept = Math.min(row.length, width - extra);
    const length = kept + extra;
    const start = padsStart ? (i + 1) * width - length : i * width;
    const isPut =
      put(prefix, 0, prefix.length, words, start, stride) &&
      put(row, truncatesStart ? row.length - kept : 0, kept, words, start + prefix.length, stride) &&
      put(suffix, 0, suffix.length, words, start + prefix.length + kept, stride);
    if (!isPut) return undefined;
    const padding = padsStart ? i * width : start + length;
    if (fill !== 0) fillCells(values, fill, padding, padding + width - length);
    fillCells(mask, 1, start, start + length);
    lengths.base[i] = length;
  }
  return { values, mask, lengths };
}
