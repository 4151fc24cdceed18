// Rows of ids with their prefix, suffix and fill, and their slow padding, for the property tests.
import fc from 'fast-check';
import { ragged } from 'ndwindow';
import { among, anyLayout, between, fields, listOf, maybe } from '../support/arbitraries.js';
import { layOut } from '../support/layouts.js';

const anyId = between(1, 100);
/** Mostly short, and now and then longer than a small tile. */
const anyRow = fc.oneof({ arbitrary: listOf(anyId, 0, 9), weight: 9 }, { arbitrary: listOf(anyId, 70), weight: 1 });
export const anyRows = fields({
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

export const extraOf = ({ prefix = [], suffix = [] }) => prefix.length + suffix.length;
export const anyWidth = (frame, spare = 0) => between(Math.max(extraOf(frame) + spare, 1), 12);
export const repeated = (value, count) => new Array(count).fill(value);
export const numbersOf = (stack) => stack.toArray().map((row) => row.map(Number));

export function inputOf({ rows, form, layout }) {
  if (form !== 'ragged') return form === 'plain' ? rows : rows.map((row) => Int16Array.from(row));
  // The values at either end lie in no row, and fit no narrow dtype.
  const values = [-1e9, ...rows.flat(), -1e9];
  const offsets = [1];
  for (const row of rows) offsets.push(offsets.at(-1) + row.length);
  return ragged(layOut({ dtype: 'int32', shape: [values.length], values }, layout), offsets);
}

export function paddedTwin(rows, { prefix = [], suffix = [], fill = 0, length, maxLength, side, truncate }) {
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

export const listsOf = ({ values, mask, lengths }) => ({
  values: numbersOf(values),
  mask: numbersOf(mask),
  lengths: [...lengths],
});
