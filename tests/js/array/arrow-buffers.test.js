// Arrow vectors over buffers of any bytes, which may be too short, as those of a damaged file are.
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { array, ragged } from 'ndwindow';
import { among, anySeed, between, fields, forAll, listOf } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';
import { randomSource } from '../support/values.js';

const { makeData, makeVector } = arrow;

const signedOf = (bytes) =>
  BigInt.asIntN(8 * bytes.length, BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`));
/** Gives the nearest float64 to a signed integer times a factor and a power of ten. */
const scaled =
  (power, factor = 1n) =>
  (bytes) =>
    Number(`${signedOf(bytes) * factor}e${power}`);

/** A type, the bytes of one value, and what those stand for. */
const KINDS = [
  [new arrow.Int16(), 2, scaled(0)],
  [new arrow.Float64(), 8, (bytes) => Buffer.from(bytes).readDoubleLE()],
  [new arrow.DateDay(), 4, scaled(0, 86_400_000n)],
  [new arrow.DateMillisecond(), 8, scaled(0)],
  [new arrow.TimeSecond(), 4, scaled(3)],
  [new arrow.TimeNanosecond(), 8, scaled(-6)],
  [new arrow.TimestampSecond(), 8, scaled(3)],
  [new arrow.TimestampNanosecond(), 8, scaled(-6)],
  [new arrow.DurationMicrosecond(), 8, scaled(-3)],
  ...[-3, 0, 2, 22, 23, 38].flatMap((scale) =>
    [128, 256].map((bits) => [new arrow.Decimal(scale, 38, bits), bits / 8, scaled(-scale)]),
  ),
];

/** Random bytes below, and a sign above, so that every magnitude is about as likely. */
function randomValue(width, random) {
  const [used, sign] = [random() * (width + 1), random() < 0.5 ? 0 : 255];
  return Uint8Array.from({ length: width }, (_, i) => (i < used ? random() * 256 : sign));
}

test('any bytes are read as their type says, and a buffer that is too short is refused', () => {
  const check = ({ kind: [type, width, valueOf], length, lacking, hasNulls, seed }) => {
    const random = randomSource(seed);
    const values = Array.from({ length }, () => randomValue(width, random));
    const data = new type.ArrayType(Uint8Array.from(Buffer.concat(values.slice(lacking))).buffer);
    const nullBitmap = hasNulls ? Uint8Array.of(random() * 256, random() * 256) : undefined;
    const vector = makeVector(makeData({ type, length, data, nullBitmap }));
    if (lacking > 0) return expectError(() => array(vector), RangeError, `has ${length} rows, but its buffer holds`);
    array(vector)
      .toArray()
      .forEach((got, row) => {
        const wanted = vector.isValid(row) ? valueOf(values[row]) : NaN;
        // Ticks may be rounded twice on their way to milliseconds.
        const isNear =
          width === 8 && Math.abs(got - wanted) <= Number.EPSILON * Math.abs(wanted) && !arrow.DataType.isFloat(type);
        if (!isNear) expect(got).toBe(wanted);
      });
  };
  const model = {
    kind: among(KINDS),
    length: between(1, 16),
    lacking: among([0, 0, 0, 1, 16]),
    hasNulls: fc.boolean(),
    seed: anySeed,
  };
  forAll(fields(model), check, 600);
});

const ENTRIES = makeVector(Int16Array.of(10, 11, 12, 13, 14));
const anyPlaces = listOf(among([0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, -1, 2 ** 31 - 1]), 2, 5);

test("a list's offsets give its rows, unless one falls or lies outside its values", () => {
  const type = new arrow.List(new arrow.Field('item', ENTRIES.type));
  forAll(fields({ places: anyPlaces, isSorted: fc.boolean() }), ({ places, isSorted }) => {
    const valueOffsets = isSorted ? Int32Array.from(places).sort() : Int32Array.from(places);
    const vector = makeVector(makeData({ type, length: places.length - 1, valueOffsets, child: ENTRIES.data[0] }));
    if (valueOffsets.every((offset, i) => offset >= (valueOffsets[i - 1] ?? 0) && offset <= ENTRIES.length))
      expect(ragged(vector).toArray()).toEqual([...vector].map((row) => [...row]));
    else expectError(() => ragged(vector), RangeError, 'lies outside its values');
  });
});

test("a dictionary's indices give its entries, unless one that is not null lies outside it", () => {
  const type = new arrow.Dictionary(ENTRIES.type, new arrow.Int32());
  forAll(fields({ places: anyPlaces, valid: between(0, 255) }), ({ places, valid }) => {
    const parts = { type, data: Int32Array.from(places), nullBitmap: Uint8Array.of(valid), dictionary: ENTRIES };
    const vector = makeVector(makeData(parts));
    const wanted = places.map((place, row) => (vector.isValid(row) ? ENTRIES.toArray()[place] : NaN));
    if (wanted.includes(undefined)) expectError(() => array(vector), RangeError, 'outside its dictionary');
    else expect(array(vector).toArray()).toEqual(wanted);
  });
});
