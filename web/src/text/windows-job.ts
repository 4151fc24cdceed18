import { decode, raggedWindows } from 'ndwindow';
import { shortened } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { documentsOf, type Corpus } from './documents.js';
import { tokensOf } from './tokens.js';

/** The page shows this many documents, and of a long one the first and last windows. */
const SHOWN = { documents: 20, firstWindows: 12, lastWindows: 4 };

export interface TextTask {
  corpus: Corpus;
  split?: 'grapheme' | 'byte';
  size: number;
  options: { step?: number; pad?: 'cover' | 'start'; mask: true };
}

/** null is padding. */
export type ShownWindow = ({ id: number; text: string } | null)[];

export interface ShownDocument {
  title: string;
  opening: string;
  tokens: number;
  windows: number;
  first: ShownWindow[];
  last: ShownWindow[];
}

export interface Cut {
  documents: number;
  tokens: number;
  windows: number;
  shown: ShownDocument[];
  code: string[];
}

export function cutDocuments({ corpus, split, size, options }: TextTask, progress: Progress): Cut {
  progress('Finding tokens');
  const { docs, titleOf, code } = documentsOf(corpus);
  const { ids, vocabulary, code: tokenizing } = tokensOf(docs, split, progress);
  progress('Cutting windows');
  const { windows, rows, mask } = raggedWindows(ids, size, options);

  const windowAt = (i: number): ShownWindow =>
    (decode(windows.at(i), vocabulary) as string[]).map((text, j) =>
      mask.get(i, j) ? { id: windows.get(i, j), text: shortened(text) } : null,
    );
  const windowsFrom = (start: number, stop: number): ShownWindow[] =>
    Array.from({ length: stop - start }, (_, i) => windowAt(start + i));
  let stop = 0;
  const shown = docs.slice(0, SHOWN.documents).map((text, row): ShownDocument => {
    const start = stop;
    while (rows[stop] === row) stop++;
    const firstStop = Math.min(stop, start + SHOWN.firstWindows);
    return {
      title: titleOf(row),
      opening: shortened(text, 160),
      tokens: ids.at(row).size,
      windows: stop - start,
      first: windowsFrom(start, firstStop),
      last: windowsFrom(Math.max(firstStop, stop - SHOWN.lastWindows), stop),
    };
  });
  return {
    documents: docs.length,
    tokens: ids.values.size,
    windows: rows.length,
    shown,
    code: [...code, ...tokenizing],
  };
}
