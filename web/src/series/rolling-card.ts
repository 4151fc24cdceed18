import { Card } from '../ui/card.js';
import { unlessDefault } from '../ui/code.js';
import { choice, menu, numberBox, pair, slider, ticks } from '../ui/controls.js';
import { box, element } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import { counted, duration, shortened } from '../ui/format.js';
import { barColumns } from './bar-columns.js';
import { Chart } from './chart.js';
import { oneGroup } from './groups.js';
import { loadingCode } from './loading-code.js';
import { rollingCode } from './rolling-code.js';
import { BAR, STATISTICS, type Result, type Rolled, type RollingTask } from './rolling-jobs.js';
import type { Series } from './series.js';
import type { Source } from './source.js';
import { goesByClock, hourOrigin, spanOf, suggestedSpan, UNITS } from './spans.js';
import { whyEmpty } from './why-empty.js';

/** A new table's window is this share of its rows: two hours of the sample week. */
const FIRST_SHARE = 1 / 84;
const STARTS = [
  ['first', 'At the first value, as in a spreadsheet'],
  ['mean', 'At the mean of the first rows'],
  ['weighted', 'With all rows weighed, as in pandas'],
] as const;

export class RollingCard {
  private readonly statistics = ticks('Statistics', STATISTICS, ['median']);
  private readonly q = slider('Quantile', 0.9, 0, 1, 0.01);
  private readonly start = menu('The EMA starts', STARTS, 'first');
  private readonly bar = BAR.map(([part]) => menu<string>(`${part[0].toUpperCase()}${part.slice(1)} from`, [''], ''));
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
  private readonly unit = menu('Unit', UNITS, 'hours');
  private readonly minPeriods = numberBox('Fewest values in a window', 1, 1);
  private readonly rowControls = pair(this.size, this.align);
  private readonly timeControls = pair(this.span, this.unit);
  private readonly barControls = box('bar-columns', ...this.bar.map((each) => each.element));
  private readonly emaHint = element('p', { className: 'hint' });
  private readonly chart = new Chart();
  private readonly csv = new DownloadButton('Download CSV');
  readonly card: Card;

  constructor(private readonly source: Source) {
    const { statistics, q, start, by, size, align, span, unit, minPeriods, rowControls, timeControls } = this;
    const { ticks: columns, group } = source;
    const bar = Object.fromEntries(BAR.map(([part], i) => [part, this.bar[i]]));
    this.card = new Card({
      title: 'Rolling statistics',
      lead: 'Any number of statistics at once: over the last rows, over a span of time, or for each bucket of time.',
      controls: [
        columns,
        group,
        statistics,
        q,
        start,
        this.barControls,
        by,
        rowControls,
        timeControls,
        minPeriods,
        this.emaHint,
      ],
      settings: ['rolling', { columns, group, statistics, q, start, ...bar, by, size, align, span, unit, minPeriods }],
      source: source.status,
      stage: [this.chart.element],
      downloads: [this.csv],
      render: () => this.render(),
    });
    // "7 days" is one choice, whichever half of it was changed.
    timeControls.addEventListener('input', () => [span, unit].forEach((each) => this.card.settings.keep(each)));
    this.showControls();
  }

  /** Starts a new table with a window that suits its length. */
  reset(): void {
    const { origin, ticks, group } = this.source;
    const { table } = origin;
    const { settings } = this.card;
    const names = table.columns.map(({ name }) => name);
    settings.suggest(ticks, names.find((name) => name !== table.time?.name) ?? names[0]);
    settings.suggest(group, table.groups?.labels[0] ?? '');
    barColumns(table.columns).forEach((found, i) => {
      this.bar[i].setChoices([['', 'Chosen'], ...names.map((name) => [name, shortened(name)] as const)]);
      settings.suggest(this.bar[i], found);
    });
    const { time, columns } = oneGroup(table, group.value);
    const rows = Math.min(Math.max(2, Math.round(columns[0].values.length * FIRST_SHARE)), 10_000);
    settings.suggest(this.size, rows);
    if (time) suggestedSpan(time, rows).forEach((value, i) => settings.suggest([this.span, this.unit][i], value));
    this.card.update();
  }

  private readTask(series: Series): RollingTask {
    const [by, statistics, minPeriods, start] = [
      this.by.value,
      this.statistics.value,
      this.minPeriods.value,
      this.start.value,
    ];
    if (statistics.length === 0) throw new Error('Choose at least one statistic.');
    const parts = (statistics.includes('OHLC') ? this.bar : []).map(
      ({ value }) => this.source.origin.table.columns.find(({ name }) => name === value) ?? series.columns[0],
    );
    const columns = [...new Set([...series.columns, ...parts])];
    const bar = parts.map((column) => columns.indexOf(column));
    const common = {
      groups: series.groups,
      columns,
      chosen: series.columns.length,
      by,
      statistics,
      q: this.q.value,
      start,
      bar,
    };
    if (by === 'rows') {
      const size = this.size.value;
      if (minPeriods > size) throw new Error(`A window of ${counted(size, 'row')} cannot hold ${minPeriods} values.`);
      const pad = this.align.value === 'center' ? 'center' : undefined;
      const span = { length: size, ms: size, isWholeDays: false };
      return { ...common, span, byClock: false, options: { pad, minPeriods: unlessDefault(minPeriods, size) } };
    }
    if (!series.time) throw new Error('Choose a “Time column”, under “How the file was read”, or a window by rows.');
    const time = { ...series.time, written: undefined };
    const [span, isBucket] = [spanOf(this.span.value, this.unit.value, time), by === 'buckets'];
    if (statistics.includes('EMA')) {
      if (isBucket) throw new Error('An EMA has a value for each row, not for each bucket. Untick it.');
      if (span.ms === Infinity)
        throw new Error('The half-life of an EMA has a fixed length. Choose weeks or a shorter unit.');
      if (start === 'mean') throw new Error('An EMA by time cannot start at a mean of rows. Choose another start.');
    }
    const byClock = goesByClock(time, span, isBucket);
    const options: RollingTask['options'] = {
      minPeriods: unlessDefault(minPeriods, 1),
      timeZone: time.zone,
      origin: isBucket && !byClock ? hourOrigin(time) : undefined,
      // Where a clock is put back, its times fall.
      sort: byClock || undefined,
      skipEmpty: isBucket || undefined,
    };
    return { ...common, time, span, byClock, options };
  }

  private showControls(): void {
    const [by, statistics] = [this.by.value, this.statistics.value];
    this.q.element.hidden = !statistics.includes('quantile');
    this.barControls.hidden = !statistics.includes('OHLC');
    this.rowControls.hidden = by !== 'rows';
    this.timeControls.hidden = by === 'rows';
    this.start.element.hidden = this.emaHint.hidden = by === 'buckets' || !statistics.includes('EMA');
    this.emaHint.textContent = `The EMA weighs all rows so far. ${by === 'rows' ? '“Rows” is its span' : '“Span” is its half-life'}.`;
  }

  private render(): void {
    this.showControls();
    const { series } = this.source;
    this.unit.element.hidden = !series.time?.isDate;
    const task = this.readTask(series);
    this.card.runner.run('rollSeries', task, (rolled) => this.show(series, task, rolled));
  }

  private show(series: Series, task: RollingTask, { results, ms, ...buckets }: Rolled): void {
    const { name, origin, group } = this.source;
    const shown: Series = buckets.time ? { ...buckets, columns: [] } : series;
    const drawn = oneGroup({ ...shown, columns: results }, group.value).columns as Result[];
    this.chart.show(oneGroup(shown, group.value), drawn, whyEmpty(drawn, oneGroup(task, group.value).columns, task));
    const times = task.by === 'rows' ? undefined : task.byClock ? 'clocks' : 'moments';
    const [loading, call] = [loadingCode(origin, { ...series, columns: task.columns }, times), rollingCode(task)];
    this.card.code.show([...loading.imports, ...call.imports], [...loading.lines, ...call.lines]);
    this.csv.offer(`${name}-${task.statistics.join('-')}.csv`, 'seriesAsCsv', {
      ...shown,
      columns: [...shown.columns, ...results],
    });
    const groups = shown.groups ? ` of ${counted(shown.groups.labels.length, 'series', 'series')}` : '';
    this.card.status.say(
      `${counted(results[0].values.length, buckets.time ? 'bucket' : 'window')}${groups} in ${duration(ms)}.`,
    );
  }
}
