import { array, rolling } from 'ndwindow';
import { withoutExtension } from '../files/download.js';
import { Card } from '../ui/card.js';
import { BOUNDARIES } from '../ui/choices.js';
import { choice, slider } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import { counted, duration } from '../ui/format.js';
import type { Status } from '../ui/status.js';
import { Comparison } from './comparison.js';
import type { Source } from './file-jobs.js';
import { filterCode } from './filter-code.js';
import type { FilterTask } from './filter-job.js';
import { loadingCode } from './source.js';

/** The cells of the window that count. A max filter spreads a lone dot into just that shape. */
function footprintPicture({ size, footprint }: FilterTask): HTMLElement {
  const dot = new Uint8Array(size * size);
  dot[dot.length >> 1] = 1;
  const spread = rolling(array(dot, { shape: [size, size] }), [size, size], { footprint, fill: 0 }).max();
  const cells = Array.from(spread.toTypedArray(), Boolean);
  const label = `${cells.filter(Boolean).length} of ${cells.length} cells count`;
  return box(
    'footprint',
    element(
      'div',
      { style: `--size: ${size}`, ariaHidden: 'true' },
      ...cells.map((counts) => span(counts ? 'counts' : '')),
    ),
    span('hint', label),
  );
}

export function filterCard(current: () => Source, source: Status): Card {
  const controls = {
    statistic: choice('Filter', ['median', 'mean', 'max', 'min'], 'median'),
    size: slider('Filter size', 3, 3, 21, 2),
    footprint: choice('Footprint', ['square', 'disk', 'cross'], 'square'),
    boundary: choice('Boundary', BOUNDARIES, 'reflect'),
  };
  const legend = box('');
  const comparison = new Comparison();
  const download = new DownloadButton('Download PNG');

  function render(): void {
    const picture = current();
    const { image, stored, isOpaque } = picture;
    const [statistic, size, shape] = [controls.statistic.value, controls.size.value, controls.footprint.value];
    const footprint = shape === 'square' ? undefined : shape;
    const task: FilterTask = { stored, isOpaque, statistic, size, footprint, boundary: controls.boundary.value };
    legend.replaceChildren(footprintPicture(task));
    card.runner.run('filterImage', task, ({ result, preview, ms, cores }) => {
      comparison.show(
        { image, preview: picture.preview, caption: 'Before' },
        { image: result, preview, caption: `After the ${statistic} of a ${size} × ${size} ${shape}` },
      );
      download.offer(`${withoutExtension(picture.name)}-${statistic}.png`, 'asPng', result);
      card.code.show(['array'], [...loadingCode(picture), ...filterCode(task)]);
      card.status.say(
        `${counted(image.width * image.height, 'pixel')} in ${duration(ms)}, on ${counted(cores, 'core')}.`,
      );
    });
  }

  const card = new Card({
    title: 'Filters',
    lead: 'A filter is a rolling statistic over two axes. The median takes out speckles and keeps the edges.',
    controls: [controls.statistic, controls.size, controls.footprint, legend, controls.boundary],
    settings: ['filter', controls],
    source,
    stage: [comparison.element],
    downloads: [download],
    render,
  });
  return card;
}
