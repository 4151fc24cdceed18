import { element } from '../ui/dom.js';
import { grouped } from '../ui/format.js';
import { thinned } from './thin.js';
import type { SamplePreview } from './training-jobs.js';

const [WIDTH, HEIGHT] = [200, 64];

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Element[]): Element {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** One training sample: its input, and its target on a tinted ground. */
export function sparkline({ start, x, y }: SamplePreview): HTMLElement {
  const values = new Float64Array(x.length + y.length);
  values.set(x);
  values.set(y, x.length);
  const last = values.length - 1;
  const [rows, line] = thinned(
    values.map((_, row) => row),
    [values],
    0,
    last,
    WIDTH,
  );
  const known = line.filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const heightOf = (value: number): number => HEIGHT * (0.9 - (0.8 * (value - low)) / (high - low || 1));
  const points = line.flatMap((value, i) => (value === null ? [] : [`${(WIDTH * rows[i]) / last},${heightOf(value)}`]));
  const split = (WIDTH * (x.length - 0.5)) / last;
  const picture = svg(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    svg('rect', { x: split, width: WIDTH - split, height: HEIGHT }),
    svg('polyline', { points: points.join(' ') }),
  );
  return element(
    'figure',
    { className: 'sparkline' },
    picture,
    element('figcaption', {}, `from row ${grouped(start)}`),
  );
}
