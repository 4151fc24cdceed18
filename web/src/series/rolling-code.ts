import { literal } from '../ui/code.js';
import { BAR, type RollingTask, type Statistic } from './rolling-jobs.js';

const CALLS = { rows: 'rolling', time: 'rollingBy', buckets: 'buckets' };

/** The end of the copied code, which has `x`, and `times` and `groups` if it needs them. */
export function rollingCode(task: RollingTask): { imports: string[]; lines: string[] } {
  const { columns, chosen, groups, by, span, options, statistics, q, start, bar } = task;
  /** Options as source, led by the variables among them. */
  const written = (values: object, ...variables: string[]): string => {
    const parts = [...variables, ...(groups ? ['groups'] : []), literal(values).slice(2, -2)].filter(Boolean);
    return parts.length === 0 ? '' : `, { ${parts.join(', ')} }`;
  };
  const given = {
    rows: `${span.length}${written(options)}`,
    time: `times, ${literal(span.length)}${written(options)}`,
    buckets: `times${written({ every: span.length, ...options })}`,
  };
  const decay =
    by === 'rows' ? written({ span: span.length, start }) : written({ halfLife: span.length, start }, 'times');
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
