// The units that chunks of text are made of: paragraphs, sentences, words and graphemes.
import { replaceEach } from './replace.js';
import { segmenterOf, type Segmenter } from './segments.js';

/** From the largest down. */
const UNIT_KINDS = ['paragraph', 'sentence', 'word', 'grapheme'] as const;
type UnitKind = (typeof UNIT_KINDS)[number];

/** A stretch of a document, in code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Two line breaks with only white space between them. CR LF is one. */
const BLANK_LINE = /(?:\r(?!\n)|[\n\u2028\u2029])[^\S\r\n\u2028\u2029]*[\r\n\u2028\u2029]/g;
/** The characters after which Intl.Segmenter always ends a sentence. */
const LINE_BREAK = /[\r\n\u0085\u2028\u2029]/;
const BLANK_LINE_OR_BREAK = new RegExp(`${BLANK_LINE.source}|${LINE_BREAK.source}`, 'g');
const SPACE = /\s/g;

/**
 * The text at the same length, with a line break only where a paragraph ends. No sentence starts within a blank line, so
 * a text can be unwrapped from any sentence on.
 */
const unwrapped = (text: string): string =>
  replaceEach(text, BLANK_LINE_OR_BREAK, ({ length }) => (length === 1 ? ' ' : '\n'.padStart(length)));

/** Whether `\s` matches there. ASCII is told apart without making a string. */
function isSpaceAt(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  return unit < 0x80 ? unit === 0x20 || (unit >= 0x09 && unit <= 0x0d) : text[at].trim() === '';
}

/** Where each match ends, and then where the text ends. */
function* cutsAt(text: string, pattern: RegExp): Generator<number> {
  for (let from = 0; ;) {
    // Other texts are searched with the same pattern while this generator waits.
    pattern.lastIndex = from;
    if (!pattern.test(text)) break;
    yield (from = pattern.lastIndex);
  }
  yield text.length;
}

/** Finds the units of documents. It makes each Intl.Segmenter when it is first needed. */
export class UnitFinder {
  readonly #segmenters: Partial<Record<UnitKind, Segmenter>> = {};
  readonly #fn: string;

  constructor(fn: string) {
    this.#fn = fn;
  }

  /** The units of a kind within a span, less the white space around them. One that does not fit is split further. */
  *unitsIn(document: string, within: Span, kind: UnitKind, fits: (unit: Span) => boolean): Generator<Span> {
    const text = document.slice(within.start, within.end);
    const finer = UNIT_KINDS.at(UNIT_KINDS.indexOf(kind) + 1);
    let from = 0;
    for (const cut of this.#cutsIn(text, kind)) {
      let start = from;
      let end = (from = cut);
      while (start < end && isSpaceAt(text, start)) start++;
      if (start === end) continue;
      while (isSpaceAt(text, end - 1)) end--;
      const unit = { start: within.start + start, end: within.start + end };
      if (finer === undefined || fits(unit)) yield unit;
      else yield* this.unitsIn(document, unit, finer, fits);
    }
  }

  #cutsIn(text: string, kind: UnitKind): Iterable<number> {
    if (kind === 'paragraph' || kind === 'word') return cutsAt(text, kind === 'word' ? SPACE : BLANK_LINE);
    const endsIn = (this.#segmenters[kind] ??= segmenterOf(
      this.#fn,
      kind,
      "use split 'word', and a size that every word fits",
    ));
    return endsIn(text, kind === 'sentence' ? unwrapped : undefined);
  }
}
