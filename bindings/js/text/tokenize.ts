import { itemsOf, iterableOf } from '../array/items.js';
import { alternatives, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, readOptions, type Options } from '../check/options.js';
import { integer, MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { TokenizeSpec } from '../core/kernels.generated.js';
import { GrowingList } from '../layout/allocate.js';
import { wrapRagged, type Ragged, type RaggedRows } from '../ragged/ragged.js';
import { graphemeSplitter } from './graphemes.js';
import { appendTokens, Utf8Reader, wellFormed } from './utf8.js';

const SPLITS = ['whitespace', 'codepoint', 'byte', 'grapheme'] as const;

/** How to cut a document into tokens: a name, or a function from a document to its tokens. */
export type Split = (typeof SPLITS)[number] | ((document: string) => Iterable<string>);

/** The options of `tokenize`. */
export interface TokenizeOptions {
  /** `'whitespace'` (JavaScript's `\s`) by default. With `'byte'` the ids are the UTF-8 bytes. */
  split?: Split;
  /** Tokens that keep their ids. The returned vocabulary extends a copy of it. */
  vocabulary?: readonly string[];
  /** The id of every token that is not in `vocabulary`, which then does not grow. */
  unknown?: number;
}

/** The result of `tokenize`. */
export interface Tokens {
  /** A row of ids for each document. */
  ids: Ragged<'int32'>;
  /** The token of each id, in order of first appearance. */
  vocabulary: string[];
}

const OPTIONS = ['split', 'vocabulary', 'unknown'] as const;
/** A Map holds no more. */
const MAX_MAPPED_TOKENS = 2 ** 24;

function stringsOf(fn: string, name: string, value: unknown, allowed: string): string[] {
  return itemsOf(fn, name, value, allowed, (item, i) => {
    if (typeof item !== 'string') throw wrongKind(fn, `${name}[${i}]`, 'a string', item);
    return item;
  });
}

/** Numbers tokens that JavaScript has split, extending `vocabulary` unless there is an `unknown` id. */
function numberer(fn: string, vocabulary: string[], unknown: number | undefined): (token: string) => number {
  const ids = new Map<string, number>();
  const add = (token: string, id: number): number => {
    if (ids.size === MAX_MAPPED_TOKENS)
      throw new RangeError(`${fn}: with this split, the vocabulary is limited to 2^24 tokens`);
    ids.set(token, id);
    return id;
  };
  vocabulary.map(wellFormed).forEach((token, id) => ids.has(token) || add(token, id));
  const idOf = (token: string): number => ids.get(token) ?? unknown ?? add(token, vocabulary.push(token) - 1);
  return (token) => ids.get(token) ?? idOf(wellFormed(token));
}

function splitInScript(
  fn: string,
  documents: readonly string[],
  split: (document: string) => unknown,
  idOf: (token: string) => number,
): RaggedRows {
  const ids = new GrowingList(fn, 'int32', 1024);
  const offsets = new Int32Array(documents.length + 1);
  let count = 0;
  documents.forEach((document, row) => {
    for (const token of iterableOf(fn, 'the result of split', split(document), 'a list of strings')) {
      if (typeof token !== 'string')
        throw wrongKind(fn, `each token that split gives for docs[${row}]`, 'a string', token);
      if (count === MAX_INT32) throw new RangeError(`${fn}: docs is over the limit of 2^31 - 1 tokens`);
      if (count === ids.storage.length) ids.reserve(4 * (count + 1));
      ids.storage[count++] = idOf(token);
    }
    offsets[row + 1] = count;
  });
  return { values: ids.finish(count), offsets };
}

/** Extends `vocabulary` with the new tokens, unless `unknown` is their id. */
function splitInCore(
  fn: string,
  documents: readonly string[],
  split: TokenizeSpec['split'],
  vocabulary: string[],
  unknown = -1,
): RaggedRows {
  const length = documents.reduce((sum, document) => sum + document.length, 0);
  const ids = new GrowingList(fn, 'int32', Math.min(split === 'whitespace' ? length / 4 : length, MAX_INT32));
  const offsets = new GrowingList(fn, 'int32', documents.length + 1);
  const newTokens = new GrowingList(fn, 'uint8', 0);
  const counts = kernels.tokenize(
    fn,
    new Utf8Reader(vocabulary.concat(documents)),
    { split, knownTokens: vocabulary.length, unknown },
    { ids, offsets, newTokens },
    { tooLarge: () => 'docs is over the limit of 2^31 - 1 tokens' },
  );
  appendTokens(newTokens.storage.subarray(0, counts.newTokens) as Uint8Array, vocabulary);
  return { values: ids.finish(counts.ids), offsets: offsets.storage as Int32Array };
}

function renumber({ values }: RaggedRows, newId: (id: number) => number): void {
  const ids = values.base as Int32Array;
  for (let i = 0; i < ids.length; i++) ids[i] = newId(ids[i]);
}

export function tokenized(
  fn: string,
  docs: unknown,
  settings: Options<(typeof OPTIONS)[number]>,
): { ids: RaggedRows; vocabulary: string[] } {
  const split = orElse(settings.split, 'whitespace') as Split;
  if (typeof split !== 'function' && !SPLITS.includes(split)) {
    throw (typeof split === 'string' ? wrongValue : wrongKind)(
      fn,
      'split',
      `${alternatives(SPLITS)}, or a function`,
      split,
    );
  }
  const isGiven = settings.vocabulary !== undefined;
  const vocabulary = isGiven ? stringsOf(fn, 'vocabulary', settings.vocabulary, 'a list of strings') : [];
  const unknown = settings.unknown === undefined ? undefined : integer(fn, 'unknown', settings.unknown, 0, MAX_INT32);
  if (unknown !== undefined && !isGiven)
    throw new TypeError(`${fn}: unknown needs a vocabulary, or every token would be unknown`);
  const documents =
    typeof docs === 'string' ? [docs] : stringsOf(fn, 'docs', docs, 'a string or an iterable of strings');

  if (typeof split === 'function' || split === 'grapheme') {
    const splitter = split === 'grapheme' ? graphemeSplitter(fn) : split;
    return { ids: splitInScript(fn, documents, splitter, numberer(fn, vocabulary, unknown)), vocabulary };
  }
  if (split !== 'byte')
    return {
      ids: splitInCore(fn, documents, split === 'codepoint' ? 'codePoint' : split, vocabulary, unknown),
      vocabulary,
    };

  const ids = splitInCore(fn, documents, split, []);
  const characters = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));
  if (!isGiven) return { ids, vocabulary: characters };
  const idOf = numberer(fn, vocabulary, unknown);
  const known: number[] = [];
  renumber(ids, (byte) => (known[byte] ??= idOf(characters[byte])));
  return { ids, vocabulary };
}

/**
 * Turns documents into rows of int32 ids, and gives the vocabulary that maps them back.
 * @example tokenize(['a b a', 'c']) // ids [[0, 1, 0], [2]], vocabulary ['a', 'b', 'c']
 */
export function tokenize(docs: string | Iterable<string>, options?: TokenizeOptions): Tokens {
  const { ids, vocabulary } = tokenized('tokenize', docs, readOptions('tokenize', options, OPTIONS));
  return { ids: wrapRagged(ids), vocabulary };
}
