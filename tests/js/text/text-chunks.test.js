import fc from 'fast-check';
import { encode } from 'gpt-tokenizer/encoding/r50k_base';
import { textChunks } from 'ndwindow';
import { among, between, fields, forAll, withFields } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { upTo } from '../support/tensor.js';

const KINDS = ['paragraph', 'sentence', 'word', 'grapheme'];
const segmentsOf = (granularity) => {
  const segmenter = new Intl.Segmenter('en', { granularity });
  return (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
};
const [sentencesOf, graphemesOf] = ['sentence', 'grapheme'].map(segmentsOf);

/** Each gives parts that are together as long as the text. */
const PARTS = {
  paragraph: (text) => text.split(/(\n\s*\n)/),
  sentence: (text) => PARTS.paragraph(text).flatMap((part) => sentencesOf(part.replace(/[\r\n]/g, ' '))),
  word: (text) => text.split(/(\s+)/),
  grapheme: graphemesOf,
};

function twin(doc, size, { overlap = 0, split = 'sentence', measure = (text) => text.length }) {
  function unitsOf(from, to, kind) {
    return PARTS[kind](doc.slice(from, to)).flatMap(({ length }) => {
      const part = doc.slice(from, (from += length));
      const start = from - part.trimStart().length;
      const end = start + part.trim().length;
      if (start === end) return [];
      const isWhole = kind === 'grapheme' || measure(part.trim()) <= size;
      return isWhole ? [{ start, end }] : unitsOf(start, end, KINDS[KINDS.indexOf(kind) + 1]);
    });
  }
  const units = unitsOf(0, doc.length, split);
  const textOf = (first, last) => doc.slice(units[first].start, units[last].end);
  const chunks = [];
  for (let first = 0; first < units.length;) {
    let last = first;
    while (last + 1 < units.length && measure(textOf(first, last + 1)) <= size) last++;
    chunks.push({ doc: 0, start: units[first].start, end: units[last].end, text: textOf(first, last) });
    if (last + 1 === units.length) break;
    do first++;
    while (first <= last && (measure(textOf(first, last)) > overlap || measure(textOf(first, last + 1)) > size));
  }
  return chunks;
}

const PIECES = [
  ...['The', 'ship', 'a', 'etc.', '42', 'extraordinarily', 'e\u0301', '日本語', '。', '👩‍💻', '🇫🇷', '\ud83d'],
  ...[' ', ' ', ' ', ' ', '. ', '! ', '?” ', '\n', '\r\n', '\n\n', '\r\n \t\r\n', '\u00a0'],
];
const MEASURES = [undefined, (text) => text.split(/\s+/).length, (text) => Buffer.byteLength(text) / 4];

/** Seeded text of `count` pieces. */
function textOf(count, pieces = PIECES, state = 1) {
  return upTo(count)
    .map(() => pieces[((state = (state * 48271) % (2 ** 31 - 1)) >> 8) % pieces.length])
    .join('');
}

test('takes as many units as fit, and begins the next chunk as early as the overlap allows', () => {
  const doc = fc.array(among(PIECES), { maxLength: 80, size: 'max' }).map((pieces) => pieces.join(''));
  const drawing = withFields(fields({ doc, size: between(1, 60) }), ({ size }) => ({
    options: fields({ overlap: between(0, size - 1), split: among(KINDS.slice(0, 3)), measure: among(MEASURES) }),
  }));
  forAll(
    drawing,
    ({ doc, size, options }) => expect(textChunks(doc, size, options)).toEqual(twin(doc, size, options)),
    400,
  );
});

test.each([
  [
    'many sentences',
    textOf(
      9000,
      PIECES.filter((piece) => piece.split('\n').length < 3 && piece !== '\n' && piece !== '\r\n'),
    ),
    90,
  ],
  ['wrapped lines and blank ones', textOf(9000, [...PIECES, '\n\ufeff\n', ' '.repeat(200)]), 90],
  // Whether "etc." ends a sentence shows only at the next letter.
  ['breaks that are decided far ahead', textOf(60, ['See etc. ', '42 '.repeat(500), 'and so on. ', 'The end. ']), 2500],
  [
    'one endless word',
    textOf(3000, ['a', 'e\u0301', '日', '👩‍💻', '🇫🇷', '🇩', 'x'.repeat(300), '\u0301'.repeat(300)]).slice(0, 9000),
    7,
  ],
])('a long paragraph of %s is cut as if it were segmented whole', (_, doc, size) => {
  expect(JSON.stringify(textChunks(doc, size))).toBe(JSON.stringify(twin(doc, size, {})));
});

test('numbers the documents of any iterable, and gives no chunk for a blank one', () => {
  expect(textChunks(new Set([' One. ', '\n', 'Two.']), 9)).toEqual([
    { doc: 0, start: 1, end: 5, text: 'One.' },
    { doc: 2, start: 0, end: 4, text: 'Two.' },
  ]);
});

test.each(['\n', '\r\n', '\r', '\u2028'])('one %j is a space, and two end a paragraph', (line) => {
  const texts = textChunks(`a b${line}${line}c${line}d`, 6 + line.length, { split: 'paragraph' }).map(
    ({ text }) => text,
  );
  expect(texts).toEqual(['a b', `c${line}d`]);
  expect(textChunks(`Go. We${line}Sail.`, 9).map(({ text }) => text)).toEqual(['Go.', `We${line}Sail.`]);
});

test.each([
  ['a BPE tokenizer', (text) => encode(text).length],
  ['a measure that often falls', (text) => text.length * (1 + (text.length % 3))],
])('with %s no chunk is too long, overlaps too far, or leaves out any text', (_, measure) => {
  const doc = textOf(
    1500,
    PIECES.filter((piece) => piece.isWellFormed()),
  );
  for (const [size, overlap, split] of [
    [24, 0, 'sentence'],
    [24, 9, 'word'],
    [100, 30, 'paragraph'],
  ]) {
    let covered = 0;
    for (const { start, end, text } of textChunks(doc, size, { overlap, split, measure })) {
      expect(text).toBe(doc.slice(start, end));
      expect(measure(text)).toBeLessThanOrEqual(size);
      expect(measure(doc.slice(start, covered))).toBeLessThanOrEqual(overlap);
      expect([doc.slice(covered, start).trim(), end > covered]).toEqual(['', true]);
      covered = end;
    }
    expect(covered).toBe(doc.trimEnd().length);
  }
});

test.each([
  ['even words', 'abc '.repeat(20000)],
  ['short words before long ones', `${'a '.repeat(500)}${`${'x'.repeat(1000)} `.repeat(200)}`.repeat(2)],
])('measures %s a logarithmic number of times over', (_, doc) => {
  const size = 1024;
  let measured = 0;
  const measure = ({ length }) => ((measured += length), length);
  const chunks = textChunks(doc, size, { split: 'word', overlap: 500, measure });
  const total = chunks.reduce((sum, { text }) => sum + text.length, doc.length);
  expect(measured).toBeLessThan(2 * Math.log2(size) * total);
});

test('a measure may itself cut text into chunks', () => {
  const measure = (text) => textChunks(text, 1, { split: 'word' }).length;
  expect(textChunks('a b\n\nc d e', 2, { measure }).map(({ text }) => text)).toEqual(['a b', 'c d', 'e']);
});

testRefusals([
  [
    'an overlap as large as the size',
    () => textChunks('a', 3, { overlap: 3 }),
    RangeError,
    'overlap must be an integer from 0 to 2',
  ],
  ['an unknown split', () => textChunks('a', 3, { split: 'line' }), RangeError, "'sentence' or 'word'"],
  ['a measure that is no function', () => textChunks('a', 3, { measure: 4 }), TypeError, 'measure must be a function'],
  ['a measure that gives the ids', () => textChunks('a', 3, { measure: encode }), TypeError, 'the result of measure'],
  ['a measure that gives NaN', () => textChunks('a', 3, { measure: Number }), RangeError, 'got NaN'],
]);
