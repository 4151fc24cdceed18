import fc from 'fast-check';
import { decode, textWindows, tokenize, tokenizer } from 'ndwindow';
import { among, between, fields, forAll, listOf, maybe } from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { upTo } from '../support/tensor.js';

const segmenter = new Intl.Segmenter(undefined, { granularity: 'grapheme' });
const SPLITTERS = {
  whitespace: (text) => text.split(/\s+/).filter(Boolean),
  codepoint: (text) => [...text],
  byte: (text) => [...Buffer.from(text).toString('latin1')],
  grapheme: (text) => Array.from(segmenter.segment(text), ({ segment }) => segment),
};
const SPLITS = Object.keys(SPLITTERS);
const CORE_SPLITS = ['whitespace', 'codepoint', 'byte'];

const tokensOf = (docs, split) => docs.map((text) => SPLITTERS[split](text.toWellFormed()));

function twin(docs, { split = 'whitespace', vocabulary, unknown }) {
  const all = [...(vocabulary ?? (split === 'byte' ? upTo(256).map((byte) => String.fromCharCode(byte)) : []))];
  const known = new Map(all.map((token, id) => [token, id]).reverse());
  const idOf = (token) => known.get(token) ?? unknown ?? known.set(token, all.push(token) - 1).get(token);
  return { ids: tokensOf(docs, split).map((tokens) => tokens.map(idOf)), vocabulary: all };
}

function expectLikeTwin(docs, options) {
  const { ids, vocabulary } = tokenize(docs, options);
  const expected = twin(docs, options);
  // Jest compares long strings far more quickly than long lists.
  expect([ids.dtype, JSON.stringify(ids), JSON.stringify(vocabulary)]).toEqual([
    'int32',
    JSON.stringify(expected.ids),
    JSON.stringify(expected.vocabulary),
  ]);
}

/** Runs `job` as in a host that lacks these properties. */
function without(owner, names, job) {
  const saved = names.map((name) => Object.getOwnPropertyDescriptor(owner, name));
  for (const name of names) delete owner[name];
  try {
    job();
  } finally {
    names.forEach((name, i) => Object.defineProperty(owner, name, saved[i]));
  }
}

const FAMILY = '👨‍👩‍👧';
const PIECES = [
  ...['a', 'b', 'the', '__proto__', 'constructor', 'é', 'e\u0301', 'ÿ', '日本', '😀', FAMILY, '🇫🇷', '🇩', '\0'],
  ...[' ', ' ', '\n', '\r\n', '\t', '\u00a0', '\u3000', '\ufeff', '\u2028', '\u0085', '\u200b', '\u180e'],
  ...['\ud83d', '\ude00', '\ufffd', '\u07ff', '\u0800', '\uffff', '\u{10ffff}', 'x'.repeat(17)],
];
const anyText = fc.array(among(PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const anyDocs = listOf(anyText, 0, 4);

describe.each([
  ['with TextEncoder', (job) => job()],
  ['without TextEncoder and TextDecoder', (job) => without(globalThis, ['TextEncoder', 'TextDecoder'], job)],
])('tokenize, %s,', (_, inHost) => {
  test.each(SPLITS)("numbers the tokens of split '%s' in order of first appearance", (split) => {
    inHost(() => forAll(anyDocs, (docs) => expectLikeTwin(docs, { split }), 100));
  });

  test('keeps the ids of a given vocabulary, and extends it unless unknown is given', () => {
    const vocabulary = listOf(among(['', 'a b', ...PIECES.filter((piece) => piece.isWellFormed())]), 0, 12);
    const options = fields({
      split: among(SPLITS),
      vocabulary: vocabulary.map(Object.freeze),
      unknown: maybe(between(0, 99)),
    });
    inHost(() => forAll(fields({ docs: anyDocs, options }), ({ docs, options }) => expectLikeTwin(docs, options)));
  });

  test('reads text as people save it', () => {
    inHost(() => {
      const { ids, vocabulary } = tokenize(['\ufeffone\r\ntwo\u00a0三\u3000😀\r\n', '', ' \n', '__proto__ one \ud83d']);
      expect(ids.toArray()).toEqual([[0, 1, 2, 3], [], [], [4, 0, 5]]);
      expect(vocabulary).toEqual(['one', 'two', '三', '😀', '__proto__', '\ufffd']);
    });
  });

  test("splits on exactly the characters of JavaScript's \\s", () => {
    const text = upTo(0x10000)
      .map((code) => `x${String.fromCharCode(code)}`)
      .join('');
    inHost(() => expectLikeTwin([text], {}));
  });

  test.each(CORE_SPLITS)("split '%s' is right wherever the end of a piece falls in a token or character", (split) => {
    // A repeat of 13 bytes, shifted a byte at a time, puts each of its bytes at every seam.
    const body = 'é\u3000😀a日'.repeat(10_200);
    inHost(() => {
      for (let shift = 0; shift < 13; shift++) {
        const { ids, vocabulary } = tokenize(['.'.repeat(shift), body], { split });
        const joined = Array.from(ids.at(1).data, (id) => vocabulary[id]).join('|');
        expect(joined === SPLITTERS[split](body).join('|')).toBe(true);
      }
    });
  });

  test('takes a token longer than a piece, tens of thousands of tokens, and as many documents', () => {
    const long = 'é😀'.repeat(30011);
    const words = upTo(40009).map((i) => `w${(i * i) % 30011}`);
    inHost(() => {
      expectLikeTwin([`a ${long} b ${long} ${long}x`, long], { vocabulary: ['b', `${long}x`] });
      expectLikeTwin([words.join(' '), ...words.map((word, i) => (i % 3 ? word : ''))], {});
    });
  });
});

describe('tokenize', () => {
  test('takes one string as one document, and any iterable', () => {
    expect(tokenize('a b a').ids.toArray()).toEqual([[0, 1, 0]]);
    expect(tokenize(new Set(['a', 'b a']).values()).ids.toArray()).toEqual([[0], [1, 0]]);
    expect(tokenize([]).ids).toHaveLength(0);
  });

  test("with split 'byte' gives the UTF-8 bytes as ids", () => {
    const { ids, vocabulary } = tokenize('aé', { split: 'byte' });
    expect([ids.toArray(), vocabulary.length, vocabulary[0xc3]]).toEqual([[[0x61, 0xc3, 0xa9]], 256, 'Ã']);
  });

  test('keeps graphemes whole in long text, however long they are', () => {
    for (let shift = 0; shift < 12; shift++)
      expectLikeTwin(['.'.repeat(shift) + `${FAMILY}\r\n🇫🇷`.repeat(40)], { split: 'grapheme' });
    expectLikeTwin([`ab${'\u0301'.repeat(1500)}c${'🇫'.repeat(301)}`], { split: 'grapheme' });
  });

  test('takes the tokens of a function, empty ones too, from any iterable', () => {
    const docs = ['a,,b c', upTo(3000).join(',')];
    const { ids, vocabulary } = tokenize(docs, { split: (text) => text.split(',').values() });
    expect(decode(ids, vocabulary)).toEqual(docs.map((text) => text.split(',')));
  });

  test.each(['whitespace', 'codepoint', 'grapheme', (text) => [text]])(
    'with split %p takes a lone surrogate for U+FFFD',
    (split) => {
      expect(tokenize(['\ud800', '\ufffd'], { split }).vocabulary).toEqual(['\ufffd']);
      expect(tokenize('\udc00', { split, vocabulary: ['a', '\ud800'] }).ids.toArray()).toEqual([[1]]);
    },
  );

  test("passes on a split function's own error", () => {
    expect(() => tokenize('{', { split: JSON.parse })).toThrow(SyntaxError);
  });

  test.each(['whitespace', 'grapheme'])("with split '%s' passes on a generator's own error", (split) => {
    function* docs() {
      yield 'a';
      throw new SyntaxError('unreadable');
    }
    expectError(() => tokenize(docs(), { split }), SyntaxError, 'unreadable');
    expect(tokenize('b a', { split }).vocabulary[0]).toBe('b');
  });

  test('closes a generator whose document it refuses', () => {
    const docs = (function* () {
      yield* ['a', 1, 'b'];
    })();
    expectError(() => tokenize(docs), TypeError, 'docs[1] must be a string');
    expect(docs.next().done).toBe(true);
  });

  test('takes a generator that itself calls the library', () => {
    function* docs() {
      for (const text of ['a b a', 'c c', 'b d']) yield tokenize(text).vocabulary.join(' ');
    }
    expect(JSON.stringify(tokenize(docs()))).toBe(JSON.stringify(twin(['a b', 'c', 'b d'], {})));
  });

  test("says what to use where split 'grapheme' has no Intl.Segmenter", () => {
    without(Intl, ['Segmenter'], () =>
      expectError(() => tokenize('a', { split: 'grapheme' }), TypeError, "use 'codepoint'"),
    );
  });

  testRefusals([
    ['a document that is no string', () => tokenize(['a', 1]), TypeError, 'tokenize: docs[1] must be a string, got 1'],
    ['an unknown split', () => tokenize('a', { split: 'word' }), RangeError, "or a function, got 'word'"],
    ['a split that is a pattern', () => tokenize('a', { split: /,/ }), TypeError, 'got a RegExp'],
    ['a split that gives a string', () => tokenize('a', { split: (text) => text }), TypeError, 'a list of strings'],
    [
      'a split that gives numbers',
      () => tokenize('a', { split: () => [1] }),
      TypeError,
      'for docs[0] must be a string',
    ],
    ['unknown without a vocabulary', () => tokenize('a', { unknown: 0 }), TypeError, 'needs a vocabulary'],
    ['a token as unknown', () => tokenize('a', { vocabulary: ['?'], unknown: '?' }), TypeError, 'must be an integer'],
  ]);
});

describe('tokenize with offsets', () => {
  function expectLocated(docs, options) {
    const { ids, starts, ends } = tokenize(docs, { ...options, offsets: true });
    const expected = { starts: [], ends: [] };
    docs.forEach((doc) => {
      const text = doc.toWellFormed();
      let at = 0;
      for (const token of SPLITTERS[options.split](text)) {
        expected.starts.push((at = text.indexOf(token, at)));
        expected.ends.push((at += token.length));
      }
    });
    expect(JSON.stringify({ starts: [...starts], ends: [...ends] })).toBe(JSON.stringify(expected));
    expect(JSON.stringify(ids)).toBe(JSON.stringify(twin(docs, options).ids));
  }

  test('says where each token lies in its document, with or without a vocabulary', () => {
    const options = fields({
      split: among(['whitespace', 'codepoint', 'grapheme']),
      vocabulary: maybe(fc.constant(['😀', 'a', 'é'])),
    });
    forAll(fields({ docs: anyDocs, options }), ({ docs, options }) => expectLocated(docs, options));
  });

  test('counts on across the pieces of a long document', () => {
    const long = upTo(30011)
      .map((i) => PIECES[((i * i) % 101) % PIECES.length])
      .join('');
    for (const split of ['whitespace', 'codepoint']) expectLocated([long, '', long.slice(7)], { split });
  });

  test('adds no fields unless asked', () => {
    expect(Object.keys(tokenize('a', { offsets: false }))).toEqual(['ids', 'vocabulary']);
  });

  testRefusals([
    ['bytes', () => tokenize('a', { split: 'byte', offsets: true }), TypeError, 'offsets needs split'],
    ['a function', () => tokenize('a', { split: (text) => [text], offsets: true }), TypeError, 'got a function'],
  ]);
});

describe('tokenizer', () => {
  test('gives call by call what tokenize gives for all the text at once, short or long', () => {
    const known = { vocabulary: ['a', 'the', 'a'] };
    const calls = listOf(fields({ docs: anyDocs, repeats: among([1, 1, 1, 60]) }), 0, 4);
    const extras = among([{}, known, { ...known, unknown: 1 }]);
    const split = among([...SPLITS, (text) => text.split('a')]);
    forAll(
      fields({ calls, extras, split }),
      (drawn) => {
        const options = { split: drawn.split, ...drawn.extras };
        const texts = drawn.calls.map(({ docs, repeats }) => docs.map((doc) => doc.repeat(repeats)));
        const table = tokenizer(options);
        const { encode } = table;
        const ids = texts.flatMap((docs) => encode(docs).toArray());
        expect(JSON.stringify({ ids, vocabulary: table.vocabulary })).toBe(
          JSON.stringify(tokenize(texts.flat(), options)),
        );
      },
      100,
    );
  });

  test('shares no list with its user', () => {
    const given = ['a'];
    const table = tokenizer({ vocabulary: given });
    table.vocabulary.push('z');
    expect([table.encode('b a').toArray(), table.vocabulary, given]).toEqual([[[1, 0]], ['a', 'b'], ['a']]);
  });

  test('keeps no token of a call that fails', () => {
    const table = tokenizer({ split: JSON.parse });
    expect(() => table.encode(['["a", "b"]', '{'])).toThrow(SyntaxError);
    expect([table.encode('["b"]').toArray(), table.vocabulary]).toEqual([[[0]], ['b']]);
  });

  test('keeps the tokens of a call that succeeded within one that fails', () => {
    const table = tokenizer();
    function* docs() {
      yield 'a';
      yield table.encode('b');
    }
    expect(() => table.encode(docs())).toThrow('docs[1]');
    expect(table.vocabulary).toEqual(['b']);
  });

  testRefusals([
    ['offsets', () => tokenizer({ offsets: true }), TypeError, "tokenizer: unknown option 'offsets'"],
    ['a number to encode', () => tokenizer().encode(1), TypeError, 'tokenizer.encode: docs must be a string'],
  ]);
});

describe('textWindows', () => {
  test("with partial 'last' stops at the first window that reaches the end", () => {
    const drawn = fields({ count: between(0, 12), size: between(1, 15), step: between(1, 5), dilation: between(1, 3) });
    forAll(drawn, ({ count, size, step, dilation }) => {
      const words = upTo(count).map(String);
      const expected = [];
      for (let start = 0, reached = 0; start < count && reached < count; start += step) {
        expected.push(upTo(size).flatMap((j) => words[start + j * dilation] ?? []));
        reached = start + (size - 1) * dilation + 1;
      }
      expect(textWindows(words.join(' '), size, { step, dilation, partial: 'last' })).toEqual(expected);
    });
  });

  test('takes overlap in place of step, counted from the size that was given', () => {
    const joined = (...args) => textWindows(...args).map((words) => words.join(''));
    expect(joined('a b c d e f', 3, { overlap: 1, partial: 'last' })).toEqual(['abc', 'cde', 'ef']);
    expect(joined('a b c', 100, { overlap: 98, partial: true })).toEqual(['abc', 'c']);
  });

  test('gives every full window of every document, and with partial the shorter ones too', () => {
    const options = fields({
      split: among(SPLITS),
      step: maybe(between(1, 5)),
      dilation: maybe(between(1, 3)),
      partial: maybe(fc.boolean()),
    });
    forAll(fields({ docs: anyDocs, size: between(1, 12), options }), ({ docs, size, options }) => {
      const { split, step = 1, dilation = 1, partial } = options;
      const expected = tokensOf(docs, split).flatMap((tokens) =>
        upTo(Math.ceil(tokens.length / step))
          .map((i) => upTo(size).flatMap((j) => tokens[i * step + j * dilation] ?? []))
          .filter((window) => partial || window.length === size),
      );
      expect(JSON.stringify(textWindows(docs, size, options))).toBe(JSON.stringify(expected));
    });
  });

  test('splits on whitespace by default, and takes a size far beyond the text', () => {
    expect(textWindows(['a b c', 'd e'], 2)).toEqual([
      ['a', 'b'],
      ['b', 'c'],
      ['d', 'e'],
    ]);
    expect(textWindows('a b', 2 ** 40)).toEqual([]);
    expect(textWindows('a b', 2 ** 40, { partial: true })).toEqual([['a', 'b'], ['b']]);
  });

  testRefusals([
    ['a pad', () => textWindows('a', 1, { pad: 'end' }), TypeError, "textWindows: unknown option 'pad'"],
    ['a list of numbers', () => textWindows([1, 2], 1), TypeError, 'use slide'],
    ['step with overlap', () => textWindows('a', 2, { step: 1, overlap: 1 }), TypeError, 'not both'],
    ['an unknown partial', () => textWindows('a', 2, { partial: 'first' }), RangeError, "true, false or 'last'"],
    ['billions of strings', () => textWindows('a '.repeat(130000), 65000), RangeError, '2^25 entries'],
  ]);
});
