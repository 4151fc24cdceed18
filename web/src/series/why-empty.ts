import type { Column } from '../table/table.js';
import { counted, quoted } from '../ui/format.js';
import type { Result, RollingTask } from './rolling-jobs.js';

const isEmpty = ({ values }: Column): boolean => !values.some(Number.isFinite);

/** Why one of the results has nothing to draw, or '' if all have. They and `columns` are of the group in sight. */
export function whyEmpty(results: Result[], columns: Column[], { by, span, start, options }: RollingTask): string {
  const result = results.find(isEmpty);
  if (!result) return '';
  const { name, statistic, column } = result;
  const subject = `${quoted(name)} has no values`;
  if (isEmpty(columns[column])) return `${subject}: ${quoted(columns[column].name)} holds no finite number.`;
  const rows = by === 'rows' ? (span.length as number) : 1;
  const least = statistic !== 'EMA' ? (options.minPeriods ?? rows) : start === 'mean' ? rows : 1;
  const needed = counted(Math.max(least, statistic === 'std' ? 2 : 1), 'finite value');
  return `${subject}: no ${by === 'buckets' ? 'bucket' : 'window'} holds the ${needed} that it needs.`;
}
