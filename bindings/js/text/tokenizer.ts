import type { RaggedRows } from '../array/ragged-rows.js';
import { wrapRagged, type Ragged } from '../array/ragged.js';
import { readOptions } from '../check/options.js';
import { listView } from '../layout/view.js';
import { documentsOf, type Documents } from './documents.js';
import { readTokenRules, TOKENIZER_OPTIONS, type TokenizerOptions } from './options.js';
import { TokenTable } from './token-table.js';
import { byteTokens, splitAndLookUp, splitByFunction, splitterFor } from './tokenize.js';

/** A vocabulary that lasts from one call to the next. */
export interface Tokenizer {
  /** A row of ids for each document. New tokens extend the vocabulary, unless there is an `unknown` id. */
  readonly encode: (docs: string | Iterable<string>) => Ragged<'int32'>;
  /** A copy of the tokens so far, by id. */
  readonly vocabulary: string[];
}

/** Below this many code units, splitting here is at least twice as quick as calling the core. */
const SHORT_TEXT = 4096;

const WORD = /\S+/g;

function splitShort({ texts }: Documents, split: 'whitespace' | 'codepoint', table: TokenTable): RaggedRows {
  const ids: number[] = [];
  const offsets = [0];
  for (const document of texts) {
    for (const token of split === 'codepoint' ? [...document] : (document.match(WORD) ?? []))
      ids.push(table.idOf(token));
    offsets.push(ids.length);
  }
  return { values: listView(new Int32Array(ids)), offsets: new Int32Array(offsets) };
}

/**
 * `tokenize` for text that comes a little at a time: the vocabulary is read once, and not for every call.
 * @example const { encode } = tokenizer({ vocabulary, unknown: 0 }); encode('one sentence').values.data
 */
export function tokenizer(options?: TokenizerOptions): Tokenizer {
  const rules = readTokenRules('tokenizer', readOptions('tokenizer', options, TOKENIZER_OPTIONS));
  const split = splitterFor('tokenizer', rules.split);
  const fn = 'tokenizer.encode';
  const vocabulary = rules.vocabulary ?? (split === 'byte' ? byteTokens() : []);
  const table = new TokenTable(fn, vocabulary, rules.unknown);
  /** How many tokens a failed call leaves. A generator of documents may itself call `encode`, and those ids stand. */
  let committedTokens = vocabulary.length;

  function idsOf(documents: Documents): RaggedRows {
    if (typeof split === 'function') return splitByFunction(fn, documents, split, table);
    if (split !== 'byte' && (documents.codeUnits ?? Infinity) < SHORT_TEXT) return splitShort(documents, split, table);
    return splitAndLookUp(fn, documents, split, table);
  }

  return {
    encode(docs) {
      const documents = documentsOf(fn, docs);
      try {
        const rows = wrapRagged<'int32'>(idsOf(documents));
        committedTokens = vocabulary.length;
        return rows;
      } catch (error) {
        table.truncate(committedTokens);
        throw error;
      }
    },
    get vocabulary() {
      return vocabulary.slice();
    },
  };
}
