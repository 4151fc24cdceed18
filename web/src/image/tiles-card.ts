import { withoutExtension } from '../files/download.js';
import { Card } from '../ui/card.js';
import { literal } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import { counted } from '../ui/format.js';
import type { Status } from '../ui/status.js';
import type { Source } from './file-jobs.js';
import { Picture } from './picture.js';
import { loadingCode } from './source.js';
import type { TileTask } from './tiles-jobs.js';

const callOf = ({ size, overlap, unevenness, weights }: TileTask): string[] => [
  'let i = 0;',
  'function model(tiles) {',
  `  const gain = 1 + ${unevenness} * Math.sin(i * i); // your model goes here`,
  '  i++;',
  '  return tiles.copy({ scale: [gain, gain, gain, 1] });',
  '}',
  'const result = new ImageData(image.width, image.height);',
  `const options = ${literal({ overlap, boundary: 'edge', weights })};`,
  `await mapTiles(image, [${size}, ${size}], model, { ...options, out: result.data });`,
  'console.log(result);',
];

export function tilesCard(current: () => Source, source: Status): Card {
  const controls = {
    size: slider('Tile size', 160, 32, 512, 16),
    overlap: slider('Overlap, %', 50, 0, 50, 5),
    unevenness: slider('Unevenness', 0.1, 0, 0.5, 0.05),
    blend: choice('Blend', ['gaussian', 'uniform'], 'gaussian'),
  };
  const [tiles, stitched] = [new Picture(), new Picture()];
  const downloads = { tiles: new DownloadButton('Download tiles'), stitched: new DownloadButton('Download stitched') };

  function render(): void {
    const [picture, size] = [current(), controls.size.value];
    const task: TileTask = {
      stored: picture.stored,
      size,
      overlap: Math.round((size * controls.overlap.value) / 100),
      unevenness: controls.unevenness.value,
      weights: controls.blend.value === 'gaussian' ? 'gaussian' : undefined,
    };
    card.runner.run('tileAndStitch', task, ({ result, preview, sheet, count }) => {
      tiles.show(sheet, 'Tiles');
      stitched.show(preview, 'Stitched');
      const name = withoutExtension(picture.name);
      downloads.tiles.offer(`${name}-tiles.png`, 'tilesAsPng', task);
      downloads.stitched.offer(`${name}-stitched.png`, 'asPng', result);
      card.code.show(['mapTiles'], [...loadingCode(picture), ...callOf(task)]);
      card.status.say(`${counted(count, 'tile')} with an overlap of ${counted(task.overlap, 'pixel')}.`);
    });
  }

  const card = new Card({
    title: 'Tile and stitch',
    lead: 'Run a model on a picture too large for it. Here each tile comes back lighter or darker, and blending softens the seams.',
    controls: Object.values(controls),
    settings: ['tiles', controls],
    source,
    downloads: Object.values(downloads),
    stage: [box('compare', tiles.element, stitched.element)],
    render,
  });
  return card;
}
