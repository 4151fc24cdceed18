import { Card } from '../ui/card.js';
import { slider } from '../ui/controls.js';
import { box, button, element } from '../ui/dom.js';
import { counted, grouped } from '../ui/format.js';
import { Feed, TRAIL_ROWS } from './feed.js';
import { oneGroup, startOf } from './groups.js';
import { loadingCode } from './loading-code.js';
import { dataText, entry, resultText } from './readout.js';
import { timeText, type Series } from './series.js';
import type { Source } from './source.js';
import { svg } from './sparkline.js';

const TICK_MS = 80;
const USUAL_SIZE = 60;

/** The latest values with their mean and EMA, and the window on a tinted ground. */
function pictureOf({ trail, size, values }: Feed): Element {
  const known = trail.flat().filter(Number.isFinite);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const width = Math.min(TRAIL_ROWS, values.length);
  const pathOf = (line: number): Element => {
    const steps = trail.map((row, i) => {
      if (!Number.isFinite(row[line])) return '';
      const point = `${i + 0.5},${0.92 - (0.84 * (row[line] - low)) / (high - low || 1)}`;
      return Number.isFinite(trail[i - 1]?.[line]) ? `L${point}` : `M${point}h0`;
    });
    const look = line === 0 ? 'opacity: 0.45' : 'stroke-width: 2';
    return svg('path', { d: steps.join(''), style: `stroke: var(--series-${line}); ${look}` });
  };
  return svg(
    'svg',
    { class: 'feed', viewBox: `0 0 ${width} 1`, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    svg('rect', { x: trail.length - size, width: size, height: 1 }),
    ...[0, 1, 2].map(pathOf),
  );
}

const callOf = ({ size, count }: Feed, start: number): string[] => [
  `const recent = liveWindow({ size: ${size} });`,
  `const smooth = liveEwm({ span: ${size}, start: 'first' });`,
  `for (const [value] of x.slice(${start}, ${start + count})) {`,
  '  recent.add(value);',
  '  smooth.add(value);',
  '}',
  'console.log(recent.mean(), smooth.mean(), recent.min(), recent.max());',
];

export class LiveCard {
  private readonly size = slider('Window', USUAL_SIZE, 2, TRAIL_ROWS);
  private readonly play = button('Play', () => (this.timer ? this.pause() : this.start()), 'primary');
  private readonly picture = box('');
  private readonly readout = element('dl', { className: 'row-readout' });
  private feed?: Feed;
  private timer?: ReturnType<typeof setInterval>;
  readonly card: Card;

  constructor(private readonly source: Source) {
    const next = button('Next row', () => {
      this.feed?.next();
      this.pause();
    });
    this.card = new Card({
      title: 'Live feed',
      lead: 'The first chosen column, arriving a value at a time. Each value updates the statistics, with no pass over the window.',
      controls: [this.size, box('actions', this.play, next)],
      settings: ['live', { size: this.size }],
      source: source.status,
      stage: [this.picture, this.readout],
      render: () => this.render(),
    });
    source.status.onChange(() => this.stop());
  }

  /** Starts a new table with a window that suits its length. */
  reset(): void {
    this.card.settings.suggest(this.size, Math.min(USUAL_SIZE, Math.ceil(this.source.longestSeries / 8)));
    this.card.update();
  }

  private get series(): Series {
    return oneGroup(this.source.series, this.source.group.value);
  }

  /** Starts the feed again, far enough in to fill the picture, and with half of the rows or more still to come. */
  private render(): void {
    this.stop();
    const { values } = this.series.columns[0];
    this.feed = new Feed(values, this.size.value);
    while (this.feed.count < Math.min(TRAIL_ROWS, values.length / 2)) this.feed.next();
    this.pause();
  }

  private start(): void {
    if (this.feed?.hasEnded) this.render();
    const { feed } = this;
    if (!feed) return;
    this.play.textContent = 'Pause';
    this.card.status.say('Playing.');
    // The code names the rows that had arrived at the last pause.
    this.card.code.follow(false);
    this.timer = setInterval(() => {
      feed.next();
      if (feed.hasEnded || this.card.element.closest('[hidden]')) this.pause();
      else this.draw(feed);
    }, TICK_MS);
  }

  private pause(): void {
    const { feed } = this;
    if (!feed) return;
    this.stop();
    this.feed = feed;
    this.draw(feed);
    const { origin, series, group } = this.source;
    const { imports, lines } = loadingCode(origin, { ...series, groups: undefined });
    const call = callOf(feed, startOf(series.groups, group.value));
    this.card.code.show([...imports, 'liveEwm', 'liveWindow'], [...lines, ...call]);
    const blank = feed.trail.flat().some(Number.isFinite) ? '' : ' None of them holds a finite number.';
    this.card.status.say(`After ${grouped(feed.count)} of ${counted(feed.values.length, 'row')}.${blank}`);
  }

  private stop(): void {
    clearInterval(this.timer);
    this.timer = this.feed = undefined;
    this.play.textContent = 'Play';
  }

  private draw(feed: Feed): void {
    const { time, columns } = this.series;
    const { recent, smooth, values } = feed;
    const row = feed.count - 1;
    this.picture.replaceChildren(pictureOf(feed));
    this.readout.replaceChildren(
      entry(time?.name ?? 'row', time ? timeText(time, row) : String(row)),
      entry(columns[0].name, dataText(values[row]), 0, 'data'),
      entry('mean', resultText(recent.mean()), 1),
      entry('EMA', resultText(smooth.mean()), 2),
      entry('min', dataText(recent.min())),
      entry('max', dataText(recent.max())),
    );
  }
}
