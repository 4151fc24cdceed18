import { wrongKind } from '../check/describe.js';
import { orElse, readOptions } from '../check/options.js';
import { integer, numberThat, oneOf, positive } from '../check/values.js';
import { documentsOf } from './documents.js';
import { checkChunkCount } from './limits.js';
import { UnitQueue } from './unit-queue.js';
import { UnitFinder, type Span } from './units.js';

/** The options of `textChunks`. */
export interface TextChunksOptions {
  /** The most that a chunk may share with the one before, as measured; 0 by default. It is below `size`. */
  overlap?: number;
  /** The units that chunks are made of, as long as one fits; `'sentence'` by default. */
  split?: 'paragraph' | 'sentence' | 'word';
  /** A length that does not fall as text grows, such as a model's token count. By default `text.length`. */
  measure?: (text: string) => number;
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
}

const FN = 'textChunks';
const OPTIONS = ['overlap', 'split', 'measure'] as const;
const SPLITS = ['paragraph', 'sentence', 'word'] as const;
/** Chunks keep their documents alive, so all that a generator gives must fit in the heap. */
const DOCUMENT_RULES = { codeUnitsLog2: 27 };

/** The length of a stretch of one document. */
type Measure = (start: number, end: number) => number;

/**
 * Binary search for the passing index nearest to `bad`, given that `good` passes and `bad` does not. Only an index that
 * has passed can replace `good`, so the result passes even where the test is not monotonic.
 */
function bisect(good: number, bad: number, passes: (index: number) => boolean): number {
  while (Math.abs(bad - good) > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** The last unit of a chunk that starts at the first of the queue, and is known to reach `last`. */
function lastThatFits(queue: UnitQueue, last: number, size: number, measure: Measure): number {
  const start = queue.startOf(0);
  const fits = (index: number): boolean => measure(start, queue.endOf(index)) <= size;
  while (queue.has(last + 1)) {
    // Doubling the text, and not the number of units, keeps what is measured in proportion to the chunk.
    const reach = 2 * queue.endOf(last) - start;
    let further = last + 1;
    while (queue.has(further + 1) && queue.endOf(further + 1) <= reach) further++;
    if (!fits(further)) return bisect(last, further, fits);
    last = further;
  }
  return last;
}

function* chunksOf(queue: UnitQueue, size: number, overlap: number, measure: Measure): Generator<Span> {
  for (let last = 0; queue.has(last);) {
    last = lastThatFits(queue, last, size, measure);
    const end = queue.endOf(last);
    yield { start: queue.startOf(0), end };
    if (!queue.has(last + 1)) return;
    const newEnd = queue.endOf(last + 1);
    const canStart = (index: number): boolean =>
      measure(queue.startOf(index), end) <= overlap && measure(queue.startOf(index), newEnd) <= size;
    const next = last > 0 && canStart(last) ? bisect(last, 0, canStart) : last + 1;
    queue.drop(next);
    last += 1 - next;
  }
}

function measureOf(document: string, measure: TextChunksOptions['measure']): Measure {
  if (measure === undefined) return (start, end) => end - start;
  const isLength = (value: number): boolean => value >= 0;
  return (start, end) =>
    numberThat(FN, 'the result of measure', measure(document.slice(start, end)), 'a non-negative number', isLength);
}

/**
 * Cuts documents into passages that measure at most `size`, between sentences where it can, and says where each lies.
 * @example textChunks(docs, 256, { overlap: 32, measure: (text) => encode(text).length })
 */
export function textChunks(docs: string | Iterable<string>, size: number, options?: TextChunksOptions): TextChunk[] {
  const settings = readOptions(FN, options, OPTIONS);
  positive(FN, 'size', size);
  const overlap = integer(FN, 'overlap', orElse(settings.overlap, 0), 0, size - 1);
  const split = oneOf(FN, 'split', settings.split, SPLITS, 'sentence');
  const given = settings.measure as TextChunksOptions['measure'];
  if (given !== undefined && typeof given !== 'function') throw wrongKind(FN, 'measure', 'a function', given);

  const finder = new UnitFinder(FN);
  const chunks: TextChunk[] = [];
  const queue = new UnitQueue();
  let doc = 0;
  for (const document of documentsOf(FN, docs, DOCUMENT_RULES).texts) {
    const measure = measureOf(document, given);
    const fits = (unit: Span): boolean => measure(unit.start, unit.end) <= size;
    queue.restart(finder.unitsIn(document, { start: 0, end: document.length }, split, fits));
    for (const { start, end } of chunksOf(queue, size, overlap, measure))
      checkChunkCount(FN, chunks.push({ doc, start, end, text: document.slice(start, end) }));
    doc++;
  }
  return chunks;
}
