import fc from 'fast-check';
import { packRows, paddedBatches, padRows, ragged, raggedWindows } from 'ndwindow';
import { among, anyLayout, between, fields, forAll, listOf, maybe, withFields } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { layOut } from '../support/layouts.js';
import { upTo } from '../support/tensor.js';

const anyId = between(1, 100);
/** Mostly short, and now and then longer than a small tile. */
const anyRow = fc.oneof({ arbitrary: listOf(anyId, 0, 9), weight: 9 }, { arbitrary: listOf(anyId, 70), weight: 1 });
const anyRows = fields({
  rows: listOf(anyRow, 0, 9),
  form: among(['plain', 'typed', 'ragged']),
  layout: anyLayout,
  frame: fields({
    prefix: maybe(listOf(between(101, 109), 0, 2)),
    suffix: maybe(listOf(between(111, 119), 0, 2)),
    fill: maybe(between(120, 127)),
    dtype: maybe(among(['int8', 'uint16', 'int32', 'int64', 'float32', 'float64'])),
  }),
});

const extraOf = ({ prefix = [], suffix = [] }) => prefix.length + suffix.length;
const anyWidth = (frame, spare = 0) => between(Math.max(extraOf(frame) + spare, 1), 12);
const repeated = (value, count) => new Array(count).fill(value);
const numbersOf = (stack) => stack.toArray().map((row) => row.map(Number));

function inputOf({ rows, form, layout }) {
  if (form !== 'ragged') return form === 'plain' ? rows : rows.map((row) => Int16Array.from(row));
  // The values at either end lie in no row, and fit no narrow dtype.
  const values = [-1e9, ...rows.flat(), -1e9];
  const offsets = [1];
  for (const row of rows) offsets.push(offsets.at(-1) + row.length);
  return ragged(layOut({ dtype: 'int32', shape: [values.length], values }, layout), offsets);
}

const anyPadding = ({ frame }) => ({
  bound: maybe(fc.oneof(fields({ length: anyWidth(frame) }), fields({ maxLength: anyWidth(frame) }))),
  sides: fields({ side: maybe(among(['start', 'end'])), truncate: maybe(among(['start', 'end'])) }),
  mask: maybe(among(['int16', 'int64', 'float32'])),
});

function paddedTwin(rows, { prefix = [], suffix = [], fill = 0, length, maxLength, side, truncate }) {
  const room = (length ?? maxLength ?? Infinity) - prefix.length - suffix.length;
  const kept = (row) => (truncate === 'start' ? row.slice(Math.max(row.length - room, 0)) : row.slice(0, room));
  const framed = rows.map((row) => [...prefix, ...kept(row), ...suffix]);
  const width = length ?? Math.max(0, ...framed.map((row) => row.length));
  const widened = (row, value) =>
    row.toSpliced(side === 'start' ? 0 : width, 0, ...repeated(value, width - row.length));
  return {
    values: framed.map((row) => widened(row, fill)),
    mask: framed.map((row) => widened(repeated(1, row.length), 0)),
    lengths: framed.map((row) => row.length),
  };
}

const listsOf = ({ values, mask, lengths }) => ({
  values: numbersOf(values),
  mask: numbersOf(mask),
  lengths: [...lengths],
});

describe('padRows', () => {
  test('frames, truncates and pads each row, in whatever form the rows come', () => {
    forAll(
      withFields(anyRows, anyPadding),
      (drawn) => {
        const options = { ...drawn.frame, ...drawn.bound, ...drawn.sides, mask: drawn.mask };
        const result = padRows(inputOf(drawn), options);
        expect(listsOf(result)).toEqual(paddedTwin(drawn.rows, options));
        expect(result.values.dtype).toBe(options.dtype ?? ragged(inputOf(drawn)).dtype);
        expect(result.mask.dtype).toBe(drawn.mask ?? 'uint8');
      },
      600,
    );
  });

  test.each(['int32', 'int64'])('pads plain rows into %s as it does ragged ones, with signs and fractions', (dtype) => {
    for (const odd of [-(2 ** 31), 2.5, true]) {
      const rows = [[1, 2, 3, 4, 5, -6, 7, 8, 9], [1, 2, 3, odd], []];
      const options = { dtype, prefix: [-5], fill: -100, mask: dtype };
      expect(listsOf(padRows(rows, options))).toEqual(listsOf(padRows(ragged(rows), options)));
    }
  });

  test('keeps 64-bit marks exact, and takes them from any iterable', () => {
    const big = 2n ** 64n - 1n;
    const { values } = padRows([[1]], {
      dtype: 'uint64',
      prefix: [big].values(),
      suffix: Uint8Array.of(2),
      length: 4,
      fill: big,
    });
    expect(values.toArray()).toEqual([[big, 1n, 2n, big]]);
  });

  test('minds no value that is cut off', () => {
    expect(padRows([[1, 70000]], { length: 1, dtype: 'uint8' }).values.toArray()).toEqual([[1]]);
  });

  test('of no rows gives arrays of no rows', () => {
    expect([padRows([]).values.shape, padRows([], { length: 3 }).mask.shape]).toEqual([
      [0, 0],
      [0, 3],
    ]);
  });

  testRefusals([
    ['length with maxLength', () => padRows([[1]], { length: 1, maxLength: 1 }), TypeError, 'not both'],
    [
      'a value beyond the dtype',
      () => padRows([[2 ** 31]], { dtype: 'int32' }),
      RangeError,
      '2147483648 does not fit int32',
    ],
    ['text where a row is cut off', () => padRows([[1, 'a']], { length: 1, dtype: 'int32' }), TypeError, 'rows[0][1]'],
    ['a missing value', () => padRows([[null]], { dtype: 'int64' }), RangeError, 'NaN'],
    ['a suffix beyond the dtype', () => padRows([Int8Array.of(1)], { suffix: [1, 128] }), RangeError, 'suffix[1]'],
    ['a bare prefix', () => padRows([[1]], { prefix: 101, dtype: 'int32' }), TypeError, 'prefix must be a list'],
    [
      'marks that do not fit',
      () => padRows([[1]], { maxLength: 1, prefix: [1, 2], dtype: 'int32' }),
      RangeError,
      'maxLength must be at least 2',
    ],
    ['rows of vectors', () => padRows([[[1, 2]]], { dtype: 'int32' }), RangeError, 'flat rows'],
    ['an unknown side', () => padRows([[1]], { side: 'left' }), RangeError, "'start' or 'end'"],
  ]);
});

describe('paddedBatches', () => {
  test('takes as many rows as fit, from the shortest up, and pads them as padRows does', () => {
    const limits = fields({ batchSize: maybe(between(1, 4)), maxCells: maybe(between(74, 160)) });
    const drawing = withFields(anyRows, (drawn) => ({
      ...anyPadding(drawn),
      limits: limits.filter(({ batchSize, maxCells }) => (batchSize ?? maxCells) !== undefined),
    }));
    forAll(drawing, (drawn) => {
      const options = { ...drawn.frame, ...drawn.bound, ...drawn.sides, ...drawn.limits };
      const { batchSize = Infinity, maxCells = Infinity } = options;
      const { lengths } = paddedTwin(drawn.rows, options);
      const groups = [];
      for (const row of upTo(lengths.length).sort((a, b) => lengths[a] - lengths[b])) {
        const count = (groups.at(-1)?.length ?? Infinity) + 1;
        if (groups.length > 0 && count <= batchSize && count * (options.length ?? lengths[row]) <= maxCells)
          groups.at(-1).push(row);
        else groups.push([row]);
      }
      expect(
        paddedBatches(inputOf(drawn), options).map((batch) => ({ ...listsOf(batch), rows: [...batch.rows] })),
      ).toEqual(
        groups.map((rows) => ({
          ...paddedTwin(
            rows.map((row) => drawn.rows[row]),
            options,
          ),
          rows,
        })),
      );
    });
  });

  const rows = upTo(50).map((i) => repeated(i, 1 + (i % 3)));
  const shuffled = (options) => paddedBatches(rows, { batchSize: 4, shuffle: true, seed: 7, ...options });
  const rowsIn = (batches) => batches.map((batch) => [...batch.rows]);

  test('shuffles equal rows and batches anew in each epoch, and alike for one seed', () => {
    const widths = (batches) => batches.map(({ values }) => values.shape[1]);
    const plain = shuffled({ shuffle: false });
    const [first, second] = [shuffled(), shuffled().epoch(1)];
    for (const epoch of [first, second]) {
      expect(
        rowsIn(epoch)
          .flat()
          .sort((a, b) => a - b),
      ).toEqual(upTo(50));
      expect(widths(epoch)).not.toEqual(widths(plain));
      expect(widths(epoch).sort()).toEqual(widths(plain));
    }
    expect(rowsIn(first).sort()).not.toEqual(rowsIn(second).sort());
    expect(rowsIn(second.epoch(0))).toEqual(rowsIn(first));
    const drawn = shuffled({ seed: undefined });
    expect(rowsIn(shuffled({ seed: drawn.seed }))).toEqual(rowsIn(drawn));
  });

  test('deals the batches out to shards, which dropLast makes equally long', () => {
    const all = rowsIn(shuffled());
    for (const count of [1, 3, 20]) {
      for (const index of upTo(count)) {
        const share = all.filter((_, i) => i % count === index);
        expect(rowsIn(shuffled({ shard: { index, count } }))).toEqual(share);
        expect(rowsIn(shuffled({ shard: { index, count }, dropLast: true }))).toEqual(
          share.slice(0, Math.floor(all.length / count)),
        );
      }
    }
  });

  test('is not misled by changes to the offsets or to an earlier batch', () => {
    const input = ragged([[1, 2], [3]]);
    const batches = paddedBatches(input, { batchSize: 2 });
    input.offsets.fill(0);
    batches.at(0).rows.fill(9);
    expect(batches.epoch(1).at(0).values.toArray()).toEqual(batches.at(0).values.toArray());
    expect(batches.at(0).values.toArray()).toEqual([
      [3, 0],
      [1, 2],
    ]);
  });

  testRefusals([
    ['no limit', () => paddedBatches(rows, {}), TypeError, 'batchSize, maxCells or both'],
    ['a row wider than maxCells', () => paddedBatches(rows, { maxCells: 3, prefix: [1] }), RangeError, '4 cells wide'],
    [
      'shuffled shards without a seed',
      () => shuffled({ seed: undefined, shard: { index: 0, count: 2 } }),
      TypeError,
      'need a seed',
    ],
    [
      'a value beyond the dtype',
      () => paddedBatches([[256]], { batchSize: 1, dtype: 'uint8' }).at(0),
      RangeError,
      '256',
    ],
  ]);
});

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

describe('raggedWindows with a prefix or suffix', () => {
  test('frames the part of each narrower window that lies inside', () => {
    const drawing = withFields(anyRows, ({ frame }) => ({
      size: anyWidth(frame, 1),
      step: between(1, 6),
      pad: among(['none', 'end', 'cover']),
      mask: among(['uint8', 'int64']),
    }));
    forAll(drawing, (drawn) => {
      const { rows, frame, size, step, pad, mask } = drawn;
      const bare = raggedWindows(rows, size - extraOf(frame), { step, pad });
      const parts = Array.from(bare.rows, (row, i) => rows[row].slice(bare.starts[i]).slice(0, bare.lengths[i]));
      const cut = raggedWindows(inputOf(drawn), size, { ...frame, step, pad, mask, overflow: 'error' });
      expect(listsOf({ ...cut, values: cut.windows })).toEqual(paddedTwin(parts, { ...frame, length: size }));
      expect([cut.rows, cut.starts, cut.mask.dtype]).toEqual([bare.rows, bare.starts, mask]);
    });
  });

  test('counts overlap in the cells that they leave', () => {
    const { windows } = raggedWindows([[1, 2, 3, 4]], 5, {
      prefix: [8],
      suffix: [9],
      overlap: 1,
      pad: 'cover',
      fill: 7,
    });
    expect(windows.toArray()).toEqual([
      [8, 1, 2, 3, 9],
      [8, 3, 4, 9, 7],
    ]);
  });

  test("with overflow 'error' minds only the values that a window holds", () => {
    const options = { step: 2, dtype: 'uint8', overflow: 'error' };
    expect(raggedWindows([[1, 999, 2]], 1, options).windows.toArray()).toEqual([[1], [2]]);
    expect(raggedWindows([[1, 999, 2]], 2, { ...options, prefix: [7] }).windows.toArray()).toEqual([
      [7, 1],
      [7, 2],
    ]);
  });

  const framed =
    (options, size = 3) =>
    () =>
      raggedWindows([[1, 2, 300]], size, { prefix: [8], ...options });
  testRefusals([
    ['a size that leaves no cell', framed({ suffix: [9] }, 2), RangeError, 'size must be at least 3'],
    ['a dilation', framed({ dilation: 2 }), RangeError, 'dilation must be 1 with a prefix'],
    ['a list of boundaries', framed({ pad: 'end', boundary: ['constant'] }), TypeError, "got ['constant']"],
    ['a boundary', framed({ pad: 'end', boundary: 'edge' }), RangeError, "boundary must be 'constant'"],
    ['padding before a row', framed({ pad: 'center' }), RangeError, "got 'center'"],
    ['a value beyond the dtype', framed({ dtype: 'uint8', overflow: 'error' }), RangeError, '300 does not fit uint8'],
    ['a mask that is no dtype', framed({ mask: 'bool' }), RangeError, 'mask must be'],
    ['rows of vectors', () => raggedWindows([[[1]]], 2, { prefix: [8] }), RangeError, 'flat rows'],
  ]);
});

test('mask: true means uint8', () => {
  const rows = [[1, 2], [3]];
  expect(padRows(rows, { mask: true }).mask.data).toEqual(Uint8Array.of(1, 1, 1, 0));
  expect(paddedBatches(rows, { batchSize: 2, mask: true }).at(0).mask.data).toEqual(Uint8Array.of(1, 0, 1, 1));
});
