import { liveWindow } from 'ndwindow';
import { peakResident, report } from '../memory.js';

const [WINDOWS, SIZE, ADDS] = [1000, 10_000, 1e8];
const ROUNDS = 10;
/** How many values a window gets between two readings. */
const BATCH = 5000;
/** It shares no factor with SIZE, so that every full window holds 0 to SIZE − 1. */
const STRIDE = 7919;

const windows = Array.from({ length: WINDOWS }, () => liveWindow({ size: SIZE }));
let [added, wrong] = [0, 0];

function feedAll() {
  for (const live of windows) {
    for (let i = added; i < added + BATCH; i++) live.add((i * STRIDE) % SIZE);
    const [mean, p95] = [live.mean(), live.quantile(0.95, { method: 'lower' })];
    if (live.count() === SIZE && (mean !== 4999.5 || p95 !== 9499)) wrong++;
  }
  added += BATCH;
}

const held = Array.from({ length: ROUNDS }, (_, round) => {
  while (added * WINDOWS * ROUNDS < (round + 1) * ADDS) feedAll();
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
});

// The summaries have all grown by the end of the second round.
report({ adds: added * WINDOWS, wrong, held: held[1], growth: Math.max(...held) - held[1], peak: peakResident() });
