/**
 * The least index from `from` to before `to` that passes, or `to` if none does, where all that follow a passing one pass.
 * It gallops from `guess` and then bisects, so a good guess costs two tests. A result below `to` has passed its test,
 * even where the tests are not monotonic.
 */
export function firstPassing(from: number, to: number, guess: number, passes: (index: number) => boolean): number {
  let [failed, passed] = [from - 1, to];
  let index = Math.max(from, Math.min(guess, to - 1));
  for (let step = 1; passed - failed > 1; step *= 2) {
    if (index <= failed || index >= passed) index = Math.floor((failed + passed) / 2);
    if (passes(index)) index = (passed = index) - step;
    else index = (failed = index) + step;
  }
  return passed;
}
