import fc from 'fast-check';
import { array, concatenate, rollingByStream, rollingStream, windows, windowStream } from 'ndwindow';
import { among, between, fields, maybe } from '../support/arbitraries.js';
import { upTo } from '../support/tensor.js';
import { forDraws, periodsFor } from '../rolling/arbitraries.js';
import * as any from '../rolling/arbitraries.js';
import { expectResults, REDUCERS, without } from '../rolling/compare.js';
import { seriesOf, timesOf } from '../rolling/series.js';
import { rollingByWindows, rollingWindows } from '../rolling/twin-windows.js';
import { expectPrompt, feed, feeds, streamGeometries } from './chunks.js';

const contents = (x) => [x.dtype, x.shape, x.toTypedArray().join()];

const statistics = {
  name: among(without(REDUCERS, 'dot', 'apply')),
  parameters: any.parameters,
  result: among([{}, {}, { dtype: 'float32' }, { dtype: 'int16', empty: -1, overflow: 'clamp' }, { empty: 0 }]),
};

/** The options that a statistic takes. */
const optionsFor = (name, { ddof, q, method, ties, pct }) =>
  ({ var: { ddof }, std: { ddof }, quantile: { q, method }, rank: { ties, pct } })[name];

describe('windowStream', () => {
  test('gives the windows of the one-shot call, each as soon as it is complete, and again after a flush', () => {
    const drawn = {
      data: any.data(),
      size: between(1, 12),
      geometry: streamGeometries([0, 7]),
      dtype: maybe(among(['float32', 'int64', 'uint8', 'complex128'])),
    };
    forDraws(400, { ...feeds, ...drawn }, ({ n, row, lengths, reuse, data, size, geometry, dtype }) => {
      const stream = windowStream(size, { ...geometry, dtype, reuse, overflow: 'clamp' });
      for (const rows of [n, 1 + (n % 5)]) {
        const { x } = seriesOf(data, [rows, ...row]);
        const fed = feed(stream, x, lengths);
        expect(contents(concatenate(fed.results))).toEqual(
          contents(windows(x.copy({ dtype, overflow: 'clamp' }), size, geometry)),
        );
        expectPrompt(fed, size, geometry);
      }
    });
  });

  test('moves complex rows', () => {
    const x = array(Float32Array.from(upTo(40)), { interleaved: true });
    const geometry = { step: 2, pad: 'center', fill: { re: 1, im: -1 } };
    const { results } = feed(windowStream(5, geometry), x, [3, 1, 7]);
    expect(contents(concatenate(results))).toEqual(contents(windows(x, 5, geometry)));
  });

  test('is right when chunks of megabytes and of a few rows alternate', () => {
    const { x } = seriesOf({}, [500_000]);
    const geometry = { step: 997, pad: 'center', boundary: 'reflect' };
    const joined = concatenate(feed(windowStream(1024, geometry), x, [200_000, 3, 128, 0, 2000]).results);
    const wanted = windows(x, 1024, geometry).copy();
    expect(joined.shape).toEqual(wanted.shape);
    expect(Buffer.from(joined.data.buffer).equals(Buffer.from(wanted.data.buffer))).toBe(true);
  });
});

describe('rollingStream', () => {
  function check({ n, row, lengths, reuse, data, size, geometry, share, name, parameters, result }, budget) {
    const options = { ...geometry, minPeriods: periodsFor(share, size) };
    const stream = rollingStream(size, name, { ...options, ...optionsFor(name, parameters), ...result, reuse });
    return [n, 1 + (n % 5)].map((rows) => {
      const { x, values } = seriesOf(data, [rows, ...row], size);
      const fed = feed(stream, x, lengths);
      const twin = rollingWindows(values, x.shape, size, options);
      expectResults({ [name]: concatenate(fed.results) }, twin, x.dtype, { ...parameters, ...result }, budget);
      return fed;
    });
  }
  const common = {
    ...feeds,
    ...statistics,
    data: any.data(),
    geometry: streamGeometries([0, 7, NaN]),
    share: any.shares,
  };

  test('gives the results of the one-shot call, each as soon as it is complete, and again after a flush', () => {
    forDraws(600, { ...common, size: between(1, 12) }, (drawn) => {
      for (const fed of check(drawn)) expectPrompt(fed, drawn.size, drawn.geometry);
    });
  });

  test('is right on long chunks and long windows', () => {
    const drawn = { n: among([25_000]), size: among([20, 300, 9000]), lengths: among([[128, 10_000, 1], [4096]]) };
    forDraws(10, { ...common, ...drawn }, (drawn) => check(drawn, 30_000));
  });
});

describe('rollingByStream', () => {
  test('gives the results of the one-shot call, one for each row pushed, and again after a flush', () => {
    const drawn = {
      data: any.data(),
      span: between(0, 30),
      options: fields({ closed: maybe(among(['right', 'left', 'both', 'neither'])), minPeriods: maybe(between(1, 4)) }),
      timeOf: fc.constantFrom(
        (time) => time,
        (time) => new Date(time),
        (time) => 2n ** 62n + BigInt(time),
      ),
    };
    forDraws(
      400,
      { ...feeds, ...statistics, ...drawn },
      ({ n, row, data, span, options, name, parameters, ...rest }) => {
        const settings = { ...options, ...optionsFor(name, parameters), ...rest.result, reuse: rest.reuse };
        const stream = rollingByStream(span, name, settings);
        for (const rows of [n, 1 + (n % 5)]) {
          const { x, values } = seriesOf(data, [rows, ...row]);
          const times = timesOf(data.seed, rows);
          const { results } = feed(stream, x, rest.lengths, (part) => times.slice(...part).map(rest.timeOf));
          const twin = rollingByWindows(values, x.shape, times, span, options);
          expectResults({ [name]: concatenate(results) }, twin, x.dtype, { ...parameters, ...rest.result });
          expect(results.at(-1).shape[0]).toBe(0);
        }
      },
    );
  });
});
