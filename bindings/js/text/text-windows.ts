import { longestRow } from '../array/ragged-rows.js';
import { wrongKind, wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { countRowWindows, cutRows } from '../rows/ragged-windows.js';
import { readOutside } from '../window/boundary.js';
import { readRowSpec, type PadName } from '../window/geometry.js';
import { documentsOf } from './documents.js';
import { checkTokenLists } from './limits.js';
import { readSplit, type Split } from './options.js';
import { tokenized } from './tokenize.js';

/** The options of `textWindows`. */
export interface TextWindowsOptions {
  /** `'whitespace'` by default. */
  split?: Split;
  /** The distance between windows; 1 by default. */
  step?: number;
  /** In place of `step`: how many tokens of its span a window shares with the next. */
  overlap?: number;
  /** The distance between a window's tokens; 1 by default. */
  dilation?: number;
  /** Also gives the shorter windows at each document's end; with `'last'`, only up to the first that reaches it. */
  partial?: boolean | 'last';
}

const OPTIONS = ['split', 'step', 'overlap', 'dilation', 'partial'] as const;

function padFor(fn: string, partial: unknown): PadName {
  if (partial === 'last') return 'cover';
  if (partial === undefined || typeof partial === 'boolean') return partial === true ? 'end' : 'none';
  throw (typeof partial === 'string' ? wrongValue : wrongKind)(fn, 'partial', "true, false or 'last'", partial);
}

/**
 * Every window of `size` tokens of every document, as strings. None crosses from one document into the next. For windows
 * of a list that is already split, use `slide`.
 * @example textWindows(['a b c', 'd e'], 2) // [['a', 'b'], ['b', 'c'], ['d', 'e']]
 */
export function textWindows(docs: string | Iterable<string>, size: number, options?: TextWindowsOptions): string[][] {
  const fn = 'textWindows';
  const { split, step, overlap, dilation, partial } = readOptions(fn, options, OPTIONS);
  const spec = readRowSpec(fn, size, { step, overlap, dilation }, padFor(fn, partial));
  const rules = { split: readSplit(fn, split) };
  const documents = documentsOf(fn, docs, { hint: ' (for windows of any items, use slide)' });
  const { ids, vocabulary } = tokenized(fn, documents, rules);
  // Cells beyond the longest document would all be padding.
  const widthWithinDocuments = Math.ceil(Math.max(longestRow(ids.offsets) - 1, 0) / spec.dilation) + 1;
  const width = spec.pad === 'none' ? spec.size : Math.min(spec.size, widthWithinDocuments);
  const narrow = { ...spec, size: width };
  const count = countRowWindows(fn, ids, narrow, 'constant');
  checkTokenLists(fn, count * width, count);
  const { windows, lengths } = cutRows(fn, ids, narrow, readOutside(fn, {}, 'int32'), 'int32');
  const cells = windows.base as Int32Array;
  return Array.from(lengths.base as Int32Array, (length, window) => {
    const tokens = new Array<string>(length);
    for (let j = 0; j < length; j++) tokens[j] = vocabulary[cells[window * width + j]];
    return tokens;
  });
}
