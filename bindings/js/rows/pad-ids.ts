// A shortcut for what tokenizers return: plain arrays of ids, padded into int32 or int64. Only JavaScript can read those,
// and putting each id straight in its place is quicker than joining the rows for the core.
import type { Options } from '../check/options.js';
import { allocate } from '../layout/allocate.js';
import { isBig, isInteger } from '../layout/dtype.js';
import type { View } from '../layout/view.js';
import { isInt32 } from '../array/collect-rows.js';
import { widthFor, type PadRules } from './pad-rules.js';

type Ids = readonly unknown[];

/** Writes ids into an array of zeros, touching only the low part of a cell where that is enough. */
class IdWriter {
  /** The next cell. */
  at = 0;
  private readonly words: Int32Array;
  private readonly wordsInCell: number;

  constructor(values: View) {
    this.words = new Int32Array(values.base.buffer);
    this.wordsInCell = values.dtype === 'int64' ? 2 : 1;
  }

  /** Gives false at the first id that is no int32. */
  put(ids: Ids, first: number, count: number): boolean {
    const { words, wordsInCell } = this;
    let word = this.at * wordsInCell;
    let i = first;
    // Four at a time, the engine checks the arrays a quarter as often, and waits for memory less.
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
    this.at += count;
    return true;
  }

  pad(fill: number, count: number): void {
    const { words, wordsInCell } = this;
    const stop = (this.at += count) * wordsInCell;
    if (fill === 0) return;
    for (let word = stop - count * wordsInCell; word < stop; word += wordsInCell) {
      words[word + wordsInCell - 1] = fill >> 31;
      words[word] = fill;
    }
  }
}

/** Any more cells are left to the core, as their bytes may be more than a typed array can have. */
const MOST_CELLS = 2 ** 26;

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
  if (rows.length * width > MOST_CELLS) return undefined;
  const values = allocate(fn, dtype, [rows.length, width]);
  const mask = allocate(fn, rules.maskDType, values.shape);
  const lengths = allocate(fn, 'int32', [rows.length]);
  const writer = new IdWriter(values);
  const flag = isBig(mask.dtype) ? 1n : 1;
  const { padsStart, truncatesStart } = rules.sides;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as Ids;
    const kept = Math.min(row.length, width - extra);
    // What is cut off must be numbers too.
    if (kept < row.length && row.findIndex((id) => typeof id !== 'number') >= 0) return undefined;
    const length = kept + extra;
    if (padsStart) writer.pad(fill, width - length);
    const isPut =
      writer.put(prefix, 0, prefix.length) &&
      writer.put(row, truncatesStart ? row.length - kept : 0, kept) &&
      writer.put(suffix, 0, suffix.length);
    if (!isPut) return undefined;
    (mask.base as Int32Array).fill(flag as number, writer.at - length, writer.at);
    if (!padsStart) writer.pad(fill, width - length);
    lengths.base[i] = length;
  }
  return { values, mask, lengths };
}
