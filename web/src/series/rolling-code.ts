import { literal, optionsArgument } from '../ui/code.js';
import type { Code } from './loading-code.js';
import { BAR, type RollingTask, type Statistic } from './rolling-jobs.js';

const CALLS = { rows: 'rolling', time: 'rollingBy', buckets: 'buckets' };

/** The end of the copied code, which has `x`, and `times` and `groups` if it needs them. */
export function rollingCode(task: RollingTask): Code {
  const { columns, chosen, groups, by, span, options, statistics, q, start, bar } = task;
  const grouping = groups ? ['groups'] : [];
  const given = {
    rows: `${span.length}${optionsArgument(options, grouping)}`,
    time: `times, ${literal(span.length)}${optionsArgument(options, grouping)}`,
    buckets: `times${optionsArgument({ every: span.length, ...options }, grouping)}`,
  };
  const decay =
    by === 'rows'
      ? optionsArgument({ span: span.length, start }, grouping)
      : optionsArgument({ halfLife: span.length, start }, ['times', ...grouping]);
  const narrowed = chosen < columns.length ? `.slice(null, [0, ${chosen}])` : '';
  const entriesOf = (statistic: Statistic): string[] => {
    if (statistic === 'OHLC')
      return BAR.map(([part, reducer], i) => `${part}: windows.${reducer}().pick(null, ${bar[i]})`);
    const call =
      statistic === 'EMA' ? `ewm(x${decay}).mean()` : `windows.${statistic}(${statistic === 'quantile' ? q : ''})`;
    return [`${statistic}: ${call}${narrowed}`];
  };
  const hasWindows = statistics.some((statistic) => statistic !== 'EMA');
  return {
    imports: [...(hasWindows ? [CALLS[by]] : []), ...(statistics.includes('EMA') ? ['ewm'] : [])],
    lines: [
      ...(hasWindows ? [`const windows = ${CALLS[by]}(x, ${given[by]});`] : []),
      'const result = {',
      ...statistics.flatMap(entriesOf).map((entry) => `  ${entry},`),
      '};',
      `console.log(${by === 'buckets' ? `${groups ? 'windows.labels, ' : ''}windows.starts, ` : ''}result);`,
    ],
  };
}
