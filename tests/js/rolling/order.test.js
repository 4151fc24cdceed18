import { array, rolling, rollingBy } from 'ndwindow';
import { among, anySeed, between, fields, forAll } from '../support/arbitraries.js';
import { upTo } from '../support/tensor.js';

const ascending = (values) => Float64Array.from(values).sort();

function median(values) {
  const sorted = ascending(values);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Each takes the values of a window that are not missing, and its last cell. */
const TWINS = {
  median,
  mad(values) {
    const middle = median(values);
    return median(values.map((value) => Math.abs(value - middle)));
  },
  mode(values) {
    const counts = new Map();
    for (const value of ascending(values)) counts.set(value, (counts.get(value) ?? 0) + 1);
    const most = Math.max(...counts.values());
    return [...counts.keys()].find((value) => counts.get(value) === most);
  },
  rank(values, last) {
    if (Number.isNaN(last)) return NaN;
    return (values.filter((value) => value < last).length + values.filter((value) => value <= last).length + 1) / 2;
  },
};

function slowly(name, cells) {
  const values = cells.filter((value) => !Number.isNaN(value));
  return values.length === 0 ? NaN : TWINS[name](values, cells.at(-1));
}

/** Whole numbers below `levels`. A float array has gaps if the seed is odd. */
function noise(Type, length, levels, seed) {
  let state = 1 + (seed % 2147483646);
  const next = () => (state = (state * 48271) % 2147483647);
  const hasGaps = Type.name.startsWith('Float') && seed % 2 === 1;
  return Type.from({ length }, () => (hasGaps && next() % 9 === 0 ? NaN : next() % levels));
}

/** A few positions below `count`, the first and the last among them. */
const sampleOf = (count, seed) => [0, count - 1, ...upTo(6).map((i) => (seed + i * 7919) % count)];

const anyNoise = {
  Type: among([Uint8Array, Uint16Array, Float32Array, Float64Array]),
  levels: among([2, 9, 256, 60000]),
  seed: anySeed,
};

describe.each(Object.keys(TWINS))('%s', (name) => {
  test('of a long series is that of the sorted window, for short windows and long', () => {
    const size = among([1, 2, 5, 9, 10, 18, 19, 25, 32, 33, 40, 41, 128, 129, 300, 5000]);
    const check = ({ Type, levels, seed, size }) => {
      const x = noise(Type, 20000, levels, seed);
      const options = { minPeriods: 1 };
      const fixed = rolling(x, size, options)[name]({ dtype: 'float64' });
      const timed = rollingBy(x, upTo(x.length), size, options)[name]({ dtype: 'float64' });
      expect(timed.data.every((value, i) => Object.is(value, fixed.data[i]))).toBe(true);
      for (const i of sampleOf(x.length, seed)) {
        expect(fixed.get(i)).toBe(slowly(name, [...x.subarray(Math.max(i + 1 - size, 0), i + 1)]));
      }
    };
    forAll(fields({ ...anyNoise, size }), check, 15);
  });
});

test.each([
  ['differ only beyond float32', (i) => 1 + ((i * 37) % 101) * 2 ** -40],
  ['do so only now and then', (i) => (i % 150 < 2 ? 1 - (i % 150) * 2 ** -40 : Math.sin(i))],
  ['tie, and are exact in float32', (i) => (i * 37) % 11],
  ['are too large or too small for float32', (i) => Math.sin(i) * (i % 2 ? 1e300 : 1e-300)],
])('ranks are right where values %s', (_, valueAt) => {
  const x = upTo(700).map(valueAt);
  for (const size of [15, 16, 41, 128]) {
    const wanted = upTo(x.length - size + 1).map((i) => TWINS.rank(x.slice(i, i + size), x[i + size - 1]));
    expect(rolling(x, size, { pad: 'none' }).rank().toArray()).toEqual(wanted);
  }
});

describe.each(['median', 'mad', 'mode'])('%s of an image', (name) => {
  test('is that of the cells in the footprint, for any rectangle, step and number of channels', () => {
    const shapes = [[3, 3], [5, 5], [4, 9], [11, 11], [30, 23], [129, 129], [200, 5], [5, 300]]; // prettier-ignore
    const geometry = { size: among(shapes), step: between(1, 2), channels: between(1, 2), hasHoles: among([0, 0, 1]) };
    const check = ({ Type, levels, seed, size, step, channels, hasHoles }) => {
      const shape = [size[0] + 20, size[1] + 40, channels];
      const x = array({ data: noise(Type, shape[0] * shape[1] * channels, levels, seed), shape });
      const flags = upTo(size[0] * size[1]).map((j) => (hasHoles && j % 7 === 2 ? 0 : 1));
      const footprint = hasHoles ? { data: Uint8Array.from(flags), shape: size } : undefined;
      const result = rolling(x, size, { pad: 'none', step, minPeriods: 1, footprint })[name]({ dtype: 'float64' });
      for (const i of sampleOf(result.size, seed)) {
        const pixel = Math.floor(i / channels);
        const [top, left] = [Math.floor(pixel / result.shape[1]) * step, (pixel % result.shape[1]) * step];
        const cells = x
          .slice([top, top + size[0]], [left, left + size[1]])
          .pick(null, null, i % channels)
          .toTypedArray();
        expect(result.data[i]).toBe(
          slowly(
            name,
            [...cells].filter((_, j) => flags[j]),
          ),
        );
      }
    };
    forAll(fields({ ...anyNoise, ...geometry }), check, 15);
  });
});

// Repeating a window's values changes neither its mad nor its mode, and takes it to the kernels for long windows.
describe.each([1, 101])('with each value %d times', (times) => {
  const whole = (values) => {
    const x = upTo(times).flatMap(() => values);
    return rolling(x, x.length, { pad: 'none' });
  };

  test.each([
    [[-1.7e308, 0, 1.7e308], 1.7e308],
    [[-1.7e308, -1.7e308, 1.7e308, 1.7e308], 1.7e308],
    [[-(2 ** 1023), 2 ** 1023, 2 ** 1023, Infinity], 2 ** 1023],
    [[0, 5e-324, 1e-323], 5e-324],
    [[1, Infinity, Infinity], 0],
    [[-Infinity, 1, Infinity], Infinity],
    [[-Infinity, Infinity], NaN],
  ])('the mad of %p is %p', (values, mad) => {
    expect(whole(values).mad().toArray()).toEqual([mad]);
  });

  test('-0 and 0 are one value', () => {
    expect(whole([-1, 0, -0]).mode().toArray()).toEqual([0]);
    expect(whole([0, -0]).rank({ ties: 'max', pct: true }).toArray()).toEqual([1]);
    expect(whole([-0, 0]).rank({ ties: 'min' }).toArray()).toEqual([1]);
  });
});
