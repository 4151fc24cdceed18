import { box, element } from '../ui/dom.js';
import type { Result } from './rolling-jobs.js';
import { timeText, type Series } from './series.js';

/** A result's digits beyond these are the rounding of float64. */
const RESULT_DIGITS = 15;

export const dataText = (value: number): string => (Number.isNaN(value) ? '–' : String(value));
export const resultText = (value: number): string =>
  dataText(Number.isInteger(value) ? value : Number(value.toPrecision(RESULT_DIGITS)));

/** A name and its value, after a stroke of the `color`th series colour if it has a line in the picture. */
export function entry(name: string, value: string, color?: number, className = ''): HTMLElement {
  const node = box(className, element('dt', {}, name), element('dd', {}, value));
  if (color !== undefined) node.style.setProperty('--color', `var(--series-${color})`);
  return node;
}

/** The chart's legend, with the values of one row. They come from the table, never from the thinned lines. */
export class Readout {
  readonly element = element('dl', { className: 'row-readout' });
  private series: Series = { columns: [] };
  private results: Result[] = [];

  constructor(private readonly colorCount: number) {}

  setLines(series: Series, results: Result[]): void {
    this.series = series;
    this.results = results;
  }

  show(row: number): void {
    const { time, columns } = this.series;
    this.element.replaceChildren(
      entry(time?.name ?? 'row', time ? timeText(time, row) : String(row)),
      ...columns.map(({ name, values }, i) => entry(name, dataText(values[row]), i % this.colorCount, 'data')),
      ...this.results.map(({ name, values, statistic }, i) =>
        entry(name, resultText(values[row]), statistic === 'OHLC' ? undefined : i % this.colorCount),
      ),
    );
  }
}
