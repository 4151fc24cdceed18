// Intl.Segmenter in linear time. For each segment it takes time in proportion to the whole string, so it is given short
// pieces.

export type Granularity = 'grapheme' | 'word' | 'sentence';

/** In code units: enough for many segments. */
const PIECE_LENGTHS = { grapheme: 256, word: 512, sentence: 2048 };
/** Words of Thai or Japanese are chosen to suit those after them, so those this near the end of a piece are found again. */
const WORD_CONTEXT = 64;

/** Latin letters and signs, and the common Chinese characters. Between any two of them a grapheme ends. */
const isOwnGrapheme = (unit: number): boolean => (unit >= 0x20 && unit < 0x300) || (unit >= 0x4e00 && unit <= 0x9fff);

/**
 * Gives where each segment of a text ends. `prepare` turns each piece, which starts where a segment does, into the text
 * of the same length that is segmented in its place.
 */
export type Segmenter = (text: string, prepare?: (piece: string) => string) => Iterable<number>;

/** `advice` says what to do in a runtime that cannot. */
export function segmenterOf(fn: string, granularity: Granularity, advice: string, locale = 'en'): Segmenter {
  if (typeof Intl === 'undefined' || typeof Intl.Segmenter !== 'function')
    throw new TypeError(
      `${fn}: splitting into ${granularity}s needs Intl.Segmenter, which this runtime lacks; ${advice}`,
    );
  // Without the second, a locale that the runtime lacks would give way to the machine's own.
  const segmenter = new Intl.Segmenter([locale, 'en'], { granularity });
  const usual = PIECE_LENGTHS[granularity];
  return function* (text, prepare = (piece) => piece) {
    for (let start = 0, length = usual; start < text.length;) {
      if (granularity === 'grapheme' && isOwnGrapheme(text.charCodeAt(start))) {
        if (start + 1 === text.length || isOwnGrapheme(text.charCodeAt(start + 1))) {
          yield ++start;
          continue;
        }
      }
      const first = start;
      let stop = start + length;
      if ((text.codePointAt(stop - 1) ?? 0) > 0xffff) stop++;
      // What follows the piece can undo its last break, as a word in lower case does after "etc. 42". So a break counts
      // once another has been found after it.
      let pending = first;
      const trusted = granularity === 'word' && stop < text.length ? stop - WORD_CONTEXT : stop;
      for (const { index } of segmenter.segment(prepare(text.slice(first, stop)))) {
        if (pending > trusted) break;
        if (pending > start) yield (start = pending);
        pending = first + index;
        // A piece was lengthened to hold one long segment. Each further segment would cost its whole length again.
        if (length > usual && start > first) break;
      }
      if (stop >= text.length && (length === usual || start === first)) {
        if (pending > start) yield pending;
        yield (start = text.length);
      }
      length = start === first ? 2 * length : usual;
    }
  };
}
