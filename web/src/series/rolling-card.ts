import { DAY_MS, MINUTE_MS } from '../table/dates.js';
import { Card } from '../ui/card.js';
import { literal, optionsArgument, unlessDefault } from '../ui/code.js';
import { choice, menu, numberBox, pair, slider, ticks } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import { counted, duration, grouped } from '../ui/format.js';
import { Chart } from './chart.js';
import { loadingCode } from './loading-code.js';
import type { RollingTask } from './rolling-jobs.js';
import { clockTimes, type Series } from './series.js';
import type { Source } from './source.js';

const UNIT_MS = { seconds: 1000, minutes: MINUTE_MS, hours: 60 * MINUTE_MS, days: DAY_MS };
const STATISTICS = ['mean', 'median', 'EMA', 'std', 'min', 'max', 'sum', 'count', 'quantile'] as const;
const CALLS = { rows: 'rolling', time: 'rollingBy', buckets: 'buckets' };
const TIMES = { rows: undefined, time: 'moments', buckets: 'clocks' } as const;
/** A new table's window is this share of its rows: two hours of the sample week. */
const FIRST_SHARE = 1 / 84;
const MOST_BUCKETS = 5e6;

function callOf({ by, size, options, statistics, q }: RollingTask): { imports: string[]; lines: string[] } {
  const given = {
    rows: `${size}${optionsArgument(options)}`,
    time: `times, ${size}${optionsArgument(options)}`,
    buckets: `times, ${literal({ every: size, ...options })}`,
  };
  const decay = by === 'rows' ? `{ span: ${size} }` : `{ times, halfLife: ${size} }`;
  const resultOf = (statistic: string): string =>
    statistic === 'EMA' ? `ewm(x, ${decay}).mean()` : `windows.${statistic}(${statistic === 'quantile' ? q : ''})`;
  const hasWindows = statistics.some((statistic) => statistic !== 'EMA');
  return {
    imports: [...(hasWindows ? [CALLS[by]] : []), ...(statistics.includes('EMA') ? ['ewm'] : [])],
    lines: [
      ...(hasWindows ? [`const windows = ${CALLS[by]}(x, ${given[by]});`] : []),
      `const result = { ${statistics.map((statistic) => `${statistic}: ${resultOf(statistic)}`).join(', ')} };`,
      `console.log(${by === 'buckets' ? 'windows.starts, ' : ''}result);`,
    ],
  };
}

export class RollingCard {
  private readonly statistics = ticks('Statistics', STATISTICS, ['median']);
  private readonly q = slider('Quantile', 0.9, 0, 1, 0.01);
  private readonly by = choice('Window', [['rows', 'by rows'], ['time', 'by time'], 'buckets'], 'rows');
  private readonly size = numberBox('Rows', 1, 1, 1e7);
  private readonly align = menu(
    'Position',
    [
      ['start', 'Trailing'],
      ['center', 'Centred'],
    ],
    'start',
  );
  private readonly span = numberBox('Span', 1, 0.001, 1e12, 'any');
  private readonly unit = menu('Unit', ['seconds', 'minutes', 'hours', 'days'], 'hours');
  private readonly minPeriods = numberBox('Fewest values in a window', 1, 1);
  private readonly rowControls = pair(this.size, this.align);
  private readonly timeControls = pair(this.span, this.unit);
  private readonly emaHint = element('p', { className: 'hint' });
  private readonly chart = new Chart();
  private readonly csv = new DownloadButton('Download CSV');
  readonly card: Card;

  constructor(private readonly source: Source) {
    const { statistics, q, by, size, align, span, unit, minPeriods } = this;
    q.element.hidden = this.timeControls.hidden = this.emaHint.hidden = true;
    this.card = new Card({
      title: 'Rolling statistics',
      lead: 'Any number of statistics at once: over the last rows, over a span of time, or for each bucket of time.',
      controls: [source.ticks, statistics, q, by, this.rowControls, this.timeControls, minPeriods, this.emaHint],
      settings: ['rolling', { columns: source.ticks, statistics, q, by, size, align, span, unit, minPeriods }],
      source: source.status,
      stage: [this.chart.element],
      downloads: [this.csv],
      render: () => this.render(),
    });
  }

  /** Starts a new table with a window that suits its length. */
  reset(): void {
    const { rowCount, origin, ticks } = this.source;
    const { time, columns } = origin.table;
    const { settings } = this.card;
    const rows = Math.min(Math.max(2, Math.round(rowCount * FIRST_SHARE)), 10_000);
    settings.suggest(ticks, (columns.find(({ name }) => name !== time?.name) ?? columns[0]).name);
    settings.suggest(this.size, rows);
    if (time) {
      const span = ((time.values.at(-1)! - time.values[0]) * rows) / (rowCount - 1) || 1;
      const [unit, ms] = Object.entries(UNIT_MS).findLast(([, each]) => each <= span) ?? ['seconds', UNIT_MS.seconds];
      settings.suggest(this.unit, unit);
      settings.suggest(this.span, Math.max(1, Math.round(time.isDate ? span / ms : span)));
    } else {
      this.by.value = 'rows';
    }
    this.card.update();
  }

  private readTask({ time, columns }: Series): RollingTask {
    const [by, statistics, minPeriods] = [this.by.value, this.statistics.value, this.minPeriods.value];
    if (statistics.length === 0) throw new Error('Choose at least one statistic.');
    const common = { columns, by, statistics, q: this.q.value };
    if (by === 'rows') {
      const size = this.size.value;
      if (minPeriods > size) throw new Error(`A window of ${counted(size, 'row')} cannot hold ${minPeriods} values.`);
      const pad = this.align.value === 'center' ? 'center' : undefined;
      return { ...common, size, options: { pad, minPeriods: unlessDefault(minPeriods, size) } };
    }
    if (!time) throw new Error('Choose a “Time column”, under “How the file was read”.');
    const size = time.isDate ? Math.round(this.span.value * UNIT_MS[this.unit.value]) : this.span.value;
    const options = { minPeriods: unlessDefault(minPeriods, 1) };
    if (by === 'time') return { ...common, times: time.values, size, options };
    if (statistics.includes('EMA')) throw new Error('An EMA has a value for each row, not for each bucket. Untick it.');
    if ((time.values.at(-1)! - time.values[0]) / size > MOST_BUCKETS)
      throw new Error(`That would be more than ${grouped(MOST_BUCKETS)} buckets. Choose a longer span.`);
    // Where a clock is put back, its times fall.
    return { ...common, times: clockTimes(time), size, options: { ...options, sort: time.offsets && true } };
  }

  private render(): void {
    const { series, name, origin } = this.source;
    const by = this.by.value;
    this.q.element.hidden = !this.statistics.value.includes('quantile');
    this.rowControls.hidden = by !== 'rows';
    this.timeControls.hidden = by === 'rows';
    this.unit.element.hidden = !series.time?.isDate;
    this.emaHint.hidden = by === 'buckets' || !this.statistics.value.includes('EMA');
    this.emaHint.textContent = `The EMA weighs all rows so far. ${by === 'rows' ? '“Rows” is its span' : '“Span” is its half-life'}.`;
    const task = this.readTask(series);
    this.card.runner.run('rollSeries', task, ({ results, starts, ms }) => {
      const shown: Series = starts
        ? { time: { name: `${series.time!.name} from`, isDate: series.time!.isDate, values: starts }, columns: [] }
        : series;
      this.chart.show(shown, results);
      const [loading, call] = [loadingCode(origin, series, TIMES[by]), callOf(task)];
      this.card.code.show([...loading.imports, ...call.imports], [...loading.lines, ...call.lines]);
      this.csv.offer(`${name}-${task.statistics.join('-')}.csv`, 'seriesAsCsv', {
        time: shown.time,
        columns: [...shown.columns, ...results],
      });
      this.card.status.say(`${counted(results[0].values.length, starts ? 'bucket' : 'window')} in ${duration(ms)}.`);
    });
  }
}
