import { inspect } from 'node:util';
import { Field, FixedSizeList, Float32, Int32, List, vectorFromArray } from 'apache-arrow';
import fc from 'fast-check';
import { arange, array, decode, padRows, ragged, raggedWindows, zeros } from 'ndwindow';
import {
  among,
  anyDType,
  anyElement,
  anyGeometry,
  anyLayout,
  anySeed,
  anyShape,
  between,
  fields,
  forAll,
  listOf,
  maybe,
  targetFor,
  withFields,
} from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { gathered, placeWindows, windowCut } from '../support/geometry.js';
import { detach, layOut, LAYOUTS } from '../support/layouts.js';
import { converted, expectTensor, nested, product, upTo } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';

const anyRows = fields({
  dtype: anyDType,
  lengths: listOf(fc.noBias(between(0, 9)), 0, 5),
  inner: anyShape({ minRank: 0, maxRank: 2, minLength: 1, maxLength: 3 }),
  layout: anyLayout,
  seed: anySeed,
});

/** The rows as tensors, and as a Ragged over values that have an unused entry at each end. */
function rowsOf({ dtype, lengths, inner, layout, seed }) {
  const offsets = [1];
  for (const length of lengths) offsets.push(offsets.at(-1) + length);
  const all = wildTensor(dtype, [offsets.at(-1) + 1, ...inner], seed);
  const width = product(inner);
  const rows = lengths.map((length, i) => ({
    dtype,
    shape: [length, ...inner],
    values: all.values.slice(offsets[i] * width, offsets[i + 1] * width),
  }));
  return { rows, input: ragged(layOut(all, layout), offsets) };
}

describe('ragged', () => {
  test('over values and offsets gives each row by at, iteration and toArray', () => {
    forAll(anyRows, (drawn) => {
      const { rows, input } = rowsOf(drawn);
      expect([input.length, input.dtype]).toEqual([rows.length, drawn.dtype]);
      [...input].forEach((row, i) => expectTensor(row, rows[i]));
      rows.forEach((row, i) => expectTensor(input.at(i - rows.length), row));
      expect(input.toArray()).toEqual(rows.map(nested));
    });
  });

  test('joins a list of rows, converted if asked', () => {
    forAll(
      withFields(
        anyRows.filter(({ lengths }) => lengths.length > 0),
        ({ dtype }) => ({ target: maybe(targetFor(dtype)) }),
      ),
      (drawn) => {
        const { rows } = rowsOf(drawn);
        const joined = ragged(
          rows.map((row) => layOut(row, drawn.layout)),
          { dtype: drawn.target, overflow: 'clamp' },
        );
        expect(joined.offsets[0]).toBe(0);
        rows.forEach((row, i) => expectTensor(joined.at(i), converted(row, drawn.target)));
      },
    );
  });

  test('reads plain rows as one array, and takes any iterable', () => {
    const rows = ragged(new Set([[1, 2], [], [null]]));
    expect([rows.values.toArray(), rows.offsets]).toEqual([[1, 2, NaN], Int32Array.of(0, 2, 2, 3)]);
    expect(
      ragged([
        [[1, 2]],
        [],
        [
          [3, 4],
          [5, 6],
        ],
      ]).values.shape,
    ).toEqual([3, 2]);
    expect(ragged([[], Int8Array.of(1)]).dtype).toBe('int8');
    expect(ragged([], { dtype: 'uint8' }).values.dtype).toBe('uint8');
  });

  test.each([
    ['a typed array', () => new Int16Array(2), (buffer, i) => buffer.fill(i)],
    ['a plain array', () => [0, 0], (buffer, i) => buffer.fill(i)],
    ['a plain array of bigints', () => [0n, 0n], (buffer, i) => buffer.fill(BigInt(i))],
    ['the inner list of a row', () => [[0, 0]], (buffer, i) => buffer[0].fill(i)],
    ['an NDArray', () => zeros(2), (buffer, i) => buffer.data.fill(i)],
  ])('copies each row before the next refills %s', (_, make, refill) => {
    function* rows() {
      const buffer = make();
      for (let i = 0; i < 40; i++) {
        refill(buffer, i);
        yield buffer;
      }
    }
    expect(ragged(rows()).toArray().flat(2).map(Number)).toEqual(upTo(80).map((i) => i >> 1));
  });

  test('reads plain rows of any values as array reads them in one list', () => {
    const value = fc.oneof(
      { arbitrary: among([0, 1, -7, 70000, 2 ** 31, -(2 ** 40)]), weight: 6 },
      { arbitrary: among([-0, 2.5, NaN, null, true, 5n]), weight: 1 },
    );
    const dtype = among([undefined, 'int32', 'uint16', 'float32', 'complex128']);
    const outcome = (read) => {
      try {
        const values = read();
        return [values.dtype, values.toArray()];
      } catch (error) {
        return error.name;
      }
    };
    forAll(
      fields({ rows: listOf(listOf(value, 0, 4), 0, 5), dtype }),
      ({ rows, dtype }) => {
        const expected = outcome(() => array(rows.flat(), { dtype, overflow: 'clamp' }));
        expect(outcome(() => ragged(rows, { dtype, overflow: 'clamp' }).values)).toEqual(expected);
        expect(outcome(() => ragged(rows.values(), { dtype, overflow: 'clamp' }).values)).toEqual(expected);
      },
      500,
    );
  });

  test('brings rows of mixed dtypes to the one given, with no detour through floats', () => {
    const big = 2n ** 63n + 1n;
    const rows = [Int8Array.of(-1, 2), [3], BigUint64Array.of(big), [4.5], [big + 2n]];
    expect(ragged(rows, { dtype: 'uint64', overflow: 'clamp' }).toArray()).toEqual([
      [0n, 2n],
      [3n],
      [big],
      [4n],
      [big + 2n],
    ]);
    expect(ragged(rows.slice(0, 2), { dtype: 'float32' }).toArray()).toEqual([[-1, 2], [3]]);
  });

  test("with overflow 'error' rounds, and minds only the values that lie in a row", () => {
    const options = { dtype: 'uint8', overflow: 'error' };
    expect(ragged([[255.4], [-0.5]], options).toArray()).toEqual([[255], [0]]);
    expect(ragged([999, 1, 999], [1, 2], options).toArray()).toEqual([[1]]);
  });

  test('takes an Arrow list vector, sliced or in chunks, where a null row is empty', () => {
    const lists = vectorFromArray([[9], [1, 2], null, [], [3]], new List(new Field('id', new Int32(), true)));
    const rows = ragged(lists.slice(1).concat(lists.slice(0, 1)));
    expect([rows.dtype, rows.toArray()]).toEqual(['int32', [[1, 2], [], [], [3], [9]]]);
    expect(padRows(lists, { dtype: 'int64' }).lengths).toEqual(Int32Array.of(1, 2, 0, 0, 1));
    const pairs = vectorFromArray([[1, null]], new FixedSizeList(2, new Field('x', new Float32(), true)));
    expect(ragged(pairs).toArray()).toEqual([[1, NaN]]);
  });

  test('shares the memory of values, and takes offsets of any real dtype', () => {
    const values = Int16Array.of(1, 2, 3);
    ragged(values, BigInt64Array.of(0n, 1n, 3n))
      .at(1)
      .set(0, 20);
    expect(ragged(values, array([0, 2]), { dtype: 'int64' }).toArray()).toEqual([[1n, 20n]]);
  });

  test('prints its first rows, and goes to JSON as lists', () => {
    const rows = ragged([[1, 20], []]);
    expect(inspect(rows)).toBe('Ragged([[ 1, 20],\n        []], length=2, dtype=float64)');
    expect(String(ragged(arange(99), arange(100)))).toMatch(/\[9\],\s+\.\.\.\], length=99/);
    expect(JSON.stringify(rows)).toBe('[[1,20],[]]');
  });

  test('whose offsets were changed or taken away says so', () => {
    const rows = ragged([[1], [2]]);
    rows.offsets[1] = 7;
    expectError(() => rows.at(0), RangeError, 'offsets[1]');
    detach(rows.offsets);
    expectError(() => rows.toArray(), TypeError, 'detached');
    expectError(() => [...rows], RangeError, 'offsets[0]');
  });

  testRefusals([
    [
      'offsets that fall',
      () => ragged([1, 2], [0, 2, 1]),
      RangeError,
      'ragged: offsets[2] must be an integer from 2 to 2',
    ],
    ['an offset past the values', () => ragged([1, 2], [0, 3]), RangeError, 'offsets[1]'],
    ['a fractional offset', () => ragged([1, 2], [0, 1.5]), RangeError, 'got 1.5'],
    ['an id beyond uint16', () => ragged([[1], [70000]], { dtype: 'uint16', overflow: 'error' }), RangeError, '70000'],
    ['a bigint beyond int64', () => ragged([[2n ** 63n]], { dtype: 'int64', overflow: 'error' }), RangeError, 'int64'],
    ['NaN among bigints', () => ragged([[NaN], [1n]], { dtype: 'int64', overflow: 'error' }), RangeError, 'NaN'],
    [
      'a typed row after plain ones of mixed dtypes',
      () => ragged([[1], [true], Float64Array.of(1)]),
      TypeError,
      'uint8',
    ],
    ['no offsets', () => ragged([1, 2], []), RangeError, 'one more'],
    ['rows of text', () => ragged(['a b']), TypeError, 'tokenize'],
    [
      'rows of mixed dtypes',
      () => ragged([[], new Int8Array(1), new Int16Array(1)]),
      TypeError,
      'rows[2] is int16 and rows[1]',
    ],
    [
      'rows whose entries differ in shape',
      () => ragged([zeros([1, 2]), zeros([1, 3])]),
      RangeError,
      'rows[1] has shape',
    ],
    ['a row past the end', () => ragged([[1]]).at(1), RangeError, 'from -1 to 0'],
  ]);
});

describe('raggedWindows', () => {
  function expectLikeTwin(drawn, size, options) {
    const { rows, input } = rowsOf(drawn);
    const found = rows.flatMap(({ shape: [length] }, row) => {
      const { count, cell } = placeWindows(length, size, options);
      return upTo(count).map((i) => ({
        row,
        start: cell(i, 0),
        mask: upTo(size).map((j) => +(cell(i, j) >= 0 && cell(i, j) < length)),
      }));
    });
    const cut = () => raggedWindows(input, size, { ...options, mask: true, overflow: 'clamp' });
    if ((options.boundary ?? 'constant') !== 'constant' && found.some(({ row }) => drawn.lengths[row] === 0))
      return expectError(cut, RangeError, 'a row is empty');

    const result = cut();
    expectTensor(result.windows, {
      dtype: options.dtype ?? drawn.dtype,
      shape: [found.length, size, ...drawn.inner],
      values: rows.flatMap(
        (row) => gathered(converted(row, options.dtype), windowCut(row.shape, [size], options), options).values,
      ),
    });
    expectTensor(result.mask, {
      dtype: 'uint8',
      shape: [found.length, size],
      values: found.flatMap(({ mask }) => mask),
    });
    const expectList = (list, values) => expectTensor(array(list), { dtype: 'int32', shape: [found.length], values });
    expectList(
      result.rows,
      found.map(({ row }) => row),
    );
    expectList(
      result.starts,
      found.map(({ start }) => start),
    );
    expectList(
      result.lengths,
      found.map(({ mask }) => mask.filter(Boolean).length),
    );
  }

  test('windows each row on its own, and says where each window came from', () => {
    const inputs = withFields(anyRows, ({ dtype }) => ({
      size: between(1, 6),
      geometry: anyGeometry(1),
      target: maybe(targetFor(dtype)),
    }));
    forAll(
      withFields(inputs, ({ dtype, target }) => ({ fill: maybe(anyElement(target ?? dtype)) })),
      (drawn) => expectLikeTwin(drawn, drawn.size, { ...drawn.geometry, dtype: drawn.target, fill: drawn.fill }),
      500,
    );
  });

  test.each([
    [
      'thousands of short rows',
      'int32',
      upTo(5003).map((i) => (7 * i) % 11),
      [],
      4,
      { step: 2, pad: 'cover', fill: -1 },
      'offset',
    ],
    [
      'rows longer than a tile',
      'float64',
      [3, 20011, 1, 9001],
      [],
      3,
      { step: 2, pad: 'center', boundary: 'reflect' },
      'reversed',
    ],
    [
      'windows longer than a tile',
      'uint16',
      [40009, 5],
      [],
      33001,
      { step: 30011, pad: 'cover', dtype: 'int64' },
      'strided',
    ],
    [
      'rows of vectors',
      'float32',
      [301, 2, 77],
      [67],
      5,
      { step: 3, dilation: 2, pad: 'end', boundary: 'wrap' },
      'transposed',
    ],
  ])('%s are right across tile seams', (_, dtype, lengths, inner, size, options, layout) => {
    expectLikeTwin({ dtype, lengths, inner, layout: LAYOUTS[layout], seed: 1 }, size, options);
  });

  test("takes a list of rows, of which a short one gives no window unless pad is 'cover'", () => {
    const rows = [[1, 2, 3], [4]];
    expect(Object.keys(raggedWindows(rows, 2))).toEqual(['windows', 'rows', 'starts', 'lengths']);
    expect(raggedWindows(rows, 2).windows.toArray()).toEqual([
      [1, 2],
      [2, 3],
    ]);
    expect(raggedWindows(rows, 2, { step: 2, pad: 'cover' }).windows.toArray()).toEqual([
      [1, 2],
      [3, 0],
      [4, 0],
    ]);
  });

  testRefusals([
    ['an axis', () => raggedWindows([[1]], 1, { axis: 0 }), TypeError, "raggedWindows: unknown option 'axis'"],
    ['a fill without a pad', () => raggedWindows([[1]], 1, { fill: 1 }), TypeError, 'without pad'],
    [
      'a start that int32 cannot hold',
      () => raggedWindows([[1]], 1, { pad: 2 ** 32, step: 2 ** 32 }),
      RangeError,
      '2^31 - 1',
    ],
    ['text', () => raggedWindows(['a b'], 1), TypeError, 'tokenize'],
  ]);
});

describe('decode', () => {
  const vocabulary = ['a', 'b', 'c'];

  test('gives the tokens in the shape of ids: an array of any real dtype and layout, or ragged rows', () => {
    expect(
      decode(
        array([
          [0n, 1n],
          [2n, 0n],
        ]).transpose(),
        vocabulary,
      ),
    ).toEqual([
      ['a', 'c'],
      ['b', 'a'],
    ]);
    expect(decode(Float32Array.of(2), vocabulary)).toEqual(['c']);
    const rows = [[0, 1], [], [2]];
    for (const ids of [rows, ragged(rows), rows.map((row) => Int32Array.from(row))])
      expect(decode(ids, vocabulary)).toEqual([['a', 'b'], [], ['c']]);
  });

  test('leaves out the cells where mask is 0, whatever id they hold', () => {
    const { windows, mask } = raggedWindows([[0, 1, 2]], 2, { step: 2, pad: 'cover', fill: -100, mask: true });
    expect(decode(windows, vocabulary, { mask })).toEqual([['a', 'b'], ['c']]);
    expect(
      decode(windows.transpose(), vocabulary, {
        mask: [
          [1n, 0n],
          [1n, 0n],
        ],
      }),
    ).toEqual([['a'], ['b']]);
    expect(decode([0, 1], vocabulary, { mask: array([-0, 1], { dtype: 'float16' }) })).toEqual(['b']);
    expect(decode([[0, 1], [2]], vocabulary, { mask: [[false, true], [false]] })).toEqual([['b'], []]);
  });

  testRefusals([
    [
      'an id past the vocabulary',
      () => decode([3], vocabulary),
      RangeError,
      'decode: ids holds 3, but the vocabulary has 3',
    ],
    ['a negative id', () => decode([-1], vocabulary), RangeError, 'give mask'],
    ['a fractional id', () => decode([0.5], vocabulary), RangeError, 'holds 0.5'],
    ['a mask of another shape', () => decode([0], vocabulary, { mask: [1, 1] }), RangeError, 'the shape of ids'],
    ['a mask of other rows', () => decode(ragged([[0]]), vocabulary, { mask: [[1], []] }), RangeError, 'rows of ids'],
    ['a vocabulary that is a Map', () => decode([0], new Map()), TypeError, 'a list of strings'],
    ['a token that is no string', () => decode([0], [7]), TypeError, 'vocabulary[0]'],
  ]);
});
