import { literal } from '../ui/code.js';

export type DocumentUnit = 'paragraph' | 'line' | 'file';

export interface Text {
  text: string;
  /** What the copied code needs to read it. Absent for what was typed. */
  file?: { name: string; encoding?: string };
}

/** What all the cards of the view work on. */
export interface Corpus {
  texts: Text[];
  unit: DocumentUnit;
}

const BREAKS = { paragraph: /\n{2,}/, line: /\n/ };
/** So few and so short documents are written out in the code. */
const INLINE = { documents: 20, characters: 600 };

/** The documents in a text, without the spaces at the ends of lines, and without empty ones. */
function split(text: string, unit: DocumentUnit): string[] {
  const tidy = text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
  return (unit === 'file' ? [tidy] : tidy.split(BREAKS[unit])).map((doc) => doc.trim()).filter(Boolean);
}

function codeOf({ texts, unit }: Corpus, docs: string[]): string[] {
  if (docs.length <= INLINE.documents && docs.join('').length <= INLINE.characters) {
    return ['const docs = [', ...docs.map((doc) => `  ${literal(doc)},`), '];'];
  }
  const reading = [
    "import { readFileSync } from 'node:fs';",
    // Without `stream`, some versions of Node read Windows-1252 as Latin-1.
    'const read = (name, encoding) => new TextDecoder(encoding).decode(readFileSync(name), { stream: true });',
  ];
  return [
    ...(texts.some(({ file }) => file) ? reading : []),
    'const docs = [',
    ...texts.map(
      ({ text, file }) => `  ${file ? `read(${literal(file.name)}, ${literal(file.encoding)})` : literal(text)},`,
    ),
    ']',
    String.raw`  .map((text) => text.normalize().split(/\r*\n|\r/).map((line) => line.trimEnd()).join('\n'))`,
    ...(unit === 'file' ? [] : [`  .flatMap((text) => text.split(${BREAKS[unit]}))`]),
    '  .map((doc) => doc.trim())',
    '  .filter(Boolean);',
  ];
}

export interface Documents {
  docs: string[];
  /** What to call a document: its file's name, and its place there. */
  titleOf: (index: number) => string;
  /** Lines that give `docs`. */
  code: string[];
}

export function documentsOf(corpus: Corpus): Documents {
  const { texts, unit } = corpus;
  const byText = texts.map(({ text }) => split(text, unit));
  const titleOf = (index: number): string => {
    let [at, place] = [0, index];
    for (; place >= byText[at].length; at++) place -= byText[at].length;
    const name = texts[at].file?.name;
    if (name === undefined) return `Document ${index + 1}`;
    return unit === 'file' ? name : `${name}, ${unit} ${place + 1}`;
  };
  const docs = byText.flat();
  return { docs, titleOf, code: codeOf(corpus, docs) };
}
