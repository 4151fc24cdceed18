// In Node a new result starts as memory that was not cleared. Under Jest it would be zeros, which hide an element that a
// call forgets to write, so here every such array starts as junk.

/** Repeated, it is far from 0 in every dtype, so no tolerance takes it for 0. */
export const JUNK_BYTE = 0x5b;

let record;

/** It must run before the package loads. */
export function fillUnsetArraysWithJunk() {
  globalThis[Symbol.for('ndwindow.fillWithJunk')] = (storage) => {
    new Uint8Array(storage.buffer).fill(JUNK_BYTE);
    record?.push(storage);
  };
}

/** The typed arrays that were filled with junk during `run()`. */
export function arraysFilledDuring(run) {
  const filled = (record = []);
  try {
    run();
    return filled;
  } finally {
    record = undefined;
  }
}
