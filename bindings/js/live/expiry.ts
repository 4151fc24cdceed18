// Which times a window of time holds, as `time_ranges` in the core decides it.
import { MOST_SLACK_OF_WHOLE } from '../schema.generated.js';

type Time = number | bigint;

/** How far from the edge at `now − span` a float time still lies on it. */
function slackOf(now: number, span: number, rounding: number): number {
  const slack = Math.max(Math.abs(now), Math.abs(now - span), span) * rounding;
  return slack > MOST_SLACK_OF_WHOLE && span === Math.floor(span) ? MOST_SLACK_OF_WHOLE : slack;
}

/** Whether a time has left the window that ends at `now`. */
export function hasExpired(time: Time, now: Time, span: Time, holdsStart: boolean, rounding: number): boolean {
  // A time never lies on the start of its own window, however short that is.
  if (time === now) return !holdsStart && Number(span) === 0;
  if (typeof time === 'bigint') return holdsStart ? BigInt(now) - time > span : BigInt(now) - time >= span;
  const edge = Number(now) - Number(span);
  const slack = slackOf(Number(now), Number(span), rounding);
  return holdsStart ? time < edge - slack : time <= edge + slack;
}
