import { decode } from 'ndwindow';
import { load, noProgress } from './load.js';

const { tokensOf } = load('text/tokens.ts');

function wordsOf(docs, progress = noProgress) {
  const { ids, vocabulary } = tokensOf(docs, undefined, progress);
  return decode(ids, vocabulary);
}

test.each([
  ['私は学生です。', ['私', 'は', '学生', 'です', '。']],
  ['我们喜欢音乐', ['我们', '喜欢', '音乐']],
  ['ฉันชอบแมว', ['ฉัน', 'ชอบ', 'แมว']],
  ["It's 3.5, well-known: 日本の猫", ["It's", '3.5,', 'well-known:', '日本', 'の', '猫']],
  ['나는 학생입니다.', ['나는', '학생입니다.']],
])('the words of %s are %j', (doc, words) => {
  expect(wordsOf([doc])).toEqual([words]);
});

test.each(['名前はまだ無いどこで生れたか見当がつかぬ𠮷野家👩‍💻', 'ภาษาไทยเป็นภาษาที่มีระดับเสียงของคำแน่นอน'])(
  'a long run of %s has the words that the segmenter finds in the whole, in the copied code too',
  (phrase) => {
    const docs = [phrase.repeat(200)];
    const whole = Array.from(
      new Intl.Segmenter('en', { granularity: 'word' }).segment(docs[0]),
      (each) => each.segment,
    );
    expect(wordsOf(docs)).toEqual([whole]);
    const { code } = tokensOf(docs, undefined, noProgress);
    const copied = new Function('docs', `${code.slice(0, -1).join('\n')}\nreturn [...words(docs[0])];`);
    expect(copied(docs)).toEqual(whole);
  },
);

test('a word longer than a piece loses nothing', () => {
  const doc = `猫${'a'.repeat(2000)}猫`;
  expect(wordsOf([doc])[0].join('')).toBe(doc);
});

test('long text reports its progress, and is not segmented again for the same documents', () => {
  const docs = ['私は学生です。'.repeat(25_000)];
  const fractions = [];
  for (let i = 0; i < 2; i++) tokensOf(docs, undefined, (_, fraction) => fractions.push(fraction));
  expect(fractions).toEqual([expect.closeTo(0.4), expect.closeTo(0.8)]);
});
