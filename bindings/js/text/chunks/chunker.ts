// Where each chunk of a document starts and ends.
//
// The queue starts with the largest units. All that lies within a chunk fits, so a unit is measured alone, and gives way
// to its parts, only where a chunk may end in it. Most paragraphs are therefore never divided into sentences.
import { withIndentation } from './lines.js';
import { OverlapFinder } from './overlap.js';
import { ChunkEnd, type Ruler } from './ruler.js';
import { firstPassing } from './search.js';
import type { ChunkSplit, UnitFinder } from './unit-finder.js';
import { UnitQueue } from './unit-queue.js';
import {
  FITS,
  GRAPHEME,
  HEADING,
  INDENTED,
  SEGMENT,
  SENTENCE_GROUPS,
  STICKY,
  WORD,
  type Span,
  type Unit,
} from './unit.js';

/**
 * The units that a chunk must start with, beside what it shares: any headings and marker that stay with a unit, and that
 * unit. They have been measured together and fit, unless they are one grapheme.
 */
interface Opening {
  readonly first: number;
  readonly last: number;
}

export class Chunker {
  readonly #document: string;
  readonly #finder: UnitFinder;
  readonly #ruler: Ruler;
  /** The units from the first of the current chunk on. */
  readonly #queue: UnitQueue;
  /** The shapes that give way to their parts even if they fit. */
  readonly #groups: number;

  constructor(document: string, finder: UnitFinder, ruler: Ruler, split: ChunkSplit) {
    this.#document = document;
    this.#finder = finder;
    this.#ruler = ruler;
    this.#queue = new UnitQueue(finder.unitsOf(split));
    this.#groups = split === 'sentence' ? SENTENCE_GROUPS : 0;
  }

  *chunks(overlap: number): Generator<Span> {
    const queue = this.#queue;
    if (!queue.has(0)) return;
    let opening: Opening | undefined = this.#allIfShort() ?? this.#openingAt(0, 0);
    let start = this.#startOf(opening);
    for (let last = opening.last; ;) {
      [last, opening] = this.#fill(start, last);
      const chunk = { start, end: queue.endOf(last) };
      yield chunk;
      if (opening === undefined) return;
      start = this.#sharedStart(chunk, opening, overlap) ?? this.#startOf(opening);
      let dropped = 0;
      while (queue.endOf(dropped) <= start) dropped++;
      queue.drop(dropped);
      last = opening.last - dropped;
    }
  }

  /** Every unit, if the document is expected to be one chunk and is. Many are, and they need no sentences found. */
  #allIfShort(): Opening | undefined {
    const queue = this.#queue;
    const start = queue.startOf(0);
    // Room for indentation could take a second chunk.
    if (this.#document.length > this.#ruler.expectedLength || withIndentation(this.#document, start) < start)
      return undefined;
    let last = 0;
    while (queue.has(last + 1)) last++;
    return this.#ruler.fits(start, queue.endOf(last)) ? { first: 0, last } : undefined;
  }

  /** The last unit of a chunk that is known to reach the unit `known`, and the opening of the next chunk, if any. */
  #fill(start: number, known: number): [number, Opening | undefined] {
    const queue = this.#queue;
    const chunkEnd = new ChunkEnd(this.#ruler, start);
    for (let last = known; ;) {
      last = this.#lastThatFits(chunkEnd, last);
      const next = last + 1;
      if (!queue.has(next)) return [last, undefined];
      let first = next;
      while (first - 1 > known && queue.is(first - 1, STICKY)) first--;
      const opening = this.#openingAt(first, next);
      // If the next unit was cut to stay with a heading, its first parts may fit in this chunk.
      if (!chunkEnd.isRuledOut(queue.endOf(next))) continue;
      const before = opening.first - 1;
      // Token counts can rise as text gets shorter, so a chunk that gives up its last units is measured again.
      if (before === last || before === known || this.#ruler.fits(start, queue.endOf(before))) return [before, opening];
      return [last, this.#openingAt(next, next)];
    }
  }

  /** The last unit that fits in a chunk that is known to reach the unit `last`. The unit after it is settled. */
  #lastThatFits(chunkEnd: ChunkEnd, last: number): number {
    const queue = this.#queue;
    while (queue.has(last + 1)) {
      const estimate = chunkEnd.estimate();
      let beyond = last + 1;
      for (; queue.has(beyond); beyond++) {
        if (queue.endOf(beyond) > estimate) this.#settle(beyond);
        if (queue.endOf(beyond) > estimate) break;
      }
      const tried = Math.max(beyond - 1, last + 1);
      if (chunkEnd.isRuledOut(queue.endOf(tried))) break;
      if (chunkEnd.fits(queue.endOf(tried))) last = tried;
    }
    return last;
  }

  /** Lets the unit at `index` give way to its parts, and so the first of those, until it fits or is a grapheme. */
  #settle(index: number): void {
    const queue = this.#queue;
    while (!queue.is(index, FITS | GRAPHEME)) {
      const isWhole = !queue.is(index, this.#groups) && this.#ruler.fits(queue.startOf(index), queue.endOf(index));
      if (isWhole) queue.mark(index, FITS);
      else this.#divide(index);
    }
  }

  #divide(index: number): void {
    this.#queue.replace(index, this.#finder.partsOf(this.#queue.at(index)));
  }

  /**
   * The opening that holds the unit `next`, where those from `first` to before it are sticky. It takes as many of them as
   * fit beside the next word, and cuts the unit that has that word if they need the room.
   */
  #openingAt(first: number, next: number): Opening {
    const queue = this.#queue;
    const fits = (from: number, end: number): boolean => this.#ruler.fits(queue.startOf(from), end);
    let last = this.#afterSticky(next);
    if (last !== undefined && (first === last || fits(first, queue.endOf(last)))) return { first, last };

    const alone = { first: next, last: next };
    if (last === undefined) return alone;
    const wordEnd = this.#firstWordEnd(queue.at(last));
    const stop = Math.min(next + 1, last);
    first = firstPassing(first, stop, first, (from) => fits(from, wordEnd));
    if (first === stop) return alone;
    while (!fits(first, queue.endOf(last))) {
      if (queue.endOf(last) <= wordEnd) return alone;
      this.#divide(last);
      last = this.#afterSticky(last);
      if (last === undefined) return alone;
    }
    return { first, last };
  }

  /**
   * Settles the units from `from` on, and gives the first that is not sticky or that ends the document. Gives nothing if
   * the sticky ones before it are more than a chunk holds.
   */
  #afterSticky(from: number): number | undefined {
    const queue = this.#queue;
    for (let index = from, countToMeasure = 4; ; index++) {
      this.#settle(index);
      if (!queue.is(index, STICKY) || !queue.has(index + 1)) return index;
      if (index - from < countToMeasure) continue;
      if (!this.#ruler.fits(queue.startOf(from), queue.endOf(index))) return undefined;
      countToMeasure *= 2;
    }
  }

  /** Where the first word of a unit ends that is in no heading or marker. */
  #firstWordEnd(unit: Unit): number {
    if (unit.kind & (SEGMENT | GRAPHEME) || (unit.kind & WORD && !this.#finder.isUnspaced(unit))) return unit.end;
    for (const part of this.#finder.partsOf(unit)) if (!(part.kind & STICKY)) return this.#firstWordEnd(part);
    return unit.end;
  }

  /** The start of a chunk that shares nothing. */
  #startOf({ first, last }: Opening): number {
    const start = this.#queue.startOf(first);
    const indented = this.#queue.is(first, INDENTED) ? withIndentation(this.#document, start) : start;
    return indented < start && this.#ruler.fits(indented, this.#queue.endOf(last)) ? indented : start;
  }

  /** Where the text starts that the chunk with this opening shares with the one before, if it shares any. */
  #sharedStart(before: Span, opening: Opening, overlap: number): number | undefined {
    if (overlap === 0 || this.#queue.is(opening.first, HEADING)) return undefined;
    const ruler = this.#ruler;
    const openingEnd = this.#queue.endOf(opening.last);
    const limits = {
      allows: (start: number) =>
        start > before.start && ruler.measure(start, before.end) <= overlap && ruler.fits(start, openingEnd),
      expectedStart: Math.max(
        before.end - (ruler.expectedLength * overlap) / ruler.size,
        openingEnd - ruler.expectedLength,
      ),
    };
    return new OverlapFinder(this.#document, this.#finder, limits).startIn(this.#queue, opening.first, this.#groups);
  }
}
