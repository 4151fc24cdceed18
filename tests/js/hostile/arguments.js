// The values that every position of every call is given.
import { Decimal, Float64, makeData, makeVector, Null, TimestampNanosecond, Utf8, vectorFromArray } from 'apache-arrow';
import { arena, array, openSource, ragged, zeros } from 'ndwindow';
import { detach, repeated, shrinkable } from '../support/layouts.js';

const MAX = Number.MAX_SAFE_INTEGER;

function shrunk(wrap) {
  const storage = shrinkable(6);
  const value = wrap(storage);
  storage.buffer.resize(8);
  return value;
}

function detached(wrap, storage = new Float64Array(6)) {
  const value = wrap(storage);
  detach(storage);
  return value;
}

function tied(value, tie) {
  tie(value);
  return value;
}

/** A list of a few kilobytes that spells out 2^48 entries. */
const sharedRows = () => [0, 1, 2, 3, 4, 5].reduce((row) => Array(256).fill(row), 1);
const data = () => new Float64Array(6);

/** Values for which no position of any call has a meaning. */
export const NEVER_VALID = {
  'a symbol': () => Symbol('hostile'),
  'a list of a symbol': () => [Symbol('hostile')],
  'an invalid Date': () => new Date(NaN),
  'a promise': () => Promise.resolve([1]),
  'a detached typed array': () => detached((storage) => storage),
  'a detached NDArray': () => detached(array),
  'a detached {data, shape}': () => detached((data) => ({ data, shape: [6] })),
  'a detached ArrayBuffer': () => detached(({ buffer }) => buffer),
  'a detached DataView': () => detached(({ buffer }) => new DataView(buffer)),
  'a Ragged with detached values': () => detached((values) => ragged(values, [0, 2, 6])),
  'a Ragged with detached offsets': () => tied(ragged(data(), [0, 2, 6]), ({ offsets }) => detach(offsets)),
  'a Ragged with changed offsets': () => tied(ragged(data(), [0, 2, 6]), ({ offsets }) => (offsets[1] = 2 ** 30)),
  'a shrunken typed array': () => shrunk((storage) => storage),
  'a shrunken NDArray': () => shrunk(array),
  'a list that is its own first entry': () => tied([], (list) => list.push(list)),
  'a list that is its own last entry': () => tied([1, 2], (list) => list.push(list)),
  'a {data, shape} within its own data': () => tied({ data: [], shape: [1] }, (self) => self.data.push(self)),
  'a list of 2^48 shared entries': sharedRows,
  'a list of 2^32 - 1 holes': () => Array(2 ** 32 - 1),
  'a row and then 2^32 holes': () => tied([[1]], (list) => (list.length = 2 ** 32 - 1)),
  'a shape beyond its data': () => ({ data: data(), shape: [7] }),
  'a shape whose product wraps to the length': () => ({ data: data(), shape: [2 ** 32 + 6] }),
  'a shape whose product overflows': () => ({ data: data(), shape: [2 ** 32, 2 ** 32], strides: [0, 0] }),
  'a shape of rank 17': () => ({ data: [1], shape: Array(17).fill(1) }),
  'a stride beyond the data': () => ({ data: data(), shape: [2], strides: [2 ** 32] }),
  'a stride before the data': () => ({ data: data(), shape: [2], stride: [-1] }),
  'strides that cancel': () => ({ data: data(), shape: [2, 2], strides: [MAX, -MAX] }),
  'an offset beyond the data': () => ({ data: data(), shape: [1], offset: 2 ** 32 }),
  'dims of NaN': () => ({ data: data(), dims: [NaN] }),
  'a negative width': () => ({ data: data(), width: -2, height: -3 }),
  'channels beyond the data': () => ({ data: data(), width: 2, height: 1, channels: 4 }),
  'a dtype that is not that of the data': () => ({ data: data(), shape: [6], dtype: 'float16' }),
};

const IN_ARENA = arena(64).zeros(6).data;
const WITH_NULL = vectorFromArray([0, 1, null, 1, 2, 3], new Float64());
const STRINGS = vectorFromArray([...'abcdef'], new Utf8());
const EXTREMES = BigInt64Array.of(-(2n ** 63n), -1n, 0n, 0n, 1n, 2n ** 63n - 1n);
const NANOSECONDS = makeVector(makeData({ type: new TimestampNanosecond(), data: EXTREMES }));
const DECIMALS = makeVector(makeData({ type: new Decimal(2, 38), length: 6, data: new Uint32Array(24).fill(7) }));
const NULLS = vectorFromArray(Array(6).fill(null), new Null());
const SOURCE = await openSource(new Blob([new Uint8Array(6)]), { dtype: 'uint8' });

const constants = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));

/** Each makes a new value, since a call may keep or fill it. */
export const HOSTILE = {
  ...constants({ NaN, 2.5: 2.5, '-0.5': -0.5, Infinity, '-Infinity': -Infinity, '2^53': 2 ** 53, '1e300': 1e300 }),
  ...constants({ 0: 0, '-0': -0, '-1': -1, '-7': -7, '5e-324': 5e-324, '2^32': 2 ** 32, '2^32 + 2': 2 ** 32 + 2 }),
  ...constants({ '2^53 - 1': MAX, '1 - 2^53': -MAX, '-2^32': -(2 ** 32), '2n': 2n, '2n^70n': 2n ** 70n }),
  ...constants({ "''": '', "'2'": '2', "'constructor'": 'constructor', "'__proto__'": '__proto__' }),
  ...constants({ "'month'": 'month', "'285000 years'": '285000 years', "'9999-12-31'": '9999-12-31' }),
  ...constants({ undefined: undefined, null: null, true: true }),
  ...NEVER_VALID,
  'a function': () => () => 1,
  'an empty object': () => ({}),
  'an object without a prototype': () => Object.create(null),
  'an object that throws when coerced': () => ({ [Symbol.toPrimitive]: () => JSON.parse('{') }),
  'a Map': () => new Map([[1, 2]]),
  'an empty list': () => [],
  'a list of an empty list': () => [[]],
  'a list of huge numbers': () => [MAX, MAX],
  'a complex array': () => zeros(6, { dtype: 'complex64' }),
  'a float16 array': () => zeros(6, { dtype: 'float16' }),
  'an array in an arena': () => IN_ARENA.fill(1),
  'an Arrow vector with a null': () => WITH_NULL,
  'an Arrow vector of strings': () => STRINGS,
  'an Arrow vector of the first and last nanoseconds': () => NANOSECONDS,
  'an Arrow vector of long decimals': () => DECIMALS,
  'an Arrow vector of the Null type': () => NULLS,
  'a list of long bigints with a null': () => [0n, 1n, null, 2n ** 53n + 1n, 2n ** 63n, 2n ** 64n - 1n],
  'a source': () => SOURCE,
  'an array of rank 0': () => zeros([]),
  'an array of rank 16': () => zeros([6, ...Array(15).fill(1)]),
  'an empty array with 2^50 rows': () => zeros([2 ** 50, 0]),
  'an empty array with 2^50 columns': () => zeros([0, 2 ** 50]),
  'six empty rows': () => zeros([6, 0]),
  'a huge stride that is never stepped': () => ({ data: data(), shape: [6, 1], strides: [1, MAX] }),
  'one element repeated 2^50 times': () => repeated([2 ** 50]),
  'six rows of one element repeated 2^45 times': () => repeated([6, 2 ** 45]),
};
