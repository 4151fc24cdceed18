// The documents that the tests of textChunks draw.
import fc from 'fast-check';
import { among, between, listOf } from '../../support/arbitraries.js';
import { upTo } from '../../support/tensor.js';

const WORDS = ['The', 'ship', 'a', 'etc.', 'x42', 'extraordinarily', 'e\u0301', '👩‍💻', '🇫🇷', 'Dr.', 'J.', 'I.'];
const UNSPACED = ['日本語', '図書館で本を読む', '。', 'ชอบกินข้าว'];
const GAPS = [' ', ' ', ' ', ' ', '. ', '! ', '?” ', '\u00a0'];

/** Bits of text in which no line starts a block of Markdown. */
export const PROSE = [...WORDS, ...UNSPACED, ...GAPS, '\ud83d', '\n', '\r\n', '\n\n', '\r\n \t\r\n'];
export const anyProse = fc
  .array(among(PROSE), { maxLength: 80, size: 'max' })
  .map((pieces) => pieces.join(''))
  // CommonMark takes the first for code, and does not take the second for a blank line.
  .filter((text) => !/^ {4}|^ *\u00a0[ \u00a0]*$/m.test(text));

/** Seeded text of `count` pieces. */
export function textOf(count, pieces, state = 1) {
  return upTo(count)
    .map(() => pieces[((state = (state * 48271) % (2 ** 31 - 1)) >> 8) % pieces.length])
    .join('');
}

const phrase = (most) =>
  listOf(fc.tuple(among([...WORDS, ...UNSPACED]), among(GAPS)), 1, most).map((pairs) => pairs.flat().join('').trim());
const indented = (lines, width) => lines.map((line) => line && ' '.repeat(width) + line);

// Each of these draws a block, as a list of lines.
const heading = fc
  .tuple(between(1, 6), phrase(3), among(['', '', ' ##']))
  .map(([level, title, closing]) => [`${'#'.repeat(level)} ${title}${closing}`]);
const paragraph = listOf(phrase(6), 1, 3);
const table = listOf(fc.tuple(phrase(2), phrase(2)), 1, 4).map((rows) =>
  rows.map((cells) => `| ${cells.join(' | ')} |`).toSpliced(1, 0, '| --- | --- |'),
);
const code = listOf(among(['# One. Two.', '    go(a, b)', '\tend', '', '| a |', '- a', '``', '~~~ x', '``` x']), 0, 5);
const fence = fc
  .tuple(among(['```', '````', '~~~']), among(['', 'js']), code)
  .map(([marker, info, lines]) => [marker + info, ...lines, marker]);

function list(depth) {
  const more = fc.oneof(
    fc.constant([]),
    fence,
    paragraph.map((lines) => ['', ...lines]),
    ...(depth > 0 ? [list(depth - 1)] : []),
  );
  const markers = among([['-'], ['*'], ['1.', '2.', '10.'], ['1)']]);
  return fc.tuple(markers, listOf(fc.tuple(paragraph, more), 1, 3)).map(([markers, items]) =>
    items.flatMap(([[first, ...rest], more], i) => {
      const marker = markers[i % markers.length];
      return [`${marker} ${first}`, ...indented([...rest, ...more], marker.length + 1)];
    }),
  );
}

const lineBreak = among(['\n', '\r\n']);

/** Well-formed Markdown, but for a last fence that may be left open. */
export const anyMarkdown = fc
  .tuple(
    listOf(fc.oneof(heading, heading, paragraph, table, fence, list(1)), 1, 7),
    fc.oneof(
      fc.constant([]),
      fence.map((lines) => lines.slice(0, -1)),
    ),
    lineBreak,
  )
  .map(([blocks, unclosed, eol]) => [...blocks, unclosed].flatMap((lines) => [...lines, '']).join(eol));

const LINES = [
  ...['', '', 'Some text. More', 'text 👩‍💻', '# One', '## Two ##', '###\tThree #x', '#tag', '####### Seven'],
  ...['- item', '* item', '1. first', '2) second', '84. Then', '- ```', '-item', '**bold**'],
  ...['```', '````', '```js', '``` a ` b', '~~~', '~~~ a ` b'],
];

/** Lines that look like Markdown, in any order and at any indentation. */
export const anyLines = fc
  .tuple(listOf(fc.tuple(among(['', '', '', ' ', '  ', '   ', '    ', '\t']), among(LINES)), 1, 12), lineBreak)
  .map(([lines, eol]) => lines.map((parts) => parts.join('')).join(eol));

const MARKS = [...'#`~|-*+>.)!?"1 \t\n\r', '# ', '- ', '1. ', '```', '\n\n', 'Dr. ', 'a', 'A'];
const ODD = [...'\0\v\f\x85\u00a0\u2028\u2029\u3000\ufeff\u200d\u0301\u0600。日ก🇫', '\ud83d', '\ude00'];

/** Markdown's marks in any order, among odd spaces, joiners and halves of characters. */
export const anyNoise = fc
  .array(among([...MARKS, ...MARKS, ...ODD]), { maxLength: 60, size: 'max' })
  .map((pieces) => pieces.join(''));
