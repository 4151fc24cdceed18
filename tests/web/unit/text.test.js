import { load } from './load.js';

const { documentsOf } = load('text/documents.ts');
const { literal } = load('ui/code.ts');

test.each([
  ['paragraph', ['a b\nc', 'd', 'e']],
  ['line', ['a b', 'c', 'd', 'e']],
  ['file', ['a b\nc\n\n\nd', 'e']],
])('each %s is a document, whatever spaces end its lines', (unit, expected) => {
  const texts = ['a b  \nc\n \t\n\nd\n\n', '', 'e'].map((text) => ({ text }));
  expect(documentsOf({ texts, unit }).docs).toEqual(expected);
});

test('a document is called by its file and its place there, past empty files', () => {
  const texts = Object.entries({ a: '1\n2', b: '', c: '3' }).map(([name, text]) => ({ text, file: { name } }));
  const { docs, titleOf } = documentsOf({ texts, unit: 'line' });
  expect(docs.map((_, i) => titleOf(i))).toEqual(['a, line 1', 'a, line 2', 'c, line 1']);
});

test.each(["it's", 'say "hi"', 'back\\slash\\', '\\"', "'); stop(); ('", 'two\nlines\u2028', '\ud800'])(
  'the text %j in a shown call is that text, on one line',
  (text) => {
    expect(new Function(`return ${literal(text)}`)()).toBe(text);
    expect(literal(text)).toMatch(/^.*$/);
  },
);

test.each([
  ['notes.MD', 'a\n\nb', 'line', 1],
  ['notes.txt', 'a\n\n## b\n\nc', 'paragraph', 1],
  [undefined, '# a\n\nb', 'paragraph', 1],
  ['script.py', '# a\nb', 'line', 2],
  ['posts.txt', '#tag\n\nb', 'paragraph', 2],
])('%s with %j, by %s, has %d documents where Markdown is kept whole', (name, text, unit, count) => {
  const corpus = { texts: [{ text, file: name && { name } }], unit };
  expect(documentsOf(corpus, { keepMarkdownWhole: true }).docs).toHaveLength(count);
});
