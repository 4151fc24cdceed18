/**
 * Whether a time has left the window that ends at `now`, as the core's clocks decide it.
 */
export function hasExpired<T extends number | bigint>(time: T, now: T, span: number | bigint, holdsStart: boolean): boolean {
  // A span too short to change `now` when subtracted still holds it.
  if (time === now) return !holdsStart && Number(span) === 0;
  if (typeof time === 'bigint') return holdsStart ? now - time > span : now - time >= span;
  const edge = Number(now) - Number(span);
  return holdsStart ? time < edge : time <= edge;
}
