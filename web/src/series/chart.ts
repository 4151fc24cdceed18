import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { box, button, element, span } from '../ui/dom.js';
import { onThemeChange, themeColor } from '../ui/theme.js';
import type { TimeColumn } from '../table/table.js';
import { numberLabels, timeLabels, timeTicks } from './axes.js';
import { drawCandles, hasRoomForCandles } from './candles.js';
import { Readout } from './readout.js';
import type { Result, Statistic } from './rolling-jobs.js';
import { offsetAt, offsetText, type Series } from './series.js';
import { firstFrom, thinned } from './thin.js';

const HEIGHT = 340;
const LINE_COLORS = 4;
const FONT = '12px Arial, sans-serif';
/** The narrowest view, as a share of the whole. */
const DEEPEST_ZOOM = 1e-7;

/** Pixels: the least room for a label of the x axis, and what the y axis takes beside its labels. */
const [X_LABEL_ROOM, Y_AXIS_MARGIN] = [90, 20];
/** Once the colours run out, they come round again with these dashes. */
const DASHES = [[], [7, 4], [2, 3]];
/** These are not on the scale of the values. */
const OWN_AXIS: readonly Statistic[] = ['std', 'sum', 'count'];

function axis(more: uPlot.Axis): uPlot.Axis {
  const rule = { stroke: () => themeColor('line'), width: 1 };
  return { stroke: () => themeColor('muted'), font: FONT, grid: rule, ticks: rule, ...more };
}

function line(label: string, index: number, isResult: boolean): uPlot.Series {
  const color = (): string => themeColor(`series-${index % LINE_COLORS}`) + (isResult ? '' : '4d');
  const dash = DASHES[Math.floor(index / LINE_COLORS) % DASHES.length];
  return { label, stroke: color, width: isResult ? 2 : 1, dash, points: { fill: color } };
}

function resultLine({ name, statistic }: Result, index: number): uPlot.Series {
  const series = { ...line(name, index, true), scale: OWN_AXIS.includes(statistic) ? statistic : 'y' };
  if (statistic !== 'OHLC') return series;
  const joined = uPlot.paths.linear!();
  return {
    ...series,
    stroke: () => themeColor('muted'),
    width: 1,
    dash: [],
    points: { show: false },
    paths: (plot, ...rest) => (hasRoomForCandles(plot) ? null : joined(plot, ...rest)),
  };
}

/** Room for the widest label, so that none loses its sign or its first digits. */
function yAxisSize({ ctx }: uPlot, labels: string[] | null): number {
  ctx.save();
  ctx.font = FONT;
  const widest = Math.max(0, ...(labels ?? []).map((label) => ctx.measureText(label).width));
  ctx.restore();
  return Math.ceil(widest) + Y_AXIS_MARGIN;
}

/** The first scale has its axis on the left. Each other has one on the right, with its name. */
const yAxis = (scale: string, index: number): uPlot.Axis =>
  axis({
    scale,
    size: yAxisSize,
    values: (_, ticks) => numberLabels(ticks),
    ...(index > 0 && { side: 1, grid: { show: false }, label: scale, labelFont: FONT, labelSize: 16 }),
  });

/** The data in a pale colour under its statistics. It zooms by mouse, buttons and keys. */
export class Chart {
  private readonly canvas = element('div', {
    className: 'chart',
    tabIndex: 0,
    role: 'group',
    ariaLabel: 'Chart. Plus and minus zoom, the arrow keys move, and 0 shows all.',
  });
  private readonly moves = [
    { label: '+', name: 'Zoom in', keys: ['+', '='], act: () => this.zoom(0.5) },
    { label: '−', name: 'Zoom out', keys: ['-'], act: () => this.zoom(2) },
    { label: '←', name: 'Earlier', keys: ['ArrowLeft'], act: () => this.pan(-0.25) },
    { label: '→', name: 'Later', keys: ['ArrowRight'], act: () => this.pan(0.25) },
    { label: 'All', name: 'Show all', keys: ['0'], act: () => this.look(...this.whole) },
  ];
  private readonly readout = new Readout(LINE_COLORS);
  private readonly zoneHint = span('hint');
  private readonly emptiness = element('p', { className: 'emptiness', role: 'status' });
  readonly element = box(
    'chart-frame',
    this.emptiness,
    this.canvas,
    this.readout.element,
    box(
      'actions',
      ...this.moves.map(({ label, name, act }) => Object.assign(button(label, act), { ariaLabel: name, title: name })),
      span('hint wide-only', 'Drag across the chart, or Ctrl + scroll, to zoom.'),
      this.zoneHint,
    ),
  );
  private plot?: uPlot;
  private labels = '';
  private whyEmpty = '';
  private time?: TimeColumn;
  /** The minutes by which the x axis is ahead of UTC: those of the first row in view. */
  private offset = 0;
  private xs: Float64Array = new Float64Array(0);
  private lines: Float64Array[] = [];
  private whole: [number, number] = [0, 1];
  private range: [number, number] = [0, 1];

  constructor() {
    this.canvas.addEventListener('keydown', (event) => {
      const move = this.moves.find(({ keys }) => keys.includes(event.key));
      if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      move.act();
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.resize())).observe(this.canvas);
    onThemeChange(() => this.plot?.redraw());
  }

  /** Keeps the zoom while the data covers the same stretch. `whyEmpty` explains a result with no values, if there is one. */
  show({ time, columns }: Series, results: Result[], whyEmpty: string): void {
    this.time = time;
    this.whyEmpty = whyEmpty;
    this.xs = time?.values ?? results[0].values.map((_, row) => row);
    this.lines = [...columns, ...results].map(({ values }) => values);
    const firstOfBar = results.findIndex(({ statistic }) => statistic === 'OHLC');
    const [first, last] = [this.xs[0], this.xs.at(-1)!];
    // The first and last candles need room for their outer halves.
    const margin = first === last ? 1 : firstOfBar < 0 ? 0 : (last - first) / (this.xs.length - 1) / 2;
    const whole: [number, number] = [first - margin, last + margin];
    if (String(whole) !== String(this.whole)) this.range = this.whole = whole;

    const series = [
      { label: time?.name ?? 'row' },
      ...columns.map(({ name }, i) => line(name, i, false)),
      ...results.map(resultLine),
    ];
    const labels = JSON.stringify([time?.isDate, series.map(({ label }) => label)]);
    if (labels !== this.labels)
      this.build(series, time?.isDate ?? false, firstOfBar < 0 ? undefined : 1 + columns.length + firstOfBar);
    this.readout.setLines({ time, columns }, results);
    this.labels = labels;
    this.look(...this.range);
  }

  private build(series: uPlot.Series[], isDate: boolean, firstOfBar?: number): void {
    this.plot?.destroy();
    // uPlot's own dates go through the viewer's zone, which has no 02:00 on the day that its clocks go forward.
    const dateAxis: uPlot.Axis = {
      splits: (plot, _, min, max) => timeTicks(min, max, this.offset, plot.width / X_LABEL_ROOM),
      values: (_, ticks) => timeLabels(ticks, this.offset),
    };
    const used = series.slice(1).map(({ scale = 'y' }) => scale);
    const scales = [...new Set(used.includes('y') ? ['y', ...used] : used)];
    const options: uPlot.Options = {
      width: this.canvas.clientWidth || HEIGHT,
      height: HEIGHT,
      legend: { show: false },
      scales: { x: { time: false, range: () => this.range } },
      axes: [
        axis({ space: X_LABEL_ROOM, ...(isDate ? dateAxis : { values: (_, ticks) => numberLabels(ticks) }) }),
        ...scales.map(yAxis),
      ],
      series,
      cursor: {
        y: false,
        // They would mark the thinned points, which are not rows.
        points: { show: false },
        drag: { setScale: false },
        bind: { dblclick: () => () => (this.look(...this.whole), null) },
      },
      hooks: {
        setSelect: [(plot) => this.zoomToSelection(plot)],
        setCursor: [(plot) => this.readRow(plot)],
        draw: [(plot) => firstOfBar && hasRoomForCandles(plot) && drawCandles(plot, firstOfBar)],
      },
    };
    this.plot = new uPlot(options, [[], ...this.lines.map(() => [])], this.canvas);
    const { over } = this.plot;
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(event.deltaY / 200), (event.clientX - over.getBoundingClientRect().left) / over.clientWidth);
    };
    over.addEventListener('wheel', onWheel, { passive: false });
  }

  /** Shows the row that is nearest to the pointer, or else the last in view. */
  private readRow(plot: uPlot): void {
    const { left = -1 } = plot.cursor;
    const x = left < 0 ? this.range[1] : plot.posToVal(left, 'x');
    const after = Math.min(firstFrom(this.xs, x), this.xs.length - 1);
    this.readout.show(x - this.xs[after - 1] < this.xs[after] - x ? after - 1 : after);
  }

  private zoomToSelection(plot: uPlot): void {
    const { left, width } = plot.select;
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width > 2) this.look(plot.posToVal(left, 'x'), plot.posToVal(left + width, 'x'));
  }

  private resize(): void {
    const width = this.canvas.clientWidth;
    if (width === 0 || width === this.plot?.width) return;
    this.plot?.setSize({ width, height: HEIGHT });
    this.look(...this.range);
  }

  /** `around` is the point that stays put, from 0 at the left edge to 1 at the right. */
  private zoom(factor: number, around = 0.5): void {
    const [min, max] = this.range;
    const growth = (max - min) * (factor - 1);
    this.look(min - growth * around, max + growth * (1 - around));
  }

  private pan(screens: number): void {
    const [min, max] = this.range;
    this.look(min + (max - min) * screens, max + (max - min) * screens);
  }

  private look(min: number, max: number): void {
    if (!this.plot) return;
    const [first, last] = this.whole;
    const width = Math.min(last - first, Math.max(max - min, (last - first) * DEEPEST_ZOOM, Math.abs(last) * 1e-12));
    const start = Math.min(Math.max(min, first), last - width);
    this.range = [start, start + width];
    this.canvas.dataset.range = this.range.join(' ');
    const offset = this.time && offsetAt(this.time, Math.min(firstFrom(this.xs, start), this.xs.length - 1));
    this.offset = offset ?? 0;
    this.zoneHint.textContent = offset === undefined ? '' : `The axis is in UTC${offsetText(offset)}.`;
    const points = thinned(this.xs, this.lines, ...this.range, this.plot.width);
    const isBlank = points.slice(1).every((values) => values.every((value) => value === null));
    this.emptiness.textContent = this.whyEmpty || (isBlank ? 'All values in this stretch are missing.' : '');
    this.plot.setData(points);
    this.readRow(this.plot);
  }
}
