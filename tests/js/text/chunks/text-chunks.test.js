import { encode } from 'gpt-tokenizer/encoding/r50k_base';
import { textChunks } from 'ndwindow';
import { testRefusals } from '../../support/errors.js';

const textsOf = (...call) => textChunks(...call).map(({ text }) => text);

/** Each case is a title, the size, the options and the chunks, which are joined by `gap` to make the document. */
function testCuts(cases) {
  test.each(cases)('%s', (_, size, { gap = '\n', ...options }, chunks) => {
    expect(textsOf(chunks.join(gap), size, options)).toEqual(chunks);
  });
}

describe('a chunk ends', () => {
  testCuts([
    [
      'between the rows of a table',
      50,
      {},
      ['| part | bin | left |\n| --- | --- | --- |', '| bolt | A1 | 40 |\n| nut | Yes. No. | 75 |'],
    ],
    ['between numbered items', 24, {}, ['1. Rinse the rice.', '2. Add cold water.', '3. Simmer it gently.']],
    [
      'before a sentence that has a title in it',
      34,
      { gap: ' ' },
      ['The gate was shut.', 'We asked Dr. Okoro for the key.'],
    ],
    ['after "I."', 15, { gap: ' ' }, ['So did I.', 'We went home.']],
    [
      'before the indentation of code',
      36,
      {},
      ['def area(w, h):\n    size = w * h', '    print(size)\n    return size'],
    ],
    ['before an indented paragraph of code', 20, { gap: '\n\n' }, ['def f():\n    x = 1', '    return x']],
    ['between words of Thai', 12, { gap: '' }, ['ฉันชอบกิน', 'ข้าวผัดกับ', 'ไข่ดาวทุกวัน']],
    ['between words of Japanese', 12, { gap: '' }, ['私は毎朝図書館で', 'コンピューターを借りる']],
    ['where the locale ends a sentence', 14, { gap: ' ', locale: 'el' }, ['Τι είναι;', 'Να το σπίτι.']],
    ['before a fenced block within an item', 20, {}, ['- Run this.', '  ```\n  a. B\n  ```']],
    ['before a section', 26, { split: 'section' }, ['# A\nOne. Two.', '# B\nSix. Ten.']],
    ['before a whole list', 18, { split: 'paragraph' }, ['Hi.', '- a b\n- c d\n- e f']],
    ['between lines, with no Markdown read', 8, { split: 'line' }, ['aa\n# b', '\tcc. Dd']],
    ['before a heading that would be its last unit', 20, {}, ['We sail.', '# Next\nGo on home.']],
    ['within a sentence that is too long to follow its heading', 18, { gap: ' ' }, ['# Title\n\nWe sail', 'the sea.']],
    ['within unspaced text that is too long to follow its heading', 9, { gap: '' }, ['# 朝\n私は毎朝', '図書館で読む']],
    ['with a heading only if the next word has no room', 14, {}, ['# Title', 'Extraordinary']],
    ['with the outer of two headings that are too long together', 14, {}, ['# Outer', '## Inner\nWord']],
    ['before the marker of an item that is cut', 7, {}, ['- go', '- we', 'sailed']],
  ]);
});

test.each(['Mr.', 'Mrs.', 'Ms.', 'Dr.', 'Prof.', 'St.', 'Mt.', 'No.', 'Fig.', 'vs.', '(e.g.', 'i.e.', 'J.', 'É.'])(
  'no sentence ends at %s',
  (abbreviation) => {
    expect(textsOf(`Go on now. See ${abbreviation} Vale today.`, 24)).toEqual([
      'Go on now.',
      `See ${abbreviation} Vale today.`,
    ]);
  },
);

test('words lie between the characters that match \\s, and no others', () => {
  const characters = Array.from({ length: 2 ** 16 }, (_, code) => String.fromCharCode(code));
  const doc = `${characters.join('a')}a`;
  const measure = (text) => text.split(/\s/).length;
  expect(textsOf(doc, 1, { split: 'word', measure })).toEqual(doc.split(/\s/));
  expect(characters.filter((character) => textsOf(character, 1, { split: 'word' }).length === 0)).toEqual(
    doc.match(/\s/g),
  );
});

test('a line gives up its indentation rather than be cut', () => {
  expect(textsOf('go\n        abc def', 8, { split: 'line' })).toEqual(['go', 'abc def']);
});

test.each([
  [
    'the last words of a long sentence',
    'We sail the wide sea. It is calm.',
    24,
    { overlap: 10 },
    ['wide sea. It is calm.'],
  ],
  [
    'the last sentences of a paragraph',
    'We sail far. Go. Row.\n\nIt is calm.',
    24,
    { overlap: 12, split: 'paragraph' },
    ['Go. Row.\n\nIt is calm.'],
  ],
  ['the last words of an item', '- we sail the sea\n- it is calm', 20, { overlap: 8 }, ['the sea\n- it is calm']],
  [
    'the last words of unspaced text',
    '私は毎朝図書館で読む。明日も行く。',
    12,
    { overlap: 4 },
    ['で読む。明日も行く。'],
  ],
  ['whole lines', 'one 1\n two 2\nsix 6', 12, { overlap: 6, split: 'line' }, [' two 2\nsix 6']],
  ['no part of a line', 'one 1\ntwo 2\nsix 6', 14, { overlap: 3, split: 'line' }, ['six 6']],
  ['no part of a row', '| a | b |\n| c | d |', 16, { overlap: 6 }, ['| c | d |']],
  ['nothing before a heading', 'We sail the sea.\n\n# Next\n\nGo.', 24, { overlap: 8 }, ['# Next\n\nGo.']],
  ['no heading', 'We sail.\n# A\nGo. It is calm.', 24, { overlap: 8 }, ['Go. It is calm.']],
])('neighbours share %s', (_, doc, size, options, later) => {
  expect(textsOf(doc, size, options).slice(1)).toEqual(later);
});

describe('headings', () => {
  const headingsOf = (...call) => textChunks(...call).map(({ headings }) => headings);

  test('are the titles in force where a chunk starts', () => {
    const doc = 'Intro here.\n\n# A #\n\nOne.\n\n### C#\n\nTwo.\n\n## B\n\nThree.\n\nAnd four.';
    expect(headingsOf(doc, 13)).toEqual([[], ['A'], ['A', 'C#'], ['A', 'B'], ['A', 'B']]);
  });

  test('may follow a byte order mark, and do not run on into the next document', () => {
    expect(headingsOf(['\ufeff# A\r\nOne.', 'Two.'], 20)).toEqual([['A'], []]);
  });

  test('are not found in a fence, even one that is never closed', () => {
    expect(headingsOf('# A\n```\n# one\n# two', 8)).toEqual([['A'], ['A'], ['A']]);
  });

  test.each(['line', 'word'])('are left out by split %s', (split) => {
    expect(textChunks('# A', 9, { split })).toStrictEqual([{ doc: 0, start: 0, end: 3, text: '# A' }]);
  });
});

test('numbers the documents of any iterable, and gives no chunk for a blank one', () => {
  expect(textChunks(new Set([' One. ', '\n', 'Two.']), 9)).toEqual([
    { doc: 0, start: 1, end: 5, text: 'One.', headings: [] },
    { doc: 2, start: 0, end: 4, text: 'Two.', headings: [] },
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
  ['even words', 'abc '.repeat(20000), 'word'],
  ['short words before long ones', `${'a '.repeat(500)}${`${'x'.repeat(1000)} `.repeat(200)}`.repeat(2), 'word'],
  ['nothing but headings', '# a\n'.repeat(20000), 'sentence'],
  ['headings and lists', '## Part\n\n- We go on.\n- It ends.\n\n'.repeat(2000), 'section'],
  ['one long line', 'abc '.repeat(20000), 'section'],
])('measures %s a logarithmic number of times over, whatever the measure', (_, doc, split) => {
  const size = 1024;
  for (const lengthOf of [(length) => length, (length) => (length > size ? Infinity : length > 500 ? size : 0)]) {
    let measured = 0;
    const measure = ({ length }) => ((measured += length), lengthOf(length));
    const chunks = textChunks(doc, size, { split, overlap: 500, measure });
    const total = chunks.reduce((sum, { text }) => sum + text.length, doc.length);
    expect(measured).toBeLessThan(2 * Math.log2(size) * total);
  }
});

test('measure is given no half of a surrogate pair, and no whole of a very long line', () => {
  const given = [];
  textChunks(`a${'😀'.repeat(5000)}`, 50, { measure: (text) => (given.push(text), text.length) });
  expect(given.filter((text) => !text.isWellFormed() || text.length > 500)).toEqual([]);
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
  ['an unknown split', () => textChunks('a', 3, { split: 'page' }), RangeError, "'line' or 'word'"],
  ['a locale that is no string', () => textChunks('a', 3, { locale: 5 }), TypeError, 'locale must be a language tag'],
  ['a locale that is no tag', () => textChunks('', 3, { locale: 'en_US' }), RangeError, "got 'en_US'"],
  ['a measure that is no function', () => textChunks('a', 3, { measure: 4 }), TypeError, 'measure must be a function'],
  ['a measure that gives the ids', () => textChunks('a', 3, { measure: encode }), TypeError, 'the result of measure'],
  ['a measure that gives NaN', () => textChunks('a', 3, { measure: Number }), RangeError, 'got NaN'],
]);
