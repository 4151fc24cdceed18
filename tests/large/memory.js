// Measuring memory from within a case's own process. All figures are in MB of 2^20 bytes.
import { existsSync, readFileSync } from 'node:fs';

export const MB = 2 ** 20;

const memories = [];
const { Memory } = WebAssembly;
// The package starts its core on first use, and gives no access to it.
WebAssembly.Memory = function (limits) {
  const memory = new Memory(limits);
  memories.push(memory);
  return memory;
};

/** The size of every WebAssembly heap there has been. A heap never shrinks, so this is also the peak. */
export function wasmHeap() {
  if (memories.length === 0) throw new Error('no WebAssembly instance was seen');
  return memories.reduce((bytes, { buffer }) => bytes + buffer.byteLength, 0) / MB;
}

/** The most that the process has had in RAM. On Linux, maxRSS would count what the parent had when it forked. */
export function peakResident() {
  const status = '/proc/self/status';
  if (!existsSync(status)) return process.resourceUsage().maxRSS / 1024;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))[1]) / 1024;
}

/** What is still held after a collection: objects, buffers and WebAssembly heaps. */
export function retained() {
  // The second collection waits for the first one's buffers to be freed.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / MB + wasmHeap();
}

/** Calls `work(round)` this many times. It gives the most that any later round left held beyond what the first did. */
export function growthOver(rounds, work) {
  const held = Array.from({ length: rounds }, (_, round) => {
    work(round);
    return retained();
  });
  return Math.max(...held) - held[0];
}

/** Hands a case's findings to the test. */
export const report = (findings) => console.log(JSON.stringify(findings));
