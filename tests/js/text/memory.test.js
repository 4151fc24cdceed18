// Text that is large, or endless, gives its result or an error, and never fills the heap.
import { decode, ragged, textChunks, textWindows, tokenize, tokenizer, zeros } from 'ndwindow';
import { expectError, testRefusals } from '../support/errors.js';
import { inSmallHeap } from '../support/small-heap.js';

function* endless(text) {
  for (;;) yield text;
}

describe('a vocabulary keeps no document alive:', () => {
  // The documents are 60 MB in all, and each has one new token, which is long enough to be a slice.
  test.each([
    ['tokenizer', 'whitespace', 4000],
    ['tokenizer', 'whitespace', 100_000],
    ['tokenizer', 'function', 100_000],
    ['tokenize', 'whitespace', 100_000],
    ['tokenize', 'function', 100_000],
    ['tokenize', 'grapheme', 100_000],
  ])('%s, with split %s, of texts of %i characters', (fn, split, length) => {
    const count = 60e6 / length;
    const job = (nd, fn, split, length, count) => {
      const options = { split: split === 'function' ? (text) => [text.slice(0, 30)] : split };
      function* docs() {
        for (let i = 0; i < count; i++) {
          const token = String.fromCharCode(0x4e00 + i).padEnd(30, '\u0301');
          // Graphemes are slow to find, so there the rest of the document is sliced off, which keeps it alive as well.
          const text = Buffer.from(token.padEnd(length), 'utf16le').toString('utf16le');
          yield split === 'grapheme' ? text.slice(0, 30) : text;
        }
      }
      if (fn === 'tokenize') return nd.tokenize(docs(), options).vocabulary.length;
      const table = nd.tokenizer(options);
      for (const text of docs()) table.encode(text);
      return table.vocabulary.length;
    };
    expect(inSmallHeap(32, job, fn, split, length, count)).toBe(count);
  });
});

test('tokenize replaces a million lone surrogates in a small heap', () => {
  const job = ({ tokenize }) =>
    tokenize('\ud800a'.repeat(1e6), { split: (text) => [text] }).vocabulary[0] === '\ufffda'.repeat(1e6);
  expect(inSmallHeap(32, job)).toBe(true);
});

test.each([
  ['short lines', 'a\n', 1000, 'sentence', 2000],
  ['short lines, by paragraph', 'a\n', 1000, 'paragraph', 2000],
  ['short paragraphs', 'a\n\n', 1e9, 'paragraph', 1],
  ['short lines, by line', 'a\n', 1000, 'line', 2000],
  ['items of one list', '- a\n', 1000, 'paragraph', 4000],
  ['headings', '# a\n', 1000, 'section', 4000],
  ['one-letter words in one chunk', 'a ', 1e9, 'word', 1],
  ['the letters of one word', 'a', 999_999, 'word', 2],
])('textChunks cuts a million %s in a small heap', (_, unit, size, split, expected) => {
  const job = ({ textChunks }, unit, size, split) =>
    textChunks(unit.repeat(1e6), size, { split, measure: (text) => text.length }).length;
  expect(inSmallHeap(24, job, unit, size, split)).toBe(expected);
});

describe('a limit is reached before the heap is full:', () => {
  test('that on the documents of an endless generator', () => {
    const job = ({ tokenize }) => tokenize({ [Symbol.iterator]: () => ({ next: () => ({ value: '' }) }) });
    expect(inSmallHeap(32, job)).toBe('RangeError: tokenize: docs is over the limit of 2^26 entries');
  });

  test('that on chunks', () => {
    const job = ({ textChunks }) => textChunks('a '.repeat(2 ** 24 + 1), 1, { split: 'word' });
    expect(inSmallHeap(512, job)).toMatch(/^RangeError: textChunks: the result is over the limit of 2\^21 chunks/);
  });

  test('that on chunks, each of which has six headings', () => {
    const job = ({ textChunks }) =>
      textChunks(`# a\n## b\n### c\n#### d\n##### e\n###### f\n${'|fourteen chars\n'.repeat(2 ** 21)}`, 15);
    expect(inSmallHeap(512, job)).toMatch(/^RangeError: textChunks: the result is over the limit of 2\^21 chunks/);
  });

  test('that on a vocabulary', () => {
    const job = ({ tokenize }) =>
      tokenize(
        (function* () {
          for (let i = 0; i <= 2 ** 22; i++) yield i.toString(36);
        })(),
      );
    expect(inSmallHeap(512, job)).toMatch(/^RangeError: tokenize: the vocabulary is over the limit of 2\^22 tokens/);
  });

  test('that on a vocabulary, which unknown words do not count towards', () => {
    const job = ({ tokenizer }) =>
      tokenizer({ vocabulary: ['0'], unknown: 0 }).encode(
        (function* () {
          for (let i = 0; i <= 2 ** 22; i++) yield i.toString(36);
        })(),
      ).length;
    expect(inSmallHeap(32, job)).toBe(2 ** 22 + 1);
  });

  test('that on lists of tokens', () => {
    const job = ({ decode }) =>
      decode(new Uint8Array(2 ** 25), ['a'], { mask: new Uint8Array(2 ** 25).fill(1) }).length;
    expect(inSmallHeap(512, job)).toBe(2 ** 25);
  });
});

test('a tokenizer that has refused a token goes on with the room that is left', () => {
  const table = tokenizer({ vocabulary: ['x'.repeat(2 ** 26 - 2)] });
  expectError(
    () => table.encode('a bc'),
    RangeError,
    'tokenizer.encode: the vocabulary is over the limit of 2^26 code units',
  );
  expect(table.encode('bc').toArray()).toEqual([[1]]);
});

const LONG = 'x'.repeat(2 ** 24);
testRefusals([
  ['endless long text to tokenize', () => tokenize(endless(LONG), { split: () => [] }), RangeError, '2^30 code units'],
  [
    'endless long text to chunk',
    () => textChunks(endless(LONG), 2 ** 24, { split: 'word' }),
    RangeError,
    '2^27 code units',
  ],
  ['an endless vocabulary', () => tokenizer({ vocabulary: endless('') }), RangeError, '2^22 tokens'],
  [
    'an endless vocabulary of long tokens',
    () => tokenizer({ vocabulary: endless(LONG) }),
    RangeError,
    '2^26 code units',
  ],
  [
    'a new word beyond any vocabulary',
    () => tokenize('y', { vocabulary: Array(4).fill(LONG) }),
    RangeError,
    '2^26 code units',
  ],
  ['a text of too many windows', () => textWindows('a '.repeat(2 ** 22 + 1), 1), RangeError, '2^25 entries'],
  [
    'an array of too many rows to decode',
    () => decode(zeros([2 ** 23, 0]), []),
    RangeError,
    '0 tokens in 8388608 lists',
  ],
  [
    'ragged rows that are together too long to decode',
    () => decode(ragged(new Uint8Array(2 ** 25), [0, 2 ** 24, 2 ** 25]), []),
    RangeError,
    '2^25 entries',
  ],
]);
