type Time = number | bigint;

/** Whether a time has left the window that ends at `now`, as the core's clocks decide it. */
export function hasExpired(time: Time, now: Time, span: Time, holdsStart: boolean): boolean {
  // A span too short to change `now` when subtracted still holds it.
  if (time === now) return !holdsStart && Number(span) === 0;
  if (typeof time === 'bigint') return holdsStart ? BigInt(now) - time > span : BigInt(now) - time >= span;
  const edge = Number(now) - Number(span);
  return holdsStart ? time < edge : time <= edge;
}
