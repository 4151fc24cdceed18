/**
 * Gives a function that calls `compute` only when `key` differs, item by item, from that of the call before.
 * A job uses it for the slow step that most of its controls leave alone. A new Worker just computes again.
 */
export function keepLast<T>(): (key: readonly unknown[], compute: () => T) => T {
  let last: { key: readonly unknown[]; result: T } | undefined;
  return (key, compute) => {
    if (last?.key.length !== key.length || last.key.some((item, i) => item !== key[i])) {
      last = { key, result: compute() };
    }
    return last.result;
  };
}
