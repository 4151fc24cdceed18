import { iterableOf } from '../array/items.js';
import { describe, wrongKind } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { flag, MAX_INT32, seedOf } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { GrowingList } from '../layout/allocate.js';
import { wrapRagged, type Ragged } from '../ragged/ragged.js';
import type { RaggedRows } from '../ragged/rows.js';
import {
  documentsOf,
  readTokenRules,
  TOKENIZER_OPTIONS,
  type Split,
  type TokenizerOptions,
  type TokenRules,
} from './options.js';
import { segmenterOf } from './segments.js';
import { TokenTable } from './token-table.js';
import { appendTokens, Utf8Reader, wellFormed } from './utf8.js';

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
/** The room that a list of ids starts with, where the text gives no hint. */
const FIRST_IDS = 16;

type Splitter = (document: string) => unknown;
type CoreSplit = 'whitespace' | 'codepoint' | 'byte';
type Spans = Record<'starts' | 'ends', GrowingList>;

/** The vocabulary in which each byte is its own id. */
export const byteTokens = (): string[] => Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));

/** The function that stands for a split that the core does not have, or else that split. */
export function splitterFor(fn: string, split: Split): Splitter | CoreSplit {
  if (split !== 'grapheme') return split;
  const endsIn = segmenterOf(fn, split, "use 'codepoint' or a function");
  return function* (document) {
    const text = wellFormed(document);
    let start = 0;
    for (const end of endsIn(text)) yield text.slice(start, (start = end));
  };
}

function push(list: GrowingList, at: number, value: number): void {
  if (at === list.storage.length) list.reserve((at + 1) * Int32Array.BYTES_PER_ELEMENT);
  list.storage[at] = value;
}

/** `spans` are for a split whose tokens follow one another with no gap. */
export function splitInScript(
  fn: string,
  documents: readonly string[],
  split: Splitter,
  table: TokenTable,
  spans?: Spans,
): RaggedRows {
  const ids = new GrowingList(fn, 'int32', FIRST_IDS);
  const offsets = new Int32Array(documents.length + 1);
  let count = 0;
  documents.forEach((document, row) => {
    let end = 0;
    for (const token of iterableOf(fn, 'the result of split', split(document), 'a list of strings')) {
      if (typeof token !== 'string')
        throw wrongKind(fn, `each token that split gives for docs[${row}]`, 'a string', token);
      if (count === MAX_INT32) throw new RangeError(`${fn}: ${TOO_MANY}`);
      if (spans !== undefined) {
        push(spans.starts, count, end);
        push(spans.ends, count, (end += token.length));
      }
      push(ids, count++, table.idOf(token));
    }
    offsets[row + 1] = count;
  });
  return { values: ids.finish(count), offsets };
}

export const lengthOf = (documents: readonly string[]): number =>
  documents.reduce((sum, document) => sum + document.length, 0);

/** Extends `vocabulary` with the new tokens, unless `unknown` is their id. */
function splitInCore(
  fn: string,
  documents: readonly string[],
  split: CoreSplit,
  vocabulary: string[],
  unknown = -1,
  spans?: Spans,
): RaggedRows {
  const length = lengthOf(documents);
  const ids = new GrowingList(fn, 'int32', Math.min(split === 'whitespace' ? length / 4 : length, MAX_INT32));
  const offsets = new GrowingList(fn, 'int32', documents.length + 1);
  const newTokens = new GrowingList(fn, 'uint8', 0);
  const seed = seedOf(fn, undefined);
  const counts = kernels.tokenize(
    fn,
    new Utf8Reader(vocabulary.concat(documents)),
    { split: split === 'codepoint' ? 'codePoint' : split, knownTokens: vocabulary.length, unknown, seed },
    { ids, offsets, newTokens, spans },
    { tooLarge: () => TOO_MANY },
  );
  appendTokens(newTokens.storage.subarray(0, counts.newTokens) as Uint8Array, vocabulary);
  return { values: ids.finish(counts.ids), offsets: offsets.storage as Int32Array };
}

/** Has the core split the documents and number their tokens afresh, and then looks each distinct one up in `table`. */
export function splitAndLookUp(
  fn: string,
  documents: readonly string[],
  split: CoreSplit,
  table: TokenTable,
): RaggedRows {
  const tokens: string[] = [];
  const rows = splitInCore(fn, documents, split, tokens);
  const ids = rows.values.base as Int32Array;
  const known: number[] = [];
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    ids[i] = known[id] ??= table.idOf(split === 'byte' ? String.fromCharCode(id) : tokens[id]);
  }
  return rows;
}

export function tokenized(
  fn: string,
  documents: readonly string[],
  rules: TokenRules,
  spans?: Spans,
): { ids: RaggedRows; vocabulary: string[] } {
  const { vocabulary = [], unknown } = rules;
  const split = splitterFor(fn, rules.split);
  if (typeof split === 'function')
    return { ids: splitInScript(fn, documents, split, new TokenTable(fn, vocabulary, unknown), spans), vocabulary };
  if (split !== 'byte') return { ids: splitInCore(fn, documents, split, vocabulary, unknown, spans), vocabulary };
  if (rules.vocabulary === undefined) return { ids: splitInCore(fn, documents, split, []), vocabulary: byteTokens() };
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
