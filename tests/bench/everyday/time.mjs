// Windows on a calendar, hopping windows and sessions.
import { noise, ticks } from '../inputs.mjs';
import { DRIFT } from './common.mjs';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const NEW_YEAR = Date.UTC(2020, 0, 1, 5);

/** About a minute apart, from the start of 2020 in New York. */
const minutes = (length) => ticks(length).map((tick) => NEW_YEAR + 6000 * tick);

/** The sum of each run of rows, where `startsRun` says of each row but the first whether it begins one. */
function sumsOfRuns(x, startsRun) {
  const sums = [];
  let sum = x[0];
  for (let row = 1; row < x.length; sum += x[row++]) {
    if (!startsRun(row)) continue;
    sums.push(sum);
    sum = 0;
  }
  sums.push(sum);
  return sums;
}

function sumsOfLocalDays(x, times, hourFormat) {
  const sums = [];
  for (let row = 0, midnight = NEW_YEAR; row < x.length;) {
    // A day later the clock shows 23:00, 00:00 or 01:00.
    const hour = Number(hourFormat.format(midnight + DAY));
    midnight += DAY - (hour === 23 ? -1 : hour) * HOUR;
    let sum = 0;
    while (row < x.length && times[row] < midnight) sum += x[row++];
    sums.push(sum);
  }
  return sums;
}

function hoppingMeans(x, times, every, span) {
  const out = new Float64Array(Math.floor(times.at(-1) / every) + 1);
  for (let k = 0, oldest = 0, next = 0, sum = 0; k < out.length; k++) {
    const end = (k + 1) * every;
    for (; next < x.length && times[next] < end; next++) sum += x[next];
    for (; times[oldest] < end - span; oldest++) sum -= x[oldest];
    out[k] = sum / (next - oldest);
  }
  return out;
}

const timed = (about, length, timesOf, calls) => ({
  about,
  tolerance: DRIFT,
  prepare: (nd) => calls(nd, noise(length), timesOf(length)),
});

export const time = {
  'time-days': timed("sums of 1M rows over New York's days", 1e6, minutes, (nd, x, times) => {
    const timeZone = 'America/New_York';
    const hourFormat = new Intl.DateTimeFormat('en', { timeZone, hour: 'numeric', hourCycle: 'h23' });
    return {
      plain: () => sumsOfLocalDays(x, times, hourFormat),
      ours: () => nd.buckets(x, times, { every: 'day', timeZone }).sum().data,
    };
  }),
  'time-strings': timed('daily sums of 200k rows with ISO strings', 2e5, minutes, (nd, x, times) => {
    const texts = Array.from(times, (moment) => new Date(moment).toISOString());
    return {
      plain() {
        const days = texts.map((text) => Math.floor(Date.parse(text) / DAY));
        return sumsOfRuns(x, (row) => days[row] > days[row - 1]);
      },
      ours: () => nd.buckets(x, texts, { every: 'day' }).sum().data,
    };
  }),
  'time-hopping': timed('means of 3,600 rows, every 60, over 1M', 1e6, ticks, (nd, x, times) => ({
    plain: () => hoppingMeans(x, times, 600, 36_000),
    ours: () => nd.buckets(x, times, { every: 600, span: 36_000 }).mean().data,
  })),
  'time-sessions': timed('sums of 50k sessions in 1M rows', 1e6, ticks, (nd, x, times) => ({
    plain: () => sumsOfRuns(x, (row) => times[row] - times[row - 1] > 19),
    ours: () => nd.buckets(x, times, { gap: 19 }).sum().data,
  })),
  'time-sparse': timed('`skipEmpty` sums of 1M rows, about 2 to a bucket', 1e6, ticks, (nd, x, times) => ({
    plain: () => sumsOfRuns(x, (row) => Math.floor(times[row] / 18) > Math.floor(times[row - 1] / 18)),
    ours: () => nd.buckets(x, times, { every: 18, skipEmpty: true }).sum().data,
  })),
};
