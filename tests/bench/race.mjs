// Timing, in Node or in a page.

const WARM_UP_ROUNDS = 2;

/** Keeps the engine from dropping a result that nothing reads. */
export const keep = (result) => (globalThis.kept = result);

/**
 * The median ms of each function, over at least `rounds` rounds and `budgetMs`.
 * They take turns, so that a slow spell of the machine hits them all. One that gives a promise is timed until that settles.
 */
export async function race(runs, { budgetMs = 1000, rounds = 9 } = {}) {
  const times = Object.entries(runs).map(([name, run]) => ({ name, run, all: [] }));
  for (let round = 0, end = performance.now() + budgetMs; round < rounds || performance.now() < end; round++) {
    for (const { run, all } of times) {
      const start = performance.now();
      const result = run();
      keep(result instanceof Promise ? await result : result);
      if (round >= WARM_UP_ROUNDS) all.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, all }) => [name, all.sort((a, b) => a - b)[all.length >> 1]]));
}
