// What a chunk shares with the one before it.
import { withIndentation } from './lines.js';
import { firstPassing } from './search.js';
import type { UnitFinder } from './unit-finder.js';
import { UnitQueue } from './unit-queue.js';
import { GRAPHEME, HEADING, INDENTED, LINE, SEGMENT, SENTENCE_GROUPS, VERBATIM, WORD, type Unit } from './unit.js';

/** The words of unspaced text start with one of these. Shared text does not start with the punctuation between them. */
const WORD_START = /[\p{L}\p{N}]/uy;

/** What the text that two chunks share must meet. */
export interface OverlapLimits {
  /** Whether it may start there. If it may, it may also start later. */
  readonly allows: (start: number) => boolean;
  /** About the earliest start that is allowed. */
  readonly expectedStart: number;
}

/** Finds where the text starts that the next chunk shares. */
export class OverlapFinder {
  readonly #document: string;
  readonly #finder: UnitFinder;
  readonly #limits: OverlapLimits;

  constructor(document: string, finder: UnitFinder, limits: OverlapLimits) {
    this.#document = document;
    this.#finder = finder;
    this.#limits = limits;
  }

  /** The chunk is the first `count` units of the queue. The shapes in `groups` stand for their parts. */
  startIn(queue: UnitQueue, count: number, groups: number): number | undefined {
    return this.#startIn(queue, count, (unit) => (unit.kind & groups) !== 0, true);
  }

  /** The start of the earliest unit that is allowed. With `mayCut`, if none is, a start within the last one. */
  #startIn(queue: UnitQueue, count: number, isGroup: (unit: Unit) => boolean, mayCut: boolean): number | undefined {
    const isPartOfLine = (index: number): boolean =>
      queue.is(index, VERBATIM) && queue.is(index, WORD | SEGMENT | GRAPHEME);
    if (count === 0 || isPartOfLine(count - 1)) return undefined;
    const startFrom = (index: number): number | undefined => {
      while (index < count && (queue.is(index, HEADING) || isPartOfLine(index))) index++;
      if (index === count) return undefined;
      return queue.is(index, INDENTED) ? withIndentation(this.#document, queue.startOf(index)) : queue.startOf(index);
    };
    let guess = count - 1;
    while (guess > 0 && queue.startOf(guess - 1) >= this.#limits.expectedStart) guess--;
    const first = firstPassing(0, count, guess, (index) => {
      const start = startFrom(index);
      return start === undefined || this.#limits.allows(start);
    });
    const whole = startFrom(first);
    if (first === 0) return whole;

    const before = queue.at(first - 1);
    const isLast = mayCut && first === count;
    if (isGroup(before)) return this.#startWithin(before, isGroup, isLast) ?? whole;
    if (mayCut && whole === undefined) {
      const last = queue.at(count - 1);
      const isProse = !(last.kind & (VERBATIM | WORD | SEGMENT | GRAPHEME)) || this.#isRunOfWords(last);
      if (isProse) return this.#startWithin(last, (unit) => this.#isLoose(unit), true);
    }
    return whole;
  }

  #startWithin(unit: Unit, isGroup: (unit: Unit) => boolean, mayCut: boolean): number | undefined {
    const parts = new UnitQueue(unit.kind & WORD ? this.#wordsIn(unit) : this.#finder.partsOf(unit));
    let count = 0;
    while (parts.has(count)) count++;
    return this.#startIn(parts, count, isGroup, mayCut);
  }

  /** Within a unit that is cut to be shared, only sentences, items and words count, and not what groups them. */
  #isLoose(unit: Unit): boolean {
    return (unit.kind & SENTENCE_GROUPS) !== 0 || this.#isRunOfWords(unit);
  }

  #isRunOfWords(unit: Unit): boolean {
    return !(unit.kind & VERBATIM) && ((unit.kind & LINE) !== 0 || this.#finder.isUnspaced(unit));
  }

  *#wordsIn(unspaced: Unit): Generator<Unit> {
    for (const segment of this.#finder.partsOf(unspaced)) {
      WORD_START.lastIndex = segment.start;
      if (WORD_START.test(this.#document)) yield segment;
    }
  }
}
