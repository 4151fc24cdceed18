// The units that chunks are made of. A unit's `kind` is a set of bits: one shape, and any number of traits.

/** A stretch of a document, in code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** It is not empty, and has no white space at its ends. */
export interface Unit extends Span {
  readonly kind: number;
}

// Shapes.
export const SECTION = 1 << 0;
export const LIST = 1 << 1;
export const TABLE = 1 << 2;
export const FENCE = 1 << 3;
export const PARAGRAPH = 1 << 4;
export const ITEM = 1 << 5;
export const SENTENCE = 1 << 6;
/** Also a heading, or a row of a table. */
export const LINE = 1 << 7;
/** What lies between white space. */
export const WORD = 1 << 8;
/** A word as Intl.Segmenter finds them, within a `WORD`. */
export const SEGMENT = 1 << 9;
export const GRAPHEME = 1 << 10;

// Traits.
/** A heading, a part of one, or a section that starts with one. */
export const HEADING = 1 << 11;
/** No prose: a heading, a row, code, or a part of those. An overlap never takes a part of it. */
export const VERBATIM = 1 << 12;
/** It stays in one chunk with the next word, as a heading and a list item's marker do. */
export const STICKY = 1 << 13;
/** A chunk that starts with it takes in the indentation before it. */
export const INDENTED = 1 << 14;
/** It has been measured alone, and fits in a chunk. */
export const FITS = 1 << 15;

/** The blocks that `split: 'sentence'` never takes as units, even where they fit. */
export const SENTENCE_GROUPS = LIST | TABLE | PARAGRAPH;
