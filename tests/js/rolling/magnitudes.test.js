// A result that float64 can hold is right, whatever the sums and powers on the way would be.
import { array, rolling, rollingBy, rollingStream } from 'ndwindow';
import { upTo } from '../support/tensor.js';

const expectNear = (got, wanted) => expect(got / wanted).toBeCloseTo(1, 11);
const lastOf = (windowsOf) => (x, name) => windowsOf(x)[name]().data.at(-1);

/** Each gives a statistic of one window that holds all the values. */
const WAYS = {
  'one axis': lastOf((x) => rolling(x, x.length)),
  'skipping NaN': lastOf((x) => rolling([NaN, ...x], x.length + 1, { minPeriods: 1 })),
  'two axes': lastOf((x) => rolling(array(x).reshape([2, -1]), [2, x.length / 2], { pad: 'none' })),
  'a footprint': lastOf((x) => rolling([1, ...x], x.length + 1, { footprint: [0, ...x.map(() => 1)] })),
  groups: lastOf((x) => rolling([1, ...x], x.length, { groups: [0, ...x.map(() => 1)] })),
  rollingBy: lastOf((x) => rollingBy(x, upTo(x.length), x.length)),
  'a stream': (x, name) => {
    const stream = rollingStream(x.length, name);
    return x.map((value) => stream.push(value).get(0)).at(-1);
  },
};

describe.each(Object.entries(WAYS))('with %s', (_, of) => {
  test('squares neither overflow nor underflow', () => {
    expectNear(of([1e154, -5e153, 1e154, -5e153], 'var'), 7.5e307);
    expectNear(of([1e-170, 3e-170], 'std'), Math.SQRT2 * 1e-170);
    expectNear(of([1e200, -1e200], 'rms'), 1e200);
    expect(of([1e200, -1e200], 'var')).toBe(Infinity);
  });

  test('sums that come back into range are right', () => {
    expectNear(of([1.2e308, 1.6e308], 'mean'), 1.4e308);
    expect(of([...Array(10).fill(2 ** 1023), ...Array(10).fill(-(2 ** 1023))], 'sum')).toBe(0);
    expect(of([1e308, 1e308], 'sum')).toBe(Infinity);
  });

  test.each([1e-300, 1e-90, 1e90, 1e300])('the shape of values of %d is that of ordinary ones', (scale) => {
    const x = [1, 2, 4, 9];
    for (const name of ['skew', 'kurt'])
      expectNear(
        of(
          x.map((value) => value * scale),
          name,
        ),
        of(x, name),
      );
  });
});

test('windows of very different magnitudes in one series are each right', () => {
  const scales = [1e-300, 1, 1e300, 1e-170, 1e160];
  const spreads = rolling(
    scales.flatMap((scale) => [scale, 2 * scale, 3 * scale]),
    3,
  ).std();
  scales.forEach((scale, i) => expectNear(spreads.get(3 * i + 2), scale));
});

test('x and y may have different magnitudes', () => {
  const windows = rolling([1e250, 2e250, 3e250], 3);
  expectNear(windows.cov([1e-250, 3e-250, 2e-250]).get(2), 0.5);
  expectNear(windows.corr([1e-250, 3e-250, 2e-250]).get(2), 0.5);
});

test('so are weighted sums and means', () => {
  expectNear(rolling([1e308, 1.5e308], 2).dot([4, -2]).get(1), 1e308);
  expectNear(
    rolling([1.2e308, 1.6e308], 2)
      .mean({ weights: [7, 7] })
      .get(1),
    1.4e308,
  );
});
