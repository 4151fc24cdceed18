/** How many strings are held before they are joined into one. */
const MOST_PARTS = 4096;

/**
 * `text.replace(pattern, replacement)`, for a global pattern that matches no empty text. `replace` itself holds tens of
 * bytes for each match until the end, which fills the heap where a text has millions.
 */
export function replaceEach(text: string, pattern: RegExp, replacement: (match: string) => string): string {
  let from = (pattern.lastIndex = 0);
  let match = pattern.exec(text);
  if (match === null) return text;
  let joined = '';
  let parts: string[] = [];
  for (; match !== null; match = pattern.exec(text)) {
    if (parts.push(text.slice(from, match.index), replacement(match[0])) >= MOST_PARTS) {
      joined += parts.join('');
      parts = [];
    }
    from = pattern.lastIndex;
  }
  return joined + parts.join('') + text.slice(from);
}
