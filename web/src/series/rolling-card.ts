import { Card } from '../ui/card.js';
import { literal, optionsArgument, unlessDefault } from '../ui/code.js';
import { choice, menu, numberBox, pair, slider } from '../ui/controls.js';
import { button } from '../ui/dom.js';
import { Downloads } from '../ui/downloads.js';
import { counted, duration } from '../ui/format.js';
import { Chart } from './chart.js';
import type { Rolled, RollingTask } from './rolling-jobs.js';
import { describeX } from './series.js';
import type { Source } from './source.js';

const UNIT_MS = { seconds: 1000, minutes: 60_000, hours: 3_600_000, days: 86_400_000 };
const STATISTICS = ['mean', 'median', 'std', 'min', 'max', 'sum', 'count', 'quantile'] as const;
/** A new table's window is this share of its rows: two hours of the sample week. */
const FIRST_SHARE = 1 / 84;

function callOf({ series, by, size, options, statistic, q }: RollingTask): string[] {
  const rest = `${size}${optionsArgument(options)}).${statistic}(${q ?? ''});`;
  if (by === 'rows') return [describeX(series), `const result = rolling(x, ${rest}`];
  const { name, kind } = series.time!;
  const times = `// times: your ${literal(name)}, ascending${kind === 'date' ? ', as Dates or milliseconds' : ''}`;
  return [describeX(series), times, `const result = rollingBy(x, times, ${rest}`];
}

export class RollingCard {
  private readonly statistic = choice('Statistic', STATISTICS, 'median');
  private readonly q = slider('Quantile', 0.9, 0, 1, 0.01);
  private readonly by = choice(
    'Window',
    [
      ['rows', 'by rows'],
      ['time', 'by time'],
    ],
    'rows',
  );
  private readonly size = numberBox('Rows', 1, 1, 1e7);
  private readonly align = menu(
    'Position',
    [
      ['start', 'Trailing'],
      ['center', 'Centred'],
    ],
    'start',
  );
  private readonly span = numberBox('Span', 6, 0.001, 1e12, 'any');
  private readonly unit = menu('Unit', ['seconds', 'minutes', 'hours', 'days'], 'hours');
  private readonly minPeriods = numberBox('Fewest values in a window', 1, 1);
  private readonly rowControls = pair(this.size, this.align);
  private readonly timeControls = pair(this.span, this.unit);
  private readonly chart = new Chart();
  private readonly downloads = new Downloads(button('Download CSV', () => this.download()));
  private shown?: { name: string; rolled: Rolled };
  readonly card: Card;

  constructor(private readonly source: Source) {
    this.q.element.hidden = this.timeControls.hidden = true;
    this.card = new Card({
      title: 'Rolling statistics',
      lead: 'Each result depends only on its own window, so a spike or a gap leaves no trace once it has passed.',
      controls: [
        source.controls,
        this.statistic,
        this.q,
        this.by,
        this.rowControls,
        this.timeControls,
        this.minPeriods,
      ],
      stage: [this.chart.element, this.downloads.element],
      render: () => this.render(),
    });
  }

  /** Starts a new table with a window that suits its length. */
  reset(): void {
    const { time, columns } = this.source.series;
    this.size.value = Math.min(Math.max(2, Math.round(columns[0].values.length * FIRST_SHARE)), 10_000);
    this.minPeriods.value = 1;
    if (!time) this.by.value = 'rows';
    this.card.update();
  }

  private readTask(): RollingTask {
    const { series } = this.source;
    const [by, statistic, minPeriods] = [this.by.value, this.statistic.value, this.minPeriods.value];
    const common = { series, by, statistic, q: statistic === 'quantile' ? this.q.value : undefined };
    const isDate = series.time?.kind === 'date';
    this.unit.element.hidden = !isDate;
    if (by === 'rows') {
      const size = this.size.value;
      if (minPeriods > size) throw new Error(`A window of ${counted(size, 'row')} cannot hold ${minPeriods} values.`);
      const pad = this.align.value === 'center' ? 'center' : undefined;
      return { ...common, size, options: { pad, minPeriods: unlessDefault(minPeriods, size) } };
    }
    if (!series.time) throw new Error('Choose a time column to roll by time.');
    const size = isDate ? Math.round(this.span.value * UNIT_MS[this.unit.value]) : this.span.value;
    return { ...common, size, options: { minPeriods: unlessDefault(minPeriods, 1) } };
  }

  private render(): void {
    this.q.element.hidden = this.statistic.value !== 'quantile';
    this.rowControls.hidden = this.by.value !== 'rows';
    this.timeControls.hidden = this.by.value !== 'time';
    const [task, { name }] = [this.readTask(), this.source];
    this.card.runner.run('rollSeries', task, (rolled) => {
      this.shown = { name: `${name}-${task.statistic}.csv`, rolled };
      this.chart.show(rolled);
      this.card.code.show([task.by === 'rows' ? 'rolling' : 'rollingBy'], callOf(task));
      this.card.status.say(
        `${counted(rolled.columns[0].values.length, 'window')} in ${duration(rolled.ms)}.${rolled.note}`,
      );
    });
  }

  private download(): void {
    if (this.shown) this.downloads.runner.run('seriesAsCsv', this.shown.rolled, this.downloads.saveAs(this.shown.name));
  }
}
