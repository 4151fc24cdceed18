import { Card } from '../ui/card.js';
import { BOUNDARIES } from '../ui/choices.js';
import { literal } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box, button } from '../ui/dom.js';
import { counted, duration } from '../ui/format.js';
import { IMAGE_COMMENT, Picture } from './picture.js';

export function filterCard(current: () => ImageData): Card {
  const controls = {
    statistic: choice('Filter', ['median', 'mean', 'max', 'min'], 'median'),
    size: slider('Filter size', 3, 3, 21, 2),
    boundary: choice('Boundary', BOUNDARIES, 'reflect'),
  };
  const [before, after] = [new Picture(), new Picture()];

  function render(): void {
    const [image, statistic, size, boundary] = [
      current(),
      controls.statistic.value,
      controls.size.value,
      controls.boundary.value,
    ];
    card.runner.run('filterImage', { image, statistic, size, boundary }, ({ result, ms }) => {
      before.show(image, 'Before');
      after.show(result, `After a ${size} × ${size} ${statistic}`);
      card.code.show(
        ['rolling'],
        [
          IMAGE_COMMENT,
          'const result = new ImageData(image.width, image.height);',
          `rolling(image, [${size}, ${size}], ${literal({ boundary })}).${statistic}({ out: result.data });`,
        ],
      );
      card.status.say(`${counted(image.width * image.height, 'pixel')} in ${duration(ms)}.`);
    });
  }

  const card = new Card({
    title: 'Filters',
    lead: 'A filter is a rolling statistic over two axes. The median takes out speckles and keeps the edges.',
    controls: Object.values(controls),
    stage: [
      box('compare', before.element, after.element),
      box(
        'actions',
        button('Download PNG', () => after.download('filtered.png')),
      ),
    ],
    render,
  });
  return card;
}
