// What several areas of everyday jobs share.

/** How far a result may lie from a loop's that keeps running totals, or rounds to float32. */
export const DRIFT = 1e-5;

/** Runs through an iterable and keeps only its last item, as a training loop does. */
export function lastOf(items) {
  let last;
  for (const item of items) last = item;
  return last;
}
