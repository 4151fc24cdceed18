import { literal } from '../ui/code.js';
import { keepLast } from './keep-last.js';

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
const MARKDOWN = { name: /\.(md|mdx|markdown)$/i, heading: /^ {0,3}#{1,6}[ \t]+\S/m };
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

/** Text with no such name counts too if it has a heading, except as lines, where `#` more likely starts a comment. */
const isMarkdown = ({ text, file }: Text, unit: DocumentUnit): boolean =>
  MARKDOWN.name.test(file?.name ?? '') || (unit !== 'line' && MARKDOWN.heading.test(text));

/** `units` has the unit of each text. */
function codeOf(texts: Text[], units: DocumentUnit[], docs: string[]): string[] {
  if (docs.length <= INLINE.documents && docs.join('').length <= INLINE.characters) {
    return ['const docs = [', ...docs.map((doc) => `  ${literal(doc)},`), '];'];
  }
  const reading = [
    "import { readFileSync } from 'node:fs';",
    // Without `stream`, some versions of Node read Windows-1252 as Latin-1.
    'const read = (name, encoding) => new TextDecoder(encoding).decode(readFileSync(name), { stream: true });',
  ];
  const entries = texts.map(({ text, file }, i) => {
    const tidied = `tidy(${file ? `read(${literal(file.name)}, ${literal(file.encoding)})` : literal(text)})`;
    return units[i] === 'file' ? `  ${tidied},` : `  ...${tidied}.split(${BREAKS[units[i]]}),`;
  });
  return [
    ...(texts.some(({ file }) => file) ? reading : []),
    String.raw`const tidy = (text) => text.normalize().split(/\r*\n|\r/).map((line) => line.trimEnd()).join('\n');`,
    'const docs = [',
    ...entries,
    '].map((doc) => doc.trim()).filter(Boolean);',
  ];
}

export interface Documents {
  /** The same list for as long as the corpus is the same. */
  docs: string[];
  /** What to call a document: its file's name, and its place there. */
  titleOf: (index: number) => string;
  /** The files that have documents, each with the index of its first. */
  files: { name: string; firstDoc: number }[];
  /** Whether a text was kept whole for being Markdown. */
  hasMarkdown: boolean;
  /** Lines that give `docs`. */
  code: string[];
}

function divide({ texts, unit }: Corpus, keepMarkdownWhole: boolean): Documents {
  const isWhole = texts.map((text) => keepMarkdownWhole && isMarkdown(text, unit));
  const units = isWhole.map((whole) => (whole ? 'file' : unit));
  const byText = texts.map(({ text }, i) => split(text, units[i]));
  const titleOf = (index: number): string => {
    let [at, place] = [0, index];
    for (; place >= byText[at].length; at++) place -= byText[at].length;
    const name = texts[at].file?.name;
    if (name === undefined) return `Document ${index + 1}`;
    return units[at] === 'file' ? name : `${name}, ${unit} ${place + 1}`;
  };
  let count = 0;
  const files = texts.flatMap(({ file }, i) => {
    const firstDoc = count;
    count += byText[i].length;
    return file && count > firstDoc ? [{ name: file.name, firstDoc }] : [];
  });
  const docs = byText.flat();
  return { docs, titleOf, files, hasMarkdown: isWhole.includes(true), code: codeOf(texts, units, docs) };
}

const lastDocuments = keepLast<Documents>();

/** With `keepMarkdownWhole`, a Markdown text is one document whatever the unit, so that its headings stay with it. */
export function documentsOf(corpus: Corpus, { keepMarkdownWhole = false } = {}): Documents {
  const contents = corpus.texts.flatMap(({ text, file }) => [text, file?.name, file?.encoding]);
  return lastDocuments([corpus.unit, keepMarkdownWhole, ...contents], () => divide(corpus, keepMarkdownWhole));
}
