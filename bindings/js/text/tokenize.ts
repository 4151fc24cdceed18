import { iterableOf } from '../array/items.js';
import type { RaggedRows } from '../array/ragged-rows.js';
import { wrapRagged, type Ragged } from '../array/ragged.js';
import { describe, wrongKind } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { flag, MAX_INT32, seedOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { GrowingList } from '../layout/allocate.js';
import { documentsOf, type Documents } from './documents.js';
import { checkVocabularySize, VOCABULARY_OUT_OF_MEMORY } from './limits.js';
import { readTokenRules, TOKENIZER_OPTIONS, type Split, type TokenizerOptions, type TokenRules } from './options.js';
import { segmenterOf } from './segments.js';
import { TokenTable } from './token-table.js';
import { forEachToken, Utf8Reader, wellFormed } from './utf8.js';

/** The options of `tokenize`. */
export interface TokenizeOptions extends TokenizerOptions {
  /** Adds `starts` and `ends` to the result. Not for `'byte'` or a function. */
  offsets?: boolean;
}

/** The result of `tokenize`. */
export interface Tokens {
  /** A row of ids for each document. */
  ids: Ragged<'int32'>;
  /** The token of each id, in order of first appearance. */
  vocabulary: string[];
}

/** The result of `tokenize` with `offsets`. Entry i of `ids.values` is `doc.slice(starts[i], ends[i])`. */
export interface LocatedTokens extends Tokens {
  /** Where each token starts in its document. */
  starts: Int32Array;
  /** Where it ends. */
  ends: Int32Array;
}

const OPTIONS = [...TOKENIZER_OPTIONS, 'offsets'] as const;
const TOO_MANY = 'docs is over the limit of 2^31 - 1 tokens';
/** The entries that a list of ids or offsets starts with, where its length cannot be guessed. */
const INITIAL_CAPACITY = 16;

type Splitter = (document: string) => unknown;
type CoreSplit = 'whitespace' | 'codepoint' | 'byte';
type Spans = Record<'starts' | 'ends', GrowingList>;

/** The vocabulary in which each byte is its own id. */
export const byteTokens = (): string[] => Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));

/** The name of a split that the core has, or a function that does any other. */
export function splitterFor(fn: string, split: Split): Splitter | CoreSplit {
  if (split !== 'grapheme') return split;
  const endsIn = segmenterOf(fn, split, "use 'codepoint' or a function");
  return function* (document) {
    const text = wellFormed(document);
    let start = 0;
    for (const end of endsIn(text)) yield text.slice(start, (start = end));
  };
}

/** Splits with a function. `spans` may be asked for only if its tokens follow one another with no gap. */
export function splitByFunction(
  fn: string,
  documents: Documents,
  split: Splitter,
  table: TokenTable,
  spans?: Spans,
): RaggedRows {
  const ids = new GrowingList(fn, 'int32', INITIAL_CAPACITY);
  const offsets = new GrowingList(fn, 'int32', (documents.count ?? INITIAL_CAPACITY) + 1);
  let count = 0;
  let row = 0;
  for (const document of documents.texts) {
    let end = 0;
    for (const token of iterableOf(fn, 'the result of split', split(document), 'a list of strings')) {
      if (typeof token !== 'string')
        throw wrongKind(fn, `each token that split gives for docs[${row}]`, 'a string', token);
      if (count === MAX_INT32) throw new RangeError(`${fn}: ${TOO_MANY}`);
      if (spans !== undefined) {
        spans.starts.put(count, end);
        spans.ends.put(count, (end += token.length));
      }
      ids.put(count++, table.idOf(token));
    }
    offsets.put(++row, count);
  }
  return { values: ids.finish(count), offsets: offsets.finish(row + 1).base as Int32Array };
}

/**
 * `newTokens` has those that `vocabulary` lacks, for `forEachToken`, unless `unknown` is their id. The core pulls the
 * documents, so a user's generator runs in mid-call. If that calls the library, `begin` finds the instance busy and
 * makes another.
 */
function splitInCore(
  fn: string,
  { texts, count = INITIAL_CAPACITY, codeUnits }: Documents,
  split: CoreSplit,
  vocabulary: readonly string[] = [],
  unknown = -1,
  spans?: Spans,
): { rows: RaggedRows; newTokens: Uint8Array } {
  const expectedIds = codeUnits === undefined ? INITIAL_CAPACITY : split === 'whitespace' ? codeUnits / 4 : codeUnits;
  const ids = new GrowingList(fn, 'int32', Math.min(expectedIds, MAX_INT32));
  const offsets = new GrowingList(fn, 'int32', count + 1);
  const newTokens = new GrowingList(fn, 'uint8', 0);
  const seed = seedOf(fn, undefined);
  try {
    const counts = kernels.tokenize(
      fn,
      new Utf8Reader(vocabulary, texts),
      { split: split === 'codepoint' ? 'codePoint' : split, knownTokens: vocabulary.length, unknown, seed },
      { ids, offsets, newTokens, spans },
      { tooLarge: () => TOO_MANY, outOfMemory: () => VOCABULARY_OUT_OF_MEMORY },
    );
    return {
      rows: { values: ids.finish(counts.ids), offsets: offsets.finish(counts.offsets).base as Int32Array },
      newTokens: newTokens.storage.subarray(0, counts.newTokens) as Uint8Array,
    };
  } finally {
    // A failure in the core leaves the user's iterator open.
    texts.return?.();
  }
}

/** Has the core split the documents and number their tokens afresh, and then looks each distinct one up in `table`. */
export function splitAndLookUp(fn: string, documents: Documents, split: CoreSplit, table: TokenTable): RaggedRows {
  const { rows, newTokens } = splitInCore(fn, documents, split);
  const ids = rows.values.base as Int32Array;
  if (split === 'byte') {
    const known: number[] = [];
    for (let i = 0; i < ids.length; i++) ids[i] = known[ids[i]] ??= table.idOf(String.fromCharCode(ids[i]));
    return rows;
  }
  const known = new GrowingList(fn, 'int32', INITIAL_CAPACITY);
  let count = 0;
  forEachToken(fn, newTokens, (token) => known.put(count++, table.idOfDecoded(token)));
  const renumbered = known.storage as Int32Array;
  for (let i = 0; i < ids.length; i++) ids[i] = renumbered[ids[i]];
  return rows;
}

/** Has the core split the documents, and extends `vocabulary` with the new tokens, unless `unknown` is their id. */
function splitAndExtend(
  fn: string,
  documents: Documents,
  split: CoreSplit,
  vocabulary: string[],
  unknown?: number,
  spans?: Spans,
): RaggedRows {
  const { rows, newTokens } = splitInCore(fn, documents, split, vocabulary, unknown, spans);
  let codeUnits = vocabulary.reduce((sum, token) => sum + token.length, 0);
  forEachToken(fn, newTokens, (token) => checkVocabularySize(fn, vocabulary.push(token), (codeUnits += token.length)));
  return rows;
}

export function tokenized(
  fn: string,
  documents: Documents,
  rules: TokenRules,
  spans?: Spans,
): { ids: RaggedRows; vocabulary: string[] } {
  const { vocabulary = [], unknown } = rules;
  const split = splitterFor(fn, rules.split);
  if (typeof split === 'function')
    return { ids: splitByFunction(fn, documents, split, new TokenTable(fn, vocabulary, unknown), spans), vocabulary };
  if (split !== 'byte') return { ids: splitAndExtend(fn, documents, split, vocabulary, unknown, spans), vocabulary };
  if (rules.vocabulary === undefined) return { ids: splitInCore(fn, documents, split).rows, vocabulary: byteTokens() };
  return { ids: splitAndLookUp(fn, documents, split, new TokenTable(fn, vocabulary, unknown)), vocabulary };
}

/**
 * Turns documents into rows of int32 ids, and says where each token lies in its document.
 * @example tokenize(' ab c', { offsets: true }) // starts [1, 4], ends [3, 5]
 */
export function tokenize(docs: string | Iterable<string>, options: TokenizeOptions & { offsets: true }): LocatedTokens;
/**
 * Turns documents into rows of int32 ids, and gives the vocabulary that maps them back.
 * @example tokenize(['a b a', 'c']) // ids [[0, 1, 0], [2]], vocabulary ['a', 'b', 'c']
 */
export function tokenize(docs: string | Iterable<string>, options?: TokenizeOptions): Tokens;
export function tokenize(docs: unknown, options?: unknown): Tokens | LocatedTokens {
  const fn = 'tokenize';
  const settings = readOptions(fn, options, OPTIONS);
  const rules = readTokenRules(fn, settings);
  const spans = flag(fn, 'offsets', settings.offsets)
    ? { starts: new GrowingList(fn, 'int32', 0), ends: new GrowingList(fn, 'int32', 0) }
    : undefined;
  if (spans !== undefined && (rules.split === 'byte' || typeof rules.split === 'function')) {
    throw new TypeError(
      `${fn}: offsets needs split 'whitespace', 'codepoint' or 'grapheme', got ${describe(rules.split)}`,
    );
  }
  const { ids, vocabulary } = tokenized(fn, documentsOf(fn, docs), rules, spans);
  const finished = (list: GrowingList): Int32Array => list.finish(ids.values.shape[0]).base as Int32Array;
  return {
    ids: wrapRagged(ids),
    vocabulary,
    ...(spans && { starts: finished(spans.starts), ends: finished(spans.ends) }),
  };
}
