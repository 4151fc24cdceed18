// Which cells of a window count, and how much: `footprint`, `missing` and the weighted mean.
import fc from 'fast-check';
import { array, rolling, zeros } from 'ndwindow';
import { among, anySeed, between, listOf, maybe } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { product, upTo } from '../support/tensor.js';
import { randomSource } from '../support/values.js';
import * as any from './arbitraries.js';
import { forDraws, periodsFor } from './arbitraries.js';
import { checkRolling } from './compare.js';
import { labelsOf, seriesOf } from './series.js';
import { rollingWindows, tabulate } from './twin-windows.js';

/** The footprint's cells, as the response to a single 1. */
function drawn(name, size) {
  const impulse = zeros(size);
  impulse.set(...size.map((length) => length >> 1), 1);
  return rolling(impulse, size, { footprint: name, fill: 0, pad: 'center' }).sum();
}
const picture = (name, size) =>
  drawn(name, size)
    .toArray()
    .map((row) => row.join(''));

describe('a footprint', () => {
  test.each([1, 2, 3])('leaves its zeros out of every reducer, on %i axes in any order', (k) => {
    const model = {
      data: any.data(),
      shape: listOf(between(1, [40, 12, 5][k - 1]), k),
      axis: fc.shuffledSubarray(upTo(k), { minLength: k }),
      size: listOf(between(1, [20, 7, 3][k - 1]), k),
      geometry: fc.oneof(any.outsidesOf(k), any.geometries(k)),
      share: any.shares,
      density: among([0.2, 0.6, 0.9]),
      seed: anySeed,
    };
    forDraws(80, model, ({ axis, geometry, share, density, seed, ...rest }) => {
      const random = randomSource(seed);
      const footprint = tabulate(product(rest.size), (j) =>
        j === seed % product(rest.size) || random() < density ? 2 : 0,
      );
      const minPeriods = periodsFor(share, footprint.filter(Boolean).length);
      checkRolling({ ...rest, options: { ...geometry, axis, footprint, minPeriods } });
    });
  });

  test('by name is a disk or a cross', () => {
    expect(picture('disk', [5, 5])).toEqual(['00100', '01110', '11111', '01110', '00100']);
    expect(picture('disk', [3, 7])).toEqual(['0001000', '1111111', '0001000']);
    expect(picture('disk', [1, 3])).toEqual(['111']);
    expect(picture('cross', [5, 3])).toEqual(['010', '010', '111', '010', '010']);
    expect(drawn('cross', [3, 3, 3]).data.filter(Boolean)).toHaveLength(7);
  });

  test('keeps the cells that lie exactly on the rim of a disk', () => {
    // Gauss's circle problem gives 529 points for radius 13, among them (5, 12).
    expect(drawn('disk', [27, 27]).data.filter(Boolean)).toHaveLength(529);
  });

  test('keeps sums of int64 exact', () => {
    const x = BigInt64Array.of(2n ** 60n + 1n, 5n, 2n, 7n);
    const sums = rolling(x, 3, { footprint: [1, 0, 1], pad: 'none' }).sum({ dtype: 'int64' });
    expect(sums.toArray()).toEqual([2n ** 60n + 3n, 12n]);
  });

  testRefusals([
    ['one of zeros', () => rolling([1], 2, { footprint: [0, 0] }), RangeError, 'at least one cell'],
    ['one with NaN', () => rolling([1], 2, { footprint: [1, NaN] }), RangeError, 'cell 1 of footprint'],
    ['one of another size', () => rolling([1], 2, { footprint: [1] }), RangeError, "the window's size, [2]"],
    ['a disk of even size', () => rolling([[1]], [3, 2], { footprint: 'disk' }), RangeError, 'odd'],
    ['an unknown name', () => rolling([1], 3, { footprint: 'ring' }), RangeError, "'disk' or 'cross'"],
    ['minPeriods above its cells', () => rolling([1], 2, { footprint: [0, 1], minPeriods: 2 }), RangeError, '1 to 1'],
    ['rank with one', () => rolling([1], 3, { footprint: 'disk' }).rank(), TypeError, 'no footprint'],
    ['argmax with one', () => rolling([1], 3, { footprint: 'disk' }).argmax(), TypeError, 'no footprint'],
  ]);
});

describe('missing', () => {
  test('counts as NaN does in every reducer, in x and never in the fill', () => {
    const model = {
      data: any.data({ texture: fc.constant('ties') }),
      shape: listOf(between(1, 14), 1, 2),
      size: between(1, 7),
      outside: any.outsides(undefined, [2, 0]),
      dilation: maybe(between(1, 3)),
      grouping: maybe(any.groupings()),
      share: any.shares,
    };
    forDraws(200, model, ({ outside, dilation, grouping, share, ...rest }) => {
      const groups = grouping && labelsOf(grouping, rest.shape[0]);
      checkRolling({
        ...rest,
        options: { ...outside, dilation, groups, missing: 2, minPeriods: periodsFor(share, rest.size) },
      });
    });
  });

  const counts = (x, missing) => rolling(x, 1, { missing }).count().toArray();

  test('is rounded for float32, and matches no integer unless it is one', () => {
    expect(counts(Float32Array.of(-3.4e38, 0.1), -3.4e38)).toEqual([0, 1]);
    expect(counts(Uint8Array.of(0, 1, 255), -9999)).toEqual([1, 1, 1]);
    expect(counts(Int16Array.of(0, 1, 2), 1 + 1e-9)).toEqual([1, 1, 1]);
  });

  test('tells apart 64-bit integers that float64 cannot', () => {
    const most = 2n ** 63n - 1n;
    const x = BigInt64Array.of(most - 1n, most, 3n);
    expect(counts(x, most)).toEqual([1, 0, 1]);
    expect(counts(x, most + 1n)).toEqual([1, 1, 1]);
    const windows = rolling(x, 2, { missing: most, minPeriods: 1 });
    for (const name of ['max', 'first', 'last', 'mode', 'sum'])
      expect(windows[name]({ dtype: 'int64' }).toArray()).toEqual([most - 1n, most - 1n, 3n]);
  });

  testRefusals([['text as missing', () => rolling([1], 1, { missing: 'NA' }), TypeError, 'missing must be a number']]);
});

describe('a weighted mean', () => {
  test("with 'gaussian' divides by the weights of the cells that have a value", () => {
    const model = {
      data: any.data(),
      shape: listOf(between(1, 15), 2),
      size: listOf(between(1, 6), 2),
      outside: any.outsides(),
      share: any.shares,
    };
    forDraws(120, model, ({ data, shape, size, outside, share }) => {
      const { x, values } = seriesOf(data, shape);
      const options = { ...outside, minPeriods: periodsFor(share, product(size)) };
      const bell = (j, length) => Math.exp(-(((j - (length - 1) / 2) / (length / 8)) ** 2) / 2);
      const windows = rollingWindows(values, shape, size, options);
      rolling(x, size, options)
        .mean({ weights: 'gaussian', dtype: 'float64' })
        .data.forEach((got, i) => {
          let [sum, magnitude, total, count] = [0, 0, 0, 0];
          windows.at(i).cells.forEach((cell, j) => {
            if (Number.isNaN(cell)) return;
            const weight = bell(Math.floor(j / size[1]), size[0]) * bell(j % size[1], size[1]);
            [sum, magnitude, total] = [sum + weight * cell, magnitude + weight * Math.abs(cell), total + weight];
            count++;
          });
          const wanted = count < windows.minPeriods ? NaN : sum / total;
          if (Object.is(got, wanted) || Math.abs(got - wanted) <= (1e-12 * magnitude) / total) return;
          expect(got).toBe(wanted);
        });
    });
  });

  test('does not darken the edges, as a normalised dot does', () => {
    const windows = rolling([8, 8, 8], 3, { pad: 'center', minPeriods: 1 });
    expect(windows.mean({ weights: [1, 2, 1] }).toArray()).toEqual([8, 8, 8]);
    expect(windows.dot([0.25, 0.5, 0.25]).toArray()).toEqual([6, 8, 6]);
  });

  test('is NaN where the weights add up to 0, and takes weights of any scale', () => {
    expect(
      rolling([1, NaN, 3, 5], 2, { minPeriods: 1 })
        .mean({ weights: [-1, 1] })
        .toArray(),
    ).toEqual([1, 1, 3, NaN]);
    for (const scale of [2 ** 1020, 2 ** -1070])
      expect(
        rolling([100, 500], 2)
          .mean({ weights: [3 * scale, scale] })
          .get(1),
      ).toBe(200);
  });

  testRefusals([
    ['an unknown name', () => rolling([1], 1).mean({ weights: 'hamming' }), RangeError, "'gaussian'"],
    ['weights of another size', () => rolling([1], 2).mean({ weights: array([1]) }), RangeError, "the window's size"],
  ]);
});
