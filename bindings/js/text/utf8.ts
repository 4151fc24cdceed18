// Strings to and from the UTF-8 that the core's tokenizer works on. An AudioWorklet has no TextEncoder or TextDecoder.
import type { TextReader } from '../core/host.js';
import { END_MARK } from '../schema.generated.js';
import { checkVocabularySize } from './limits.js';
import { replaceEach } from './replace.js';

/** Below this many code units, a loop beats calling the runtime's encoder. */
const SHORT_TEXT = 48;

const isHigh = (unit: number): boolean => (unit & 0xfc00) === 0xd800;
const isLow = (unit: number): boolean => (unit & 0xfc00) === 0xdc00;

const LONE_SURROGATE = /\p{Surrogate}/gu;
// Minifiers turn any plainer spelling into the character itself, which a page that is not UTF-8 misreads.
const REPLACEMENT = String.fromCharCode(...Uint16Array.of(0xfffd));

/** The text with U+FFFD for each lone surrogate, as encoding makes it. */
export const wellFormed = (text: string): string => replaceEach(text, LONE_SURROGATE, () => REPLACEMENT);

/** The tokens of `vocabulary` and then the documents, each followed by END_MARK. It holds one document at a time. */
export class Utf8Reader implements TextReader {
  readonly #encoder = typeof TextEncoder === 'undefined' ? undefined : new TextEncoder();
  readonly #vocabulary: readonly string[];
  readonly #documents: Iterator<string, unknown>;
  #tokensTaken = 0;
  /** The token or document that is being written; undefined after the last. */
  #text: string | undefined;
  /** Code units of `text` that have been written. */
  #done = 0;

  constructor(vocabulary: readonly string[], documents: Iterator<string, unknown>) {
    this.#vocabulary = vocabulary;
    this.#documents = documents;
    this.#startNextText();
  }

  next(target: Uint8Array): number {
    let at = 0;
    // A character takes up to four bytes.
    while (this.#text !== undefined && at + 4 <= target.length) {
      const text = this.#text;
      if (this.#done === text.length) {
        target[at++] = END_MARK;
        this.#startNextText();
      } else if (this.#encoder === undefined || text.length - this.#done < SHORT_TEXT) {
        at = this.#encodeByLoop(text, target, at);
      } else {
        // `encodeInto` may scan its whole argument, so a long text is sliced to what can fit.
        let stop = Math.min(this.#done + target.length - at, text.length);
        if (stop < text.length && isHigh(text.charCodeAt(stop - 1))) stop--;
        const { read, written } = this.#encoder.encodeInto(text.slice(this.#done, stop), target.subarray(at));
        this.#done += read;
        at += written;
      }
    }
    return at;
  }

  #startNextText(): void {
    this.#done = 0;
    if (this.#tokensTaken < this.#vocabulary.length) {
      this.#text = this.#vocabulary[this.#tokensTaken++];
    } else {
      const next = this.#documents.next();
      this.#text = next.done === true ? undefined : next.value;
    }
  }

  #encodeByLoop(text: string, target: Uint8Array, at: number): number {
    let done = this.#done;
    while (done < text.length && at + 4 <= target.length) {
      let code = text.charCodeAt(done++);
      if (code < 0x80) {
        target[at++] = code;
        continue;
      }
      if (isHigh(code) && isLow(text.charCodeAt(done))) code = text.codePointAt(done++ - 1) as number;
      else if (isHigh(code) || isLow(code)) code = 0xfffd;
      let trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
      target[at++] = (0xff80 >> trailing) | (code >> (6 * trailing));
      while (trailing-- > 0) target[at++] = 0x80 | ((code >> (6 * trailing)) & 0x3f);
    }
    this.#done = done;
    return at;
  }
}

/** How many arguments a call may safely have. */
const MOST_ARGUMENTS = 4096;

/** Gives `visit` each token of well-formed UTF-8 in which each is followed by END_MARK, as a new string. */
export function forEachToken(fn: string, bytes: Uint8Array, visit: (token: string) => void): void {
  let token = '';
  let units: number[] = [];
  for (let at = 0; at < bytes.length;) {
    let code = bytes[at++];
    if (code === END_MARK || units.length >= MOST_ARGUMENTS) {
      checkVocabularySize(fn, 1, token.length + units.length);
      token += String.fromCharCode(...units);
      units = [];
    }
    if (code === END_MARK) {
      visit(token);
      token = '';
      continue;
    }
    if (code >= 0x80) {
      let trailing = Math.clz32(~code << 24) - 1;
      for (code &= 0x3f >> trailing; trailing > 0; trailing--) code = (code << 6) | (bytes[at++] & 0x3f);
    }
    if (code >= 0x10000) units.push(0xd7c0 + (code >> 10));
    units.push(code >= 0x10000 ? 0xdc00 | (code & 0x3ff) : code);
  }
}
