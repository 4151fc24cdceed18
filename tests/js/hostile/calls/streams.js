import * as nd from 'ndwindow';
import { absent, add, GEOMETRY, main, methodOf, series, times } from './common.js';

const STATISTIC = absent('minPeriods', 'empty', 'ddof', 'q', 'method', 'ties', 'pct', 'dtype', 'overflow', 'reuse');

/** Runs a stream from start to end. */
const streaming = (name, ...variants) =>
  add(
    name,
    (...args) => {
      const stream = nd[name](...args);
      return [name === 'rollingByStream' ? stream.push(series(), times()) : stream.push(series()), stream.flush()];
    },
    ...variants,
  );
streaming(
  'windowStream',
  () => [2, { ...GEOMETRY, dtype: 'int8', overflow: 'clamp', reuse: true }],
  () => [2, absent('step', 'overlap', 'dilation')],
);
streaming(
  'rollingStream',
  () => [2, 'std', { ...GEOMETRY, ...STATISTIC }],
  () => [2, 'quantile', { q: 0.5, method: 'lower' }],
  () => [3, 'rank', { ties: 'min', pct: true, overlap: 2 }],
);
streaming('rollingByStream', () => [2, 'mean', { closed: 'left', ...STATISTIC }]);
methodOf('windowStream', () => nd.windowStream(2))('push', () => [series()]);
methodOf('rollingStream', () => nd.rollingStream(2, 'sum'))('push', () => [series()]);
methodOf('rollingByStream', () => nd.rollingByStream(2, 'sum'))('push', () => [series(), times()]);
methodOf('rollingByStream', () => nd.rollingByStream('day', 'sum'))('push', () => [
  [1, 2],
  ['2024-03-01', '2024-03-02'],
]);
main('toTransformStream', () => [nd.windowStream(2)]);

const frames = () => [
  [1, 2, 3],
  [4, 5, 6],
];
add(
  'foldStream',
  (...args) => {
    const stream = nd.foldStream(...args);
    return [stream.push(frames()), stream.flush()];
  },
  () => [3, { step: 2, reduce: 'wola', weights: 'hann', empty: 0, dtype: 'float32', overflow: 'error', reuse: true }],
  () => [3, { overlap: 1, weights: [1, 2, 1] }],
);
methodOf('foldStream', () => nd.foldStream(3))('push', () => [frames()]);

const fed = (live, ...rest) => {
  for (const value of series()) live.add(value, ...rest);
  return live;
};
const readings = (live) => [live.mean(), live.std(), live.median?.()];

add(
  'liveWindow',
  (options) => readings(fed(nd.liveWindow(options))),
  () => [{ size: 3, minPeriods: 1 }],
);
add(
  'liveWindow',
  (options) => readings(fed(nd.liveWindow(options), 0)),
  () => [{ span: 3, minPeriods: 1 }],
  () => [{ span: '3 seconds' }],
);
add(
  'liveEwm',
  (options) => readings(fed(nd.liveEwm(options))),
  () => [{ span: 3, start: 'mean', minPeriods: 1 }],
  () => [{ alpha: 0.5 }],
  () => [{ halfLife: 2 }],
);

/** A live object is read after each method, since what it was given may do harm only then. */
const liveMethodOf = (owner, make) => (name, args) =>
  add(
    `${owner}.${name}`,
    (...given) => {
      const live = make();
      return [readings(live), live[name](...given), readings(live)];
    },
    args,
  );
const counted = liveMethodOf('liveWindow', () => fed(nd.liveWindow({ size: 3 })));
counted('add', () => [1]);
counted('replaceLast', () => [1]);
counted('quantile', () => [0.5, { method: 'lower' }]);
for (const name of ['var', 'std']) counted(name, () => [{ ddof: 0 }]);
const timed = liveMethodOf('liveWindow', () => fed(nd.liveWindow({ span: 3 }), 0));
timed('add', () => [1, 2]);
timed('add', () => [1, -1]);
timed('advance', () => [2]);
for (const name of ['add', 'replaceLast']) liveMethodOf('liveEwm', () => fed(nd.liveEwm({ span: 3 })))(name, () => [1]);
liveMethodOf('liveEwm', () => nd.liveEwm({ halfLife: 3 }))('add', () => [1, 5]);
