import { wrongKind, wrongValue } from '../../check/describe.js';
import { orElse, readOptions } from '../../check/options.js';
import { integer, numberThat, oneOf, positive } from '../../check/values.js';
import { documentsOf } from '../documents.js';
import { checkChunkCount } from '../limits.js';
import { Chunker } from './chunker.js';
import { Outline } from './outline.js';
import { Ruler, type Measure } from './ruler.js';
import { segmentersOf, SPLITS, UnitFinder } from './unit-finder.js';

/** The options of `textChunks`. */
export interface TextChunksOptions {
  /** The most that a chunk may share with the one before, as measured; 0 by default. It is below `size`. */
  overlap?: number;
  /**
   * The units that chunks are made of, as long as one fits; `'sentence'` by default. `'line'`, for code and logs, and
   * `'word'` read no Markdown.
   */
  split?: 'section' | 'paragraph' | 'sentence' | 'line' | 'word';
  /** A length that does not fall as text grows, such as a model's token count. By default `text.length`. */
  measure?: (text: string) => number;
  /** The language tag for `Intl.Segmenter`; `'en'` by default. */
  locale?: string;
}

/** A passage of a document. */
export interface TextChunk {
  /** The index of its document. */
  doc: number;
  /** Where it starts in that document. */
  start: number;
  /** Where it ends. */
  end: number;
  /** `docs[doc].slice(start, end)` */
  text: string;
  /** Where Markdown is read: the titles in force at its start, outermost first, without their `#`. */
  headings?: string[];
}

const FN = 'textChunks';
const OPTIONS = ['overlap', 'split', 'measure', 'locale'] as const;
/** Chunks keep their documents alive, so all that a generator gives must fit in the heap. */
const DOCUMENT_RULES = { codeUnitsLog2: 27 };

function localeOf(value: unknown): string {
  const allowed = "a language tag such as 'en' or 'pt-BR'";
  if (value === undefined) return 'en';
  if (typeof value !== 'string') throw wrongKind(FN, 'locale', allowed, value);
  try {
    // A runtime without Intl is refused later, and only if it has to segment.
    globalThis.Intl?.getCanonicalLocales(value);
  } catch {
    throw wrongValue(FN, 'locale', allowed, value);
  }
  return value;
}

function measureOf(document: string, measure: TextChunksOptions['measure']): Measure {
  if (measure === undefined) return (start, end) => end - start;
  const isLength = (value: number): boolean => value >= 0;
  return (start, end) => {
    // `Ruler.fits` may end a prefix between two surrogates, which some tokenizers refuse.
    const text = document.slice(start, document.codePointAt(end - 1)! > 0xffff ? end + 1 : end);
    return numberThat(FN, 'the result of measure', measure(text), 'a non-negative number', isLength);
  };
}

/**
 * Cuts Markdown or prose into passages that measure at most `size`, and says where each lies and under which headings.
 * @example textChunks(docs, 256, { overlap: 32, measure: (text) => encode(text).length })
 */
export function textChunks(
  docs: string | Iterable<string>,
  size: number,
  options?: TextChunksOptions & { split?: 'section' | 'paragraph' | 'sentence' },
): Required<TextChunk>[];
/**
 * Cuts documents into passages that measure at most `size`, and says where each lies.
 * @example textChunks(sources, 1000, { split: 'line' })
 */
export function textChunks(docs: string | Iterable<string>, size: number, options?: TextChunksOptions): TextChunk[];
export function textChunks(docs: string | Iterable<string>, size: number, options?: TextChunksOptions): TextChunk[] {
  const settings = readOptions(FN, options, OPTIONS);
  positive(FN, 'size', size);
  const overlap = integer(FN, 'overlap', orElse(settings.overlap, 0), 0, size - 1);
  const split = oneOf(FN, 'split', settings.split, SPLITS, 'sentence');
  const measure = settings.measure as TextChunksOptions['measure'];
  if (measure !== undefined && typeof measure !== 'function') throw wrongKind(FN, 'measure', 'a function', measure);
  const segmenters = segmentersOf(FN, localeOf(settings.locale));

  const chunks: TextChunk[] = [];
  let doc = 0;
  let expectedLength = size;
  for (const document of documentsOf(FN, docs, DOCUMENT_RULES).texts) {
    const ruler = new Ruler(measureOf(document, measure), size, expectedLength);
    const chunker = new Chunker(document, new UnitFinder(document, segmenters), ruler, split);
    const outline = split === 'line' || split === 'word' ? undefined : new Outline(document);
    for (const { start, end } of chunker.chunks(overlap)) {
      const text = document.slice(start, end);
      const headings = outline?.titlesAt(start);
      checkChunkCount(FN, chunks.push(headings ? { doc, start, end, text, headings } : { doc, start, end, text }));
    }
    expectedLength = ruler.expectedLength;
    doc++;
  }
  return chunks;
}
