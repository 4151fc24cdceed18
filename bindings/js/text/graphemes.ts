// Splitting text into what readers see as characters.
import { wellFormed } from './utf8.js';

/** Intl.Segmenter takes time in proportion to the whole string for each segment, so it is given short pieces. */
const PIECE = 256;

export function graphemeSplitter(fn: string): (text: string) => Iterable<string> {
  if (typeof Intl === 'undefined' || typeof Intl.Segmenter !== 'function') {
    throw new TypeError(
      `${fn}: split 'grapheme' needs Intl.Segmenter, which this runtime lacks; use 'codepoint' or a function`,
    );
  }
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'grapheme' });
  return function* (document) {
    const text = wellFormed(document);
    for (let start = 0, length = PIECE; start < text.length;) {
      let stop = start + length;
      if ((text.codePointAt(stop - 1) ?? 0) > 0xffff) stop++;
      const first = start;
      for (const { segment } of segmenter.segment(text.slice(start, stop))) {
        // A grapheme at the end of a piece may go on in the next.
        if (start + segment.length === stop && stop < text.length) break;
        yield segment;
        start += segment.length;
        if (length > PIECE) break;
      }
      length = start === first ? 2 * length : PIECE;
    }
  };
}
