import { readOptions } from '../check/options.js';
import { listView } from '../layout/view.js';
import { wrapRagged, type Ragged } from '../ragged/ragged.js';
import type { RaggedRows } from '../ragged/rows.js';
import { documentsOf, readTokenRules, TOKENIZER_OPTIONS, type TokenizerOptions } from './options.js';
import { TokenTable } from './token-table.js';
import { byteTokens, lengthOf, splitAndLookUp, splitInScript, splitterFor } from './tokenize.js';

/** A vocabulary that lasts from one call to the next. */
export interface Tokenizer {
  /** A row of ids for each document. New tokens extend the vocabulary, unless there is an `unknown` id. */
  readonly encode: (docs: string | Iterable<string>) => Ragged<'int32'>;
  /** A copy of the tokens so far, by id. */
  readonly vocabulary: string[];
}

/** Text of fewer code units is split sooner than the core can be called. */
const SHORT_TEXT = 4096;

const WORD = /\S+/g;

function splitShort(documents: readonly string[], split: 'whitespace' | 'codepoint', table: TokenTable): RaggedRows {
  const ids: number[] = [];
  const offsets = new Int32Array(documents.length + 1);
  documents.forEach((document, row) => {
    for (const token of split === 'codepoint' ? [...document] : (document.match(WORD) ?? []))
      ids.push(table.idOf(token));
    offsets[row + 1] = ids.length;
  });
  return { values: listView(new Int32Array(ids)), offsets };
}

/**
 * `tokenize` for text that comes a little at a time: the vocabulary is read once, and not for every call.
 * @example const { encode } = tokenizer({ vocabulary, unknown: 0 }); encode('one sentence').values.data
 */
export function tokenizer(options?: TokenizerOptions): Tokenizer {
  const rules = readTokenRules('tokenizer', readOptions('tokenizer', options, TOKENIZER_OPTIONS));
  const split = splitterFor('tokenizer', rules.split);
  const fn = 'tokenizer.encode';
  const table = new TokenTable(fn, rules.vocabulary ?? (split === 'byte' ? byteTokens() : []), rules.unknown);

  function idsOf(documents: readonly string[]): RaggedRows {
    if (typeof split === 'function') return splitInScript(fn, documents, split, table);
    if (split !== 'byte' && lengthOf(documents) < SHORT_TEXT) return splitShort(documents, split, table);
    return splitAndLookUp(fn, documents, split, table);
  }

  return {
    encode(docs) {
      const documents = documentsOf(fn, docs);
      const known = table.vocabulary.length;
      try {
        return wrapRagged(idsOf(documents));
      } catch (error) {
        table.truncate(known);
        throw error;
      }
    },
    get vocabulary() {
      return table.vocabulary.slice();
    },
  };
}
