import fc from 'fast-check';
import { paddedBatches, padRows, ragged } from 'ndwindow';
import { among, between, fields, forAll, maybe, withFields } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { upTo } from '../support/tensor.js';
import { anyRows, anyWidth, inputOf, listsOf, paddedTwin, repeated } from './drawn-rows.js';

const anyPadding = ({ frame }) => ({
  bound: maybe(fc.oneof(fields({ length: anyWidth(frame) }), fields({ maxLength: anyWidth(frame) }))),
  sides: fields({ side: maybe(among(['start', 'end'])), truncate: maybe(among(['start', 'end'])) }),
  mask: maybe(among(['int16', 'int64', 'float32'])),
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

test('mask: true means uint8', () => {
  const rows = [[1, 2], [3]];
  expect(padRows(rows, { mask: true }).mask.data).toEqual(Uint8Array.of(1, 1, 1, 0));
  expect(paddedBatches(rows, { batchSize: 2, mask: true }).at(0).mask.data).toEqual(Uint8Array.of(1, 0, 1, 1));
});
