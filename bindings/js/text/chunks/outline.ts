import { leavesIn, markerEnd } from './blocks.js';
import { isSpaceAt } from './lines.js';
import { HEADING, type Unit } from './unit.js';

/** The text from `start` to `end`, without the run of `#` that may close a heading. */
function titleIn(document: string, start: number, end: number): string {
  let closing = end;
  while (closing > start && document[closing - 1] === '#') closing--;
  return document.slice(start, isSpaceAt(document, closing - 1) ? closing : end).trim();
}

/** Follows the headings of a document from its start to its end. */
export class Outline {
  readonly #document: string;
  readonly #leaves: Iterator<Unit, undefined>;
  #next: Unit | undefined;
  /** The headings in force, outermost first. */
  readonly #open: { level: number; title: string }[] = [];

  constructor(document: string) {
    this.#document = document;
    // Plain prose needs no scan.
    this.#leaves = leavesIn(document, { start: 0, end: document.includes('#') ? document.length : 0 });
    this.#next = this.#leaves.next().value;
  }

  /** The titles in force at a position, which must not lie before that of the call before. */
  titlesAt(position: number): string[] {
    const open = this.#open;
    for (; this.#next !== undefined && this.#next.start <= position; this.#next = this.#leaves.next().value) {
      const { start, end, kind } = this.#next;
      if (!(kind & HEADING)) continue;
      const level = markerEnd(this.#document, this.#next) - start;
      while (open.length > 0 && open[open.length - 1].level >= level) open.pop();
      open.push({ level, title: titleIn(this.#document, start + level, end) });
    }
    return open.map(({ title }) => title);
  }
}
