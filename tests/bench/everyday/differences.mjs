// Each row against an earlier one.
import { noise } from '../inputs.mjs';

const TICKERS = 500;

export const differences = {
  'series-diff': {
    about: '`diff` of 1M float64',
    prepare(nd) {
      const x = noise(1e6);
      return {
        plain() {
          const out = new Float64Array(x.length).fill(NaN, 0, 1);
          for (let i = 1; i < x.length; i++) out[i] = x[i] - x[i - 1];
          return out;
        },
        ours: () => nd.diff(x).data,
      };
    },
  },
  'series-shift': {
    about: '`shift` of 1M rows of 500 interleaved groups',
    prepare(nd) {
      const x = noise(1e6);
      const groups = new Int32Array(x.length).map((_, row) => row % TICKERS);
      return {
        plain() {
          const out = new Float64Array(x.length);
          const latest = new Float64Array(TICKERS).fill(NaN);
          for (let i = 0; i < x.length; i++) {
            out[i] = latest[groups[i]];
            latest[groups[i]] = x[i];
          }
          return out;
        },
        ours: () => nd.shift(x, 1, { groups }).data,
      };
    },
  },
};
