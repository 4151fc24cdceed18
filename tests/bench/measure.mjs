// Timing, in Node or in a page.
import { workloads } from './workloads.mjs';

const WARM_UP_ROUNDS = 2;

/** Keeps the engine from dropping a result that nothing reads. */
const keep = (result) => (globalThis.kept = result);

/** The median ms of each function. They take turns, so that a slow spell of the machine hits them all. */
export function race(runs, budgetMs = 1500) {
  const times = Object.entries(runs).map(([name, run]) => ({ name, run, all: [] }));
  for (let round = 0, end = performance.now() + budgetMs; round < 9 || performance.now() < end; round++) {
    for (const { run, all } of times) {
      const start = performance.now();
      keep(run());
      if (round >= WARM_UP_ROUNDS) all.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, all }) => [name, all.sort((a, b) => a - b)[all.length >> 1]]));
}

function resultsOf(run) {
  const results = [];
  const only = run((array) => results.push(array));
  return only === undefined ? results : [only];
}

/** Throws unless the two agree, and gives the number of result arrays and the first of ours. */
function compare(name, ours, plain, tolerance) {
  const [got, wanted] = [resultsOf(ours), resultsOf(plain)];
  const agrees = (array, k) =>
    array.length === wanted[k].length && array.every((value, i) => Math.abs(value - wanted[k][i]) <= tolerance);
  if (got.length !== wanted.length || !got.every(agrees))
    throw new Error(`${name}: the result differs from the plain loop's`);
  return { count: got.length, first: got[0] };
}

/** `{plain, fresh, reused, floor}` in ms. The floor is copying the result once between arrays that exist. */
export function measure(nd, name) {
  const { prepare, tolerance = 0 } = workloads[name];
  const { ours, plain } = prepare(nd);
  const { count, first: out } = compare(name, ours, plain, tolerance);
  const source = out.slice();
  return race({
    plain: () => plain(keep),
    fresh: () => ours(keep),
    reused: () => ours(keep, out),
    floor() {
      for (let k = 0; k < count; k++) out.set(source);
    },
  });
}
