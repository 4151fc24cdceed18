// Vectors of the real Apache Arrow.
import * as arrow from 'apache-arrow';
import { array, ragged, rolling, rollingBy } from 'ndwindow';
import { among, between, fields, forAll, listOf, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';

const { makeData, makeVector, vectorFromArray } = arrow;
const listOfType = (type) => new arrow.List(new arrow.Field('item', type, true));
const dictionaryOf = (type) => new arrow.Dictionary(type, new arrow.Int16());

/** The values in two chunks, written and read as a file, less `skipped` at the front. */
function stored(values, type, cut, skipped) {
  const whole = vectorFromArray(values, type);
  const table = new arrow.Table({ column: whole.slice(0, cut).concat(whole.slice(cut)) });
  return arrow.tableFromIPC(arrow.tableToIPC(table)).getChild('column').slice(skipped);
}

const KINDS = [
  [new arrow.Int8(), 'int8', (n) => n - 4],
  [new arrow.Uint32(), 'uint32', (n) => n + 2 ** 31],
  [new arrow.Int64(), 'int64', (n) => BigInt(-n)],
  [new arrow.Float16(), 'float16', (n) => n / 4],
  [new arrow.Float32(), 'float32', (n) => n / 4],
  [new arrow.Bool(), 'uint8', (n) => n % 2 === 0],
  [new arrow.DateDay(), 'float64', (n) => n * 86_400_000],
  [new arrow.DateMillisecond(), 'float64', (n) => n * 86_400_000],
  [new arrow.TimestampSecond(), 'float64', (n) => (n - 5) * 1000],
  [new arrow.TimestampMicrosecond(), 'float64', (n) => n + 1.7e12],
  [dictionaryOf(new arrow.Int32()), 'int32', (n) => n * 100],
  [dictionaryOf(new arrow.Float64()), 'float64', (n) => n / 8],
];

test('a sliced, chunked vector has its values and its dtype, and NaN for null', () => {
  const entries = among([between(0, 9), maybe(between(0, 9))]).chain((entry) => listOf(entry, 12, 30));
  const check = ({ kind: [type, dtype, valueOf], numbers, cut, skipped }) => {
    const values = numbers.map((n) => (n === undefined ? null : valueOf(n)));
    const x = array(stored(values, type, cut, skipped));
    const kept = values.slice(skipped);
    expect(x.map(Number)).toEqual(kept.map((value) => (value === null ? NaN : Number(value))));
    expect(x.dtype).toBe(kept.includes(null) && dtype.includes('int') ? 'float64' : dtype);
  };
  forAll(fields({ kind: among(KINDS), numbers: entries, cut: between(1, 11), skipped: between(0, 11) }), check);
});

test('one chunk without nulls is not copied, and one with nulls is not changed', () => {
  const data = Float64Array.of(1, 2, 3);
  array(makeVector(data).slice(1)).set(0, 9);
  const gapped = makeData({ type: new arrow.Float64(), data, nullBitmap: Uint8Array.of(0b101), nullCount: 1 });
  expect(array(makeVector(gapped)).toArray()).toEqual([1, NaN, 3]);
  expect([...data]).toEqual([1, 9, 3]);
});

test('vectors of nothing, and of nulls alone, are float64', () => {
  expect(array(vectorFromArray([], new arrow.Float64())).shape).toEqual([0]);
  expect(array(vectorFromArray([null, null])).toArray()).toEqual([NaN, NaN]);
});

test('nanoseconds that are whole milliseconds stay whole', () => {
  const milliseconds = Array.from({ length: 500 }, (_, i) => 1.7e12 + i);
  const data = BigInt64Array.from(milliseconds, (time) => BigInt(time) * 1_000_000n);
  expect(array(makeVector(makeData({ type: new arrow.TimestampNanosecond(), data }))).toArray()).toEqual(milliseconds);
});

test('a moving average skips the nulls, by timestamps', () => {
  const times = vectorFromArray([0, 1000, 2000], new arrow.TimestampSecond());
  const prices = vectorFromArray([20, null, 24], new arrow.Int32());
  expect(rollingBy(prices, times, 3000).mean().toArray()).toEqual([20, 20, 22]);
});

test.each([
  [new arrow.Utf8(), 'a', 'b'],
  [dictionaryOf(new arrow.Utf8()), 'a', 'b'],
  [new arrow.Bool(), true, false],
  [new arrow.Int64(), 2n ** 60n, 2n ** 60n + 1n],
])('a vector of %s labels groups, of which its nulls are one', (type, a, b) => {
  const groups = stored([b, a, b, null, a, null, b], type, 3, 1);
  const sums = rolling([1, 2, 4, 8, 16, 32], 2, { groups, minPeriods: 1 }).sum();
  expect(sums.toArray()).toEqual([1, 2, 4, 9, 20, 34]);
});

test('a sliced, chunked list vector goes into ragged, where a null row is empty', () => {
  const check = ({ drawn, cut, skipped }) => {
    const rows = drawn.map((row) => row?.map((value) => value ?? null) ?? null);
    const wanted = rows.slice(skipped).map((row) => (row ?? []).map((value) => value ?? NaN));
    expect(ragged(stored(rows, listOfType(new arrow.Int16()), cut, skipped)).toArray()).toEqual(wanted);
  };
  const row = maybe(listOf(among([1, 2, 3, 4, 5, undefined]), 0, 3));
  forAll(fields({ drawn: listOf(row, 10, 14), cut: between(1, 9), skipped: between(0, 9) }), check, 50);
});

test('the values under a null row of a list of fixed size are left out', () => {
  const child = makeData({ type: new arrow.Int8(), data: Int8Array.of(1, 2, 3, 4, 5, 6, 7, 8) });
  const type = new arrow.FixedSizeList(2, new arrow.Field('item', child.type));
  const vector = makeVector(makeData({ type, child, length: 4, nullBitmap: Uint8Array.of(0b1011), nullCount: 1 }));
  expect(ragged(vector.slice(1)).toArray()).toEqual([[3, 4], [], [7, 8]]);
});

const misindexed = makeData({
  type: dictionaryOf(new arrow.Int8()),
  data: [1],
  dictionary: makeVector(Int8Array.of(5)),
});

testRefusals([
  ['text as numbers', () => array(vectorFromArray(['a'], new arrow.Utf8())), TypeError, 'got Utf8'],
  ['a dictionary of text as numbers', () => array(vectorFromArray(['a'])), TypeError, 'got Utf8'],
  ['a struct', () => array(vectorFromArray([{ a: 1 }])), TypeError, 'got Struct'],
  ['a list as an array', () => array(vectorFromArray([[1]], listOfType(new arrow.Int8()))), TypeError, 'ragged'],
  ['a table', () => array(arrow.tableFromArrays({ a: [1] })), TypeError, 'getChild(name)'],
  ['an index outside the dictionary', () => array(makeVector(misindexed)), RangeError, 'outside its dictionary'],
]);
