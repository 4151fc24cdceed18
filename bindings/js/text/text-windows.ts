import { checkPlainSize } from '../array/nested.js';
import { readOptions } from '../check/options.js';
import { flag } from '../check/values.js';
import { countRowWindows, cutRows } from '../ragged/ragged-windows.js';
import { readOutside } from '../window/boundary.js';
import { readRowSpec } from '../window/geometry.js';
import { tokenized, type Split } from './tokenize.js';

/** The options of `textWindows`. */
export interface TextWindowsOptions {
  /** `'whitespace'` by default. */
  split?: Split;
  /** The distance between windows; 1 by default. */
  step?: number;
  /** The distance between a window's tokens; 1 by default. */
  dilation?: number;
  /** Also gives the shorter windows at each document's end. */
  partial?: boolean;
}

const OPTIONS = ['split', 'step', 'dilation', 'partial'] as const;

/**
 * Every window of `size` tokens of every document, as strings. None crosses from one document into the next.
 * @example textWindows(['a b c', 'd e'], 2) // [['a', 'b'], ['b', 'c'], ['d', 'e']]
 */
export function textWindows(docs: string | Iterable<string>, size: number, options?: TextWindowsOptions): string[][] {
  const fn = 'textWindows';
  const { split, step, dilation, partial } = readOptions(fn, options, OPTIONS);
  const spec = readRowSpec(fn, size, { step, dilation }, flag(fn, 'partial', partial) ? 'end' : 'none');
  const { ids, vocabulary } = tokenized(fn, docs, { split });
  // Cells beyond the longest document would all be padding.
  const longest = ids.offsets.reduce((most, offset, i) => Math.max(most, i === 0 ? 1 : offset - ids.offsets[i - 1]), 1);
  const width = spec.pad === 'end' ? Math.min(spec.size, Math.ceil(longest / spec.dilation)) : spec.size;
  const narrow = { ...spec, size: width };
  checkPlainSize(fn, [countRowWindows(fn, ids, narrow, 'constant'), width]);
  const { windows, lengths } = cutRows(fn, ids, narrow, readOutside(fn, {}, 'int32'), 'int32', false);
  const cells = windows.base as Int32Array;
  return Array.from(lengths.base as Int32Array, (length, window) => {
    const tokens = new Array<string>(length);
    for (let j = 0; j < length; j++) tokens[j] = vocabulary[cells[window * width + j]];
    return tokens;
  });
}
