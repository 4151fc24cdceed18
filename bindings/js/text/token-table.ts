import { wellFormed } from './utf8.js';

/** A Map holds no more. */
const MAX_TOKENS = 2 ** 24;

/** Numbers tokens that are already strings. It extends `vocabulary`, unless there is an `unknown` id. */
export class TokenTable {
  private readonly ids = new Map<string, number>();

  constructor(
    private readonly fn: string,
    readonly vocabulary: string[],
    private readonly unknown: number | undefined,
  ) {
    vocabulary.map(wellFormed).forEach((token, id) => this.ids.has(token) || this.enter(token, id));
  }

  idOf(token: string): number {
    return this.ids.get(token) ?? this.idOfRare(wellFormed(token));
  }

  /** Forgets the tokens that were added after the vocabulary had this length. */
  truncate(length: number): void {
    for (const token of this.vocabulary.splice(length)) this.ids.delete(token);
  }

  private idOfRare(token: string): number {
    return this.ids.get(token) ?? this.unknown ?? this.enter(token, this.vocabulary.push(token) - 1);
  }

  private enter(token: string, id: number): number {
    if (this.ids.size === MAX_TOKENS)
      throw new RangeError(
        `${this.fn}: this vocabulary is limited to 2^24 tokens; tokenize has no such limit for words`,
      );
    this.ids.set(token, id);
    return id;
  }
}
