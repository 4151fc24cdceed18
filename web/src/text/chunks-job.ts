import { textChunks, type TextChunk } from 'ndwindow';
import { clamp } from '../ui/clamp.js';
import { shortened } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { documentsOf, type Corpus, type Documents } from './documents.js';
import { keepLast } from './keep-last.js';

/** A page has about this many chunks or characters. */
const PAGE = { chunks: 60, characters: 6000 };
const LONGEST_HEADING = 120;

export interface ChunkTask {
  corpus: Corpus;
  size: number;
  options: { overlap?: number; split?: 'section' | 'paragraph' | 'word' };
  /** The chunk that the page starts with, or the last if there are fewer. */
  from: number;
}

/** The headings in force at the start of the chunks from `first` to `last`, outermost first. */
export interface HeadingPath {
  first: number;
  last: number;
  headings: string[];
}

/** A stretch of a document that lies in the same chunks throughout. Between chunks that is none. */
export interface Stretch {
  text: string;
  chunks: number[];
  /** Set where a chunk starts under other headings than the chunk before it on the page. */
  path?: HeadingPath;
}

export interface ChunkedDocument {
  title: string;
  stretches: Stretch[];
  /** Whether the document has text before them, and after them. */
  isCut: [before: boolean, after: boolean];
}

export interface Chunked {
  documents: number;
  chunks: number;
  longest: number;
  /** The page has the chunks from `start` to before `stop`. A full one has `length`. */
  page: { start: number; stop: number; length: number };
  shown: ChunkedDocument[];
  /** The files that have chunks, each with the number of its first. */
  files: { name: string; first: number }[];
  hasMarkdown: boolean;
  code: string[];
}

type NumberedChunk = TextChunk & { index: number };

/** By the position in the document at which each path's first chunk starts. */
function pathsOf(chunks: NumberedChunk[]): Map<number, HeadingPath> {
  const paths = new Map<number, HeadingPath>();
  let path: HeadingPath | undefined;
  for (const { index, start, headings: whole = [] } of chunks) {
    const headings = whole.map((title) => shortened(title, LONGEST_HEADING));
    if (path?.headings.join('\n') === headings.join('\n')) path.last = index;
    else if (headings.length > 0) paths.set(start, (path = { first: index, last: index, headings }));
  }
  return paths;
}

function stretchesOf(doc: string, chunks: NumberedChunk[]): Stretch[] {
  const cuts = [...new Set(chunks.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const paths = pathsOf(chunks);
  return cuts.slice(1).map((stop, i) => ({
    text: doc.slice(cuts[i], stop),
    chunks: chunks.filter(({ start, end }) => start < stop && stop <= end).map(({ index }) => index),
    path: paths.get(cuts[i]),
  }));
}

function filesOf(chunks: TextChunk[], { files }: Documents): Chunked['files'] {
  let first = 0;
  return files.map(({ name, firstDoc }) => {
    while (chunks[first].doc < firstDoc) first++;
    return { name, first };
  });
}

const lastChunks = keepLast<TextChunk[]>();

export function chunkDocuments({ corpus, size, options, from }: ChunkTask, progress: Progress): Chunked {
  progress('Cutting chunks');
  const documents = documentsOf(corpus, { keepMarkdownWhole: true });
  const { docs, titleOf, hasMarkdown, code } = documents;
  const chunks = lastChunks([docs, size, options.overlap, options.split], () => textChunks(docs, size, options));
  const length = Math.min(PAGE.chunks, Math.ceil(PAGE.characters / size));
  const start = clamp(from, 0, chunks.length - 1);
  const onPage = chunks.slice(start, start + length).map((chunk, i) => ({ ...chunk, index: start + i }));
  const shown = [...new Set(onPage.map(({ doc }) => doc))].map((doc): ChunkedDocument => {
    const own = onPage.filter((chunk) => chunk.doc === doc);
    const isCut: ChunkedDocument['isCut'] = [own[0].start > 0, own.at(-1)!.end < docs[doc].length];
    return { title: titleOf(doc), stretches: stretchesOf(docs[doc], own), isCut };
  });
  return {
    documents: docs.length,
    chunks: chunks.length,
    longest: chunks.reduce((most, { text }) => Math.max(most, text.length), 0),
    page: { start, stop: start + onPage.length, length },
    shown,
    files: filesOf(chunks, documents),
    hasMarkdown,
    code,
  };
}
