// Text a sentence at a time, and in chunks.
import { distinctWords, documents, random } from '../inputs.mjs';

/** As many whole words as fit in `size` characters, chunk after chunk. */
function wordChunks(doc, size) {
  const chunks = [];
  let [start, end] = [-1, -1];
  for (const { 0: word, index } of doc.matchAll(/\S+/g)) {
    if (start < 0) start = index;
    if (index + word.length - start > size) {
      chunks.push(doc.slice(start, end));
      start = index;
    }
    end = index + word.length;
  }
  chunks.push(doc.slice(start, end));
  return chunks;
}

/** Pages of about 10 KB, in which every heading fits in a chunk beside the sentence that follows it. */
function markdownPages(count) {
  return documents(count, 9000, 30000).map((doc) => {
    const words = doc.match(/[a-z]+/g);
    const some = (length) => words.splice(0, length).join(' ');
    const times = (length, make) => Array.from({ length }, (_, i) => make(i));
    const blocks = [`# ${some(3)}`];
    while (words.length > 200) {
      blocks.push(
        `## ${some(3)}`,
        ...times(2, () => times(4, (i) => `The ${some(8 + 2 * i)}.`).join(' ')),
        times(4, () => `- ${some(9)}`).join('\n'),
        times(5, (i) => (i === 1 ? '| --- | --- |' : `| ${some(2)} | ${some(5)} |`)).join('\n'),
        ['```', ...times(4, () => `  ${some(5)}`), '```'].join('\n'),
      );
    }
    return blocks.join('\n\n');
  });
}

/** As many sentences, items, rows and fenced blocks as fit. It needs a blank line between blocks, and none within. */
function markdownChunks(page, size, sentences) {
  const chunks = [];
  let [start, end, headingStart] = [0, 0, -1];
  for (const { 0: block, index } of page.matchAll(/.+(\n.+)*/g)) {
    if (block[0] === '#') {
      if (headingStart < 0) headingStart = index;
      continue;
    }
    const units = /^[-|`]/.test(block)
      ? block.matchAll(block[0] === '`' ? /.+/gs : /.+/g)
      : Array.from(sentences.segment(block), ({ segment, index }) => ({ 0: segment.trimEnd(), index }));
    for (const { 0: unit, index: at } of units) {
      if (index + at + unit.length - start > size) {
        chunks.push(page.slice(start, end));
        start = headingStart < 0 ? index + at : headingStart;
      }
      [end, headingStart] = [index + at + unit.length, -1];
    }
  }
  chunks.push(page.slice(start, end));
  return chunks;
}

export const text = {
  'text-sentences': {
    about: '`tokenizer` on 2,000 sentences of 16 words, one a call, with 50k known words',
    prepare(nd) {
      const vocabulary = distinctWords(50000);
      const ids = new Map(vocabulary.map((word, id) => [word, id]));
      const sentences = Array.from({ length: 2000 }, (_, seed) =>
        Array.from(random(Int32Array, 16, seed, vocabulary.length), (id) => vocabulary[id]).join(' '),
      );
      const { encode } = nd.tokenizer({ vocabulary, unknown: 0 });
      return {
        plain: () => sentences.map((line) => Int32Array.from(line.split(/\s+/).map((word) => ids.get(word) ?? 0))),
        ours: () => sentences.map((line) => encode(line).values.data),
      };
    },
  },
  'text-chunks': {
    about: '`textChunks` of 500 characters, by word, of 100 documents of 10 KB',
    prepare(nd) {
      const docs = documents(100, 10000, 30000);
      return {
        plain: () => docs.flatMap((doc) => wordChunks(doc, 500)),
        ours: () => nd.textChunks(docs, 500, { split: 'word' }).map((chunk) => chunk.text),
      };
    },
  },
  'text-markdown': {
    about: '`textChunks` of 500 characters, of 100 Markdown pages of 10 KB',
    prepare(nd) {
      const pages = markdownPages(100);
      const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });
      return {
        plain: () => pages.flatMap((page) => markdownChunks(page, 500, sentences)),
        ours: () => nd.textChunks(pages, 500).map((chunk) => chunk.text),
      };
    },
  },
};
