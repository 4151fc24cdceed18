// The promises of textChunks, on random documents and on the manual.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { encode } from 'gpt-tokenizer/encoding/r50k_base';
import { textChunks } from 'ndwindow';
import { repository } from '../../../support/project.js';
import { among, between, fields, forAll, withFields } from '../../support/arbitraries.js';
import { anyLines, anyMarkdown, anyNoise, anyProse, PROSE, textOf } from './documents.js';
import { blocksOf, headingsAt } from './parsed.js';
import { twin } from './twin.js';

const SPLITS = ['section', 'paragraph', 'sentence', 'line', 'word'];
const MONOTONIC = [undefined, (text) => text.split(/\s+/).length, (text) => Buffer.byteLength(text) / 4];
const countTokens = (text) => encode(text).length;

const anyDocument = fc.oneof(anyMarkdown, anyLines, anyProse);

const anyCall = (doc, measures) =>
  withFields(fields({ doc, size: fc.oneof(between(1, 40), between(1, 200)) }), ({ size }) => ({
    options: fields({
      overlap: fc.oneof(fc.constant(0), fc.noBias(between(0, size - 1))),
      split: among(SPLITS),
      measure: among(measures),
    }),
  }));

test.each([
  ['prose', anyProse],
  ['Markdown', anyMarkdown],
])('cuts %s as its slow twin does', (_, doc) => {
  forAll(
    anyCall(doc, MONOTONIC),
    ({ doc, size, options }) => expect(textChunks(doc, size, options)).toEqual(twin(doc, size, options)),
    400,
  );
});

test.each([
  [
    'many sentences',
    textOf(
      9000,
      PROSE.filter((piece) => !piece.includes('\n')),
    ),
    90,
  ],
  ['wrapped lines and blank ones', textOf(4000, [...PROSE, `x${' '.repeat(200)}`]), 90],
  // Whether "etc." ends a sentence shows only at the next letter.
  ['breaks that are decided far ahead', textOf(60, ['See etc. ', '42 '.repeat(500), 'and so on. ', 'The end. ']), 2500],
  [
    'one endless word',
    textOf(3000, ['a', 'e\u0301', '日', '👩‍💻', '🇫🇷', '🇩', 'x'.repeat(300), '\u0301'.repeat(300)]).slice(0, 9000),
    7,
  ],
  ['Thai', textOf(1500, ['ฉัน', 'ชอบ', 'กิน', 'ข้าว', 'ตา', 'กลม', 'อากาศ', 'สวนสาธารณะ']), 12],
  ['Japanese', textOf(1500, ['図書', '館', 'で', 'コンピューター', 'を', '借りて', '東京', '都']), 12],
])('a long text of %s is cut as if it were segmented whole', (_, doc, size) => {
  expect(JSON.stringify(textChunks(doc, size))).toBe(JSON.stringify(twin(doc, size)));
});

test.each([
  ['a BPE tokenizer', countTokens, anyDocument, 200],
  ['a measure that often falls', (text) => text.length * (1 + (text.length % 3)), anyDocument, 200],
  ['noise as the document', (text) => text.length, anyNoise, 1500],
])('with %s no chunk is too long, overlaps too far, or leaves out any text', (_, measure, docs, runs) => {
  const graphemes = new Intl.Segmenter('en');
  forAll(
    anyCall(docs, [measure]),
    ({ doc, size, options }) => {
      let before = { start: -1, end: 0 };
      for (const chunk of textChunks(doc, size, options)) {
        const { start, end, text } = chunk;
        expect({
          text,
          fits: measure(text) <= size || [...graphemes.segment(text)].length === 1,
          sharesLittle: measure(doc.slice(start, before.end)) <= options.overlap,
          movesOn: start > before.start && end > before.end,
          isTrimmed: /^[ \t]*\S/.test(text) && /\S$/.test(text),
          lost: doc.slice(before.end, start).trim(),
        }).toEqual({
          text: doc.slice(start, end),
          fits: true,
          sharesLittle: true,
          movesOn: true,
          isTrimmed: true,
          lost: '',
        });
        before = chunk;
      }
      expect(before.end).toBe(doc.trimEnd().length);
    },
    runs,
  );
});

/** The blocks of these shapes that fit and yet lie whole in no chunk, unless that is to stay with a heading. */
function blocksCut(doc, chunks, shapes, fits) {
  const blocks = blocksOf(doc);
  const withHeadings = (start) => {
    const heading = blocks.find(
      ({ shape, end }) => shape === 'heading' && end < start && doc.slice(end, start).trim() === '',
    );
    return heading === undefined ? start : withHeadings(heading.start);
  };
  return blocks
    .filter(({ shape, start, end }) => shapes.includes(shape) && fits(doc.slice(withHeadings(start), end)))
    .filter(({ start, end }) => !chunks.some((chunk) => chunk.start <= start && end <= chunk.end))
    .map(({ start, end }) => doc.slice(start, end));
}

test('in any jumble of lines, the headings and blocks are those of a CommonMark parser', () => {
  forAll(
    fields({ doc: anyLines, size: between(4, 60) }),
    ({ doc, size }) => {
      const blocks = blocksOf(doc);
      // To the scan, indented code is a paragraph, and a heading is never within an item.
      fc.pre(!blocks.some(({ shape, depth }) => shape === 'indented code' || (shape === 'heading' && depth > 0)));
      const chunks = textChunks(doc, size, { split: 'paragraph' });
      expect(chunks.map(({ headings }) => headings)).toEqual(chunks.map(({ start }) => headingsAt(blocks, start)));
      expect(blocksCut(doc, chunks, ['heading', 'fence', 'list', 'item'], ({ length }) => length <= size)).toEqual([]);
    },
    1000,
  );
});

describe('the manual', () => {
  const folder = join(repository, 'docs');
  const pages = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => readFileSync(join(folder, name), 'utf8'));

  test.each([
    ['500 characters', 500, { measure: (text) => text.length }],
    ['128 tokens, with an overlap', 128, { measure: countTokens, overlap: 16 }],
  ])(
    'in chunks of %s has none that ends with a heading, or within a row, item or fence that fits',
    (_, size, options) => {
      expect(pages.length).toBeGreaterThan(20);
      for (const page of pages) {
        const chunks = textChunks(page, size, options);
        const headingEnds = blocksOf(page).flatMap(({ shape, end }) => (shape === 'heading' ? [end] : []));
        expect(chunks.filter(({ end }) => headingEnds.includes(end))).toEqual([]);
        expect(
          blocksCut(page, chunks, ['heading', 'row', 'item', 'fence'], (text) => options.measure(text) <= size),
        ).toEqual([]);
      }
    },
  );

  test('is given to a tokenizer under five times over', () => {
    let measured = 0;
    textChunks(pages, 256, { measure: (text) => ((measured += text.length), countTokens(text)) });
    expect(measured / pages.join('').length).toBeLessThan(5);
  });
});
