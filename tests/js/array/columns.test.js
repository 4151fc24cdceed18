// Columns as databases give them: with nulls among 64-bit integers, as decimals, and with no rows.
import * as arrow from 'apache-arrow';
import {
  array,
  buckets,
  concatenate,
  pad,
  padRows,
  ragged,
  rolling,
  rollingByStream,
  rollingStream,
  samples,
} from 'ndwindow';
import { expectError, testRefusals } from '../support/errors.js';

const { makeData, makeVector, vectorFromArray } = arrow;
const listOf = (type) => new arrow.List(new arrow.Field('item', type, true));
const int64s = (values) => vectorFromArray(values, new arrow.Int64());
const ODD = 2n ** 53n + 1n;

/** Whole numbers over 10^scale. */
function decimals(wholes, scale, bitWidth = 128) {
  const wordsOf = (whole) =>
    Array.from({ length: bitWidth / 32 }, (_, k) => Number(BigInt.asUintN(32, whole >> BigInt(32 * k))));
  const values = wholes.map((whole) => (whole === null ? null : Uint32Array.from(wordsOf(whole))));
  return vectorFromArray(values, new arrow.Decimal(scale, 38, bitWidth));
}

describe.each([
  ['a plain list', (values) => values],
  ['an Arrow vector', int64s],
])('%s of bigints with nulls', (_, columnOf) => {
  test('is float64 with NaN', () => {
    const x = array(columnOf([1n, null, -(2n ** 60n)]));
    expect([x.dtype, x.toArray()]).toEqual(['float64', [1, NaN, -(2 ** 60)]]);
  });

  test('is rounded only by a call that asks for float64', () => {
    const column = columnOf([ODD, null]);
    for (const call of [() => array(column), () => rolling(column, 1), () => array(column, { dtype: 'float32' })])
      expectError(call, RangeError, `cannot hold ${ODD} exactly`);
    const options = { dtype: 'float64' };
    const results = [
      array(column, options),
      pad(column, 0, options),
      concatenate([column], options),
      samples(column, { inputLength: 2, targetLength: 0, ...options }).at(0).x,
      rollingStream(1, 'max', options).push(column),
    ];
    for (const { data } of results) expect([...data]).toEqual([2 ** 53, NaN]);
  });

  test.each([
    [[1n, 2n], [null, 4n], [5n]],
    [[1n, null], [2n, 4n], [5n]],
  ])("goes into a statistic's stream beside batches without: %p, %p, %p", (...batches) => {
    const wanted = rolling(batches.flat(), 3, { minPeriods: 1 }).sum().toArray();
    const byRows = rollingStream(3, 'sum', { minPeriods: 1 });
    expect(batches.flatMap((batch) => byRows.push(columnOf(batch)).toArray())).toEqual(wanted);
    const byTime = rollingByStream(3, 'sum');
    const times = [[0, 1], [2, 3], [4]];
    expect(batches.flatMap((batch, k) => byTime.push(columnOf(batch), times[k]).toArray())).toEqual(wanted);
  });

  test('leaves a stream of integers exact where it is refused', () => {
    const stream = rollingStream(2, 'sum', { pad: 'none', dtype: 'int64' });
    stream.push(columnOf([1n]));
    expectError(() => stream.push(columnOf([null])), RangeError, 'give empty');
    expect(stream.push(columnOf([ODD + 1n])).toArray()).toEqual([ODD + 2n]);
    expect(stream.push(columnOf([ODD])).toArray()).toEqual([2n * ODD + 1n]);
    expectError(() => stream.push(columnOf([null])), RangeError, `cannot hold ${ODD} exactly`);
  });
});

test('rows of bigints are float64 if any has a null', () => {
  for (const rows of [
    [[1n, null], [3n]],
    [[1n], [undefined, 3n]],
  ])
    expect([...ragged(rows).values.data]).toEqual([1, NaN, 3]);
});

test('the Null type is NaN, also in a slice and in a list', () => {
  const nulls = vectorFromArray([null, null, null], new arrow.Null());
  expect(array(nulls.slice(1)).toArray()).toEqual([NaN, NaN]);
  const lists = vectorFromArray([[null], [null, null]], listOf(new arrow.Null()));
  expect(ragged(lists.slice(1)).toArray()).toEqual([[NaN, NaN]]);
});

test('the columns of a table with no batches have no rows', () => {
  const types = {
    ids: listOf(new arrow.Int32()),
    n: new arrow.Int16(),
    tag: new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8()),
  };
  const table = new arrow.Table(
    new arrow.Schema(Object.entries(types).map(([name, type]) => new arrow.Field(name, type))),
  );
  const rows = ragged(table.getChild('ids'));
  expect([rows.length, rows.dtype, padRows(table.getChild('ids')).values.shape]).toEqual([0, 'int32', [0, 0]]);
  const n = table.getChild('n');
  expect([array(n).dtype, rolling(n, 2, { groups: table.getChild('tag') }).sum().shape]).toEqual(['int16', [0]]);
});

test.each([128, 256])('a decimal of %i bits is the nearest float64', (bits) => {
  const wholes = [12345n, -1n, null, 10n ** 30n + 7n, -123456789012345678901n];
  const wanted = [123.45, -0.01, NaN, 1e28, -1234567890123456800];
  expect(array(decimals(wholes, 2, bits)).toArray()).toEqual(wanted);
  expect(array(decimals(wholes, 2, bits).slice(3)).toArray()).toEqual(wanted.slice(3));
  expect(array(decimals([11n], 25, bits)).toArray()).toEqual([1.1e-24]);
  expect(array(decimals([11n], -3, bits)).toArray()).toEqual([11000]);
});

test.each([
  [new arrow.DurationSecond(), BigInt64Array.of(-2n, 1500n), [-2000, 1_500_000]],
  [new arrow.DurationNanosecond(), BigInt64Array.of(-2n, 1_500_000n), [-2e-6, 1.5]],
  [new arrow.TimeSecond(), Int32Array.of(0, 86_399), [0, 86_399_000]],
  [new arrow.TimeMillisecond(), Int32Array.of(0, 7), [0, 7]],
  [new arrow.TimeMicrosecond(), BigInt64Array.of(0n, 2500n), [0, 2.5]],
])('%s counts in milliseconds', (type, data, wanted) => {
  expect(array(makeVector(makeData({ type, data }))).toArray()).toEqual(wanted);
});

test('labels keep all their digits', () => {
  const totals = (groups) => {
    const bars = buckets([1, 2, 4, 8], [0, 0, 0, 0], { every: 1, groups });
    return [bars.labels, [...bars.sum().data]];
  };
  expect(totals(int64s([ODD, null, ODD - 1n, ODD]))).toEqual([
    [ODD, null, ODD - 1n],
    [9, 2, 4],
  ]);
  expect(totals(decimals([ODD, null, ODD - 1n, ODD], 0))).toEqual([
    [2 ** 53, null, 2 ** 53],
    [9, 2, 4],
  ]);
  const data = BigInt64Array.of(0n, 1n, 0n, 1n).map((tick) => tick + 1_700_000_000_000_000_000n);
  expect(totals(makeVector(makeData({ type: new arrow.TimestampNanosecond(), data })))).toEqual([
    [1.7e12, 1.7e12],
    [5, 10],
  ]);
  const long = [1n << 64n, 2n << 64n, 1n << 64n, (1n << 64n).toString(32)];
  expect(totals(long)).toEqual([
    [long[0], long[1], long[3]],
    [5, 2, 8],
  ]);
});

testRefusals([
  ['an inexact bigint in a row beside nulls', () => ragged([[ODD], [null]]), RangeError, `${ODD}`],
  [
    'an inexact list entry beside nulls',
    () => ragged(vectorFromArray([[ODD, null]], listOf(new arrow.Int64()))),
    RangeError,
    `${ODD}`,
  ],
]);
