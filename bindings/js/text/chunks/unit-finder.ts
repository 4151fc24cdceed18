// The units of a document, and the smaller ones that each gives way to.
import { replaceEach } from '../replace.js';
import { segmenterOf, type Granularity, type Segmenter } from '../segments.js';
import { blocksIn, leavesIn, leavesInItem, markerEnd, sectionsIn } from './blocks.js';
import { isSpaceAt, linesIn } from './lines.js';
import {
  FENCE,
  GRAPHEME,
  HEADING,
  INDENTED,
  ITEM,
  LINE,
  LIST,
  PARAGRAPH,
  SECTION,
  SEGMENT,
  SENTENCE,
  STICKY,
  TABLE,
  VERBATIM,
  WORD,
  type Span,
  type Unit,
} from './unit.js';

export const SPLITS = ['section', 'paragraph', 'sentence', 'line', 'word'] as const;
export type ChunkSplit = (typeof SPLITS)[number];

/** The characters after which Intl.Segmenter always ends a sentence. */
const LINE_BREAK = /[\r\n\u0085\u2028\u2029]/g;
/** The end of a text that ends with an abbreviation or an initial. */
const ABBREVIATION =
  /(?:^|[^\p{L}\p{M}\p{N}])(?:Mrs?|Ms|Dr|Prof|St|Mt|No|Fig|vs|[Ee]\.g|[Ii]\.e|(?!I)\p{Lu}\p{M}?)\.$/u;
/** "Prof." and a character before it. */
const ABBREVIATION_REACH = 6;
/** The scripts that put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const unwrapped = (text: string): string => replaceEach(text, LINE_BREAK, () => ' ');

/** Whether the sentence that Intl.Segmenter ends at `cut` ends with an abbreviation. */
function followsAbbreviation(text: string, cut: number): boolean {
  while (cut > 0 && isSpaceAt(text, cut - 1)) cut--;
  return ABBREVIATION.test(text.slice(Math.max(cut - ABBREVIATION_REACH, 0), cut));
}

/** The kind of a part. It is verbatim if the whole is, and takes over what holds of the whole's start or end. */
function kindOfPart(whole: Unit, start: number, end: number, own: number): number {
  const traits = HEADING | VERBATIM | (start === whole.start ? INDENTED : 0) | (end === whole.end ? STICKY : 0);
  return own | (whole.kind & traits);
}

/** The segmenters of one call. Each is made when it is first needed. */
export type Segmenters = (granularity: Granularity) => Segmenter;

export function segmentersOf(fn: string, locale: string): Segmenters {
  const made: Partial<Record<Granularity, Segmenter>> = {};
  const advice = "use split 'line' or 'word', and a size that every word fits";
  return (granularity) => (made[granularity] ??= segmenterOf(fn, granularity, advice, locale));
}

export class UnitFinder {
  readonly #document: string;
  readonly #segmenters: Segmenters;

  constructor(document: string, segmenters: Segmenters) {
    this.#document = document;
    this.#segmenters = segmenters;
  }

  /** The largest units of the document. For `'sentence'` they are blocks, some of which are `SENTENCE_GROUPS`. */
  unitsOf(split: ChunkSplit): Generator<Unit> {
    const all = { start: 0, end: this.#document.length, kind: split === 'line' ? VERBATIM : 0 };
    if (split === 'word') return this.#words(all);
    if (split === 'line') return this.#lines(all);
    return (split === 'section' ? sectionsIn : blocksIn)(this.#document, all);
  }

  /** The units that one gives way to, which is no grapheme. They start and end where it does. */
  partsOf(unit: Unit): Generator<Unit> {
    const { kind } = unit;
    if (kind & SECTION) return blocksIn(this.#document, unit);
    if (kind & (LIST | TABLE)) return leavesIn(this.#document, unit);
    if (kind & ITEM || (kind & LINE && kind & HEADING)) return this.#markerAndContent(unit);
    if (kind & PARAGRAPH) return this.#sentences(unit);
    if (kind & (FENCE | SENTENCE)) return this.#lines(unit);
    if (kind & LINE) return this.#words(unit);
    if (kind & WORD) return this.#cut(unit, SEGMENT, this.#segmenters('word'));
    return this.#cut(unit, GRAPHEME, this.#segmenters('grapheme'));
  }

  /** Whether a unit is one word by its white space, and yet may be several to a reader. */
  isUnspaced(unit: Unit): boolean {
    return (unit.kind & WORD) !== 0 && UNSPACED.test(this.#textOf(unit));
  }

  #textOf({ start, end }: Span): string {
    return this.#document.slice(start, end);
  }

  /** What lies between the cuts in the text of `whole`, less the white space around it. */
  *#cut(whole: Unit, shape: number, cutsIn: (text: string) => Iterable<number>): Generator<Unit> {
    let from = whole.start;
    for (const cut of cutsIn(this.#textOf(whole))) {
      let start = from;
      let end = (from = whole.start + cut);
      while (start < end && isSpaceAt(this.#document, start)) start++;
      if (start === end) continue;
      while (isSpaceAt(this.#document, end - 1)) end--;
      yield { start, end, kind: kindOfPart(whole, start, end, shape) };
    }
  }

  #sentences(paragraph: Unit): Generator<Unit> {
    const endsIn = this.#segmenters('sentence');
    return this.#cut(paragraph, SENTENCE, function* (text) {
      for (const cut of endsIn(text, unwrapped)) if (cut === text.length || !followsAbbreviation(text, cut)) yield cut;
    });
  }

  *#lines(whole: Unit): Generator<Unit> {
    for (const { start, end } of linesIn(this.#document, whole))
      yield { start, end, kind: kindOfPart(whole, start, end, LINE | INDENTED) };
  }

  *#words(whole: Unit): Generator<Unit> {
    const document = this.#document;
    for (let end = whole.start; end < whole.end; end++) {
      const start = end;
      while (end < whole.end && !isSpaceAt(document, end)) end++;
      if (end > start) yield { start, end, kind: kindOfPart(whole, start, end, WORD) };
    }
  }

  /** The marker, and then a heading's words or an item's sentences, rows and fenced blocks. */
  *#markerAndContent(whole: Unit): Generator<Unit> {
    const { start, kind } = whole;
    const end = markerEnd(this.#document, whole);
    yield { start, end, kind: kindOfPart(whole, start, end, end < whole.end ? WORD | STICKY : WORD) };
    if (kind & HEADING) yield* this.#words({ start: end, end: whole.end, kind });
    else {
      for (const leaf of leavesInItem(this.#document, whole))
        yield* leaf.kind & PARAGRAPH ? this.#sentences(leaf) : [leaf];
    }
  }
}
