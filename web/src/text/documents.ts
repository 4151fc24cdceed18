export type DocumentUnit = 'paragraph' | 'line' | 'file';

const BREAKS = { paragraph: /\n\s*\n/, line: /\n/ };

/** The documents in some texts, without the spaces at the ends of lines, and without empty ones. */
export function splitDocuments(texts: readonly string[], unit: DocumentUnit): string[] {
  return texts
    .map((text) =>
      text
        .split('\n')
        .map((line) => line.trimEnd())
        .join('\n'),
    )
    .flatMap((text) => (unit === 'file' ? [text] : text.split(BREAKS[unit])))
    .map((document) => document.trim())
    .filter((document) => document !== '');
}
