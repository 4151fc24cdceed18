import { load } from './load.js';

const { splitDocuments } = load('text/documents.ts');
const { literal } = load('ui/code.ts');

test.each([
  ['paragraph', ['a b\nc', 'd', 'e']],
  ['line', ['a b', 'c', 'd', 'e']],
  ['file', ['a b\nc\n\n\nd', 'e']],
])('each %s is a document, whatever spaces end its lines', (unit, expected) => {
  expect(splitDocuments(['a b  \nc\n \t\n\nd\n\n', '', 'e'], unit)).toEqual(expected);
});

test.each(["it's", 'say "hi"', 'back\\slash\\', '\\"', "'); stop(); ('", 'two\nlines\u2028', '\ud800'])(
  'the text %j in a shown call is that text, on one line',
  (text) => {
    expect(new Function(`return ${literal(text)}`)()).toBe(text);
    expect(literal(text)).toMatch(/^.*$/);
  },
);
