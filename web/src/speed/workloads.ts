import { array, rolling, windows, type NDArray } from 'ndwindow';
import * as plain from './plain.js';

export interface Scale {
  length: number;
  size: number;
}

export interface Workload {
  name: string;
  /** How the plain JavaScript does it. */
  method: string;
  /** The source of `ours`. */
  call: (scale: Scale) => string;
  ours: (x: Float64Array, size: number) => NDArray;
  plain: (x: Float64Array, size: number) => Float64Array;
}

const rollingWorkload = (statistic: 'mean' | 'std' | 'max' | 'median', method: string): Workload => ({
  name: `Rolling ${statistic}`,
  method,
  call: ({ size }) => `rolling(x, ${size}, { pad: 'none' }).${statistic}()`,
  ours: (x, size) => rolling(x, size, { pad: 'none' })[statistic](),
  plain: plain[statistic],
});

const halfOf = (size: number): number => Math.ceil(size / 2);
const evenSide = (length: number): number => 2 * Math.floor(Math.sqrt(length) / 2);

const FRAMES: Workload = {
  name: 'Overlapping frames',
  method: 'set and subarray',
  call: ({ size }) => `windows(x, ${size}, { step: ${halfOf(size)} }).copy()`,
  ours: (x, size) => windows(x, size, { step: halfOf(size) }).copy(),
  plain: (x, size) => plain.frames(x, size, halfOf(size)),
};

const POOLING: Workload = {
  name: '2 × 2 max pooling',
  method: 'a loop for this one size',
  call: ({ length }) => {
    const side = evenSide(length);
    return `rolling(array(x.subarray(0, ${side * side}), { shape: [${side}, ${side}] }), [2, 2], { step: 2, pad: 'none' }).max()`;
  },
  ours: (x) => {
    const side = evenSide(x.length);
    return rolling(array(x.subarray(0, side * side), { shape: [side, side] }), [2, 2], {
      step: 2,
      pad: 'none',
    }).max();
  },
  plain: (x) => plain.pooled(x, evenSide(x.length)),
};

export const WORKLOADS: readonly Workload[] = [
  rollingWorkload('median', 'a sorted window and binary search'),
  rollingWorkload('max', 'a monotonic queue'),
  rollingWorkload('mean', 'a running sum, which drifts'),
  rollingWorkload('std', 'running sums, which drift'),
  FRAMES,
  POOLING,
];
