// Limits on the strings, lists and objects that the functions on text make. These live on JavaScript's heap, and an
// engine whose heap is full ends the process instead of throwing. So each limit is one that a heap of 512 MB can reach.

const MAX_TOKENS = 2 ** 22;
const MAX_VOCABULARY_CODE_UNITS = 2 ** 26;

/** Refuses a vocabulary of `tokens` strings that are `codeUnits` long in all, if that is over the limit. */
export function checkVocabularySize(fn: string, tokens: number, codeUnits: number): void {
  if (tokens <= MAX_TOKENS && codeUnits <= MAX_VOCABULARY_CODE_UNITS) return;
  const limit = tokens > MAX_TOKENS ? '2^22 tokens' : '2^26 code units in all its tokens';
  throw new RangeError(`${fn}: the vocabulary is over the limit of ${limit}; give a smaller one, with unknown`);
}

/** The core holds only the vocabulary and one token, so a text of ever new words runs it out of memory, far past the limits. */
export const VOCABULARY_OUT_OF_MEMORY =
  'the vocabulary is over the limit of 2^22 tokens or 2^26 code units, or its memory could not be allocated';

const MAX_CHUNKS = 2 ** 21;

export function checkChunkCount(fn: string, chunks: number): void {
  if (chunks > MAX_CHUNKS)
    throw new RangeError(`${fn}: the result is over the limit of 2^21 chunks; give a larger size, or less text a call`);
}

const MAX_LISTED_TOKENS = 2 ** 25;
/** An empty list, with its place in the list that holds it, takes the memory of this many entries. */
const ENTRIES_PER_LIST = 7;

/** Refuses a result of `tokens` entries in `lists` inner lists, if that is over the limit. */
export function checkTokenLists(fn: string, tokens: number, lists: number): void {
  if (tokens + ENTRIES_PER_LIST * lists <= MAX_LISTED_TOKENS) return;
  throw new RangeError(
    `${fn}: ${tokens} tokens in ${lists} lists are over the limit of 2^25 entries, of which each list counts as ` +
      `${ENTRIES_PER_LIST}; take a part at a time, or work with ids`,
  );
}
