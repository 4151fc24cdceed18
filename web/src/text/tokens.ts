// Tokens for the cards. A word lies between spaces, or in a script that writes none, is what `Intl.Segmenter` finds.
import { tokenize, type Tokens } from 'ndwindow';
import type { Progress } from '../work/progress.js';
import { keepLast } from './keep-last.js';

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** In code units. For each word the segmenter takes time in proportion to all its text, so it is given short pieces. */
const PIECE = 300;
/** So many words at the end of a piece are found again with the next, since they depend on what follows. */
const UNSURE_WORDS = 8;
const WORDS_BETWEEN_REPORTS = 50_000;

function* words(doc: string, segmenter: Intl.Segmenter): Generator<string> {
  for (let [rest] of doc.matchAll(/\S+/g)) {
    if (!UNSPACED.test(rest)) yield rest;
    else {
      while (rest) {
        const found = Array.from(segmenter.segment(rest.slice(0, PIECE)), ({ segment }) => segment);
        const sure = rest.length > PIECE ? found.slice(0, Math.max(1, found.length - UNSURE_WORDS)) : found;
        yield* sure;
        rest = rest.slice(sure.join('').length);
      }
    }
  }
}

/** `words`, for the copied code. */
const WORDS_CODE =
  String.raw`// Some scripts put no spaces between words. The segmenter is slow on long text, so it is given pieces.
const unspaced = ${UNSPACED};
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
function* words(doc) {
  for (let [rest] of doc.matchAll(/\S+/g)) {
    if (!unspaced.test(rest)) yield rest;
    else while (rest) {
      const found = Array.from(segmenter.segment(rest.slice(0, ${PIECE})), ({ segment }) => segment);
      const sure = rest.length > ${PIECE} ? found.slice(0, Math.max(1, found.length - ${UNSURE_WORDS})) : found;
      yield* sure;
      rest = rest.slice(sure.join('').length);
    }
  }
}`.split('\n');

export interface Tokenized extends Tokens {
  /** Lines that give `ids` and `vocabulary` from `docs`. */
  code: string[];
}

function segmented(docs: string[], progress: Progress): Tokens {
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
  const total = docs.reduce((sum, doc) => sum + doc.length, 0);
  let [count, done] = [0, 0];
  function* split(doc: string): Generator<string> {
    for (const word of words(doc, segmenter)) {
      if (++count % WORDS_BETWEEN_REPORTS === 0) progress('Finding words', done / total);
      done += word.length;
      yield word;
    }
  }
  return tokenize(docs, { split });
}

const lastTokens = keepLast<Tokenized>();

/** The tokens of `docs`, which without `split` are words. */
export function tokensOf(docs: string[], split: 'grapheme' | 'byte' | undefined, progress: Progress): Tokenized {
  const callWith = (options: string): string => `const { ids, vocabulary } = tokenize(docs${options});`;
  return lastTokens([docs, split], () => {
    if (split) return { ...tokenize(docs, { split }), code: [callWith(`, { split: '${split}' }`)] };
    if (!docs.some((doc) => UNSPACED.test(doc))) return { ...tokenize(docs), code: [callWith('')] };
    return { ...segmented(docs, progress), code: [...WORDS_CODE, callWith(', { split: words }')] };
  });
}
