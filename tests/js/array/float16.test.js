// float16, whose storage in Node 20 holds bits. tests/package has it in browsers, whose storage holds values.
import * as nd from 'ndwindow';
import { fsign } from 'ndwindow/utils';
import { testRefusals } from '../support/errors.js';
import { upTo } from '../support/tensor.js';

const { array, zeros } = nd;
const halves = (values) => array(values, { dtype: 'float16' });
const bitsOf = ({ data }) => [...new Uint16Array(data.buffer, data.byteOffset, data.length)];
const fromBits = (bits) => array({ data: Uint16Array.from(bits), shape: [bits.length], dtype: 'float16' });

test('numbers round to nearest, ties to even, and only once', () => {
  const given = [2049, 2051, 65519.99, 65520, 2 ** -25, 1.5 * 2 ** -24, 1 + 2 ** -11 + 2 ** -40, -0, NaN];
  const wanted = [2048, 2052, 65504, Infinity, 0, 2 ** -23, 1 + 2 ** -10, -0, NaN];
  expect(halves(given).toArray()).toEqual(wanted);
  const set = zeros(given.length, { dtype: 'float16' });
  given.forEach((value, i) => set.set(i, value));
  expect([...set]).toEqual(wanted);
  expect(halves(BigInt64Array.of(2049n, -(2n ** 62n))).toArray()).toEqual([2048, -Infinity]);
});

test('every way to read an element gives its value', () => {
  const x = fromBits([0x3e00, 0xc100]);
  expect([x.get(0), x.at(-1), x.pick(0).toArray(), ...x.map((value) => value)]).toEqual([1.5, -2.5, 1.5, 1.5, -2.5]);
  expect(JSON.stringify(x)).toBe('[1.5,-2.5]');
  expect(String(halves([0.1, 3]))).toBe('NDArray([0.099976,        3], shape=[2], dtype=float16)');
});

test('moving keeps all bits, through .npy too', () => {
  const bits = upTo(65536);
  const x = fromBits(bits);
  expect(bitsOf(x.slice([null, null, -1]).copy()).reverse()).toEqual(bits);
  expect(bitsOf(nd.fromNpy(nd.toNpy(x), { dtype: 'float16' }))).toEqual(bits);
  expect(nd.fromNpy(nd.toNpy(x)).dtype).toBe('float32');
});

test('a Uint16Array as out takes the bits', () => {
  const out = new Uint16Array(2);
  expect(array([1.5, -2.5]).copy({ dtype: 'float16', out }).toArray()).toEqual([1.5, -2.5]);
  expect([...out]).toEqual([0x3e00, 0xc100]);
});

describe('float16 gives the values that float32 does', () => {
  const VALUES = [1.5, -2.5, NaN, 4, 0.25, 7];
  const like = (x, values) => array(values, { dtype: x.dtype });
  const pushed = (stream, x) => nd.concatenate([stream.push(x.slice([0, 2])), stream.push(3), stream.push(x)]);

  test.each([
    ['windows', (x) => nd.windows(x, 2, { pad: 'end', fill: 0.5 }), 'float16'],
    ['roll', (x) => nd.roll(x, 2), 'float16'],
    ['patches', (x) => nd.patches(x, like(x, [0, 4]), 3), 'float16'],
    ['concatenate', (x) => nd.concatenate([x, x].values()), 'float16'],
    ['a list of rows', (x) => array([x, x]), 'float16'],
    ['mixed rows', (x) => array([x, Int8Array.from(upTo(6))]), 'float64'],
    ['ragged', (x) => nd.ragged([[0.5], x, Int8Array.of(3)], { dtype: x.dtype }).values, 'float16'],
    ['raggedWindows', (x) => nd.raggedWindows([x, x], 4, { pad: 'end', fill: -1 }).windows, 'float16'],
    ['batches', (x) => nd.batches(x, { batchSize: 2, seqLength: 3 }).at(0).y, 'float16'],
    ['samples', (x) => nd.samples(x, { inputLength: 1, batchSize: 9, skipMissing: true }).at(0).x, 'float16'],
    ['windowStream', (x) => pushed(nd.windowStream(2, { dtype: x.dtype }), x), 'float16'],
    ['fsign', (x) => fsign(x), 'float16'],
    ['scaling', (x) => x.copy({ scale: x, bias: 1 }), 'float32'],
    ['a sum', (x) => nd.rolling(x, 2, { minPeriods: 1 }).sum(), 'float32'],
    ['a median', (x) => nd.rolling(x, 3, { minPeriods: 1 }).median(), 'float32'],
    ['a maximum with empty', (x) => nd.rolling(x, 2).max({ dtype: x.dtype, empty: -1 }), 'float16'],
    ['weights', (x) => nd.rolling(x, 2).dot(x.slice([0, 2])), 'float32'],
    ['apply', (x) => nd.rolling(x, 2).apply(([a, b]) => b - a), 'float32'],
    ['groups', (x) => nd.rolling(x, 2, { groups: like(x, [0, 1, -0, 1, 0, -0]), minPeriods: 1 }).sum(), 'float32'],
    ['times', (x) => nd.rollingBy(x, like(x, [-2, -1, 0.5, 1, 3, 4]), 1.75).sum(), 'float32'],
    ['rollingStream', (x) => pushed(nd.rollingStream(2, 'sum', { dtype: 'float32' }), x), 'float32'],
    ['fold', (x) => nd.fold(nd.windows(x, 2), [6]), 'float32'],
    ['stitch', (x) => nd.stitch(nd.patches(x, [1, 4], 3), [1, 4], [6]), 'float32'],
  ])('in %s', (_, compute, dtype) => {
    const result = compute(halves(VALUES));
    expect([result.dtype, result.toArray()]).toEqual([dtype, compute(array(VALUES, { dtype: 'float32' })).toArray()]);
  });
});

testRefusals([
  ['a fill that would be infinite', () => nd.pad(halves([1]), 1, { fill: 65520 }), RangeError, 'range of float16'],
  [
    'a half beyond int8',
    () => halves([300]).copy({ dtype: 'int8', overflow: 'error' }),
    RangeError,
    '300 does not fit int8',
  ],
]);
