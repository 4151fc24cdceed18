// The `docs` argument, read one document at a time, so that those of a generator are never all held.
// `textChunks` bundles without the core, so this file imports nothing that reaches it.
import { wrongKind } from '../check/describe.js';
import { checkAttached, isIterable } from '../check/values.js';

const MAX_DOCUMENTS = 2 ** 26;

function checkDocumentCount(fn: string, count: unknown): void {
  if (typeof count === 'number' && count > MAX_DOCUMENTS)
    throw new RangeError(`${fn}: docs is over the limit of 2^26 entries`);
}

export interface Documents {
  /** Checks each document as it comes. It can be walked once. */
  readonly texts: IterableIterator<string>;
  /** How many there are, where that shows without reading an iterable: for a string or a plain array. */
  readonly count?: number;
  /** Their total length, for a string or a plain array of strings. */
  readonly codeUnits?: number;
}

interface DocumentRules {
  /** Advice to append to the error for a document that is no string. */
  readonly hint?: string;
  /** An iterable that is no plain array may be endless, so it is refused after 2 to this power of code units. */
  readonly codeUnitsLog2?: number;
}

function* checked(fn: string, docs: Iterable<unknown>, hint: string, codeUnitsLog2: number): Generator<string> {
  let codeUnitsLeft = Array.isArray(docs) ? Infinity : 2 ** codeUnitsLog2;
  let count = 0;
  for (const text of docs) {
    if (typeof text !== 'string') throw wrongKind(fn, `docs[${count}]`, `a string${hint}`, text);
    checkDocumentCount(fn, ++count);
    if ((codeUnitsLeft -= text.length) < 0) {
      throw new RangeError(
        `${fn}: docs is over the limit of 2^${codeUnitsLog2} code units for an iterable that is no array; make several calls`,
      );
    }
    yield text;
  }
}

/** The code units of a plain array of strings. Any other entry makes it undefined. */
function codeUnitsIn(docs: readonly unknown[]): number | undefined {
  let sum = 0;
  for (let i = 0; i < docs.length; i++) {
    const text = docs[i];
    if (typeof text !== 'string') return undefined;
    sum += text.length;
  }
  return sum;
}

export function documentsOf(
  fn: string,
  docs: unknown,
  { hint = '', codeUnitsLog2 = 30 }: DocumentRules = {},
): Documents {
  if (typeof docs === 'string') return { texts: [docs].values(), count: 1, codeUnits: docs.length };
  if (!isIterable(docs)) throw wrongKind(fn, 'docs', `a string or an iterable of strings${hint}`, docs);
  checkAttached(fn, 'docs', docs);
  checkDocumentCount(fn, (docs as unknown[]).length);
  const texts = checked(fn, docs, hint, codeUnitsLog2);
  return Array.isArray(docs) ? { texts, count: docs.length, codeUnits: codeUnitsIn(docs) } : { texts };
}
