// Cutting data into chunks, and what a stream owes after each.
import { among, between, listOf, maybe } from '../support/arbitraries.js';
import { BOUNDARIES } from '../support/geometry.js';
import { geometries, outsides, pads } from '../rolling/arbitraries.js';
import { without } from '../rolling/compare.js';
import { fixedAxis } from '../rolling/twin-windows.js';

/** Every geometry that needs no length. */
export const streamGeometries = (fills) =>
  geometries(1, {
    pad: pads(1, ['none', 'start', 'center', 'end', 'cover']),
    outside: outsides(without(BOUNDARIES, 'wrap'), fills),
  });

/** What the property tests of all streams draw. The chunks' lengths repeat in turn. */
export const feeds = {
  n: between(1, 60),
  row: among([[], [], [3], [2, 2]]),
  lengths: listOf(between(0, 13), 0, 6).map((lengths) => [...lengths, 1]),
  reuse: maybe(among([true, false])),
};

/** The `[start, stop]` rows of each chunk. The first is not empty, so that all results have one dtype. */
export function chunksOf(n, lengths) {
  const ranges = [];
  for (let turn = 0, start = 0; start < n; turn++) {
    const stop = Math.min(Math.max(start + lengths[turn % lengths.length], 1), n);
    ranges.push([start, stop]);
    start = stop;
  }
  return ranges;
}

/** How many windows the first `rows` rows settle, whatever follows. A mirror at the start needs the rows it shows. */
export function completeAfter(rows, size, geometry) {
  const axis = fixedAxis(1e6, size, geometry);
  const isComplete = ({ sources }) => sources.every((source) => source < rows);
  const hasEnded = ({ positions }) => positions.at(-1) < rows;
  let count = 0;
  while (isComplete(axis.windowAt(count)) && hasEnded(axis.windowAt(count))) count++;
  return count;
}

/** Pushes x in chunks and flushes. It gives a copy of each call's result, and the rows pushed before the flush. */
export function feed(stream, x, lengths, timesOf = () => undefined) {
  const ranges = chunksOf(x.shape[0], lengths);
  const results = ranges.map((rows) => stream.push(x.slice(rows), timesOf(rows)).copy());
  return { results: [...results, stream.flush().copy()], totals: ranges.map(([, stop]) => stop) };
}

export function expectPrompt({ results, totals }, size, geometry) {
  let emitted = 0;
  const counts = totals.map((_, i) => (emitted += results[i].shape[0]));
  expect(counts).toEqual(totals.map((rows) => completeAfter(rows, size, geometry)));
}
