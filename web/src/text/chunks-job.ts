import { textChunks, type TextChunk } from 'ndwindow';
import type { Progress } from '../work/progress.js';
import { documentsOf, type Corpus } from './documents.js';

/** The page shows the start of the text, to about this many chunks or characters. */
const SHOWN = { chunks: 60, characters: 6000 };

export interface ChunkTask {
  corpus: Corpus;
  size: number;
  options: { overlap?: number; split?: 'paragraph' | 'word' };
}

/** A stretch of a document that lies in the same chunks throughout. Between chunks that is none. */
export interface Stretch {
  text: string;
  chunks: number[];
}

export interface ChunkedDocument {
  title: string;
  stretches: Stretch[];
  /** Whether the document goes on after them. */
  isCut: boolean;
}

export interface Chunked {
  documents: number;
  chunks: number;
  longest: number;
  shownChunks: number;
  shown: ChunkedDocument[];
  code: string[];
}

function stretchesOf(doc: string, chunks: (TextChunk & { index: number })[]): Stretch[] {
  const cuts = [...new Set(chunks.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  return cuts.slice(1).map((stop, i) => ({
    text: doc.slice(cuts[i], stop),
    chunks: chunks.filter(({ start, end }) => start < stop && stop <= end).map(({ index }) => index),
  }));
}

export function chunkDocuments({ corpus, size, options }: ChunkTask, progress: Progress): Chunked {
  progress('Cutting chunks');
  const { docs, titleOf, code } = documentsOf(corpus);
  const chunks = textChunks(docs, size, options);
  const first = chunks
    .slice(0, Math.min(SHOWN.chunks, Math.ceil(SHOWN.characters / size)))
    .map((chunk, index) => ({ ...chunk, index }));
  const shown = [...new Set(first.map(({ doc }) => doc))].map((doc) => {
    const own = first.filter((chunk) => chunk.doc === doc);
    return { title: titleOf(doc), stretches: stretchesOf(docs[doc], own), isCut: own.at(-1)!.end < docs[doc].length };
  });
  const longest = chunks.reduce((most, { text }) => Math.max(most, text.length), 0);
  return { documents: docs.length, chunks: chunks.length, longest, shownChunks: first.length, shown, code };
}
