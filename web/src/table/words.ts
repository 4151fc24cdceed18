// The words in dates, as the browser knows them for any language.
import { Info } from 'luxon';

/** Tried together unless the user names a language. No two of them shorten different months alike. */
const USUAL = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'ja', 'ko'];
const ENGLISH = Info.months('short', { locale: 'en-US' });
export const WORD = /(?<=\d)[年月日]|[\p{L}\p{M}]+/gu;
const WORD_IN_BRACKETS = new RegExp(`[(（]?(${WORD.source})[)）]?`, 'gu');

const vocabularies: Record<string, { months: string[]; idle: string[]; known: Map<string, number> }> = {};

/** Twelve names after twelve, and the words that say nothing more: weekdays, and such as the "de" of Spanish. */
function vocabularyOf(language = ''): (typeof vocabularies)[string] {
  const all = (namesIn: (options: { locale: string }) => string[]): string[] =>
    (language ? [language] : USUAL).flatMap((locale) => namesIn({ locale })).map((name) => name.toLowerCase());
  const joiners = ({ locale }: { locale: string }): string[] =>
    new Intl.DateTimeFormat(locale, { dateStyle: 'long', timeStyle: 'short' })
      .formatToParts()
      .flatMap((part) => (part.type === 'literal' ? part.value : []));
  return (vocabularies[language] ??= {
    months: all((of) =>
      [Info.months('long', of), Info.monthsFormat('long', of), Info.monthsFormat('short', of)].flat(),
    ),
    idle: all((of) => [
      ...Info.weekdays('long', of),
      ...Info.weekdays('short', of),
      ...joiners(of),
      'st nd rd th er weds',
    ])
      .join()
      .match(WORD)!,
    known: new Map(),
  });
}

const startsLike = (name: string, word: string): boolean => (word.length < 3 ? name === word : name.startsWith(word));

/** The month, from 0, that a word names or begins, or NaN. Excel's German writes March as Mrz. */
export function monthOf(word: string, language?: string): number {
  const { months, known } = vocabularyOf(language);
  if (!known.has(word)) {
    const start = word.toLowerCase().replace('mrz', 'mär');
    const found = new Set(months.flatMap((name, i) => (startsLike(name, start) ? i % 12 : [])));
    known.set(word, found.size === 1 ? [...found][0] : NaN);
  }
  return known.get(word)!;
}

/** A day's numbers and its month in English, with a space between each two. Any other word becomes a question mark. */
export function inEnglish(day: string, language?: string): string {
  // SO-2024-01 is a sales order, not a Sunday.
  const isIdle = (word: string): boolean =>
    !/^[a-z]+[-\d]/i.test(day) && vocabularyOf(language).idle.some((each) => startsLike(each, word.toLowerCase()));
  return (
    day
      .replace(
        WORD_IN_BRACKETS,
        (_, word: string) => ` ${ENGLISH[monthOf(word, language)] ?? (isIdle(word) ? '' : '?')} `,
      )
      .replace(/[-/.,\s]+/g, ' ')
      .trim()
      // In French and Spanish, mar before a whole date is Tuesday.
      .replace(/^Mar (?=\d+ \w+ \d+$)/, '')
  );
}
