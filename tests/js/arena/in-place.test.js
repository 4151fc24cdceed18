// A call gives the same values in an arena as outside, and changes no byte of the arena but those of its `out`.
import * as nd from 'ndwindow';
import {
  among,
  anyBoundary,
  anyLayout,
  anyTensor,
  between,
  fields,
  forAll,
  realDType,
} from '../support/arbitraries.js';
import { bytesOf, layOut } from '../support/layouts.js';
import { expectTensor, toTensor } from '../support/tensor.js';
import { tameTensor } from '../support/values.js';

/** As floats these bytes are NaN, which would show in a result that they had leaked into. */
const SENTINEL = 0xff;
const room = nd.arena(2 ** 20);
const everything = room.zeros(room.capacity, { dtype: 'uint8' }).data;

const sizesFor = (x, size) => x.shape.map(() => size);
const reducing =
  (name) =>
  (x, { size, boundary }, options) =>
    nd.rolling(x, size, { axis: 0, boundary })[name]({ empty: 0, ...options });

/** Each takes the input, the drawn settings, and `dtype` or `out`. */
const CALLS = {
  copy: (x, _, options) => x.copy(options),
  'a scaled copy': (x, _, options) => x.copy({ scale: 2, ...options }),
  windows: (x, { size }, options) => nd.windows(x, size, { axis: -1 }).copy(options),
  pad: (x, { size, boundary }, options) => nd.pad(x, size, { axis: [...x.shape.keys()], boundary, ...options }),
  roll: (x, { size }, options) => nd.roll(x, size, { axis: 0, ...options }),
  concatenate: (x, _, options) => nd.concatenate([x, x], { axis: -1, ...options }),
  patches(x, { size, boundary }, options) {
    const coords = [-1, 0, 2, 3, 4, 30].map((at) => sizesFor(x, at));
    return nd.patches(x, coords, size, { boundary, ...options });
  },
  fold: (x, _, options) => nd.fold(x.reshape([x.shape[0], -1]), [x.shape[0] + x.size / x.shape[0] - 1], options),
  ...Object.fromEntries(['sum', 'mean', 'std', 'max', 'argmin', 'median'].map((name) => [name, reducing(name)])),
  'a filter': (x, { size, boundary }, options) => nd.rolling(x, sizesFor(x, size), { boundary }).max(options),
  rollingBy: (x, { size }, options) => nd.rollingBy(x, nd.arange(x.shape[0]), size).sum(options),
};

const tensors = (limits) => anyTensor({ dtype: realDType, fill: tameTensor, minLength: 1, ...limits });
const drawn = fields({
  x: among([{ maxRank: 1, maxLength: 700 }, { maxRank: 2, maxLength: 40 }, {}]).chain(tensors),
  layout: among([true, false]).chain((isPlain) => (isPlain ? among([{}]) : anyLayout)),
  dtype: among([true, false]).chain((converts) => (converts ? realDType : among([undefined]))),
  placed: among([['x', 'out'], ['x', 'out'], ['x'], ['out']]),
  gap: between(0, 17),
  size: between(1, 9),
  boundary: anyBoundary,
});

test.each(Object.keys(CALLS))('%s', (name) => {
  forAll(
    drawn,
    ({ x, layout, dtype, placed, gap, ...settings }) => {
      const ordinary = layOut(x, layout);
      const wanted = CALLS[name](ordinary, settings, { dtype, overflow: 'clamp' });
      everything.fill(SENTINEL);
      room.reset();
      room.zeros(gap, { dtype: 'uint8' });
      const { shape, strides, offset } = ordinary;
      const input = placed.includes('x') ? nd.array(room.array(ordinary.base), { shape, strides, offset }) : ordinary;
      const out = (placed.includes('out') ? room : nd).zeros(wanted.shape, { dtype: wanted.dtype });
      bytesOf(out.data).fill(SENTINEL);
      const before = Buffer.from(everything);

      expectTensor(CALLS[name](input, settings, { out, overflow: 'clamp' }), toTensor(wanted));
      bytesOf(out.data).fill(SENTINEL);
      expect(before.equals(everything)).toBe(true);
    },
    60,
  );
});

test.each(['max', 'median', 'mad', 'mode'])('%s finds a NaN in a late tile that is used in place', (name) => {
  const x = Float64Array.from({ length: 60_000 }, (_, i) => (i % 19_000 === 18_999 ? NaN : Math.sin(i)));
  const large = nd.arena(2 * x.byteLength);
  const [input, out] = [large.array(x), large.zeros(x.length)];
  for (const minPeriods of [1, 5]) {
    nd.rolling(input, 5, { minPeriods })[name]({ out });
    expect(out.data).toEqual(nd.rolling(x, 5, { minPeriods })[name]().data);
  }
  expect(input.data).toEqual(x);
});
