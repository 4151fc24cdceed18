// Jobs that tests/package/sources.test.js starts in a page.
import { nd } from './unbundled.mjs';

/** Gives what `work` gives, and the longest stretch of it in which a timer never ran, counted in calls of `step`. */
async function watched(work) {
  let [steps, mostSteps] = [0, 0];
  const timer = setInterval(() => (steps = 0), 1);
  // Each step holds the thread for 2 ms, as a small model would.
  const step = () => {
    mostSteps = Math.max(mostSteps, ++steps);
    for (const end = performance.now() + 2; performance.now() < end;);
  };
  const result = await work(step);
  clearInterval(timer);
  return { ...result, mostSteps };
}

globalThis.jobs = {
  /** Trains on the picked file: shuffled, and then in order, where one block serves hundreds of batches. */
  train: (options, count) =>
    watched(async (step) => {
      const source = await nd.openSource(document.querySelector('input').files, { dtype: 'uint16' });
      const seen = [];
      for await (const { x, y, starts } of nd.samples(source, options).slice(0, count)) {
        starts.forEach((start, i) => seen.push([start, x.get(i, 0), y.get(i, -1)]));
        step();
      }
      const inOrder = nd.batches(source, { batchSize: 4, seqLength: 256 });
      let last;
      for await (last of inOrder.slice(-400)) step();
      return { shape: source.shape, seen, ends: last.y.at(-1).toArray().slice(-2) };
    }),

  tiles: () =>
    watched(async (step) => {
      const image = nd.arange(160 * 160).reshape([160, 160]);
      const result = await nd.mapTiles(image, [10, 10], (tiles) => (step(), tiles), { overlap: 2 });
      return { isSame: result.data.every((value, i) => value === i) };
    }),

  async open(url) {
    globalThis.source = await nd.openSource(url);
    return globalThis.source.shape;
  },

  readEnd: async () => (await globalThis.source.read(globalThis.source.shape[0] - 2)).toArray(),
};
