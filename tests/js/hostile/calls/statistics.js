import * as nd from 'ndwindow';
import { absent, accepting, add, GEOMETRY, groups, image, methodOf, series, times } from './common.js';

const REDUCING = absent('dtype', 'overflow', 'out', 'empty');
const plain = () => [REDUCING];
const spread = () => [{ ...REDUCING, ddof: 1 }];

/** The arguments of each reducer that `expanding` has. */
const GROWING = {
  ...Object.fromEntries(
    'count sum min max argmin argmax median first last rms skew kurt'.split(' ').map((name) => [name, plain]),
  ),
  mean: () => [{ ...REDUCING, by: times() }],
  slope: () => [{ ...REDUCING, against: times() }],
  var: spread,
  std: spread,
  quantile: () => [0.5, { ...REDUCING, method: 'lower' }],
  cov: () => [times(), ...spread()],
  corr: () => [times(), REDUCING],
  rank: () => [{ ...REDUCING, ties: 'min', pct: true }],
};
export const REDUCERS = { ...GROWING, mad: plain, mode: plain, apply: () => [(cells) => cells[0], REDUCING] };

/** Sweeps the arguments of a description of windows under a reducer of each family of kernels. */
function describing(name, reducers, ...variants) {
  for (const reducer of reducers) add(name, (...args) => nd[name](...args)[reducer](), ...variants);
}

const SERIES = { axis: 0, minPeriods: 1, groups: undefined };
const shuffledTimes = () => times().reverse();
/** With `sort`, a time may be missing. */
const sorting = (args) => accepting(/invalid Date at 1\./, args);
const cross = () => [
  [0, 1, 0],
  [1, 1, 1],
  [0, 1, 0],
];

describing(
  'rolling',
  ['mean', 'max', 'median'],
  () => [series(), 2, { step: 1, dilation: 1, pad: 'start', axis: 0, minPeriods: 1, lag: 1 }],
  () => [series(), 2, { groups: groups(), minPeriods: 1, lag: 0 }],
  () => [image(), [2, 2], { ...GEOMETRY, axis: [0, 1], boundary: 'reflect' }],
  () => [image(), [2, 2], { boundary: ['missing', 'constant'], fill: 1 }],
);
describing(
  'rolling',
  ['mean', 'mode'],
  () => [image(), [3, 3], { footprint: 'disk', missing: 1, overlap: 2 }],
  () => [image(), [3, 3], { footprint: cross() }],
);
describing('rollingBy', ['mean', 'max', 'median'], () => [
  series(),
  times(),
  2,
  { closed: 'both', ties: 'all', ...SERIES },
]);
describing(
  'rollingBy',
  ['mean'],
  sorting(() => [series(), shuffledTimes(), 2, { pad: 'center', sort: true, missing: 1 }]),
);
describing(
  'buckets',
  ['mean', 'median'],
  () => [series(), times(), { every: 4, origin: 0, closed: 'right', ...SERIES, missing: 1 }],
  sorting(() => [series(), shuffledTimes(), { edges: [0, 3, 9], groups: groups(), sort: true }]),
);
describing('buckets', ['last'], () => [series(), times().map(BigInt), { every: 4n, origin: 1n }]);
const days = () => times().map((day) => new Date(day * 86_400_000).toISOString().slice(0, 10));
describing(
  'buckets',
  ['mean'],
  () => [series(), days(), { every: 'week', span: 'month', origin: '1970-01-02', timeZone: 'Asia/Tehran' }],
  () => [series(), times(), { every: 4, span: 6, skipEmpty: true, groups: groups() }],
  () => [series(), times(), { gap: 1, groups: groups() }],
  () => [series(), days(), { edges: ['1970-01-01', '1970-01-05T12:00Z'], timeZone: 'Asia/Tehran' }],
);
add(
  'buckets',
  (...args) => {
    const { starts, ends, labels } = nd.buckets(...args);
    return { starts, ends, labels };
  },
  () => [series(), days(), { every: 'day', skipEmpty: true, groups: groups() }],
  () => [series(), days(), { gap: '36 hours' }],
);
describing('rollingBy', ['slope'], () => [series(), times(), 2, { groups: groups(), missing: 1 }]);
describing('rollingBy', ['mean'], () => [series(), days(), '2 days', { timeZone: 'Asia/Tehran' }]);
describing(
  'ewm',
  ['mean'],
  sorting(() => [series(), { halfLife: 'day', times: days(), start: 'first', sort: true, timeZone: 'Asia/Tehran' }]),
);
describing('expanding', ['var', 'median'], () => [series(), { ...SERIES, groups: groups(), missing: 1 }]);
describing(
  'ewm',
  ['mean', 'var'],
  () => [series(), { span: 3, start: 'mean', ...SERIES }],
  () => [series(), { alpha: 0.5, missing: 1 }],
  () => [series(), { halfLife: 2, times: times(), groups: groups() }],
);

for (const [owner, make, reducers] of [
  [
    'rolling',
    () => nd.rolling(series(), 2),
    { ...REDUCERS, dot: () => [[1, 2], REDUCING], mean: () => [{ ...REDUCING, weights: [1, 2], by: undefined }] },
  ],
  ['rollingBy', () => nd.rollingBy(series(), times(), 2), REDUCERS],
  ['buckets', () => nd.buckets(series(), times(), { every: 4 }), REDUCERS],
  ['expanding', () => nd.expanding(series()), GROWING],
  [
    'ewm',
    () => nd.ewm(series(), { span: 3 }),
    { mean: plain, var: plain, std: plain, cov: REDUCERS.corr, corr: REDUCERS.corr },
  ],
]) {
  for (const [name, args] of Object.entries(reducers)) methodOf(owner, make)(name, args);
}
