// The options that `ewm` and `liveEwm` share.
import fc from 'fast-check';
import { among, between, maybe, withFields } from '../../support/arbitraries.js';

const rates = fc.oneof(
  among([1, 2, 4.5, 12, 5000]).map((span) => ({ span })),
  among([1, 0.75, 0.4, 1e-6]).map((alpha) => ({ alpha })),
  among([0.5, 3, 40]).map((halfLife) => ({ halfLife })),
);

export const decays = withFields(rates, () => ({
  start: maybe(among(['weighted', 'first', 'mean'])),
  minPeriods: maybe(between(1, 5)),
}));
