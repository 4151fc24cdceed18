import { groups, image, into, main, series } from './common.js';

const shared = () => ({ axis: 0, groups: groups(), missing: 1, empty: 0, ...into(6) });

main(
  'shift',
  () => [series(), 1, shared()],
  () => [image(), -2, { axis: 1 }],
);
main(
  'diff',
  () => [series(), 1, { ...shared(), relative: true }],
  () => [series().map(BigInt), -2, { groups: [0, 1, 0, 1, 0, 1], dtype: 'int64', empty: 0 }],
);
