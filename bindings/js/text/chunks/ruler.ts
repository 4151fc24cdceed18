// A tokenizer as `measure` takes most of the time, so what it is given is kept short. Text is measured where a chunk is
// expected to end, going by what has been measured before. Expectations choose only what is measured, never the result.

/** The length of a stretch of one document. */
export type Measure = (start: number, end: number) => number;

/** An expectation grows by at most this factor over the text that it rests on, which may measure next to nothing. */
const MOST_GROWTH = 8;
/** How far `Ruler.fits` reads into a long text at first, in expected chunks. */
const FIRST_PREFIX = 1.5;
/** After so many estimates of one chunk's end, `ChunkEnd` doubles or bisects, which bounds the cost for any measure. */
const MOST_ESTIMATES = 4;

/** Measures stretches of one document against the size of a chunk. */
export class Ruler {
  readonly measure: Measure;
  readonly size: number;
  /** The code units that a full chunk is expected to have. */
  expectedLength: number;
  /** The latest stretch that was over the size. A long line is also a long sentence and paragraph, and is measured once. */
  #overStart = -1;
  #overEnd = -1;

  constructor(measure: Measure, size: number, expectedLength: number) {
    this.measure = measure;
    this.size = size;
    this.expectedLength = expectedLength;
  }

  /** Only a stretch that has been measured whole passes. A long one fails as soon as a prefix does. */
  fits(start: number, end: number): boolean {
    if (start === this.#overStart && end >= this.#overEnd) return false;
    for (let length = Math.ceil(FIRST_PREFIX * this.expectedLength) + 16; ; length *= 2) {
      const stop = 2 * length < end - start ? start + length : end;
      if (this.measure(start, stop) > this.size) {
        [this.#overStart, this.#overEnd] = [start, stop];
        return false;
      }
      if (stop === end) return true;
    }
  }
}

/** What is known of where one chunk must end. */
export class ChunkEnd {
  readonly #ruler: Ruler;
  readonly #start: number;
  /** The furthest end that has been found to fit, and the nearest that has not, with what each measured. */
  #under: { end: number; value: number };
  #over = { end: Infinity, value: Infinity };
  #tries = 0;

  constructor(ruler: Ruler, start: number) {
    this.#ruler = ruler;
    this.#start = start;
    this.#under = { end: start, value: 0 };
  }

  /** The furthest position at which the chunk is expected to fit. It lies before any end that is ruled out. */
  estimate(): number {
    const [start, under, over] = [this.#start, this.#under, this.#over];
    const isEstimating = this.#tries < MOST_ESTIMATES;
    if (over.end === Infinity)
      return start + Math.max(this.#ruler.expectedLength, isEstimating ? 0 : 2 * (under.end - start));
    const share = isEstimating ? (this.#ruler.size - under.value) / (over.value - under.value) : 0.5;
    return Math.min(under.end + share * (over.end - under.end), over.end - 1);
  }

  isRuledOut(end: number): boolean {
    return end >= this.#over.end;
  }

  /** Measures the chunk up to `end`. */
  fits(end: number): boolean {
    const ruler = this.#ruler;
    const value = ruler.measure(this.#start, end);
    const length = end - this.#start;
    const most = Math.max(MOST_GROWTH * length, ruler.expectedLength);
    ruler.expectedLength = Math.min((length * ruler.size) / value, most);
    this.#tries++;
    if (value <= ruler.size) this.#under = { end, value };
    else this.#over = { end, value };
    return value <= ruler.size;
  }
}
