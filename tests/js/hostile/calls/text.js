import * as nd from 'ndwindow';
import { absent, add, main, methodOf } from './common.js';

main(
  'tokenize',
  () => [['a b', 'c'], { split: 'whitespace', vocabulary: ['a'], unknown: 0 }],
  () => [['b', 'c'], { split: 'grapheme', vocabulary: ['a'], offsets: true }],
  () => ['a b', { offsets: true }],
);
add(
  'tokenize',
  (tokens) => nd.tokenize('a', { split: () => tokens }),
  () => [['a']],
);
main(
  'decode',
  () => [[[0, 1]], ['a', 'b'], { mask: [[1, 1]] }],
  () => [[[0, 1], [1]], ['a', 'b'], { mask: [[1, 1], [1]] }],
);
main(
  'textWindows',
  () => [['a b c', 'd'], 2, { split: 'codepoint', step: 1, dilation: 1, partial: true }],
  () => ['a b c', 2, absent('step', 'overlap', 'dilation')],
);

add(
  'tokenizer',
  (options) => nd.tokenizer(options).encode('a b'),
  () => [{ split: 'codepoint', vocabulary: ['a'], unknown: 0 }],
);
methodOf('tokenizer', nd.tokenizer)('encode', () => [['a b', 'c']]);
main(
  'textChunks',
  () => [
    ['# A\n- One. Two three.', 'Four'],
    6,
    { overlap: 2, split: 'sentence', locale: 'en', measure: (text) => text.length },
  ],
  () => ['a\n  b c', 3, { split: 'line' }],
);
add(
  'textChunks',
  (length) => nd.textChunks('One. Two three.', 6, { measure: () => length }),
  () => [1],
);
