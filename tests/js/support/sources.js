// Sources for tests, and a record of what is read from them.
import { openSource, toNpy } from 'ndwindow';

/** The array as .npy Blobs that end at these rows, and at its last. */
export function sourceOf(x, cuts = []) {
  const edges = [0, ...cuts.map((row) => Math.min(row, x.shape[0])).sort((a, b) => a - b), x.shape[0]];
  return openSource(edges.slice(1).map((stop, i) => new Blob([toNpy(x.slice([edges[i], stop]))])));
}

/** A prime, so that a position that is off by a power of two gives another byte. */
export const byteAt = (position) => position % 251;

/**
 * Opens `size` bytes of `byteAt`. `log.reads` gets each read after opening, as `{start, stop, signal}`, and `log.most`
 * is the most that ran at once. Each read first waits for `log.before(read)`, which a test may replace.
 */
export async function watchedSource(size, log = {}) {
  Object.assign(log, { reads: [], running: 0, most: 0, before: () => new Promise(setImmediate) });
  async function read(start, stop, signal) {
    log.reads.push({ start, stop, signal });
    log.most = Math.max(log.most, ++log.running);
    try {
      await log.before({ start, stop, signal });
    } finally {
      log.running--;
    }
    const bytes = new Uint8Array(stop - start);
    for (let i = 0, first = byteAt(start); i < bytes.length; i++) bytes[i] = (first + i) % 251;
    return bytes;
  }
  const source = await openSource({ size, read }, { dtype: 'uint8' });
  log.reads.length = 0;
  return { source, log };
}

export const bytesRead = ({ reads }) => reads.reduce((sum, { start, stop }) => sum + stop - start, 0);

/** Lets everything run that does not wait for time to pass. */
export async function settle() {
  for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
}

export async function collect(items, keep = (item) => item) {
  const all = [];
  for await (const item of items) all.push(await keep(item));
  return all;
}
