import { decode, raggedWindows, tokenize } from 'ndwindow';
import { readText } from '../files/text.js';
import { messageOf, quoted, shortened } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { splitDocuments, type DocumentUnit } from './documents.js';

/** The page shows this many documents, and of a long one the first and last windows. */
const SHOWN = { documents: 20, firstWindows: 12, lastWindows: 4 };
/** Documents that are together no longer than this are written out in the call. */
const INLINE_CHARACTERS = 600;

export async function readDocuments(files: File[], progress: Progress): Promise<string[]> {
  const texts = [];
  for (const [i, file] of files.entries()) {
    progress(`Reading ${quoted(file.name)}`, i / files.length);
    try {
      texts.push(readText(new Uint8Array(await file.arrayBuffer())));
    } catch (cause) {
      throw new Error(`${quoted(file.name)}: ${messageOf(cause)}`, { cause });
    }
  }
  return texts;
}

export interface TextTask {
  texts: string[];
  unit: DocumentUnit;
  split?: 'grapheme' | 'byte';
  size: number;
  options: { step?: number; pad?: 'cover' | 'start'; mask: true };
}

/** null is padding. */
export type ShownWindow = ({ id: number; text: string } | null)[];

export interface ShownDocument {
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
  inline?: string[];
}

export function cutDocuments({ texts, unit, split, size, options }: TextTask, progress: Progress): Cut {
  progress('Finding tokens', 0);
  const docs = splitDocuments(texts, unit);
  const { ids, vocabulary } = tokenize(docs, { split });
  progress('Cutting windows', 0.5);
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
      opening: shortened(text, 160),
      tokens: ids.at(row).size,
      windows: stop - start,
      first: windowsFrom(start, firstStop),
      last: windowsFrom(Math.max(firstStop, stop - SHOWN.lastWindows), stop),
    };
  });
  const isShort = docs.length <= SHOWN.documents && docs.join('').length <= INLINE_CHARACTERS;
  return {
    documents: docs.length,
    tokens: ids.values.size,
    windows: rows.length,
    shown,
    inline: isShort ? docs : undefined,
  };
}
