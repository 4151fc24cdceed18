import { checkVocabularySize } from './limits.js';
import { wellFormed } from './utf8.js';

/** An equal string with characters of its own. Engines make a slice point into its source, which keeps all of that alive. */
const copyOf = (token: string): string => JSON.parse(JSON.stringify(token)) as string;

/** Numbers tokens that are already strings. It extends `vocabulary`, unless there is an `unknown` id. */
export class TokenTable {
  readonly #ids = new Map<string, number>();
  readonly #fn: string;
  readonly #vocabulary: string[];
  readonly #unknown: number | undefined;
  /** The total length of the tokens in the vocabulary. */
  #codeUnits = 0;

  constructor(fn: string, vocabulary: string[], unknown: number | undefined) {
    this.#fn = fn;
    this.#vocabulary = vocabulary;
    this.#unknown = unknown;
    vocabulary.forEach((given, id) => {
      const token = wellFormed(given);
      if (!this.#ids.has(token)) this.#ids.set(token, id);
      this.#codeUnits += token.length;
    });
  }

  idOf(token: string): number {
    return this.#ids.get(token) ?? this.#idOfWellFormed(wellFormed(token));
  }

  /** `idOf` for a token that is well formed, and no slice of a longer string, so that it can be kept as it is. */
  idOfDecoded(token: string): number {
    return this.#ids.get(token) ?? this.#unknown ?? this.#add(token);
  }

  /** Forgets the tokens that were added after the vocabulary had this length. */
  truncate(length: number): void {
    while (this.#vocabulary.length > length) {
      const token = this.#vocabulary.pop() as string;
      this.#ids.delete(token);
      this.#codeUnits -= token.length;
    }
  }

  #idOfWellFormed(token: string): number {
    const id = this.#ids.get(token) ?? this.#unknown;
    if (id !== undefined) return id;
    // A token that is too long must be refused before it is copied.
    checkVocabularySize(this.#fn, 1, token.length);
    return this.#add(copyOf(token));
  }

  #add(token: string): number {
    const id = this.#vocabulary.length;
    checkVocabularySize(this.#fn, id + 1, this.#codeUnits + token.length);
    this.#vocabulary.push(token);
    this.#ids.set(token, id);
    this.#codeUnits += token.length;
    return id;
  }
}
