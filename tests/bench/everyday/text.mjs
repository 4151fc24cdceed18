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
};
