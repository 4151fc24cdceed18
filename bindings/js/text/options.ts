// The arguments that the functions on text share.
import { itemsOf } from '../array/items.js';
import { alternatives, wrongKind, wrongValue } from '../check/describe.js';
import type { Options } from '../check/options.js';
import { integer, MAX_INT32 } from '../check/values.js';
import { checkVocabularySize } from './limits.js';

const SPLITS = ['whitespace', 'codepoint', 'byte', 'grapheme'] as const;

/** How to cut a document into tokens: a name, or a function from a document to its tokens. */
export type Split = (typeof SPLITS)[number] | ((document: string) => Iterable<string>);

/** The options of `tokenizer`. */
export interface TokenizerOptions {
  /** `'whitespace'` (JavaScript's `\s`) by default. With `'byte'` the ids are the UTF-8 bytes. */
  split?: Split;
  /** Tokens that keep their ids. The returned vocabulary extends a copy of it. */
  vocabulary?: readonly string[];
  /** The id of every token that is not in `vocabulary`, which then does not grow. */
  unknown?: number;
}

export const TOKENIZER_OPTIONS = ['split', 'vocabulary', 'unknown'] as const;

/** Those options once checked. The vocabulary is a copy, to be extended. */
export interface TokenRules {
  readonly split: Split;
  readonly vocabulary?: string[] | undefined;
  readonly unknown?: number | undefined;
}

function readVocabulary(fn: string, value: unknown): string[] {
  let codeUnits = 0;
  return itemsOf(fn, 'vocabulary', value, 'a list of strings', (token, i) => {
    if (typeof token !== 'string') throw wrongKind(fn, `vocabulary[${i}]`, 'a string', token);
    checkVocabularySize(fn, i + 1, (codeUnits += token.length));
    return token;
  });
}

export function readSplit(fn: string, split: unknown = 'whitespace'): Split {
  if (typeof split === 'function' || (SPLITS as readonly unknown[]).includes(split)) return split as Split;
  throw (typeof split === 'string' ? wrongValue : wrongKind)(
    fn,
    'split',
    `${alternatives(SPLITS)}, or a function`,
    split,
  );
}

export function readTokenRules(fn: string, settings: Options<(typeof TOKENIZER_OPTIONS)[number]>): TokenRules {
  const split = readSplit(fn, settings.split);
  const vocabulary = settings.vocabulary === undefined ? undefined : readVocabulary(fn, settings.vocabulary);
  const unknown = settings.unknown === undefined ? undefined : integer(fn, 'unknown', settings.unknown, 0, MAX_INT32);
  if (unknown !== undefined && vocabulary === undefined)
    throw new TypeError(`${fn}: unknown needs a vocabulary, or every token would be unknown`);
  return { split, vocabulary, unknown };
}
