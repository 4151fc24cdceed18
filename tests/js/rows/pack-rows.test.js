import { packRows, ragged } from 'ndwindow';
import { among, fields, forAll, withFields } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { upTo } from '../support/tensor.js';
import { anyRows, anyWidth, inputOf, numbersOf, repeated } from './drawn-rows.js';

describe('packRows', () => {
  /** Sequences as lists of pieces `{row, values}`. */
  function sequencesOf(framed, length, strategy) {
    const sequences = [];
    const roomIn = (pieces) => length - pieces.reduce((sum, { values }) => sum + values.length, 0);
    if (strategy === 'split') {
      framed.forEach((values, row) => {
        while (values.length > 0) {
          if (sequences.length === 0 || roomIn(sequences.at(-1)) === 0) sequences.push([]);
          sequences.at(-1).push({ row, values: values.splice(0, roomIn(sequences.at(-1))) });
        }
      });
      return sequences;
    }
    const pieces = framed.flatMap((values, row) =>
      upTo(Math.ceil(values.length / length)).map((i) => ({ row, values: values.slice(i * length, (i + 1) * length) })),
    );
    for (const piece of pieces.sort((a, b) => b.values.length - a.values.length)) {
      const [best] = sequences
        .filter((some) => roomIn(some) >= piece.values.length)
        .sort((a, b) => roomIn(a) - roomIn(b));
      if (best === undefined) sequences.push([piece]);
      else best.push(piece);
    }
    return sequences;
  }

  function expectLikeTwin(input, rows, length, options) {
    const { prefix = [], suffix = [], fill = 0, strategy, truncate, indices } = options;
    const lostOf = (row) => (truncate ? Math.max(prefix.length + row.length + suffix.length - length, 0) : 0);
    const keptOf = (row) => row.toSpliced(truncate === 'start' ? 0 : row.length - lostOf(row), lostOf(row));
    const sequences = sequencesOf(
      rows.map((row) => [...prefix, ...keptOf(row), ...suffix].map((value, index) => ({ value, index }))),
      length,
      strategy,
    );
    const cells = (cellsOf, padding) =>
      JSON.stringify(
        sequences.map((pieces) => [...pieces.flatMap(cellsOf), ...repeated(padding, length)].slice(0, length)),
      );
    const packed = packRows(input, length, options);
    expect([packed.values, packed.rows, packed.positions].map((stack) => JSON.stringify(numbersOf(stack)))).toEqual([
      cells(({ values }) => values.map(({ value }) => value), fill),
      cells(({ row, values }) => repeated(row, values.length), -1),
      cells(({ values }) => upTo(values.length), 0),
    ]);
    const places = cells(({ values }) => values.map(({ index }) => index), -1);
    expect('indices' in packed ? JSON.stringify(numbersOf(packed.indices)) : undefined).toBe(
      indices ? places : undefined,
    );
  }

  test.each(['split', 'bestFit'])('with %s lays out the pieces, and says whose each cell is', (strategy) => {
    forAll(
      withFields(anyRows, ({ frame }) => ({
        length: anyWidth(frame),
        more: fields({ truncate: among([undefined, 'end', 'start']), indices: among([undefined, true, false]) }),
      })),
      (drawn) => expectLikeTwin(inputOf(drawn), drawn.rows, drawn.length, { ...drawn.frame, ...drawn.more, strategy }),
    );
    const many = upTo(700).map((i) => upTo((i * i) % 401));
    expectLikeTwin(many, many, 300, { strategy, suffix: [999], dtype: 'int32', indices: true });
  });

  test('indices find the answer of a pair that runs on into the next sequence', () => {
    const answerStarts = [2, 3];
    const { values, rows, indices } = packRows(
      [
        [1, 1, 7],
        [2, 2, 2, 8, 8],
      ],
      5,
      { indices: true },
    );
    expect([...values.data].filter((_, i) => indices.data[i] >= answerStarts[rows.data[i]])).toEqual([7, 8, 8]);
  });

  test('a value that is truncated away need not fit the dtype', () => {
    const { values } = packRows(ragged([[300, 1, 2], [3]]), 2, { truncate: 'start', dtype: 'uint8' });
    expect(values.toArray()).toEqual([
      [1, 2],
      [3, 0],
    ]);
  });

  testRefusals([
    [
      'a value beyond the dtype',
      () => packRows([[1], [-1]], 4, { dtype: 'uint16' }),
      RangeError,
      '-1 does not fit uint16',
    ],
    ['marks that do not fit', () => packRows([[1]], 1, { prefix: [1], suffix: [2] }), RangeError, 'at least 2'],
    ['an unknown strategy', () => packRows([[1]], 1, { strategy: 'firstFit' }), RangeError, "'split' or 'bestFit'"],
    [
      'an unknown side',
      () => packRows([[1]], 1, { truncate: 'middle' }),
      RangeError,
      "truncate must be 'start' or 'end'",
    ],
    [
      'indices that are no flag',
      () => packRows([[1]], 1, { indices: 'int64' }),
      TypeError,
      'indices must be true or false',
    ],
    ['no length', () => packRows([[1]]), TypeError, 'length must be'],
  ]);
});
